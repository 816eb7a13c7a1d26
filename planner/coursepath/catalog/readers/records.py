"""Records laid out as a sheet, so that they are previewed and read like any table."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from coursepath.errors import CoursepathError
from coursepath.tables.limits import MAX_CELLS, refuse_past
from coursepath.tables.sheet import Sheet


def as_sheet(records: Sequence[Mapping[str, str]], path: Path) -> Sheet:
    keys = list(dict.fromkeys(key for record in records for key in record))
    if not keys:
        raise CoursepathError(f"{path.name} holds no list of courses.")
    refuse_past(MAX_CELLS, len(keys) * len(records), "cells when its records are laid out as a table", path.name)
    rows = [[record.get(key, "") for key in keys] for record in records]
    return Sheet(path.name, [keys, *rows], of_records=True)
