"""The policy that one learner is taught by. It is fixed when they start, and stored with them as JSON."""

import msgspec

from coursepath.tutor.teaching.history import History, marks
from coursepath_learning.students.stopping import MASTERED, FixedMastery, StoppingRule

LEAST_PROBLEMS = 2
MOST_PROBLEMS = 10


class Policy(msgspec.Struct, frozen=True):
    rules: dict[str, StoppingRule] = {}  # By skill; fixed mastery where there is none.
    teacher_led: bool = False
    minutes: int | None = None

    def open_skills(self, history: History) -> list[str]:
        """The skills that the next problem may come from. With none, practice is over."""
        out_of_time = self.minutes is not None and sum(step.seconds for step in history.practice) >= 60 * self.minutes
        return [skill for skill in history.known if self._is_open(skill, history, out_of_time)]

    def _is_open(self, skill: str, history: History, out_of_time: bool) -> bool:
        given = len(marks(history.practice, skill))
        if given < LEAST_PROBLEMS and history.known[skill] < MASTERED:
            return True
        rule = self.rules.get(skill, FixedMastery())
        return not (out_of_time or given >= MOST_PROBLEMS or rule.stops(history.evidence(skill))[0])
