"""Judges any plan, whether the solver made it or a person did. It shares no reasoning with the solver."""

from collections.abc import Iterator
from itertools import islice, takewhile

from coursepath.catalog.course import Course
from coursepath.phrasing import counted, listed
from coursepath.planning.plan import Placement, Plan
from coursepath.planning.requisites import RuleJudge, Timeline
from coursepath.planning.results import PlanLink, PlannedCourse, PlannedTerm, Problem, ProblemKind, Verdict
from coursepath.planning.setting import Setting

Finding = tuple[ProblemKind, str]
_ROUNDING = 0.005


def check(setting: Setting, plan: Plan) -> Verdict:
    timeline = Timeline(setting, plan)
    terms = _columns(setting, timeline)
    problems = [
        Problem(kind, message, placed.code, placed.term)
        for placed in timeline.spans
        for kind, message in findings(setting, timeline, placed, permitted=placed.code in plan.by_permission)
    ]
    problems += [*_overloads(setting, terms), *_unmet_wishes(setting, plan)]
    return Verdict(terms, tuple(dict.fromkeys(problems)), tuple(dict.fromkeys(_links(setting, plan))))


def findings(setting: Setting, timeline: Timeline, placed: Placement, *, permitted: bool = False) -> Iterator[Finding]:
    """What is wrong with one placed course, and what is to be confirmed."""
    course = setting.catalog.courses.get(placed.code)
    if course is None:
        yield "unknown", f"{placed.code} is not in the catalog."
        return
    yield from RuleJudge(setting, timeline, placed, permitted).findings(course)
    yield from _timing(setting, timeline, placed, course)
    yield from _repeats(setting, timeline, placed)
    yield from _exclusions(setting, timeline, placed)
    if any(name in setting.request.avoid for name in setting.pool.names(course.code)):
        yield "avoided", f"You asked to avoid {course.code}."
    if course.credits is None:
        yield "confirm", f"The credits of {course.code} are unknown; it is planned at {setting.credits(course.code):g}."


def _timing(setting: Setting, timeline: Timeline, placed: Placement, course: Course) -> Iterator[Finding]:
    request, code = setting.request, course.code
    seasons = setting.first_seasons(course)
    if placed.term.season not in seasons:
        verb = "begins" if course.year_long else "is offered"
        yield "offered", f"{code} {verb} only in {listed(map(request.season_name, seasons))}."
    if course.years and course.years != ("odd" if placed.term.year % 2 else "even"):
        yield "offered", f"{code} is offered only in {course.years} years."
    for term in timeline.spans[placed]:
        if not request.studies_in(term):
            yield "calendar", f"{code} runs in {request.term_name(term)}, which is not one of your study terms."


def _repeats(setting: Setting, timeline: Timeline, placed: Placement) -> Iterator[Finding]:
    code = placed.code
    for other in timeline.placements_of(code):
        if other.code != code and other.term <= placed.term:
            yield "repeat", f"{code} is the same course as {other.code}, which is also planned."
    own = [other for other in timeline.placements_of(code) if other.code == code and other.term <= placed.term]
    if len(own) > max(1, setting.times_for_credit(code)) or own.count(placed) > 1:
        yield "repeat", f"{code} is planned more often than it can be taken."
    elif not setting.times_for_credit(code):
        yield "confirm", f"{code} is a retake, and earns no new credit."


def _exclusions(setting: Setting, timeline: Timeline, placed: Placement) -> Iterator[Finding]:
    pool, code = setting.pool, placed.code
    for other in pool.excluded_by(code):
        planned = [each.term for each in timeline.placements_of(other) if each.code == other]
        if (other not in setting.held and not planned) or pool.leads_to(other, code):
            continue
        if not pool.leads_to(code, other):
            yield "exclusion", f"{code} and {other} exclude each other."
        elif other in setting.held or min(planned) < placed.term:
            yield "exclusion", f"{code} cannot be taken after {other}."


def _columns(setting: Setting, timeline: Timeline) -> tuple[PlannedTerm, ...]:
    request = setting.request
    used = {term for span in timeline.spans.values() for term in span}
    if not used:
        return ()
    last = max(used)
    columns = []
    for term in sorted(used.union(takewhile(lambda term: term <= last, request.study_terms()))):
        running = [
            (placed, _card(setting, placed, len(span))) for placed, span in timeline.spans.items() if term in span
        ]
        begun = tuple(card for placed, card in running if placed.term == term)
        continuing = tuple(card for placed, card in running if placed.term != term)
        columns.append(PlannedTerm(term, request.term_name(term), setting.cap(term), begun, continuing))
    return tuple(columns)


def _card(setting: Setting, placed: Placement, terms: int) -> PlannedCourse:
    course = setting.catalog.courses.get(placed.code)
    return PlannedCourse(placed.code, course.title if course else "", setting.credits(placed.code) / terms)


def _overloads(setting: Setting, terms: tuple[PlannedTerm, ...]) -> Iterator[Problem]:
    within = setting.request.finish_within
    deadline = max(islice(setting.request.study_terms(), within), default=None) if within else None
    for column in terms:
        if column.load > column.cap + _ROUNDING:
            message = f"{column.name} has {counted(column.load, 'credit')}, over the limit of {column.cap:g}."
            yield Problem("load", message, term=column.term)
        if within and deadline and column.term > deadline and (column.courses or column.continuing):
            message = f"{column.name} is past the {counted(within, 'term')} that you want to finish within."
            yield Problem("calendar", message, term=column.term)


def _unmet_wishes(setting: Setting, plan: Plan) -> Iterator[Problem]:
    request = setting.request
    planned = {name for code in plan.codes for name in setting.pool.names(code)}
    for code in request.goal:
        if code not in planned and not setting.holds(code):
            yield Problem("goal", f"Your goal {code} is not in the plan.")
    for concept in setting.concepts_left():
        if planned.isdisjoint(concept.codes):
            yield Problem("goal", f"No course in the plan teaches {concept.name}.")
    for code, term in request.pinned.items():
        if Placement(code, term) not in plan.placements:
            message = f"{code} is pinned to {request.term_name(term)}."
            elsewhere = next((placed for placed in plan.placements if placed.code == code), None)
            yield Problem("pin", message, code, elsewhere.term) if elsewhere else Problem("pin", message)


def _links(setting: Setting, plan: Plan) -> Iterator[PlanLink]:
    present = {*plan.codes, *setting.held}
    for course in filter(None, map(setting.catalog.courses.get, plan.codes)):
        for requisite in course.requisite_codes:
            for name in setting.pool.names(requisite):
                if name in present and name != course.code:
                    yield PlanLink(name, course.code, setting.pool.source(course.code, requisite))
