"""The way in: a file's sheets, or the records of the table that it holds."""

from collections.abc import Collection
from pathlib import Path

from coursepath.errors import CoursepathError
from coursepath.files import read_bytes
from coursepath.tables import workbook
from coursepath.tables.delimited import read_delimited
from coursepath.tables.header import Record, Synonyms, find_table
from coursepath.tables.sheet import Sheet

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", *workbook.SUFFIXES)


def read_sheets(path: Path, encoding: str | None = None) -> list[Sheet]:
    """By its content, since many a web site names its CSV export .xls."""
    if (data := read_bytes(path)).startswith(workbook.SIGNATURES):
        return workbook.read_workbook(data, path.name)
    return [read_delimited(path, encoding)]


def read_records(path: Path, synonyms: Synonyms, required: Collection[str]) -> list[Record]:
    """At least one record, each with the required fields, though their cells may be empty."""
    table = find_table(read_sheets(path), synonyms)
    table.require(required)
    if records := list(table.records()):
        return records
    raise CoursepathError(f"{path.name} has a header but no rows below it.")
