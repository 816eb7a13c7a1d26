"""From a catalog's source to its courses, with the user's part in them marked."""

from collections.abc import Mapping

from msgspec import structs

from coursepath.catalog.course import Course
from coursepath.catalog.interpret import Interpreter, interpret
from coursepath.catalog.source import CatalogSource
from coursepath.progress import Progress, silent


def read_courses(source: CatalogSource, progress: Progress = silent) -> dict[str, Course]:
    rows = source.rows()
    courses = interpret(rows, source.conventions, progress)
    if touched := courses.keys() & {*source.edits, *source.confirmed}:
        interpreter = Interpreter(rows, source.conventions)
        courses |= {code: _marked(courses[code], source, interpreter) for code in touched}
    return courses


def reread_course(
    courses: Mapping[str, Course], before: CatalogSource, after: CatalogSource, code: str, progress: Progress = silent
) -> dict[str, Course]:
    """The courses after a change to one. The others are read again only if the change can reach them."""
    old_row, new_row = before.row(code), after.row(code)
    if old_row and new_row:
        interpreter = Interpreter(after.rows(), after.conventions)
        course = interpreter.read(new_row)
        if _seen_by_others(course) == _seen_by_others(interpreter.read(old_row)):
            course = structs.replace(course, same_as=courses[code].same_as, excludes=courses[code].excludes)
            return {**courses, code: _marked(course, after, interpreter)}
    return read_courses(after, progress)


def _seen_by_others(course: Course) -> tuple[object, ...]:
    return course.title, course.same_as, course.excludes, course.attributes, course.department, course.graduate


def _marked(course: Course, source: CatalogSource, interpreter: Interpreter) -> Course:
    imported = source.imported.get(course.code)
    edited = imported is None or _rules(interpreter.read(imported)) != _rules(course)
    confirmed = source.confirmed.get(course.code) == course.requisite_text
    return structs.replace(course, edited=edited, doubts=() if confirmed else course.doubts)


def _rules(course: Course) -> tuple[object, ...]:
    return course.requisite_text, course.prerequisites, course.corequisites
