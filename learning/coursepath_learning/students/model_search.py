"""The recommended way to learn a policy: model the learners, then solve for the best stopping rule."""

from collections.abc import Sequence

import numpy as np

from coursepath_learning.students.futures import Futures
from coursepath_learning.students.posterior import draw_models
from coursepath_learning.students.records import Records
from coursepath_learning.students.stopping import FixedMastery, StoppingRule

WARM_UP_LEARNERS = 10  # Until then the posterior is mostly prior.
_MODELS = 48


def solved_rules(skills: Sequence[Records]) -> list[StoppingRule]:
    """A rule for each skill. The same records always give the same rules."""
    if min(len(records.given) for records in skills) < WARM_UP_LEARNERS:
        return [FixedMastery() for _ in skills]
    populations = draw_models(skills, _MODELS, np.random.default_rng(0))
    return [
        Futures.of(population, records.pretest.shape[1]).best_rule()
        for population, records in zip(populations, skills, strict=True)
    ]
