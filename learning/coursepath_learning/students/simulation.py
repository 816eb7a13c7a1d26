"""Simulated learners at work in one skill."""

from typing import NamedTuple, Self

import numpy as np

from coursepath_learning.students.arrays import Bools, Floats
from coursepath_learning.students.bkt import DEFAULT_BKT
from coursepath_learning.students.learners import Learners
from coursepath_learning.students.records import Record
from coursepath_learning.students.stopping import MOST_PROBLEMS, Evidence, StoppingRule, goes_on


class Cohort(NamedTuple):
    """All that each learner would do if practice never stopped, so that every policy meets the same learners.

    `known`, `test_chance` and `posttest` have a column for each number of problems done, from none to all.
    """

    pretest: Bools
    answers: Bools
    known: Floats  # As the tutor's default model sees it.
    test_chance: Floats  # P(a test item is right).
    posttest: Bools

    @classmethod
    def drawn(cls, learners: Learners, items: int, rng: np.random.Generator, problems: int = MOST_PROBLEMS) -> Self:
        pretest, state = _sit_test(learners, learners.start, items, rng)
        known = [np.full(len(state), DEFAULT_BKT.prior)]
        for correct in pretest[:, 0].T:
            known = [DEFAULT_BKT.observe(known[0], correct)]
        states, answers = [state], []
        state = learners.introduced(state)
        for _ in range(problems):
            answers.append(rng.random(state.shape) < learners.forecast(state))
            state = learners.practised(state, answers[-1])
            states.append(state)
            known.append(DEFAULT_BKT.update(known[-1], answers[-1][:, 0]))
        path = np.hstack(states)
        posttest, _ = _sit_test(learners, path, items, rng)
        return cls(pretest[:, 0], np.hstack(answers), np.column_stack(known), learners.forecast(path), posttest)

    def taught(self, learner: int, rule: StoppingRule, least: int) -> Record:
        """What one learner does under a rule."""
        given = 0
        while goes_on(rule, self._evidence(learner, given), least)[0]:
            given += 1
        return Record(self.pretest[learner], self.answers[learner, :given], self.posttest[learner, given])

    def _evidence(self, learner: int, given: int) -> Evidence:
        row = slice(learner, learner + 1)
        return Evidence(self.pretest[row], self.answers[row, :given], self.known[row, given])


def _sit_test(learners: Learners, state: Floats, items: int, rng: np.random.Generator) -> tuple[Bools, Floats]:
    marks = np.zeros((*state.shape, items), dtype=bool)
    for item in range(items):
        marks[..., item] = rng.random(state.shape) < learners.forecast(state)
        state = learners.tested(state, marks[..., item])
    return marks, state
