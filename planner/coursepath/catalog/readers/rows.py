"""From a file's tables to one row for each course, with a warning for all that was left out or is in doubt."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from coursepath.catalog.course import CourseRow
from coursepath.catalog.readers.catalog_file import CatalogFile
from coursepath.catalog.readers.columns import REQUIRED
from coursepath.catalog.source import MAX_CODE_LENGTH, tidy
from coursepath.errors import CoursepathError
from coursepath.phrasing import counted, listed
from coursepath.progress import Progress, silent
from coursepath.tables.header import Table
from coursepath.tables.limits import refuse_past
from coursepath.tables.sheet import Sheet

MAX_COURSES = 200_000
_DUPLICATES_NAMED = 20
_PLACEHOLDERS = {"-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "nil", "none", "null", "\\n"}
_PLACEHOLDERS |= {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}  # A formula that went wrong.
_MACHINE_NUMBER = re.compile(r"\d{1,4}(\.0+|(\.\d+)?[eE][+-]?0?\d)")  # 3.0 or 1.2E+01.
_DECIMAL_COMMA = re.compile(r"\b(\d+),(0|00|5|50|25|75)\b")


class CatalogRows(NamedTuple):
    rows: list[CourseRow]
    warnings: list[str]


class _Found(NamedTuple):
    sheet: Sheet
    number: int
    row: CourseRow


def catalog_rows(file: CatalogFile, progress: Progress = silent) -> CatalogRows:
    file.first.require(REQUIRED)
    name = file.first.sheet.file
    refuse_past(MAX_COURSES, file.row_count, "courses", name)
    found = [each for table in file.tables for each in _rows_of(table, progress)]
    by_code: dict[str, list[_Found]] = {}
    for each in found:
        if _is_course(each.row):
            by_code.setdefault(each.row.code.casefold(), []).append(each)
    if not by_code:
        raise CoursepathError(f"{name} has a header, but no row below it has a code and a title.")
    rows, credit_warnings = _with_decimal_points([_one_row(same) for same in by_code.values()])
    warnings = [
        *_layout_warnings(file),
        *(warning for table in file.tables for warning in _conversion_warnings(table)),
        *_gap_warnings(found),
        *_duplicate_warnings([same for same in by_code.values() if len(same) > 1]),
        *credit_warnings,
    ]
    return CatalogRows(rows, warnings)


def _rows_of(table: Table, progress: Progress) -> Iterator[_Found]:
    for number, cells in table.records():
        progress(number / len(table.sheet.rows))
        if (number - 1, table.columns.get("credits")) in table.sheet.dates:
            cells["credits"] = ""  # Or the year would be taken for the credits.
        row = _course_row(cells)
        if len(row.code) > MAX_CODE_LENGTH:
            raise CoursepathError(
                f"The code in {table.sheet.places([number])} of {table.sheet.file} has more than {MAX_CODE_LENGTH} "
                "characters. Check which column holds the codes."
            )
        yield _Found(table.sheet, number, row)


def _course_row(cells: Mapping[str, str]) -> CourseRow:
    texts = {
        field: tidy(field, text)
        for field, text in cells.items()
        if field in (*REQUIRED, "subject") or text.casefold() not in _PLACEHOLDERS
    }
    if _MACHINE_NUMBER.fullmatch(texts.get("credits", "")):
        texts["credits"] = f"{float(texts['credits']):g}"
    if (subject := texts.pop("subject", "")) and texts["code"]:
        texts["code"] = f"{subject} {texts['code']}"
        texts.setdefault("department", subject)
    return CourseRow(**texts)


def _is_course(row: CourseRow) -> bool:
    """A caption between the courses or a total below them has no title, and little else."""
    has_details = row.description or row.prerequisites or (row.credits and any(map(str.isdigit, row.code)))
    return bool(row.code and (row.title or has_details))


def _one_row(same: Sequence[_Found]) -> CourseRow:
    """The first row of a code. A timetable lists a course once for each term, so the terms of all count."""
    first = same[0].row
    terms = dict.fromkeys(each.row.offered for each in same if each.row.offered)
    return structs.replace(first, title=first.title or first.code, offered="; ".join(terms))


def _with_decimal_points(rows: list[CourseRow]) -> tuple[list[CourseRow], list[str]]:
    """'3,5' is 3 or 5 credits in a catalog that has other choices and ranges, and else three and a half."""
    credits = {row.credits for row in rows}
    decimals = sorted(text for text in credits if _DECIMAL_COMMA.search(text))
    only_decimal = any(re.search(r"\b0,\d|,(0|00|25|50|75)\b|\b([5-9]|\d\d),5\b", text) for text in decimals)
    has_choices = any(re.search(r"\d[,.–-]\d", _DECIMAL_COMMA.sub("0", text)) for text in credits)
    if not decimals or (has_choices and not only_decimal):
        return rows, []
    pointed = [structs.replace(row, credits=_DECIMAL_COMMA.sub(r"\1.\2", row.credits)) for row in rows]
    warning = f"The comma in credits such as “{decimals[0]}” was read as a decimal point. Write “or” for a choice."
    return pointed, [] if only_decimal else [warning]


def _layout_warnings(file: CatalogFile) -> Iterator[str]:
    used = set(file.first.columns.values())
    if unused := [f"“{name[:40]}”" for column, name in enumerate(file.first.headings) if name and column not in used]:
        yield f"Did not use {counted(len(unused), 'column')}: {listed(unused, most=12)}."
    if len(file.tables) > 1:
        yield f"Read the sheets {listed((table.sheet.name for table in file.tables), most=8)} as one catalog."
    if file.left_out:
        yield f"Left out {counted(len(file.left_out), 'sheet')} with other columns: {listed(file.left_out, most=8)}."


def _conversion_warnings(table: Table) -> Iterator[str]:
    def rows_among(cells: set[tuple[int, int]], field: str) -> list[int]:
        return sorted(row + 1 for row, column in cells if column == table.columns[field] and row > table.header_row)

    advice = "Format the column as text and enter them again."
    for field in table.columns:
        if rows := rows_among(table.sheet.dates, field):
            yield f"The spreadsheet stored {field} as dates in {table.sheet.places(rows)}. {advice}"
    if "subject" not in table.columns and (rows := rows_among(table.sheet.numbers, "code")):
        yield (
            f"The spreadsheet stored codes as numbers in {table.sheet.places(rows)}, so they may have lost zeros: "
            f"6.10 becomes 6.1. {advice}"
        )


def _gap_warnings(found: Sequence[_Found]) -> Iterator[str]:
    if skipped := [each for each in found if not _is_course(each.row)]:
        yield f"Left out {_places(skipped)}: a course needs a code and a title."
    if untitled := [each for each in found if _is_course(each.row) and not each.row.title]:
        yield f"There is no title in {_places(untitled)}, so the code stands in for it."


def _duplicate_warnings(duplicates: Sequence[Sequence[_Found]]) -> Iterator[str]:
    for same in duplicates[:_DUPLICATES_NAMED]:
        yield f"Duplicate code {same[0].row.code} in {_places(same)}; the first was kept."
    if more := duplicates[_DUPLICATES_NAMED:]:
        later = [each for same in more for each in same[1:]]
        yield f"{counted(len(more), 'more code')} had duplicates, in {_places(later)}; the first of each was kept."


def _places(found: Sequence[_Found]) -> str:
    sheets = {each.sheet.name: each.sheet for each in found}
    return listed(
        (sheet.places([each.number for each in found if each.sheet is sheet]) for sheet in sheets.values()), most=4
    )
