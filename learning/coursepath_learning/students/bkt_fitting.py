"""Fits a BKT model to each skill of a log by expectation-maximisation, all skills at once.

Parameters travel as one array, with a row for each of prior, learn, guess, slip and forget, and a column a skill.
"""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import astuple, replace

from coursepath_learning.students.answer_log import AnswerLog
from coursepath_learning.students.arrays import Floats
from coursepath_learning.students.bkt import BKT, DEFAULT_BKT

ERROR_CAP = 0.45  # Past 0.5, guess and slip would let "known" come to mean its opposite.
_STARTS = (DEFAULT_BKT, BKT(0.6, 0.05, 0.2, 0.2), BKT(0.3, 0.4, 0.1, 0.3), BKT(0.3, 0.03, 0.4, 0.05))
_DEFAULT_FORGET = 0.02
_DEFAULT_WEIGHT = 5  # In observations of each parameter, so that thin data stays near the defaults.
_TRIAL_ROUNDS = 12
_MOST_ROUNDS = 150
_TOLERANCE = 2e-4
_ALMOST_ONE = 1 - 1e-12


def fit_bkt(
    log: AnswerLog, *, forgetting: bool = False, progress: Callable[[float], object] = lambda _: None
) -> list[BKT]:
    """Each start gets a few rounds, and each skill goes on from the start that suited it best."""
    default, *starts = (
        _as_array([replace(model, forget=_DEFAULT_FORGET * forgetting)] * log.skills)
        for model in (DEFAULT_BKT, *_STARTS)
    )
    trials = np.array([_climb(log, start, default, _TRIAL_ROUNDS, lambda _: progress(0)) for start in starts])
    best = np.argmax([_log_likelihood(log, trial) for trial in trials], axis=0)
    fitted = _climb(log, trials[best, :, np.arange(log.skills)].T, default, _MOST_ROUNDS, progress)
    return [BKT(*column) for column in fitted.T.tolist()]


def bkt_forecasts(models: Sequence[BKT], log: AnswerLog) -> Floats:
    """P(right) for each answer, from the answers before it."""
    return _forecasts(log, _as_array(models))


def _as_array(models: Sequence[BKT]) -> Floats:
    return np.transpose([astuple(model) for model in models])


def _climb(log: AnswerLog, start: Floats, default: Floats, rounds: int, progress: Callable[[float], object]) -> Floats:
    parameters = start
    for done in range(rounds):
        progress(done / rounds)
        events, chances = _expected_counts(log, parameters)
        before, parameters = parameters, (events + _DEFAULT_WEIGHT * default) / (chances + _DEFAULT_WEIGHT)
        parameters[2:4] = np.minimum(parameters[2:4], ERROR_CAP)
        if np.abs(parameters - before).max() < _TOLERANCE:
            break
    return parameters


def _filtered(log: AnswerLog, parameters: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """For each answer: P(known) before it and having seen it, and the chances to learn and forget after it."""
    prior, learn, guess, slip, forget = parameters
    outcome = log.skill + log.skills * log.correct
    if_known, if_unknown = np.r_[slip, 1 - slip][outcome], np.r_[1 - guess, guess][outcome]
    learn, forget = learn[log.skill] * log.teaches, forget[log.skill] * log.teaches
    before, seen = prior[log.skill], np.empty(len(log))

    def see(block: slice) -> None:
        joint = before[block] * if_known[block]
        seen[block] = joint / (joint + (1 - before[block]) * if_unknown[block])

    see(log.first)
    for now, then in log.steps():
        before[then] = np.minimum(learn[now] + seen[now] * (1 - forget[now] - learn[now]), _ALMOST_ONE)
        see(then)
    return before, seen, learn, forget


def _expected_counts(log: AnswerLog, parameters: Floats) -> tuple[Floats, Floats]:
    """For each parameter, how often its event happened and how often it could have, given whole sequences."""
    before, known, learn, forget = _filtered(log, parameters)
    learned, forgot, followed = np.zeros((3, len(log)))
    for now, then in reversed(list(log.steps())):
        learned[now] = (1 - known[now]) * learn[now] * known[then] / before[then]
        forgot[now] = known[now] * forget[now] * (1 - known[then]) / (1 - before[then])
        known[now] = known[then] - learned[now] + forgot[now]
        followed[now] = log.teaches[now]
    unknown, total = 1 - known, log.by_skill
    counts = [
        (total(known, log.first), total(known, log.first) + total(unknown, log.first)),
        (total(learned), total(unknown * followed)),
        (total(unknown * log.correct), total(unknown)),
        (total(known * ~log.correct), total(known)),
        (total(forgot), total(known * followed)),
    ]
    events, chances = np.swapaxes(counts, 0, 1)
    return events, chances


def _forecasts(log: AnswerLog, parameters: Floats) -> Floats:
    known = _filtered(log, parameters)[0]
    guess, slip = parameters[2:4, log.skill]
    return np.asarray(known * (1 - slip) + (1 - known) * guess)


def _log_likelihood(log: AnswerLog, parameters: Floats) -> Floats:
    return log.by_skill(np.log(np.abs(_forecasts(log, parameters) - ~log.correct)))
