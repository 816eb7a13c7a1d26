"""Spreadsheets: xlsx, xls and ods."""

import io
import zipfile
from datetime import date, time, timedelta
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from coursepath.errors import CoursepathError
from coursepath.files import read_bytes
from coursepath.tables.sheet import Sheet

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


def read_workbook(path: Path) -> list[Sheet]:
    """The visible sheets."""
    data = read_bytes(path)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            return [_as_text(workbook.get_sheet_by_name(name), path.name) for name in names]
    except PasswordError as error:
        raise CoursepathError(f"{path.name} has a password. Save a copy without one.") from error
    except (CalamineError, zipfile.BadZipFile) as error:
        raise CoursepathError(
            f"{path.name} is damaged or is not a spreadsheet. Save it again as xlsx or CSV."
        ) from error


def _as_text(source: CalamineSheet, file: str) -> Sheet:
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
