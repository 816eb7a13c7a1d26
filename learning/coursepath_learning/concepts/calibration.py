"""From scores to probabilities: P(this is a prerequisite) = P(the course has any) × P(this one, if it has any)."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit, log_softmax

from coursepath_learning.concepts.arrays import Array

_FITTED_RANKS = 15
_PULL = 50.0
_CLIP = 2  # Standard deviations. Evidence from an unusual catalog must not swing the odds.
_LEAST_SLOPE = 0.05  # Keeps the probabilities in the order of the scores.


class Calibration(NamedTuple):
    """Two logistic regressions. Both read a list's evidence, averaged with the best candidates counting most."""

    has_any: Array
    is_this: Array  # The weights of the candidate's share of the softmax and of its logarithm come first.

    @staticmethod
    def neutral(inputs: int) -> "Calibration":
        return Calibration(np.zeros(inputs + 1), np.r_[1.0, 1.0, np.zeros(inputs + 1)])

    def probabilities(self, inputs: Array, scores: Array) -> tuple[Array, Array]:
        """For each candidate, and for each course that it has any."""
        own, summary = _features(inputs, scores)
        has_any = expit(summary @ self.has_any)
        return has_any[:, None] * expit(own @ self.is_this[:2] + (summary @ self.is_this[2:])[:, None]), has_any

    def discounted(self, log_odds: float) -> "Calibration":
        return self._replace(is_this=np.r_[self.is_this[:-1], self.is_this[-1] - log_odds])

    def refitted(self, inputs: Array, scores: Array, relevant: Array, has_any: Array, weights: Array) -> "Calibration":
        """From held-out scores. `weights` says how many courses each list stands for in the odds of having any."""
        own, summary = _features(inputs, scores)
        best = np.flatnonzero(has_any)[:, None], np.argsort(-scores[has_any], axis=1)[:, :_FITTED_RANKS]
        return Calibration(
            _logistic(self.has_any, own[:, :1, :0], summary, has_any[:, None], weights[:, None]),
            _logistic(self.is_this, own[best], summary[has_any], relevant[best], np.ones(1)),
        )


def _features(inputs: Array, scores: Array) -> tuple[Array, Array]:
    log_share = log_softmax(scores.astype(np.float64), axis=1)
    share = np.exp(log_share)
    evidence = (share[:, None].astype(np.float32) @ inputs)[:, 0].clip(-_CLIP, _CLIP)
    return np.stack([share, log_share], axis=-1), np.column_stack([-(share * log_share).sum(axis=1), evidence])


def _logistic(start: Array, own: Array, shared: Array, outcomes: Array, weights: Array) -> Array:
    """Each row has several outcomes, with features of their own and shared ones.

    The coefficients are pulled towards `start`, and those of `own` stay positive. scikit-learn offers neither.
    """
    from scipy.optimize import minimize

    signs, rising = np.where(outcomes, 1.0, -1.0), own.shape[-1]
    pull = np.full(len(start), _PULL)
    pull[:rising] = pull[-1] = 1  # The slopes and the constant are few and matter most.

    def loss(coefficients: Array) -> tuple[float, Array]:
        margins = signs * (own @ coefficients[:rising] + (shared @ coefficients[rising:])[:, None])
        errors, away = weights * signs * expit(-margins), coefficients - start
        slope = np.r_[np.einsum("lc,lcf->f", errors, own), errors.sum(axis=1) @ shared]
        return pull @ away**2 / 2 - np.sum(weights * log_expit(margins)), pull * away - slope

    bounds = [(_LEAST_SLOPE, None)] * rising + [(None, None)] * (len(start) - rising)
    return np.asarray(minimize(loss, start, jac=True, bounds=bounds, options={"maxiter": 100, "ftol": 1e-6}).x)
