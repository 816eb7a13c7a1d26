"""Every template, by skill."""

from collections.abc import Collection

from coursepath.tutor.problem import Problem
from coursepath.tutor.skills import Skill
from coursepath.tutor.templates import building, centre, describing, picturing, skew, spread, x_axis, y_axis
from coursepath.tutor.templates.template import Template

# Within a skill, the gentlest comes first.
TEMPLATES: dict[Skill, tuple[Template, ...]] = {
    Skill.X_AXIS: x_axis.TEMPLATES,
    Skill.Y_AXIS: y_axis.TEMPLATES,
    Skill.CENTRE: centre.TEMPLATES,
    Skill.SPREAD: spread.TEMPLATES,
    Skill.SKEW: skew.TEMPLATES,
    Skill.BUILDING: building.TEMPLATES,
    Skill.DESCRIBING: describing.TEMPLATES,
    Skill.PICTURING: picturing.TEMPLATES,
}
BY_NAME = {template.name: template for templates in TEMPLATES.values() for template in templates}
RECENT_CONTEXTS = 8  # A context rests for this many problems.
_SEEDS_TRIED = 50


def fresh_problem(template: Template, seed: int, stale_contexts: Collection[str]) -> tuple[int, Problem]:
    """From the first seed at or after `seed` whose context is not stale."""
    for candidate in range(seed, seed + _SEEDS_TRIED):
        problem = template.generate(candidate)
        if problem.context not in stale_contexts:
            break
    return candidate, problem
