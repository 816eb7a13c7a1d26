"""A set of problems for paper, spread evenly over the skills and their templates."""

from collections.abc import Collection
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from coursepath.errors import CoursepathError
from coursepath.tutor.problem import Problem
from coursepath.tutor.skills import Skill
from coursepath.tutor.templates.library import RECENT_CONTEXTS, TEMPLATES, fresh_problem

MOST_PROBLEMS = 10_000


class Item(NamedTuple):
    skill: Skill
    template: str
    problem: Problem


def worksheet(count: int, seed: int, skills: Collection[Skill] = ()) -> list[Item]:
    """In the order of the course. The same arguments give the same sheet; no skills means all of them."""
    if not 1 <= count <= MOST_PROBLEMS:
        raise CoursepathError(f"A worksheet holds from 1 to {MOST_PROBLEMS:,} problems.")
    random, chosen = Random(f"worksheet {seed}"), [skill for skill in Skill if skill in skills or not skills]
    items: list[Item] = []
    for place, skill in enumerate(chosen):
        templates = cycle(random.sample(TEMPLATES[skill], len(TEMPLATES[skill])))
        for template in islice(templates, len(range(place, count, len(chosen)))):
            stale = {item.problem.context for item in items[-RECENT_CONTEXTS:]}
            items.append(Item(skill, template.name, fresh_problem(template, random.randrange(10**9), stale)[1]))
    return items
