"""Bayesian optimisation over a space of stopping rules: a Gaussian process, and expected improvement."""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import ndtr
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern

from coursepath_learning.students.arrays import Floats
from coursepath_learning.students.rule_space import RuleSpace, ThresholdRule
from coursepath_learning.students.stopping import StoppingRule

_RANDOM_STARTS = 5
_CANDIDATES = 200  # Anywhere in the space, and as many again near the best point.
_NEARBY = 0.08
_LENGTH_SCALE = 0.5  # Fixed, because 30 noisy rewards are too few to estimate it.
_MOST_TRIALS = 300  # Fitting takes cubic time, so only the latest are used.


@dataclass
class BayesianSearch:
    """It holds nothing but the trials that it was told, so it can be rebuilt from stored learners."""

    space: RuleSpace
    noise: float = 0.5  # The share of the rewards' variance that is luck. One learner's reward is very noisy.
    _points: list[Floats] = field(default_factory=list)
    _rewards: list[float] = field(default_factory=list)

    def tell(self, rule: StoppingRule | None, reward: float) -> None:
        """A rule from outside the space says nothing about it, and is ignored."""
        if (point := self.space.point_of(rule)) is not None:
            self._points = [*self._points[1 - _MOST_TRIALS :], point]
            self._rewards = [*self._rewards[1 - _MOST_TRIALS :], reward]

    def ask(self, rng: np.random.Generator) -> ThresholdRule:
        """The rule that is most worth trying next."""
        anywhere = rng.random((_CANDIDATES, len(self.space.bounds)))
        if len(self._points) < _RANDOM_STARTS:
            return self.space.rule_at(anywhere[0])
        process, leader, to_beat = self._fitted()
        candidates = np.vstack([anywhere, rng.normal(leader, _NEARBY, anywhere.shape).clip(0, 1)])
        mean, deviation = process.predict(candidates, return_std=True)
        z = (mean - to_beat) / deviation
        improvement = deviation * (z * ndtr(z) + np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi))
        return self.space.rule_at(candidates[improvement.argmax()])

    def best(self) -> ThresholdRule | None:
        """Of the rules that were tried, the one with the highest expected reward."""
        return self.space.rule_at(self._fitted()[1]) if self._points else None

    def _fitted(self) -> tuple[GaussianProcessRegressor, Floats, float]:
        """The process, the tried point that it rates highest, and that rating."""
        kernel = (1 - self.noise) * Matern(_LENGTH_SCALE, nu=2.5)
        process = GaussianProcessRegressor(kernel, alpha=self.noise, optimizer=None, normalize_y=True)
        points = np.array(self._points)
        means = process.fit(points, self._rewards).predict(points)
        return process, points[means.argmax()], means.max()
