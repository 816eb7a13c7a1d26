"""95% intervals, since a class of 30 proves little."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coursepath_learning.students.arrays import Floats

_Z = 1.96


@dataclass(frozen=True, order=True)
class Estimate:
    value: float
    low: float
    high: float

    def __format__(self, specification: str) -> str:
        return f"{self.value:{specification}} ({self.low:{specification}} to {self.high:{specification}})"


def of_share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays sensible with few trials."""
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Estimate(hits / trials, max(centre - margin, 0), min(centre + margin, 1))


def of_mean(values: Sequence[float] | Floats) -> Estimate:
    """Student's interval, for two values or more."""
    from scipy.special import stdtrit  # Slow to import.

    mean = float(np.mean(values))
    margin = float(stdtrit(len(values) - 1, 0.975) * np.std(values, ddof=1)) / math.sqrt(len(values))
    return Estimate(mean, mean - margin, mean + margin)


def of_class(mean: float, deviation: float, size: int) -> Estimate:
    """Where the mean of a class falls, given that of all learners and their standard deviation."""
    margin = _Z * deviation / math.sqrt(size)
    return Estimate(float(mean), float(mean - margin), float(mean + margin))


def of_draws(draws: Floats) -> Estimate:
    """The credible interval of draws from a posterior."""
    return Estimate(float(draws.mean()), *np.quantile(draws, [0.025, 0.975]).tolist())
