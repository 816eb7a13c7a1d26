"""How likely a learner is to know each skill: one BKT model a skill, started from the pre-test."""

from collections.abc import Sequence

from coursepath.tutor.records import Answer, Learner, Stage
from coursepath.tutor.skills import Skill
from coursepath.tutor.teaching.history import History, Step
from coursepath_learning.students.bkt import BKT
from coursepath_learning.students.stopping import MASTERED

MODEL = BKT(prior=0.1, learn=0.15, guess=0.25, slip=0.1)  # Each problem brings its own guess rate.


def trace(answers: Sequence[Answer], skill: Skill) -> list[float]:
    """P(known) after the pre-test, and then after each practice problem that was tried."""
    tried = [answer for answer in answers if answer.skill is skill and answer.tries]
    known = MODEL.prior
    for item in tried:
        if item.stage is Stage.PRETEST:
            known = MODEL.observe(known, item.right, item.guess)
    values = [known]
    for problem in tried:
        if problem.stage is Stage.PRACTICE:
            values.append(values[-1] if problem.aided else MODEL.update(values[-1], problem.right, problem.guess))
    return values


def mastery(answers: Sequence[Answer]) -> dict[str, float]:
    return {skill.value: trace(answers, skill)[-1] for skill in Skill}


def is_mastered(known: float) -> bool:
    return known >= MASTERED


def history_of(learner: Learner) -> History:
    """The learner as a teaching policy sees them."""
    pretest, practice, posttest = ([_step(answer) for answer in learner.settled(stage)] for stage in Stage)
    return History(mastery(learner.answers), pretest, practice, posttest)


def _step(answer: Answer) -> Step:
    return Step(answer.skill.value, answer.template, answer.right, len(answer.tries), answer.seconds)
