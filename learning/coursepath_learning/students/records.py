"""What finished learners did in one skill."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from coursepath_learning.students.arrays import Bools, Floats, Ints
from coursepath_learning.students.learners import Learners
from coursepath_learning.students.stopping import MOST_PROBLEMS

Marks = Sequence[bool] | Bools


class Record(NamedTuple):
    pretest: Marks
    answers: Marks
    posttest: Marks


class Records(NamedTuple):
    """Records side by side. `answers` is padded to the cap, and `given` says how many of each row are real."""

    pretest: Bools
    answers: Bools
    given: Ints
    posttest: Bools

    @classmethod
    def of(cls, records: Sequence[Record], items: int) -> Self:
        """Leaves out records that do not fit the course: another number of test items, or practice past the cap."""
        fitting = [
            record
            for record in records
            if len(record.pretest) == len(record.posttest) == items and len(record.answers) <= MOST_PROBLEMS
        ]
        answers = np.zeros((len(fitting), MOST_PROBLEMS), dtype=bool)
        for row, record in zip(answers, fitting, strict=True):
            row[: len(record.answers)] = record.answers
        return cls(
            np.array([record.pretest for record in fitting], dtype=bool).reshape(-1, items),
            answers,
            np.array([len(record.answers) for record in fitting], dtype=np.int64),
            np.array([record.posttest for record in fitting], dtype=bool).reshape(-1, items),
        )

    def log_likelihood(self, models: Learners) -> Floats:
        """For each model. When practice stopped depends only on answers that were seen, so it needs no term."""
        state = np.repeat(models.start, len(self.given), axis=1)
        likelihood = np.ones_like(state)
        for correct in self.pretest.T:
            likelihood *= models.chance_of(state, correct)
            state = models.tested(state, correct)
        state = np.where(self.given > 0, models.introduced(state), state)
        for step in range(self.given.max(initial=0)):
            active = np.flatnonzero(self.given > step)
            before, correct = state[:, active], self.answers[active, step]
            likelihood[:, active] *= models.chance_of(before, correct)
            state[:, active] = models.practised(before, correct)
        for correct in self.posttest.T:
            likelihood *= models.chance_of(state, correct)
            state = models.tested(state, correct)
        return np.asarray(np.log(likelihood).sum(axis=1))
