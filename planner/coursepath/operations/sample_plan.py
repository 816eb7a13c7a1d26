"""An invented student, with transfer credit and a worked plan, for a first look at the app."""

from datetime import date

from coursepath.catalog.course import Season
from coursepath.catalog.decisions import Equivalence
from coursepath.operations.plan_solving import Found, find_best
from coursepath.operations.programs import import_program
from coursepath.operations.sample_catalogs import COLLEGE, FOLDER, UNIVERSITY
from coursepath.operations.saved_plans import add_plan
from coursepath.operations.students import add_attempts, add_student
from coursepath.operations.transfer import decide_transfer
from coursepath.planning.request import Attempt, Request
from coursepath.planning.students import SavedPlan
from coursepath.planning.terms import Term
from coursepath.workspace.students import StudentStore
from coursepath.workspace.workspace import Workspace

STUDENT = "Sample student"
_TRANSCRIPT = {
    Season.FALL: {"ENG 101": "3.4", "MTH 142": "3.1", "CIS 110": "3.8"},
    Season.WINTER: {"MTH 151": "3.3", "CIS 141": "3.6", "ECO 201": "2.9"},
    Season.SPRING: {"MTH 152": "0.0", "CIS 142": "3.5", "MTH 146": "3.7"},
    Season.SUMMER: {"MTH 152": "3.0"},
}
# MTH 146 is left out, to give the user a suggestion to judge.
_COUNTS_AS = {
    ("ENG 101",): "WRIT 101",
    ("MTH 142",): "MATH 110",
    ("CIS 110",): "CS 101",
    ("MTH 151", "MTH 152"): "MATH 121",
    ("CIS 141", "CIS 142"): "CS 102",
    ("ECO 201",): "",
}


def add_sample_plan(workspace: Workspace) -> None:
    """Needs the sample catalogs. Does nothing if the student is there already."""
    students, today = StudentStore(workspace), date.today()
    if STUDENT.casefold() in map(str.casefold, students.names().values()):
        return
    year = today.year + (today.month > 8)
    record = [
        Attempt(COLLEGE, code, grade, Term(year - (season is Season.FALL), season))
        for season, grades in _TRANSCRIPT.items()
        for code, grade in grades.items()
    ]
    with workspace.action("Add the sample student"):
        programs = tuple(import_program(workspace, FOLDER / f"{name}.toml", UNIVERSITY) for name in ("major", "minor"))
        student_id = add_student(workspace, STUDENT)
        add_attempts(workspace, student_id, record)
        decide_transfer(
            workspace, [Equivalence(COLLEGE, codes, UNIVERSITY, code) for codes, code in _COUNTS_AS.items()], True
        )
    student = students.load(student_id)
    request = Request(
        institution=UNIVERSITY,
        start=Term(year, Season.FALL),
        max_credits=16,
        record=student.record,
        programs=programs,
        goal=("CS 360",),
    )
    saved = SavedPlan(0, student, "Major and minor", request)
    found = find_best(workspace, saved)
    add_plan(workspace, found.after if isinstance(found, Found) else saved)  # The user may have edited the catalog.
