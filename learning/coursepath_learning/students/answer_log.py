"""Many learners' answers in many skills, laid out so that a model steps through all of them together."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from coursepath_learning.students.arrays import Bools, Floats, Ints

LONGEST_SEQUENCE = 500  # Steps are taken one at a time, so one endless sequence would set the pace for all.


class AnswerLog:
    """A sequence is one learner's answers in one skill.

    All first answers come first, then all second answers, and so on, with the longest sequences first in each block.
    """

    def __init__(self, learner: Ints, skill: Ints, correct: Bools, teaches: Bools, skills: int) -> None:
        """Each sequence must be in order of time. An answer `teaches` unless it was to a test item."""
        _, sequence, lengths = np.unique(learner * skills + skill, return_inverse=True, return_counts=True)
        step = np.empty_like(sequence)
        step[np.argsort(sequence, kind="stable")] = np.arange(len(step)) - np.repeat(
            lengths.cumsum() - lengths, lengths
        )
        order = np.lexsort((sequence, -lengths[sequence], step))
        order = order[step[order] < LONGEST_SEQUENCE]
        self.learner, self.skill = learner[order], skill[order]
        self.correct, self.teaches = correct[order], teaches[order]
        self.skills = skills
        self._blocks = [
            slice(*ends) for ends in pairwise([0, *np.bincount(step[order], minlength=1).cumsum().tolist()])
        ]

    def __len__(self) -> int:
        return len(self.skill)

    @property
    def first(self) -> slice:
        return self._blocks[0]

    def steps(self) -> Iterator[tuple[slice, slice]]:
        """For each step in time, the answers that have a successor, and those successors."""
        for block, following in pairwise(self._blocks):
            yield slice(block.start, block.start + following.stop - following.start), following

    @cached_property
    def counts_before(self) -> Floats:
        """For each answer, the right and the wrong practice answers before it in its sequence."""
        outcomes = np.column_stack([self.correct, ~self.correct]) & self.teaches[:, None]
        counts = np.zeros(outcomes.shape)
        for now, then in self.steps():
            counts[then] = counts[now] + outcomes[now]
        return counts

    def by_skill(self, values: Floats | Bools, where: slice = slice(None)) -> Floats:
        """The sum for each skill."""
        return np.bincount(self.skill[where], values[where], self.skills).astype(float)

    def only(self, chosen: Bools) -> "AnswerLog":
        return AnswerLog(
            self.learner[chosen], self.skill[chosen], self.correct[chosen], self.teaches[chosen], self.skills
        )
