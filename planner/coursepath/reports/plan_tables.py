"""A plan as rows: for a spreadsheet, and as a Curricular Analytics degree plan."""

import re
from collections.abc import Sequence

from coursepath.catalog.rules import Take, leaves
from coursepath.planning.codes import course_key
from coursepath.planning.plan import Placement
from coursepath.planning.plan_view import Explanation, PlanView

_CURRICULUM_COLUMNS = (
    *("Course ID", "Course Name", "Prefix", "Number", "Prerequisites", "Corequisites", "Strict-Corequisites"),
    *("Credit Hours", "Institution", "Canonical Name", "Term"),
)
_PREFIX_AND_NUMBER = re.compile(r"(\D*?) *(\d.*)")


def plan_rows(view: PlanView, explanation: Explanation) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = [["Term", "Institution", "Code", "Title", "Credits", "Why", "Notes"]]
    for term in view.verdict.terms:
        for course in (*term.courses, *term.continuing):
            institution, code = course_key(course.code, view.saved.request.institution)
            notes = course_notes(view, Placement(course.code, term.term)) if course in term.courses else ["Continues."]
            why = " ".join(explanation.why.get(course.code, []))
            rows.append([term.name, institution, code, course.title, f"{course.credits:g}", why, " ".join(notes)])
    return rows


def course_notes(view: PlanView, placement: Placement) -> list[str]:
    notes = [problem.message for problem in view.problems_of(placement)]
    return [*notes, "Its prerequisites are predicted."] if view.rests_on_prediction(placement.code) else notes


def degree_plan_rows(view: PlanView) -> list[Sequence[object]]:
    """The format cannot mark a link as predicted, so such links are left out. It allows no empty term."""
    request = view.saved.request
    terms = [term for term in view.verdict.terms if term.courses]
    placed = [(number, course) for number, term in enumerate(terms, 1) for course in term.courses]
    first = {course.code: (row, number) for row, (number, course) in reversed(list(enumerate(placed, 1)))}
    head = [
        ["Curriculum", " and ".join(program.name for program in request.programs) or view.saved.name],
        ["Degree Plan", view.saved.name],
        ["Institution", request.institution],
        ["Degree Type", "BS"],  # The format demands one of a few, and a plan has none.
        ["System Type", "quarter" if view.catalog.quarters else "semester"],
        ["CIP"],
        ["Courses"],
    ]
    rows: list[Sequence[object]] = [[*row, *[""] * (len(_CURRICULUM_COLUMNS) - len(row))] for row in head]
    rows.append(_CURRICULUM_COLUMNS)
    for row, (number, course) in enumerate(placed, 1):
        before, alongside = _requisite_rows(view, course.code, first, number)
        institution, code = course_key(course.code, request.institution)
        parts = _PREFIX_AND_NUMBER.fullmatch(code)
        prefix, digits = parts.groups() if parts else ("", code)
        later = [each.credits for term in view.verdict.terms for each in term.continuing if each.code == course.code]
        credits = f"{course.credits + sum(later):g}"
        rows.append(
            [row, course.title or code, prefix, digits, before, alongside, "", credits, institution, "", number]
        )
    return rows


def _requisite_rows(view: PlanView, code: str, first: dict[str, tuple[int, int]], term: int) -> tuple[str, str]:
    """The ids of the course's prerequisites and of its corequisites. `first` holds each course's id and term."""
    course, before, alongside = view.catalog.courses.get(code), [], []
    strict = {
        leaf.code for leaf in leaves(course and course.prerequisites) if isinstance(leaf, Take) and not leaf.concurrent
    }
    for link in view.verdict.links:
        if link.course != code or link.source == "predicted" or link.requisite not in first:
            continue
        row, its_term = first[link.requisite]
        if its_term < term and link.requisite in strict:
            before.append(row)
        elif link.requisite not in strict and (its_term, row) < (term, first[code][0]):
            alongside.append(row)
        elif link.requisite not in strict and its_term == term and code not in view.needs(link.requisite):
            alongside.append(row)  # Two courses that need each other are linked once, as a loop is not allowed.
    return ";".join(map(str, sorted(before))), ";".join(map(str, sorted(alongside)))
