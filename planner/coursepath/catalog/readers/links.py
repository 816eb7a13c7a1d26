"""Prerequisites that come as a separate list: a prerequisite and then its course on each line."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import structs

from coursepath.catalog.course import CourseRow, loose_code
from coursepath.errors import CoursepathError
from coursepath.phrasing import counted, listed
from coursepath.tables.header import find_table
from coursepath.tables.reading import read_sheets

_COLUMNS = {
    "prerequisite": ["prereq", "prerequisite code", "prerequisite id", "requires", "source", "from"],
    "course": ["code", "course code", "course id", "target", "to"],
}
_ORDINARY_CODE = re.compile(r"[A-Z]+ ?\d+[A-Z]*|\d+\.\d+")
_MOST_WORDS_IN_A_LINE = 40


def with_links(rows: Sequence[CourseRow], path: Path) -> tuple[list[CourseRow], list[str]]:
    """The rows with the links added to their prerequisites, and warnings."""
    codes = {loose_code(row.code): row.code for row in reversed(rows)}
    needs: dict[str, list[str]] = {}
    skipped = []
    for cells in _lines(path):
        if link := _link(cells, codes):
            needs.setdefault(link[1], []).append(link[0])
        else:
            skipped.append(" ".join(cells)[:60])
    if not needs:
        raise CoursepathError(
            f"No line of {path.name} names two courses of the catalog. Each needs a prerequisite and then its course."
        )
    linked = [_requiring(row, needs[row.code]) if row.code in needs else row for row in rows]
    examples = listed((f"“{line}”" for line in skipped), most=5)
    warning = (
        f"Left out {counted(len(skipped), 'link')} of {path.name} that did not join two known courses: {examples}."
    )
    return linked, [warning] if skipped else []


def all_required(codes: Iterable[str]) -> str:
    """A sentence that requires each code. Quotation marks keep a code such as "Logic and Sets" in one piece."""
    return " and ".join(code if _ORDINARY_CODE.fullmatch(code) else _quoted(code) for code in dict.fromkeys(codes))


def _quoted(code: str) -> str:
    return '"' + code.replace('"', '""') + '"'


def _lines(path: Path) -> list[list[str]]:
    table = find_table(read_sheets(path), _COLUMNS)
    if len(table.columns) == len(_COLUMNS):
        return [[cells["prerequisite"], cells["course"]] for _, cells in table.records()]
    return [[cell for cell in row if cell] for row in table.sheet.rows if any(row)]


def _link(cells: Sequence[str], codes: Mapping[str, str]) -> tuple[str, str] | None:
    """Where only spaces part the two codes, which may hold spaces themselves, the catalog shows where to cut."""
    pieces = cells[0].split(maxsplit=_MOST_WORDS_IN_A_LINE) if len(cells) == 1 else cells[:2]
    for cut in range(1, len(pieces)):
        prerequisite, course = (codes.get(loose_code("".join(half))) for half in (pieces[:cut], pieces[cut:]))
        if prerequisite and course and prerequisite != course:
            return prerequisite, course
    return None


def _requiring(row: CourseRow, codes: Sequence[str]) -> CourseRow:
    own = f"({row.prerequisites.rstrip('.')}) and " if row.prerequisites else ""
    return structs.replace(row, prerequisites=own + all_required(codes))
