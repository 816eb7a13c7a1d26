"""How likely a learner is to know each skill: one BKT model a skill, started from the pre-test."""

import math
from collections.abc import Sequence

from coursepath.tutor.records import Answer, Learner, Stage
from coursepath.tutor.skills import Skill
from coursepath.tutor.teaching.history import History, Step
from coursepath_learning.students.bkt import DEFAULT_BKT
from coursepath_learning.students.stopping import MASTERED


def trace(answers: Sequence[Answer], skill: Skill) -> list[float]:
    """P(known) as practice starts, and then after each practice problem that was tried."""
    tried = [answer for answer in answers if answer.skill is skill and answer.tries]
    known = DEFAULT_BKT.prior
    for item in tried:
        if item.stage is Stage.PRETEST:
            known = DEFAULT_BKT.observe(known, item.right, item.guess)
    values = [DEFAULT_BKT.taught(known)]  # The lesson is the first chance to learn.
    for problem in tried:
        if problem.stage is Stage.PRACTICE:
            values.append(values[-1] if problem.aided else DEFAULT_BKT.update(values[-1], problem.right, problem.guess))
    return values


def mastery(answers: Sequence[Answer]) -> dict[str, float]:
    return {skill.value: trace(answers, skill)[-1] for skill in Skill}


def is_mastered(known: float) -> bool:
    return known >= MASTERED


def as_shown(known: float) -> float:
    """Rounded down to a whole percentage, so that 95% always means mastered."""
    return math.floor(known * 100) / 100


def history_of(learner: Learner) -> History:
    """The learner as a teaching policy sees them."""
    pretest, practice, posttest = ([_step(answer) for answer in learner.settled(stage)] for stage in Stage)
    return History(mastery(learner.answers), pretest, practice, posttest)


def _step(answer: Answer) -> Step:
    return Step(answer.skill.value, answer.template, answer.right, len(answer.tries), answer.seconds)
