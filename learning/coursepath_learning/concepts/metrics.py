"""How good a ranking is, and how honest its probabilities are."""

import numpy as np

from coursepath_learning.concepts.arrays import Array


def average_precision(hits: Array, wanted: int) -> float:
    """`hits` marks the right answers in a ranking, best first, which may stop before all `wanted` are found."""
    ranks = np.flatnonzero(hits) + 1
    return float((np.arange(1, len(ranks) + 1) / ranks).sum() / wanted)


def ordered_pairs(scores: Array, positive: Array) -> tuple[float, int]:
    """How many (positive, negative) pairs are in the right order, ties counting half, and how many there are."""
    negatives = np.sort(scores[~positive])
    below = sum(np.searchsorted(negatives, scores[positive], side).sum() for side in ("left", "right")) / 2
    return float(below), int(positive.sum()) * len(negatives)


class RankingScore:
    """MAP over the courses that have a positive, and AUC as the share of triplets in the right order."""

    def __init__(self, top: int | None = None) -> None:
        self._top = top
        self._precisions: list[float] = []
        self._ordered, self._triplets = 0.0, 0

    def add(self, scores: Array, positive: Array) -> None:
        if positive.any():
            ranking = np.argsort(-scores, kind="stable")[: self._top]
            self._precisions.append(average_precision(positive[ranking], int(positive.sum())))
            ordered, triplets = ordered_pairs(scores, positive)
            self._ordered += ordered
            self._triplets += triplets

    @property
    def courses(self) -> int:
        return len(self._precisions)

    @property
    def map(self) -> float:
        return sum(self._precisions) / max(self.courses, 1)

    @property
    def auc(self) -> float:
        return self._ordered / max(self._triplets, 1)


def calibration_error(probabilities: Array, outcomes: Array, bins: int = 10) -> float:
    """The expected calibration error: the mean gap between promise and outcome, over bins of equal width."""
    place = np.minimum((probabilities.ravel() * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(place, (probabilities - outcomes).ravel())).sum() / max(outcomes.size, 1))
