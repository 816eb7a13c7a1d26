"""Ways in which learners might learn one skill.

Each parameter is a column with a row for each learner, or for each guess at what learners are like. A `state` has
those rows too, and sums up the answers so far, so the same model can draw answers and give their likelihood.
"""

from dataclasses import dataclass

import numpy as np

from coursepath_learning.students.arrays import Bools, Floats, sigmoid


@dataclass(frozen=True)
class Learners:
    start: Floats
    guess: Floats
    slip: Floats

    def forecast(self, state: Floats) -> Floats:
        """P(the next answer is right)."""
        return self.guess + (1 - self.guess - self.slip) * state

    def chance_of(self, state: Floats, correct: Bools) -> Floats:
        return np.abs(self.forecast(state) - ~correct)

    def tested(self, state: Floats, correct: Bools) -> Floats:
        return state

    def introduced(self, state: Floats) -> Floats:
        """After the lesson, which comes with the first problem."""
        return state

    def practised(self, state: Floats, correct: Bools) -> Floats:
        raise NotImplementedError


@dataclass(frozen=True)
class SuddenLearners(Learners):
    """BKT: the skill clicks at some moment. The state is P(it has)."""

    learn: Floats
    lesson: Floats | float = 0.0

    def tested(self, state: Floats, correct: Bools) -> Floats:
        return state * np.abs(correct - self.slip) / self.chance_of(state, correct)

    def introduced(self, state: Floats) -> Floats:
        return state + (1 - state) * self.lesson

    def practised(self, state: Floats, correct: Bools) -> Floats:
        return self.tested(state, correct) * (1 - self.learn) + self.learn


@dataclass(frozen=True)
class GradualLearners(Learners):
    """PFA, with a floor and a ceiling. The state is the log-odds of the skill being there when needed."""

    per_right: Floats
    per_wrong: Floats
    lesson: Floats | float = 0.0
    spread: Floats | float = (
        0.0  # Of abilities within a row: the wider, the more a surprising answer says of a learner.
    )

    def forecast(self, state: Floats) -> Floats:
        return super().forecast(sigmoid(state))

    def tested(self, state: Floats, correct: Bools) -> Floats:
        return state + self.spread * (correct - self.forecast(state))

    def introduced(self, state: Floats) -> Floats:
        return state + self.lesson

    def practised(self, state: Floats, correct: Bools) -> Floats:
        return self.tested(state, correct) + np.where(correct, self.per_right, self.per_wrong)


@dataclass(frozen=True)
class SmoothLearners(Learners):
    """Each problem closes a share of the gap to full knowledge, whatever the answer."""

    learn: Floats

    def practised(self, state: Floats, correct: Bools) -> Floats:
        return state + (1 - state) * self.learn
