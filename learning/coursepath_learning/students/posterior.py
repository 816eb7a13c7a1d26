"""What real learners' answers say about how one skill is learned: a posterior over BKT and PFA models."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from coursepath_learning.students.arrays import Floats, sigmoid
from coursepath_learning.students.learners import GradualLearners, Learners, SuddenLearners
from coursepath_learning.students.records import Records

_PARTICLES = 384
_ENOUGH_PARTICLES = 48  # As an effective sample size.
_MOST_ROUNDS = 12
_SUDDEN_SHARES = np.array([0.02, 0.5, 0.98])  # Of a course's skills; each share is equally likely at first.
_WIDENING = 1.3  # A proposal narrower than the posterior would give a few particles all the weight.


def _sudden(z: Floats) -> Learners:
    return SuddenLearners(
        start=sigmoid(-1.2 + 1.1 * z[0]),
        guess=0.5 * sigmoid(z[1]),
        slip=0.5 * sigmoid(-1.2 + 0.8 * z[2]),
        learn=sigmoid(-2.2 + 1.5 * z[3]),
        lesson=sigmoid(-3 + 2 * z[4]),
    )


def _gradual(z: Floats) -> Learners:
    return GradualLearners(
        start=-1.5 + 1.2 * z[0],
        guess=0.5 * sigmoid(z[1]),
        slip=0.5 * sigmoid(-1.2 + 0.8 * z[2]),
        per_right=np.exp(-1.1 + 0.9 * z[3]),
        per_wrong=np.exp(-1.8 + 0.9 * z[4]),
        lesson=np.exp(-2 + 1.3 * z[5]),
        spread=np.exp(-1.5 + 0.8 * z[6]),
    )


class _Family(NamedTuple):
    """Its prior is what `build` makes of standard normal numbers."""

    build: Callable[[Floats], Learners]
    dimensions: int

    def models(self, points: Floats) -> Learners:
        return self.build(points.T[:, :, None])


class _Sample(NamedTuple):
    points: Floats
    log_weights: Floats


_FAMILIES = (_Family(_sudden, 5), _Family(_gradual, 7))


def draw_models(skills: Sequence[Records], count: int, rng: np.random.Generator) -> list[list[Learners]]:
    """For each skill, `count` equally likely models, grouped by family."""
    samples = [[_weighted_points(family, records, rng) for family in _FAMILIES] for records in skills]
    log_evidence = np.array([[np.logaddexp.reduce(each.log_weights) for each in skill] for skill in samples])
    return [_resampled(*each, count) for each in zip(samples, _family_chances(log_evidence), strict=True)]


def _family_chances(log_evidence: Floats) -> Floats:
    """P(family) for each skill. Skills of one course tend to be learned alike, so each lends evidence to the rest."""
    evidence = np.exp(log_evidence - log_evidence.max(axis=1, keepdims=True))
    joint = np.column_stack([_SUDDEN_SHARES, 1 - _SUDDEN_SHARES])[:, None, :] * evidence
    fit = joint.sum(axis=2, keepdims=True)
    return np.tensordot(_normalised(np.log(fit).sum(axis=(1, 2))), joint / fit, axes=1)


def _resampled(samples: Sequence[_Sample], chances: Floats, count: int) -> list[Learners]:
    weights = [chance * _normalised(sample.log_weights) for sample, chance in zip(samples, chances, strict=True)]
    chosen = np.searchsorted(np.cumsum(weights), (np.arange(count) + 0.5) / count)  # Evenly spaced, for less noise.
    family_of, row = np.divmod(chosen, _PARTICLES)
    return [
        _FAMILIES[index].models(samples[index].points[row[family_of == index]])
        for index in np.unique(family_of).tolist()
    ]


def _weighted_points(family: _Family, records: Records, rng: np.random.Generator) -> _Sample:
    """Adaptive importance sampling. The mean weight estimates the family's evidence, so families can be compared."""
    centre = np.zeros(family.dimensions)
    scale: Floats = np.eye(family.dimensions)
    for _ in range(_MOST_ROUNDS):
        noise = rng.standard_normal((_PARTICLES, family.dimensions))
        points = centre + noise @ scale.T
        log_prior_over_proposal = (noise**2 - points**2).sum(axis=1) / 2 + np.log(scale.diagonal()).sum()
        log_weights = records.log_likelihood(family.models(points)) + log_prior_over_proposal
        if _effective_size(log_weights) >= _ENOUGH_PARTICLES:
            break
        weights = _tempered(log_weights)
        centre = weights @ points
        scale = np.linalg.cholesky(_WIDENING * np.cov(points.T, aweights=weights)).astype(float)
    return _Sample(points, log_weights)


def _tempered(log_weights: Floats) -> Floats:
    """The weights, flattened until enough particles count to place the next proposal."""
    while _effective_size(log_weights) < _ENOUGH_PARTICLES / 2:
        log_weights = 0.7 * log_weights
    return _normalised(log_weights)


def _effective_size(log_weights: Floats) -> float:
    return float(1 / (_normalised(log_weights) ** 2).sum())


def _normalised(log_weights: Floats) -> Floats:
    weights = np.exp(log_weights - log_weights.max())
    return np.asarray(weights / weights.sum())
