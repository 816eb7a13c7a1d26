"""Bayesian knowledge tracing: a skill is known or not, and answers are noisy signs of which."""

import msgspec

from coursepath_learning.students.arrays import Bools, Chance, Probability


class BKT(msgspec.Struct, frozen=True):
    """`known` is always P(the skill is known). A `guess` given with an answer replaces the model's own."""

    prior: Probability
    learn: Probability
    guess: Probability
    slip: Probability
    forget: Probability = 0.0

    def forecast(self, known: Chance, guess: float | None = None) -> Chance:
        """P(the next answer is right)."""
        return known * (1 - self.slip) + (1 - known) * (self.guess if guess is None else guess)

    def observe(self, known: Chance, correct: bool | Bools, guess: float | None = None) -> Chance:
        """P(known) after an answer that teaches nothing, such as a test item."""
        right = self.forecast(known, guess)
        if_known = correct * (1 - self.slip) + (1 - correct) * self.slip
        overall = correct * right + (1 - correct) * (1 - right)
        posterior: Chance = known * if_known / overall  # type: ignore[assignment]
        return posterior

    def update(self, known: Chance, correct: bool | Bools, guess: float | None = None) -> Chance:
        """P(known) after a practice answer and the chance to learn from it."""
        known = self.observe(known, correct, guess)
        return known * (1 - self.forget) + (1 - known) * self.learn


DEFAULT_BKT = BKT(prior=0.1, learn=0.15, guess=0.25, slip=0.1)
