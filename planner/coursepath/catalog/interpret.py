"""From rows of text to courses with rules."""

import re
from collections.abc import Sequence

from coursepath.catalog.course import Course, CourseRow, Season
from coursepath.catalog.rules import Condition, Rule, Take, all_of, any_of
from coursepath.progress import Progress, silent


def interpret(rows: Sequence[CourseRow], progress: Progress = silent) -> dict[str, Course]:
    """Reads `and` over `or`, with no brackets. What is not a listed code becomes a condition."""
    codes = {row.code for row in rows}

    def leaf(words: str) -> Rule | None:
        words = words.strip(" .()'").removeprefix("either ")
        return Take(words) if words in codes else Condition(words) if words else None

    def rule(text: str) -> Rule | None:
        return all_of(any_of(map(leaf, re.split(r",? or |/", group))) for group in re.split(r" and |;|,(?! or)", text))

    courses = {}
    for index, row in enumerate(rows):
        progress(index / len(rows))
        credits = re.match(r"\d+(\.\d+)?", row.credits)
        courses[row.code] = Course(
            code=row.code,
            title=row.title,
            description=row.description,
            credits=float(credits[0]) if credits else None,
            credits_text=row.credits,
            offered=tuple(season for season in Season if season in row.offered),
            department=row.department,
            graduate=row.level == "Graduate",
            prerequisites=rule(row.prerequisites),
            corequisites=rule(row.corequisites),
            requisite_text=row.prerequisites,
        )
    return courses
