"""The thesis's two families of stopping rule as boxes to search, and the objectives that score a try."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import astuple

from coursepath_learning.students.arrays import Floats
from coursepath_learning.students.bkt import BKT
from coursepath_learning.students.futures import PROBLEM_PRICE
from coursepath_learning.students.pfa import PFA
from coursepath_learning.students.records import Record
from coursepath_learning.students.stopping import BKTThreshold, PFAThreshold, StoppingRule

Objective = Literal["thesis", "linear"]
ThresholdRule = BKTThreshold | PFAThreshold
_GOOD_TOTAL = 9  # Of the post-test's 13 items.


class RuleSpace(NamedTuple):
    """A point has each parameter scaled from 0 at its lower bound to 1 at its upper."""

    bounds: dict[str, tuple[float, float]]
    kind: type[ThresholdRule]
    build: Callable[[Sequence[float]], ThresholdRule]

    def rule_at(self, point: Floats) -> ThresholdRule:
        low, high = np.transpose(list(self.bounds.values()))
        return self.build((low + point * (high - low)).tolist())

    def point_of(self, rule: StoppingRule | None) -> Floats | None:
        """None for a rule that lies outside this space."""
        if not isinstance(rule, self.kind):
            return None
        low, high = np.transpose(list(self.bounds.values()))
        point: Floats = (np.array([*astuple(rule.model)[: len(low) - 1], rule.threshold]) - low) / (high - low)
        return point if np.all(np.abs(point - 0.5) <= 0.5 + 1e-9) else None


_CHANCE, _ERROR = (0.01, 0.99), (0.01, 0.49)
BKT_SPACE = RuleSpace(
    {"prior": _CHANCE, "learn": _CHANCE, "guess": _ERROR, "slip": _ERROR, "threshold": _CHANCE},
    BKTThreshold,
    lambda values: BKTThreshold(BKT(*values[:-1]), values[-1]),
)
PFA_SPACE = RuleSpace(
    {"intercept": (-3, 3), "per_right": (-3, 3), "per_wrong": (-3, 3), "threshold": _CHANCE},
    PFAThreshold,
    lambda values: PFAThreshold(PFA(*values[:-1]), values[-1]),
)


def reward(objective: Objective, record: Record, posttest_total: int) -> float:
    """How well one learner's practice in one skill turned out."""
    right, problems = int(sum(record.posttest)), len(record.answers)
    if objective == "linear":
        return right - PROBLEM_PRICE * problems
    return (right / len(record.posttest) + (posttest_total > _GOOD_TOTAL)) / math.sqrt(max(problems, 1))
