"""The array types that the student models share, and the logistic link."""

from typing import Annotated, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Chance = TypeVar("Chance", float, Floats)  # One learner's, or many learners' at once.
Probability = Annotated[float, msgspec.Meta(ge=0, le=1)]


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))  # Unlike exp, tanh cannot overflow.


def logit(chance: Floats) -> Floats:
    return np.asarray(np.log(chance / (1 - chance)))
