"""CGL's objective in its kernel form: C Σ max(0, 1 − θᵢⱼ + θᵢₖ)² + ½⟨S, Θ⟩, where Θ = K S K.

S is held as a vector over a list of pairs (i, j), being zero elsewhere. Gradients are taken in the inner product
⟨U, K V K⟩, which is the plain one between the concept graphs XᵀUX and XᵀVX, so K is never inverted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from coursepath_learning.concepts.arrays import Array, Sparse

_DENSE_FROM = 0.04  # Above this share of filled cells, BLAS beats a sparse product.


class Point(NamedTuple):
    """Coefficients S with their scores K S K. Both are linear, so a step along a direction needs no new product."""

    weights: Array
    scores: Array

    def moved(self, direction: "Point", length: float) -> "Point":
        return Point(self.weights + length * direction.weights, self.scores + length * direction.scores)

    def dot(self, other: "Point") -> float:
        return float(self.weights @ other.scores)


@dataclass(frozen=True)
class Objective:
    kernel: Callable[[Array], Array]  # From S to K S K, on the listed pairs.
    comparisons: Sparse  # A row for each triplet: +1 at its pair (i, j) and −1 at its pair (i, k).
    margins: Array  # By how much each triplet should be won.
    cost: float  # C

    def point(self, weights: Array) -> Point:
        return Point(weights, self.kernel(weights))

    def slack(self, point: Point) -> Array:
        return np.asarray(np.maximum(self.margins - self.comparisons @ point.scores, 0))

    def value(self, point: Point) -> float:
        slack = self.slack(point)
        return self.cost * float(slack @ slack) + point.dot(point) / 2

    def gradient(self, point: Point) -> Point:
        return self.point(point.weights - 2 * self.cost * (self.slack(point) @ self.comparisons))

    def hessian(self, point: Point) -> Callable[[Point], Array]:
        """The product with the Hessian at `point`, which is never formed."""
        active = self.comparisons[self.slack(point) > 0]
        transposed = active.T
        return lambda direction: direction.weights + 2 * self.cost * (transposed @ (active @ direction.scores))

    def best_step(self, point: Point, direction: Point) -> float:
        """The exact line search: along a line the objective is piecewise quadratic."""
        shortfall = self.margins - self.comparisons @ point.scores
        gain = self.comparisons @ direction.scores
        along, length = point.dot(direction), direction.dot(direction)
        step = 0.0
        for _ in range(20):
            slack = np.maximum(shortfall - step * gain, 0)
            slope = along + step * length - 2 * self.cost * float(slack @ gain)
            change = slope / (length + 2 * self.cost * float((slack > 0) @ gain**2))
            step -= change
            if abs(change) <= 1e-4 * abs(step):
                break
        return step


def kernel_product(row_kernel: Array, weights: Sparse, column_kernel: Array) -> Array:
    """K S K."""
    crowded = weights.nnz > _DENSE_FROM * np.prod(weights.shape)
    return np.asarray(row_kernel @ ((weights.toarray() if crowded else weights) @ column_kernel))


def pair_kernel(row_kernel: Array, column_kernel: Array, rows: Array, columns: Array) -> Callable[[Array], Array]:
    """S ↦ K S K on the pairs (rows, columns). Columns that no pair uses cost nothing."""
    used, columns = np.unique(columns, return_inverse=True)
    column_kernel = column_kernel.take(used, axis=0).take(used, axis=1)
    # Column by column, the product reads the large kernel once, in order.
    order = np.argsort(columns, kind="stable")
    layout = rows[order], np.searchsorted(columns[order], np.arange(len(used) + 1))

    def apply(weights: Array) -> Array:
        matrix = sparse.csc_array(
            (weights[order].astype(row_kernel.dtype), *layout), shape=(len(row_kernel), len(used))
        )
        return kernel_product(row_kernel, matrix, column_kernel)[rows, columns].astype(np.float64)

    return apply
