"""Fits a PFA model to each skill of a log by Newton's method, all skills at once."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import astuple

from coursepath_learning.students.answer_log import AnswerLog
from coursepath_learning.students.arrays import Floats, sigmoid
from coursepath_learning.students.pfa import PFA

_MOST_ROUNDS = 50
_TOLERANCE = 1e-7


def fit_pfa(log: AnswerLog, penalty: float = 1.0) -> list[PFA]:
    """`penalty` pulls the weights toward 0, so a skill with few answers, or only right ones, still gets a model."""
    features, weights = _features(log), np.zeros((log.skills, 3))
    for _ in range(_MOST_ROUNDS):
        chance = _forecasts(weights, log)
        gradient = np.transpose([log.by_skill((log.correct - chance) * row) for row in features]) - penalty * weights
        curvature = np.transpose([[log.by_skill(chance * (1 - chance) * a * b) for a in features] for b in features])
        step = np.linalg.solve(curvature + penalty * np.eye(3), gradient[..., None])[..., 0]
        weights += step
        if np.abs(step).max() < _TOLERANCE:
            break
    return [PFA(*row) for row in weights.tolist()]


def pfa_forecasts(models: Sequence[PFA], log: AnswerLog) -> Floats:
    """P(right) for each answer, from the answers before it."""
    return _forecasts(np.array([astuple(model) for model in models]), log)


def _features(log: AnswerLog) -> Floats:
    return np.vstack([np.ones(len(log)), log.counts_before.T])


def _forecasts(weights: Floats, log: AnswerLog) -> Floats:
    return sigmoid((weights[log.skill].T * _features(log)).sum(axis=0))
