"""Which of a catalog's courses a request is about."""

from collections.abc import Sequence

from coursepath.catalog.course import Catalog, Course
from coursepath.errors import CoursepathError
from coursepath.phrasing import listed


def select_courses(catalog: Catalog, codes: Sequence[str] = (), department: str | None = None) -> list[Course]:
    """No codes means every course, or every course of the department."""
    courses = [catalog.require(code) for code in codes] or list(catalog.courses.values())
    if department is None:
        return courses
    if chosen := [course for course in courses if course.department.casefold() == department.casefold()]:
        return chosen
    known = listed(sorted({course.department for course in courses} - {""}), most=8)
    raise CoursepathError(f"{catalog.name} has no department {department}." + (f" It has {known}." if known else ""))
