"""CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from coursepath.files import write_text

# A spreadsheet evaluates a cell that starts like this, unless it is a plain negative number.
_FORMULA = re.compile(r"(?!-\d+([.,]\d+)?\Z)'*\s*[=+\-@]")


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_as_data(cell) for cell in row] for row in rows)
    return text.getvalue()


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    write_text(path, csv_text(rows), encoding="utf-8-sig")  # Without the mark, Excel misreads accents.


def _as_data(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
