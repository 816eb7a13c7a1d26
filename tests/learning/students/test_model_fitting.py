from itertools import product

import numpy as np
import pytest
from msgspec.structs import astuple
from sklearn.linear_model import LogisticRegression

from coursepath_learning.students.answer_log import LONGEST_SEQUENCE, AnswerLog
from coursepath_learning.students.bkt import BKT, DEFAULT_BKT
from coursepath_learning.students.bkt_fitting import ERROR_CAP, _expected_counts, bkt_forecasts, fit_bkt
from coursepath_learning.students.pfa_fitting import fit_pfa
from coursepath_learning.students.validation import held_out_accuracy


def log_of(sequences, teaches=None):
    """One skill, with a learner for each sequence."""
    learner = np.repeat(np.arange(len(sequences)), [len(each) for each in sequences])
    correct = np.concatenate(sequences).astype(bool)
    return AnswerLog(learner, np.zeros_like(learner), correct, np.array(teaches or [True] * len(correct)), skills=1)


def simulated(model, learners, length=12):
    rng = np.random.default_rng(0)
    known, answers = rng.random(learners) < model.prior, []
    for _ in range(length):
        answers.append(rng.random(learners) < np.where(known, 1 - model.slip, model.guess))
        known = rng.random(learners) < np.where(known, 1 - model.forget, model.learn)
    return [row[: rng.integers(length // 2, length + 1)] for row in np.transpose(answers)]


@pytest.mark.parametrize("truth", [BKT(0.3, 0.2, 0.2, 0.1), BKT(0.6, 0.1, 0.1, 0.15, forget=0.1)])
def test_em_recovers_the_parameters(truth):
    [fitted] = fit_bkt(log_of(simulated(truth, 3000)), forgetting=truth.forget > 0)
    assert astuple(fitted) == pytest.approx(astuple(truth), abs=0.03)
    assert (fitted.forget > 0) == (truth.forget > 0)


def test_expected_counts_match_a_sum_over_every_hidden_path():
    prior, learn, guess, slip, forget = parameters = (0.3, 0.2, 0.25, 0.1, 0.05)
    answers, teaches = [1, 0, 0, 1, 1], [False, True, True, True, True]
    events, total = np.zeros(5), 0
    for path in product((0, 1), repeat=5):
        moves = list(zip(path, path[1:], teaches, strict=False))
        chance = (prior if path[0] else 1 - prior) * np.prod(
            [[[1 - learn, learn], [forget, 1 - forget]][a][b] if taught else a == b for a, b, taught in moves]
        )
        pairs = list(zip(path, answers, strict=True))
        chance *= np.prod([[[1 - guess, guess], [slip, 1 - slip]][known][right] for known, right in pairs])
        changes = [move[:2] for move in moves]
        counts = [path[0], changes.count((0, 1)), pairs.count((0, 1)), pairs.count((1, 0)), changes.count((1, 0))]
        events, total = events + chance * np.array(counts), total + chance
    found, _ = _expected_counts(log_of([answers], teaches), np.array(parameters)[:, None])
    assert found[:, 0] == pytest.approx(events / total)


def test_forecasts_of_interleaved_answers_match_the_plain_model():
    rng, models = np.random.default_rng(1), [BKT(0.2, 0.3, 0.2, 0.1, 0.05), DEFAULT_BKT]
    learner, skill, correct = rng.integers(4, size=60), rng.integers(2, size=60), rng.random(60) < 0.6
    known, expected = {}, []
    for key, right in zip(zip(learner, skill, strict=True), correct, strict=True):
        model = models[key[1]]
        expected.append(model.forecast(known.setdefault(key, model.prior)))
        known[key] = model.update(known[key], right)
    log = AnswerLog(learner, skill, correct, np.ones(60, dtype=bool), skills=2)
    assert sorted(bkt_forecasts(models, log)) == pytest.approx(sorted(expected))


def test_guess_and_slip_stay_capped_when_learners_get_worse():
    [fitted] = fit_bkt(log_of([[1, 1, 1, 0, 0, 0]] * 200))
    assert max(fitted.guess, fitted.slip) == ERROR_CAP


def test_a_few_answers_stay_near_the_defaults():
    [fitted] = fit_bkt(log_of([[1, 0, 1]]))
    assert astuple(fitted) == pytest.approx(astuple(DEFAULT_BKT), abs=0.15)


def test_an_endless_run_of_right_answers_is_cut_and_stays_finite():
    log = log_of([[1] * (LONGEST_SEQUENCE + 9)])
    assert len(log) == LONGEST_SEQUENCE
    assert np.isfinite([*astuple(fit_bkt(log)[0]), *astuple(fit_pfa(log)[0])]).all()


def test_pfa_matches_scikit_learn():
    sequences = simulated(BKT(0.3, 0.2, 0.2, 0.1), 100)
    counts = [(sum(row[:n]), n - sum(row[:n])) for row in sequences for n in range(len(row))]
    oracle = LogisticRegression(C=1e9, tol=1e-8).fit(counts, np.concatenate(sequences))
    [fitted] = fit_pfa(log_of(sequences), penalty=0)
    assert astuple(fitted) == pytest.approx([*oracle.intercept_, *oracle.coef_[0]], abs=1e-4)


def test_held_out_accuracy_ranks_the_true_family_first():
    log = log_of(simulated(BKT(0.3, 0.2, 0.1, 0.05), 150))
    bkt, pfa, mean = held_out_accuracy(log, forgetting=False, progress=lambda _: None)
    assert bkt.answers == len(log)
    assert bkt.log_loss < pfa.log_loss < mean.log_loss
    assert bkt.auc > 0.8 > mean.auc
