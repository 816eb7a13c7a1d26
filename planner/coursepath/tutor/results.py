"""What a learner's answers add up to, for the learner and for whoever runs the session."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from coursepath.phrasing import counted
from coursepath.tutor.mastery import is_mastered, trace
from coursepath.tutor.misconceptions import Misconception
from coursepath.tutor.records import Learner, Stage
from coursepath.tutor.skills import TEST_LENGTH, Skill

SHOWINGS = 2  # One wrong answer is weak evidence of a misconception.


class SkillResult(NamedTuple):
    skill: Skill
    history: list[float]  # P(known) as practice starts, and after each problem.
    pretest: int | None  # Items right, once that test is done.
    posttest: int | None

    @property
    def known(self) -> float:
        return self.history[-1]

    @property
    def problems(self) -> int:
        return len(self.history) - 1


class Finding(NamedTuple):
    misconception: Misconception
    shown: int  # Problems, or learners.
    chances: int


class Results(NamedTuple):
    learner: Learner
    skills: list[SkillResult]
    misconceptions: list[Finding]

    @property
    def mastered(self) -> int:
        return sum(is_mastered(skill.known) for skill in self.skills)


def results_of(learner: Learner) -> Results:
    def marks(test: Stage, skill: Skill) -> int | None:
        right = sum(item.right for item in learner.settled(test) if item.skill is skill)
        return None if learner.score(test) is None else right

    skills = [
        SkillResult(skill, trace(learner.answers, skill), marks(Stage.PRETEST, skill), marks(Stage.POSTTEST, skill))
        for skill in Skill
    ]
    return Results(learner, skills, _misconceptions_of(learner))


def status_of(learner: Learner) -> str:
    if learner.finished:
        return "Finished"
    done = len(learner.settled(learner.stage))
    if learner.stage is Stage.PRACTICE:
        return f"Practice, {done} done"
    return f"{'Pre' if learner.stage is Stage.PRETEST else 'Post'}-test, {done} of {TEST_LENGTH}"


def class_summary(roster: Sequence[Results]) -> str:
    finished = [results.learner for results in roster if results.learner.finished]
    if not finished:
        return f"{counted(len(roster), 'learner')}, and none has finished yet." if roster else ""
    before, after = (fmean(each.score(test) or 0 for each in finished) for test in (Stage.PRETEST, Stage.POSTTEST))
    return (
        f"{counted(len(roster), 'learner')}. The {len(finished):,} who finished went from a mean of {before:.1f} to "
        f"{after:.1f} out of {TEST_LENGTH}, in a median of {median(each.minutes for each in finished):.0f} minutes."
    )


def common_misconceptions(roster: Sequence[Results]) -> list[Finding]:
    """How many learners have each, out of those who had enough chances to show it."""
    shown = Counter(finding.misconception for results in roster for finding in results.misconceptions)
    chances = Counter(
        each for results in roster for each, count in _chances(results.learner).items() if count >= SHOWINGS
    )
    return [Finding(each, count, chances[each]) for each, count in shown.most_common()]


def _misconceptions_of(learner: Learner) -> list[Finding]:
    """Only first tries count: later ones are often a hunt through the remaining options."""
    firsts = (answer.tries[0].misconception for answer in learner.answers if answer.tries)
    shown, chances = Counter(filter(None, firsts)), _chances(learner)
    return [Finding(each, count, chances[each]) for each, count in shown.most_common() if count >= SHOWINGS]


def _chances(learner: Learner) -> Counter[Misconception]:
    return Counter(each for answer in learner.answers if answer.tries for each in answer.probes)
