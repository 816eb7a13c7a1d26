"""Curricula and degree plans in the format of Curricular Analytics."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from coursepath.errors import CoursepathError
from coursepath.tables.header import Record, Table, find_table, plain
from coursepath.tables.reading import read_sheets
from coursepath.tables.sheet import Sheet

_COLUMNS = {
    "Course ID": ["id"],
    "Course Name": ["name", "title"],
    "Prefix": [],
    "Number": [],
    "Prerequisites": [],
    "Corequisites": [],
    "Strict-Corequisites": [],
    "Credit Hours": ["credits"],
    "Term": [],
}
_REQUIRED = ("Course ID", "Course Name", "Prerequisites")
_WHOLE = re.compile(r"^(\d+)\.0$")


class CurriculumCourse(NamedTuple):
    """Requisites are codes of the same curriculum."""

    id: str
    code: str  # Prefix and number, or else the name; followed by "#id" where that would not be unique.
    name: str
    prefix: str
    credits: float | None
    prerequisites: tuple[str, ...]
    corequisites: tuple[str, ...]
    strict_corequisites: tuple[str, ...]
    term: int | None  # Only a degree plan has terms.
    additional: bool  # In the degree plan, but not required by the curriculum.


class Curriculum(NamedTuple):
    name: str
    institution: str
    quarters: bool
    courses: list[CurriculumCourse]


def read_curriculum(path: Path) -> Curriculum:
    return curriculum_in(read_sheets(path))


def holds_curriculum(sheets: Sequence[Sheet]) -> bool:
    """Only this format has strict corequisites beside course ids."""
    return {"Course ID", "Strict-Corequisites"} <= find_table(sheets, _COLUMNS).columns.keys()


def curriculum_in(sheets: Sequence[Sheet]) -> Curriculum:
    table = find_table(sheets, _COLUMNS)
    table.require(_REQUIRED)
    file = table.sheet.file
    records, additional_from = _course_records(table)
    if not records:
        raise CoursepathError(f"{file} has a header but no courses below it.")
    codes = _codes_by_id(records, file)
    facts = _facts_above(table)
    return Curriculum(
        name=facts.get("curriculum") or Path(file).stem,
        institution=facts.get("institution", ""),
        quarters=plain(facts.get("systemtype", "")) == "quarter",
        courses=[_course(record, codes, file, record.row > additional_from) for record in records],
    )


def _course_records(table: Table) -> tuple[list[Record], int]:
    """The courses, and the row of the caption under which a degree plan lists more. Learning outcomes end them."""
    records, additional = [], len(table.sheet.rows)
    for record in table.records():
        caption = plain(record.cells["Course ID"])
        if caption.endswith("learningoutcome"):
            break
        if caption == "additionalcourse":
            additional = record.row
        elif caption != "courseid" and sum(map(bool, record.cells.values())) > 1:
            # Data tools write the id 2 as 2.0 in a column that has gaps.
            records.append(Record(record.row, {name: _WHOLE.sub(r"\1", text) for name, text in record.cells.items()}))
    return records, additional


def _facts_above(table: Table) -> dict[str, str]:
    filled = ([cell for cell in row if cell] for row in table.sheet.rows[: table.header_row])
    return {plain(cells[0]): cells[1] for cells in filled if len(cells) > 1}


def _codes_by_id(records: Sequence[Record], file: str) -> dict[str, str]:
    names: dict[str, str] = {}
    for row, cells in records:
        course_id, prefix, number = cells["Course ID"], cells.get("Prefix"), cells.get("Number")
        if not course_id or course_id in names:
            raise CoursepathError(f"Row {row} of {file} needs a Course ID that no other course has.")
        name = f"{prefix} {number}" if prefix and number else cells["Course Name"] or course_id
        names[course_id] = " ".join(name.split())
    uses = Counter(name.casefold() for name in names.values())
    return {key: name if uses[name.casefold()] == 1 else f"{name} #{key}" for key, name in names.items()}


def _course(record: Record, codes: Mapping[str, str], file: str, additional: bool) -> CurriculumCourse:
    cells, place = record.cells, f"Row {record.row} of {file}"

    def requisites(column: str) -> tuple[str, ...]:
        ids = dict.fromkeys(re.findall(r"[^;,\s]+", cells.get(column, "")))
        if unknown := [each for each in ids if each not in codes]:
            raise CoursepathError(f"{place} has {unknown[0]} under {column}, but no course has that Course ID.")
        return tuple(codes[each] for each in ids)

    def number(column: str) -> float | None:
        if not (text := cells.get(column)):
            return None
        if not re.fullmatch(r"\d{1,4}([.,]\d+)?([eE]\+?0?\d)?", text):
            raise CoursepathError(f"{place} has “{text}” under {column}, where a number belongs.")
        return float(text.replace(",", "."))

    term = number("Term")
    return CurriculumCourse(
        id=cells["Course ID"],
        code=codes[cells["Course ID"]],
        name=cells["Course Name"],
        prefix=cells.get("Prefix", ""),
        credits=number("Credit Hours"),
        prerequisites=requisites("Prerequisites"),
        corequisites=requisites("Corequisites"),
        strict_corequisites=requisites("Strict-Corequisites"),
        term=None if term is None else int(term),
        additional=additional,
    )
