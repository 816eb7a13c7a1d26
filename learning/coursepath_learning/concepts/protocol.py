"""The paper's protocol: pairs of courses are dealt to three folds, for training, choosing C, and testing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from coursepath_learning.concepts.arrays import Array, Report, unreported
from coursepath_learning.concepts.metrics import RankingScore
from coursepath_learning.concepts.working_set import Problem, Settings, solve

FOLDS = 3
COSTS = (0.001, 0.01, 0.1, 1.0, 10.0)

# From a fold to train on, to the n × n scores under each setting that there is to choose from.
Learner: TypeAlias = Callable[[Array], Sequence[Array]]


class Outcome(NamedTuple):
    map: float
    auc: float


def pair_folds(courses: int) -> Array:
    """The fold of each ordered pair, dealt row by row; −1 on the diagonal."""
    folds = np.full((courses, courses), -1, np.int8)
    folds[~np.eye(courses, dtype=bool)] = np.arange(courses * (courses - 1)) % FOLDS
    return folds


def fold_problem(kernel: Array, links: Array, fold: Array) -> tuple[Array, Problem]:
    """The courses with a link among the pairs of `fold`, and the problem that they pose."""
    rows = np.flatnonzero((links & fold).any(axis=1))
    positives, negatives = (links & fold)[rows], (~links & fold)[rows]
    nothing = np.zeros_like(kernel[rows])
    return rows, Problem(kernel[np.ix_(rows, rows)], kernel, positives, negatives, nothing > 0, kernel[rows], nothing)


def cgl_learner(kernel: Array, links: Array, report: Report = unreported) -> Learner:
    def learn(fold: Array) -> list[Array]:
        rows, problem = fold_problem(kernel, links, fold)
        solutions = (solve(problem, Settings(cost, tolerance=0.01), report) for cost in COSTS)
        return [kernel[:, rows] @ (solution.weights @ kernel) for solution in solutions]

    return learn


def similarity_learner(kernel: Array) -> Learner:
    """The baseline, which learns nothing."""
    return lambda _: [kernel]


def run_protocol(links: Array, learn: Learner) -> Outcome:
    """The mean over three rounds. `links[i, j]` says that j is a prerequisite of i."""
    folds = pair_folds(len(links))

    def measure(scores: Array, fold: int) -> RankingScore:
        score, pairs = RankingScore(), folds == fold % FOLDS
        for row in np.flatnonzero((links & pairs).any(axis=1)):
            score.add(scores[row, pairs[row]], links[row, pairs[row]])
        return score

    def test_round(first: int) -> RankingScore:
        best = max(learn(folds == first), key=lambda scores: measure(scores, first + 1).map)
        return measure(best, first + 2)

    rounds = [score for score in map(test_round, range(FOLDS)) if score.courses] or [RankingScore()]
    return Outcome(float(np.mean([score.map for score in rounds])), float(np.mean([score.auc for score in rounds])))
