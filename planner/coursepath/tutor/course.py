"""The order of the course: the pre-test, practice in the skills that the policy leaves open, then the post-test."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from random import Random

from coursepath.tutor.mastery import history_of
from coursepath.tutor.problem import Problem
from coursepath.tutor.records import Answer, Learner, Stage
from coursepath.tutor.skills import TEST_TEMPLATES, Skill
from coursepath.tutor.teaching.policy import Policy
from coursepath.tutor.templates.library import BY_NAME, RECENT_CONTEXTS, TEMPLATES, fresh_problem
from coursepath.tutor.templates.template import Template

RUN = 3  # Problems in a row on one skill. Coming back to it later spaces the practice out.
STUCK = 3  # Misses in a row that bring the lesson back.
_TEST = [(skill, BY_NAME[name]) for skill, names in TEST_TEMPLATES.items() for name in names]

Given = tuple[Answer, Problem]


def next_problem(learner: Learner) -> Given | None:
    """What follows the learner's last, settled problem. None when they have finished, or a teacher is to choose."""
    if learner.finished:
        return None
    if learner.stage is not Stage.PRACTICE:
        return _test_item(learner, learner.stage)
    policy = learner.policy or Policy()
    if policy.teacher_led:
        return None
    open_skills = [Skill(skill) for skill in policy.open_skills(history_of(learner))]
    return problem_in(learner, _next_skill(learner.settled(Stage.PRACTICE), open_skills))


def problem_in(learner: Learner, skill: Skill | None) -> Given:
    """The next practice problem in a skill. With no skill, practice ends and the post-test begins."""
    if skill is None:
        return _test_item(learner, Stage.POSTTEST)
    earlier = [answer for answer in learner.settled(Stage.PRACTICE) if answer.skill is skill]
    uses = Counter(answer.template for answer in earlier)
    template = min(TEMPLATES[skill], key=lambda each: uses[each.name])
    return _give(learner, Stage.PRACTICE, skill, template, lesson=not earlier or _is_stuck(earlier))


def _next_skill(practice: Sequence[Answer], open_skills: Sequence[Skill]) -> Skill | None:
    if practice and (current := practice[-1].skill) in open_skills:
        run = sum(1 for _ in takewhile(lambda answer: answer.skill is current, reversed(practice)))
        if run < RUN:
            return current
    given = Counter(answer.skill for answer in practice)
    return min(open_skills, key=lambda skill: given[skill], default=None)


def _is_stuck(earlier: Sequence[Answer]) -> bool:
    last = earlier[-STUCK:]
    since_lesson = len(last) == STUCK and all(answer.lesson == "none" for answer in last[1:])
    return since_lesson and not any(answer.right for answer in last)


def _test_item(learner: Learner, test: Stage) -> Given:
    skill, template = _TEST[len(learner.settled(test))]
    return _give(learner, test, skill, template, lesson=False)


def _give(learner: Learner, stage: Stage, skill: Skill, template: Template, *, lesson: bool) -> Given:
    """A template never comes back in the same context, so no test item is ever practised or seen twice."""
    answers = learner.answers
    same_template = [answer for answer in answers if answer.template == template.name]
    stale = {answer.context for answer in (*answers[-RECENT_CONTEXTS:], *same_template)}
    seed, problem = fresh_problem(template, Random(f"{learner.uid} {len(answers)}").randrange(10**9), stale)
    answer = Answer(
        position=len(answers),
        stage=stage,
        skill=skill,
        template=template.name,
        version=template.version,
        seed=seed,
        context=problem.context,
        format=problem.task.format,
        guess=problem.task.guess,
        probes=problem.probes,
        lesson="due" if lesson else "none",
    )
    return answer, problem
