"""Array types and the few operations on them that every module here needs."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array: TypeAlias = NDArray[Any]
Sparse: TypeAlias = Any  # A scipy.sparse.csr_array; scipy ships no types.
Matrix: TypeAlias = Any  # Dense or sparse.
Report: TypeAlias = Callable[[float], None]  # Told the share that is done. It may raise to stop the work.

TINY = 1e-9


def unreported(done: float) -> None:
    """The report that nobody reads."""


def part_of(report: Report, part: int, parts: int) -> Report:
    """The report for one of several equal parts of the work."""
    return lambda done: report((part + done) / parts)


def dense(matrix: Matrix) -> Array:
    return np.asarray(matrix.toarray() if sparse.issparse(matrix) else matrix)


def gram(left: Matrix, right: Matrix) -> Array:
    """The inner product of every row of `left` with every row of `right`."""
    if left.shape[0] < right.shape[0]:  # Transposing a sparse matrix costs a pass over it.
        return np.ascontiguousarray(dense(right @ left.T).T)
    return dense(left @ right.T)


def scale_rows(matrix: Matrix, factors: Array) -> Matrix:
    return sparse.diags_array(factors.astype(matrix.dtype)) @ matrix


def unit_rows(matrix: Matrix) -> Matrix:
    """Rows of length one. Empty rows stay empty."""
    return scale_rows(matrix, 1 / np.maximum(np.sqrt((matrix * matrix).sum(axis=1)), TINY))


def shares(matrix: Matrix) -> Matrix:
    """Rows that sum to one. Empty rows stay empty."""
    return scale_rows(matrix, 1 / np.maximum(matrix.sum(axis=1), TINY))


def best_columns(scores: Array, count: int) -> Array:
    """For each row, the columns of its `count` highest scores, highest first."""
    if count >= scores.shape[-1]:
        return np.argsort(-scores, axis=-1, kind="stable")
    best = np.sort(np.argpartition(-scores, count, axis=-1)[..., :count])
    return np.take_along_axis(best, best_columns(np.take_along_axis(scores, best, -1), count), -1)


def keep_best(scores: Array, count: int) -> Sparse:
    """Only the `count` highest positive scores of each row."""
    columns = best_columns(scores, count)
    values = np.maximum(np.take_along_axis(scores, columns, 1), 0)
    starts = np.arange(len(scores) + 1) * columns.shape[1]
    kept = sparse.csr_array((values.ravel(), columns.ravel(), starts), shape=scores.shape)
    kept.eliminate_zeros()
    return kept


def incidence(pairs: Any, shape: tuple[int, int]) -> Sparse:
    """A matrix that counts how often each (row, column) is listed."""
    rows, columns = np.asarray(pairs, np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def membership(labels: Array, groups: int) -> Sparse:
    """A row for each label, with a one in its column."""
    return incidence(np.column_stack([np.arange(len(labels)), labels]), (len(labels), groups))


def batches(count: int, size: int) -> list[Array]:
    """The numbers below `count`, in nearly equal runs of at most `size`."""
    return np.array_split(np.arange(count), -(-count // size)) if count else []
