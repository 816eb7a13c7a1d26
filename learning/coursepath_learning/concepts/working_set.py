"""Solves CGL over a growing set of negatives, since few triplets are still active near the minimum."""

from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from coursepath_learning.concepts.arrays import Array, Report, Sparse, best_columns, membership, unreported
from coursepath_learning.concepts.objective import Objective, kernel_product, pair_kernel
from coursepath_learning.concepts.solvers import Solver, minimise, newton_cg

_FIRST_NEGATIVES = 8
_GROWTH = 1.5
_ROUGH_TOLERANCE = 0.1
_IDLE_MARGIN = 1.03
_PRUNING_ROUNDS = 6  # After these the set only grows, so the rounds must end.


class Settings(NamedTuple):
    cost: float = 1.0  # C
    solver: Solver = newton_cg
    tolerance: float = 1e-3  # The share by which the result may exceed the minimum.
    rounds: int | None = None  # Of mining negatives. None goes on until the exact loss is minimised.


@dataclass(frozen=True)
class Problem:
    """Rows are the courses that have prerequisites and columns their candidates; the rest is rows × columns."""

    row_kernel: Array
    column_kernel: Array
    positives: Array
    negatives: Array
    rejected: Array  # Pairs known not to be links. They should score below −1, with or without a positive.
    similarity: Array  # Similar courses are the first negatives to try.
    offsets: Array  # What the scores are before S adds to them.

    def scores(self, weights: Sparse) -> Array:
        learned = kernel_product(self.row_kernel, weights.astype(self.row_kernel.dtype), self.column_kernel)
        return np.asarray(self.offsets + learned)

    def value(self, weights: Sparse, scores: Array, cost: float) -> float:
        """The objective over every triplet."""
        rows, columns = _places(self.positives)
        slack = np.where(self.negatives, scores, -np.inf)[rows] + (1 - scores[rows, columns, None])
        active = np.r_[slack[slack > 0], np.maximum(1 + scores[self.rejected], 0)].astype(np.float64)
        return float(cost * active @ active + (weights * (scores - self.offsets)).sum() / 2)

    def within_margin(self, scores: Array, margin: float) -> Array:
        """The negatives that come this close to one of their row's positives."""
        weakest = np.where(self.positives, scores, np.inf).min(axis=1, keepdims=True)
        return np.asarray(self.negatives & (scores > weakest - margin))

    def objective(self, pairs: Array, cost: float) -> Objective:
        """The objective over the triplets within the mask `pairs`."""
        rows, columns = _places(pairs)
        by_row = membership(rows, len(pairs)).T.tocsr()
        better = np.flatnonzero(self.positives[pairs])
        triplets = (by_row[rows[better]] * self.negatives[pairs]).nonzero()
        pick = sparse.eye_array(len(rows), format="csr")
        comparisons = sparse.vstack([pick[better[triplets[0]]] - pick[triplets[1]], -pick[self.rejected[pairs]]], "csr")
        kernel = pair_kernel(self.row_kernel, self.column_kernel, rows, columns)
        return Objective(kernel, comparisons, 1 - comparisons @ self.offsets[pairs], cost)


class Solution(NamedTuple):
    weights: Sparse  # S
    value: float


def solve(problem: Problem, settings: Settings, report: Report = unreported) -> Solution:
    weights, scores = np.zeros(problem.positives.shape), problem.offsets
    pairs = labelled = problem.positives | problem.rejected
    tolerance = _ROUGH_TOLERANCE
    for done in count():
        if settings.rounds is None and done < _PRUNING_ROUNDS:
            pairs = labelled | pairs & problem.within_margin(scores, _IDLE_MARGIN)
            weights *= pairs
        pairs = pairs | _worst_negatives(problem, scores, pairs, round(_FIRST_NEGATIVES * _GROWTH**done))
        objective = problem.objective(pairs, settings.cost)
        tick = partial(report, done / (settings.rounds or done + 3))
        point = minimise(objective, objective.point(weights[pairs]), settings.solver, tolerance, tick)
        weights[pairs] = point.weights
        found = sparse.csr_array((point.weights, _places(pairs)), pairs.shape)
        scores = problem.scores(found)
        value = problem.value(found, scores, settings.cost)
        # Leaving triplets out can only lower the minimum, so the two gaps together bound the error.
        left_out = 1 - objective.value(point) / value if value else 0
        if left_out + tolerance <= settings.tolerance or done + 1 == settings.rounds:
            break
        tolerance = min(_ROUGH_TOLERANCE, max(0.9 * settings.tolerance, left_out / 10))
    found.eliminate_zeros()
    return Solution(found.astype(np.float32), value)


def _places(mask: Array) -> tuple[Array, Array]:
    """As `np.nonzero`, which is ten times slower in two dimensions."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


def _worst_negatives(problem: Problem, scores: Array, known: Array, count: int) -> Array:
    """For each row, up to `count` new negatives that come within the margin of one of its positives."""
    violating = problem.within_margin(scores, 1) & ~known
    urgency = np.where(violating, scores + 1e-3 * problem.similarity, -np.inf)
    chosen = np.zeros_like(known)
    np.put_along_axis(chosen, best_columns(urgency, count), True, axis=1)
    return np.asarray(chosen & violating)
