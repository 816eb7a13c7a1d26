"""The concept graph A = Xᵀ S X, used through its factors: at p × p it is too large to form."""

from functools import cached_property

import numpy as np

from coursepath_learning.concepts.arrays import Array, Matrix, Sparse, dense, gram


class ConceptGraph:
    """`vectors` is X, a row for each training course, and `weights` is S. A[u, v] says how much v prepares for u."""

    def __init__(self, vectors: Matrix, weights: Sparse) -> None:
        self.vectors, self.weights = vectors, weights
        self.rows = np.flatnonzero(np.diff(weights.indptr))  # The courses that S has anything to say about.

    def scores(self, courses: Matrix, candidates: Matrix, teachers: Array | None = None) -> Array:
        """Θ: how strongly each candidate precedes each course. `teachers` marks the only `rows` to go by."""
        resemblance = gram(courses, self._factors[0])
        return gram(self._needs(resemblance if teachers is None else resemblance * teachers), candidates)

    def between(self, later: Array, earlier: Array) -> Array:
        """The block of A for these concepts."""
        courses, weights, candidates = self._factors
        return dense(courses[:, later].T @ weights @ candidates[:, earlier])

    def before(self, concept: int) -> Array:
        """A row of A."""
        return np.asarray(self._needs(dense(self._factors[0][:, [concept]]).T)[0])

    def after(self, concept: int) -> Array:
        """A column of A."""
        courses, weights, candidates = self._factors
        return np.asarray((weights @ dense(candidates[:, [concept]])).ravel() @ courses)

    def _needs(self, resemblance: Array) -> Array:
        """How much each concept prepares for courses that resemble `rows` so: their rows of X A."""
        _, weights, candidates = self._factors
        return np.asarray(resemblance @ weights @ candidates)

    @cached_property
    def _factors(self) -> tuple[Matrix, Sparse, Matrix]:
        columns = np.unique(self.weights.indices)
        return self.vectors[self.rows], self.weights[self.rows][:, columns], self.vectors[columns]
