"""Bringing a catalog file into the workspace."""

import csv
import io
from pathlib import Path

import msgspec

from coursepath.catalog.course import Catalog, CourseRow
from coursepath.catalog.interpret import interpret
from coursepath.errors import CoursepathError
from coursepath.files import read_text
from coursepath.progress import Progress, silent
from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.workspace import Workspace


def import_catalog(workspace: Workspace, path: Path, institution: str, *, progress: Progress = silent) -> None:
    try:
        rows = msgspec.convert(list(csv.DictReader(io.StringIO(read_text(path), newline=""))), list[CourseRow])
    except msgspec.ValidationError as error:
        raise CoursepathError(f"{path.name} is not a table with code and title columns.") from error
    catalog = Catalog(institution, interpret(rows, progress))
    with workspace.action(f"Import {institution}"):
        CatalogStore(workspace).save(catalog)
