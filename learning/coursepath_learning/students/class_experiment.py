"""A class of simulated learners, taught one after another by a method that learns from each."""

from collections.abc import Callable, Sequence

import numpy as np

from coursepath_learning.students.arrays import Floats
from coursepath_learning.students.futures import Futures
from coursepath_learning.students.model_search import solved_rules
from coursepath_learning.students.records import Record, Records
from coursepath_learning.students.rule_space import Objective, RuleSpace, reward
from coursepath_learning.students.simulation import Cohort
from coursepath_learning.students.stopping import LEAST_PROBLEMS, GiveEverything, StoppingRule

CLASS_SIZE = 30
Rules = Sequence[StoppingRule]


class SimulatedClass:
    """`least` is the minimum of practice, which the thesis did not have."""

    def __init__(self, cohorts: Sequence[Cohort], least: int = LEAST_PROBLEMS) -> None:
        self._cohorts = cohorts
        self._least = least
        self._size = len(cohorts[0].pretest)

    def learn_by_model(self, progress: Callable[[float], object]) -> Rules:
        """The recommended method's rules after the last learner."""
        taught: list[list[Record]] = []
        while True:
            progress(len(taught) / self._size)
            rules = solved_rules(
                [
                    Records.of([learner[skill] for learner in taught], cohort.pretest.shape[1])
                    for skill, cohort in enumerate(self._cohorts)
                ]
            )
            if len(taught) == self._size:
                return rules
            taught.append(self._teach(len(taught), rules))

    def learn_by_search(
        self, space: RuleSpace, objective: Objective, rng: np.random.Generator, progress: Callable[[float], object]
    ) -> Rules:
        """The thesis's method's rules after the last learner."""
        from coursepath_learning.students.bayesian_search import BayesianSearch  # scikit-learn is slow to import.

        searches = [BayesianSearch(space) for _ in self._cohorts]
        for learner in range(self._size):
            progress(learner / self._size)
            rules = [search.ask(rng) for search in searches]
            for search, rule, value in zip(searches, rules, self._rewards(learner, rules, objective), strict=True):
                search.tell(rule, value)
        return [search.best() or GiveEverything() for search in searches]

    def mean_rewards(self, rules: Rules, objective: Objective) -> Floats:
        """For each skill."""
        return np.asarray(np.mean([self._rewards(learner, rules, objective) for learner in range(self._size)], axis=0))

    def _teach(self, learner: int, rules: Rules) -> list[Record]:
        return [cohort.taught(learner, rule, self._least) for cohort, rule in zip(self._cohorts, rules, strict=True)]

    def _rewards(self, learner: int, rules: Rules, objective: Objective) -> list[float]:
        records = self._teach(learner, rules)
        total = sum(int(sum(record.posttest)) for record in records)
        return [reward(objective, record, total) for record in records]


def kept_and_saved(skills: Sequence[Futures], rules: Rules, least: int = LEAST_PROBLEMS) -> tuple[float, float]:
    """The share of the give-everything gain that the rules keep, and the share of its problems that they save."""
    worth = np.sum([skill.worth(rule, least) for skill, rule in zip(skills, rules, strict=True)], axis=0)
    gain, problems = worth / np.sum([skill.worth(GiveEverything()) for skill in skills], axis=0)
    return float(gain), float(1 - problems)
