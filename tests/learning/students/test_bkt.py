import json

import numpy as np
import pytest

from coursepath_learning.students.bkt import BKT

MODEL = BKT(prior=0.2, learn=0.1, guess=0.25, slip=0.1)


def test_matches_pybkt_on_every_reference_case(shared_data):
    cases = json.loads((shared_data / "responses" / "bkt-reference.json").read_text())["cases"]
    assert len(cases) == 48
    for case in cases:
        model = BKT(*(case[name] for name in BKT.__struct_fields__))
        known = [model.prior]
        for answer in case["answers"]:
            known.append(model.update(known[-1], bool(answer)))
        assert known == pytest.approx(case["p_known"], abs=1e-9, rel=0)
        assert [model.forecast(each) for each in known] == pytest.approx(case["p_correct"], abs=1e-9, rel=0)


def test_a_right_answer_by_hand():
    assert MODEL.forecast(0.2) == pytest.approx(0.18 + 0.2)
    assert MODEL.observe(0.2, True) == pytest.approx(18 / 38)
    assert MODEL.update(0.2, True) == pytest.approx(20 / 38)


def test_an_answer_that_is_hard_to_guess_counts_for_more():
    assert MODEL.update(0.2, True, guess=0.05) > MODEL.update(0.2, True) > MODEL.update(0.2, True, guess=0.5)


def test_a_batch_is_updated_as_each_learner_would_be():
    batch = MODEL.update(np.array([0.2, 0.7]), np.array([True, False]))
    assert batch.tolist() == [MODEL.update(0.2, True), MODEL.update(0.7, False)]
