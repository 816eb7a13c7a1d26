"""Answers about courses: why each is in a plan, and which could be taken next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from coursepath.catalog.course import Course
from coursepath.catalog.rules import Take, codes_in, leaves
from coursepath.phrasing import listed
from coursepath.planning.checker import check, findings
from coursepath.planning.plan import Placement, Plan
from coursepath.planning.requisites import Timeline
from coursepath.planning.results import Audit, NextCourse, PlanLink, RequirementAudit
from coursepath.planning.setting import Setting
from coursepath.planning.terms import Term
from coursepath.progress import Progress, silent

_NEEDED = {
    "declared": "Leads to {}.",
    "edited": "Leads to {}, by a rule that you edited.",
    "accepted": "Leads to {}, by a prediction that you accepted.",
    "predicted": "Predicted to prepare for {}.",
}
NO_REASON = "Nothing that you asked for needs it."


def why_planned(setting: Setting, plan: Plan, audits: Iterable[Audit]) -> dict[str, list[str]]:
    reasons = {code: list(_wishes_met(setting, code)) for code in plan.codes}
    for result in audits:
        for code, title in _planned_fillings(result.requirements):
            reasons[code].append(f"Fills “{title}” in {result.program}.")
    unlocked: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for link in check(setting, plan).links:
        if link.requisite in reasons and _comes_in_time(setting, plan, link):
            unlocked[link.requisite, link.source].append(link.course)
    for (code, source), courses in unlocked.items():
        reasons[code].append(_NEEDED[source].format(listed(courses, most=6)))
    return {code: list(dict.fromkeys(sentences)) or [NO_REASON] for code, sentences in reasons.items()}


def _comes_in_time(setting: Setting, plan: Plan, link: PlanLink) -> bool:
    """An alternative that is planned too late does nothing for the course that names it."""
    first = min(placed.term for placed in plan.placements if placed.code == link.requisite)
    needed = max(placed.term for placed in plan.placements if placed.code == link.course)
    concurrent = _concurrent(setting.catalog.courses[link.course])
    return first < needed or (
        first == needed and any(name in concurrent for name in setting.pool.names(link.requisite))
    )


def _concurrent(course: Course) -> list[str]:
    takes = (leaf for leaf in leaves(course.prerequisites) if isinstance(leaf, Take))
    return list(dict.fromkeys([*codes_in(course.corequisites), *(take.code for take in takes if take.concurrent)]))


def _wishes_met(setting: Setting, code: str) -> Iterator[str]:
    request, names = setting.request, setting.pool.names(code)
    for goal in request.goal:
        if goal in names:
            yield "It is your goal." if goal == code else f"It is your goal, {goal}, under another code."
    for concept in setting.concepts_left():
        if not set(names).isdisjoint(concept.codes):
            yield f"Teaches {concept.name}."
    if code in request.pinned:
        yield f"You pinned it to {request.term_name(request.pinned[code])}."
    if any(attempt.code in names and attempt.institution == request.institution for attempt in request.record):
        yield "It is taken again."


def _planned_fillings(requirements: Iterable[RequirementAudit]) -> Iterator[tuple[str, str]]:
    for requirement in requirements:
        yield from ((filling.code, requirement.title) for filling in requirement.filled_by if filling.planned)
        yield from _planned_fillings(requirement.parts)


def next_courses(setting: Setting, progress: Progress = silent) -> list[NextCourse]:
    """What could be taken in the first study term. Courses that build on the record come first."""
    term = next(setting.request.study_terms())
    courses = [
        course
        for course in setting.catalog.courses.values()
        if setting.times_for_credit(course.code) and (setting.request.graduate or not course.graduate)
    ]
    found = []
    for index, course in enumerate(courses):
        progress(index / len(courses))
        if possible := _as_next(setting, course, term):
            found.append(possible)
    return sorted(found, key=lambda each: (not each.builds_on, bool(each.to_confirm)))


def _as_next(setting: Setting, course: Course, term: Term) -> NextCourse | None:
    def notes_with(companions: list[str]) -> list[str] | None:
        timeline = Timeline(setting, Plan(tuple(Placement(code, term) for code in (course.code, *companions))))
        found = []
        for placed in timeline.spans:
            for kind, message in findings(setting, timeline, placed):
                if kind != "confirm":
                    return None
                found.append(message)
        return found

    for companions in _company(setting, course):
        if (notes := notes_with(companions)) is not None:
            built_on = (name for code in course.requisite_codes for name in setting.pool.names(code))
            builds_on = tuple(dict.fromkeys(name for name in built_on if name in setting.held))
            credits = setting.credits(course.code)
            return NextCourse(course.code, course.title, credits, builds_on, tuple(companions), tuple(notes))
    return None


def _company(setting: Setting, course: Course) -> Iterator[list[str]]:
    """Alone, with one course that may be taken concurrently, or with all of them."""
    yield []
    others = [code for code in _concurrent(course) if code in setting.catalog.courses and not setting.holds(code)]
    yield from ([code] for code in others)
    if len(others) > 1:
        yield others
