"""Evidence about every candidate, held compactly until a shortlist says which candidates matter."""

from typing import NamedTuple, TypeAlias

import numpy as np

from coursepath_learning.concepts.arrays import Array


class Signal(NamedTuple):
    """A row for each asked course. Candidates that are alike in this respect may share a column."""

    values: Array
    columns: Array | None = None  # The column of each candidate, unless each has its own or all have the same.

    def at(self, candidates: Array) -> Array:
        if self.values.shape[1] == 1:
            return self.values
        return np.take_along_axis(self.values, candidates if self.columns is None else self.columns[candidates], axis=1)

    def scaled(self, highest: float) -> Array:
        """For every candidate, scaled so that each course's best has `highest`."""
        values = relative(self.values, highest)
        return values if self.columns is None else values.take(self.columns, axis=1)


Signals: TypeAlias = dict[str, Signal]
Listed: TypeAlias = dict[str, Array]  # Arrays that broadcast to asked courses × shortlist.


def relative(values: Array, highest: float = 1) -> Array:
    values = values.astype(np.float32, copy=False)
    return np.asarray(values * (highest / values.max(axis=1, keepdims=True, initial=1e-3)))
