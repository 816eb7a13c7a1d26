import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp
from sklearn.metrics import average_precision_score, roc_auc_score

from coursepath_learning.concepts.archives import archive, unarchive
from coursepath_learning.concepts.metrics import RankingScore, calibration_error
from coursepath_learning.concepts.network import HIDDEN_UNITS, Network, Schedule
from coursepath_learning.concepts.ranker import Lists, Ranker

NAMES = ["promise", "sign", "has any"]


def simulated(count, seed):
    """The right answer has the most promise times sign, give or take, which no linear ranker can find."""
    random = np.random.default_rng(seed)
    evidence = random.normal(size=(count, 12, 3)).astype(np.float32)
    evidence[..., 1:] = np.sign(evidence[:, :1, 1:])
    merit = evidence[..., 0] * evidence[..., 1] + 0.3 * random.normal(size=(count, 12))
    has_any = random.random(count) < np.where(evidence[:, 0, 2] > 0, 0.9, 0.2)
    relevant = (merit == merit.max(axis=1, keepdims=True)) & has_any[:, None]
    return Lists(evidence, relevant, np.ones_like(relevant), relevant.sum(axis=1), np.ones(count), np.arange(count) % 3)


@pytest.fixture(scope="module")
def ranker():
    lists = simulated(1500, seed=0)
    return Ranker.from_rule(NAMES, {"promise": 0.1}, lists).trained(lists, Schedule(12, 10, 1))[0]


def test_the_gradient_is_that_of_the_listwise_loss():
    random = np.random.default_rng(0)
    inputs, relevant = random.normal(size=(1, 5, 3)), np.array([[True, False, True, False, False]])
    present = np.array([[True, True, True, True, False]])
    network = Network(random.normal(size=(3, HIDDEN_UNITS + 1)), 0.1 * random.normal(size=HIDDEN_UNITS))

    def loss(moved):
        scores = moved.forward(inputs)[0][0]
        return np.mean([logsumexp(scores[[right, 1, 3]]) - scores[right] for right in (0, 2)])

    step = Network(*(1e-6 * random.normal(size=part.shape) for part in network))
    expected = sum(np.sum(a * b) for a, b in zip(network.gradient(inputs, relevant, present), step, strict=True))
    assert loss(Network(*map(np.add, network, step))) - loss(network) == pytest.approx(expected, rel=1e-3)


def test_it_learns_an_interaction_and_keeps_its_promises_on_new_lists(ranker):
    lists = simulated(2000, seed=1)
    scores, probabilities, has_any = ranker.rank(lists.evidence, lists.present)

    assert lists.relevant[np.arange(2000), scores.argmax(axis=1)][lists.wanted > 0].mean() > 0.6
    best = np.argsort(-scores)[:, :2]
    assert calibration_error(*(np.take_along_axis(part, best, 1) for part in (probabilities, lists.relevant))) < 0.05
    assert has_any[lists.evidence[:, 0, 2] < 0].mean() == pytest.approx(0.2, abs=0.06)
    assert (np.diff(np.take_along_axis(probabilities, np.argsort(-scores), 1)) <= 0).all()


def test_it_ranks_the_same_after_being_stored(ranker):
    lists = simulated(5, seed=2)
    restored = Ranker.from_arrays(unarchive(archive(ranker.arrays())))
    assert (restored.rank(lists.evidence, lists.present)[1] == ranker.rank(lists.evidence, lists.present)[1]).all()


@given(st.lists(st.booleans(), min_size=2, max_size=30).filter(lambda marks: len(set(marks)) == 2), st.integers(0, 99))
def test_map_and_auc_agree_with_scikit_learn(marks, seed):
    positive, scores = np.array(marks), np.random.default_rng(seed).random(len(marks))
    distinct, tied = RankingScore(), RankingScore()
    distinct.add(scores, positive)
    tied.add(scores.round(1), positive)
    assert distinct.map == pytest.approx(average_precision_score(positive, scores))
    assert tied.auc == pytest.approx(roc_auc_score(positive, scores.round(1)))


def test_calibration_error_weighs_each_bin_by_its_size():
    promised, happened = np.array([0.9, 0.9, 0.9, 0.2]), np.array([True, True, False, False])
    assert calibration_error(promised, happened) == pytest.approx((0.7 + 0.2) / 4)
