"""Spreadsheets: xlsx, xls and ods."""

import io
import zipfile
import zlib
from datetime import date, time, timedelta
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from coursepath.errors import CoursepathError
from coursepath.tables.archive import measured_copy
from coursepath.tables.limits import MAX_CELLS, refuse_past
from coursepath.tables.sheet import Sheet

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_ZIP_SIGNATURE = b"PK\x03\x04"
SIGNATURES = (_ZIP_SIGNATURE, b"\xd0\xcf\x11\xe0")
# zipfile raises the last four for a part that is cut short, encrypted, misplaced or packed in an unknown way.
_DAMAGE = (
    CalamineError,
    ExpatError,
    zipfile.BadZipFile,
    zlib.error,
    LookupError,
    EOFError,
    RuntimeError,
    ValueError,
    OSError,
)


def read_workbook(data: bytes, file: str) -> list[Sheet]:
    """The visible sheets."""
    try:
        source = measured_copy(data, file) if data.startswith(_ZIP_SIGNATURE) else io.BytesIO(data)
        with CalamineWorkbook.from_filelike(source) as workbook:
            names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            return [_as_text(workbook.get_sheet_by_name(name), file) for name in names]
    except PasswordError as error:
        raise CoursepathError(f"{file} has a password. Save a copy without one.") from error
    except _DAMAGE as error:
        raise CoursepathError(f"{file} is damaged or is not a spreadsheet. Save it again as xlsx or CSV.") from error


def _as_text(source: CalamineSheet, file: str) -> Sheet:
    last_row, last_column = source.end or (0, 0)
    refuse_past(MAX_CELLS, last_row * last_column, "cells, counting the empty ones between", file)
    sheet = Sheet(file, [], source.name)
    for row, cells in enumerate(source.to_python(skip_empty_area=False)):
        sheet.rows.append([_text(cell) for cell in cells])
        for column, cell in enumerate(cells):
            if isinstance(cell, int | float):
                sheet.numbers.add((row, column))
            elif isinstance(cell, date | time | timedelta):
                sheet.dates.add((row, column))
    return sheet


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()  # A spreadsheet shows 15 digits.
