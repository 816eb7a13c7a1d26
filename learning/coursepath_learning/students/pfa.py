"""Performance factor analysis: the log-odds of a right answer grow with the counts of right and wrong ones."""

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from coursepath_learning.students.arrays import Floats, sigmoid


class PFA(msgspec.Struct, frozen=True):
    intercept: float
    per_right: float
    per_wrong: float

    def forecast(self, right: ArrayLike, wrong: ArrayLike) -> Floats:
        """P(the next answer is right)."""
        return sigmoid(self.intercept + self.per_right * np.asarray(right) + self.per_wrong * np.asarray(wrong))
