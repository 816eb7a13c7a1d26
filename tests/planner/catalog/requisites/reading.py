"""A small invented catalog to read sentences against, and a short way to write the expected rules."""

from functools import cache

from coursepath.catalog.conventions import Conventions
from coursepath.catalog.course import CourseRow
from coursepath.catalog.interpret import Interpreter
from coursepath.catalog.rules import AllOf, AnyOf, Condition, Take

OWN = "CS 400"
ROWS = (
    CourseRow("CS 101", "Programming", credits="3"),
    CourseRow("CS 102", "Lists, Trees and Graphs", credits="3"),
    CourseRow("CS 201", "Systems", credits="3"),
    CourseRow("CS 301", "Compilers", credits="3"),
    CourseRow("CS 310", "Networks", credits="4"),
    CourseRow(OWN, "Capstone", credits="3"),
    CourseRow("MATH 101", "Calculus", credits="3", attributes="Calculus I (Core); Quantitative"),
    CourseRow("MATH 102", "Linear Algebra", credits="3", attributes="Quantitative"),
    CourseRow("MATH 103", "Series", credits="3"),
    CourseRow("MATH 150", "Calculus in One Year", credits="6", attributes="Calculus I (Core)"),
    CourseRow("MATH 201", "Analysis", credits="3"),
    CourseRow("MATH 210", "Probability", credits="3"),
    CourseRow("MATH 220", "Geometry", credits="3"),
    CourseRow("CHEM 101", "Chemistry", credits="3"),
    CourseRow("CHEM 101L", "Chemistry Laboratory", credits="1"),
    CourseRow("PHYS 2A", "Physics: Motion", credits="3"),
    CourseRow("PHYS 2B", "Physics: Fields", credits="3"),
    CourseRow("PHYS 2C", "Physics: Waves", credits="3"),
    CourseRow("E E 215", "Circuits", credits="3"),
)


@cache
def interpreter(codes=None, **conventions):
    rows = [CourseRow(code, "A course", credits="3") for code in codes] if codes else ROWS
    return Interpreter(rows, Conventions(**conventions))


def read(prerequisites="", *, codes=None, conventions=None, **columns):
    row = CourseRow(codes[-1] if codes else OWN, "A course", prerequisites=prerequisites, **columns)
    return interpreter(codes, **(conventions or {})).read(row)


def doubts(course):
    return [doubt.kind for doubt in course.doubts]


def node(part):
    return Take(part) if isinstance(part, str) else part


def both(*parts):
    return AllOf(tuple(map(node, parts)))


def either(*parts, count=1, label=""):
    return AnyOf(tuple(map(node, parts)), count, label)


def alongside(code):
    return Take(code, concurrent=True)


def graded(code, grade):
    return Take(code, min_grade=grade)


CONSENT = Condition("consent of instructor")
