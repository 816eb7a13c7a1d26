"""What a person decided about links between courses. It outlives retraining and new editions."""

from typing import NamedTuple

from coursepath.catalog.course import CourseKey


class Link(NamedTuple):
    course: CourseKey
    prerequisite: CourseKey


class Equivalence(NamedTuple):
    """Courses taken at one institution that together count as a course at another."""

    outside: str
    outside_codes: tuple[str, ...]
    home: str
    home_code: str  # Empty when they earn elective credit only.
