"""What a course's code and title say about its place in a curriculum."""

import re
from typing import NamedTuple

from coursepath.catalog.course import Course
from coursepath_learning.concepts.terms import singular, tokens

_DOTTED = re.compile(r"(?P<subject>\w{1,4})\.[A-Z]{0,3}(?P<digits>\d{1,6})(?P<suffix>[A-Z]{0,3})")
_LETTERED = re.compile(r"(?P<subject>[A-Z]{3})(?P<level>[A-D])(?P<digits>\d\d)(?P<suffix>[HY]\d)")
_PLAIN = re.compile(r"(?P<subject>\D{0,12}?)[\s_-]*(?P<digits>\d{1,6})\s?(?P<suffix>[^\W\d]{0,3}\d?)")

_ORDINALS = {
    word: place
    for place, words in enumerate(
        ["i 1 first", "ii 2 second", "iii 3 third", "iv 4 fourth", "v 5 fifth", "vi 6 sixth", "vii 7", "viii 8"], 1
    )
    for word in words.split()
}
_STAGES = {
    word: stage
    for stage, words in enumerate(
        [
            "introduction introductory intro elementary beginning beginner basic principle fundamental foundation "
            "general element",
            "intermediate",
            "advanced",
        ],
        1,
    )
    for word in words.split()
}
_OPEN_ENDED = frozenset(
    {"topic", "special", "independent", "seminar", "research", "thesis", "internship", "project", "directed"}
    | {"reading", "practicum", "individual", "selected", "supervised", "capstone", "abroad", "workshop"}
)


class Numbering(NamedTuple):
    """MAT137Y5 is number 137 of the subject MAT on campus 5. A code with no number has only its department."""

    subject: str
    digits: str = ""
    suffix: str = ""
    value: float = 0
    year: int = 0  # Of study, where the number tells it.

    @property
    def campus(self) -> str:
        return self.suffix[-1] if self.suffix[-1:].isdigit() else ""


class TitleMarks(NamedTuple):
    part: int  # 2 for "Calculus II"; 0 when the title names none.
    stage: int  # 1 introductory, 2 intermediate, 3 advanced; 0 when the title names none.
    open_ended: bool  # A seminar, a thesis or the like, whose content varies.
    laboratory: bool
    series: str  # The title without its part and stage.


def read_numbering(course: Course) -> Numbering:
    code = course.code.upper()
    if found := _DOTTED.fullmatch(code):  # 18.06 comes before 18.1, and the first digit is a field, not a year.
        return Numbering(found["subject"], found["digits"], found["suffix"], float(f"0.{found['digits']}"))
    if found := _LETTERED.fullmatch(code):  # A to D stand for the years 1 to 4.
        digits = str("ABCD".index(found["level"]) + 1) + found["digits"]
        return Numbering(found["subject"], digits, found["suffix"], int(digits), int(digits[0]))
    if found := _PLAIN.fullmatch(code):
        digits = found["digits"]
        year = int(digits[0]) if len(digits) > 2 else 0
        return Numbering(found["subject"] or course.department, digits, found["suffix"], int(digits), year)
    return Numbering(course.department)


def read_title(title: str) -> TitleMarks:
    words = [singular(word) for word in tokens(title) if word]
    return TitleMarks(
        part=next((_ORDINALS[word] for word in reversed(words) if word in _ORDINALS), 0),
        stage=max((_STAGES.get(word, 0) for word in words), default=0),
        open_ended=not _OPEN_ENDED.isdisjoint(words),
        laboratory="lab" in words or "laboratory" in words,
        series=" ".join(word for word in words if len(word) > 2 and word not in _ORDINALS and word not in _STAGES),
    )
