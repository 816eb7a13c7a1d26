"""What catalogs are made from: the imported edition, the user's edits, and how sentences are read."""

from typing import Any

from msgspec.json import decode

from coursepath.catalog.conventions import Conventions
from coursepath.catalog.course import CourseRow
from coursepath.catalog.editions import Edition
from coursepath.catalog.source import CatalogSource, Edit
from coursepath.workspace.catalogs import CatalogStore, as_json
from coursepath.workspace.workspace import Workspace

TABLES = ("institutions", "editions", "course_edits", "confirmed_readings")


class SourceStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._catalogs = CatalogStore(workspace)

    def load(self, name: str) -> CatalogSource:
        """Empty for a catalog that is not there yet."""
        if (institution_id := self._catalogs.find_id(name)) is None:
            return CatalogSource()
        return self._workspace.cached(("source", institution_id), TABLES, lambda: self._read(institution_id))

    def edition(self, name: str) -> Edition:
        [row] = self._select("edition", "editions", self._catalogs.id_of(name))
        return decode(row["edition"], type=Edition)

    def save_edition(self, name: str, edition: Edition, source: CatalogSource) -> None:
        with self._workspace.transaction() as db:
            institution_id, rows = self._catalogs.id_of(name), source.imported
            db.execute("DELETE FROM editions WHERE institution_id = ?", [institution_id])
            db.execute(
                "INSERT INTO editions VALUES (?, ?, ?, ?)",
                [institution_id, as_json(edition), as_json(list(rows)), as_json(list(rows.values()))],
            )

    def save_conventions(self, name: str, conventions: Conventions) -> None:
        with self._workspace.transaction() as db:
            db.execute(
                "UPDATE institutions SET conventions = ? WHERE id = ?",
                [as_json(conventions), self._catalogs.id_of(name)],
            )

    def save_course(self, name: str, source: CatalogSource, code: str) -> None:
        """Stores the user's work on one course."""
        with self._workspace.transaction() as db:
            key = [self._catalogs.id_of(name), code]
            for table in ("course_edits", "confirmed_readings"):
                db.execute(f"DELETE FROM {table} WHERE institution_id = ? AND code = ?", key)
            if edit := source.edits.get(code):
                db.execute("INSERT INTO course_edits VALUES (?, ?, ?, ?)", [*key, *map(as_json, edit)])
            if code in source.confirmed:
                db.execute("INSERT INTO confirmed_readings VALUES (?, ?, ?)", [*key, source.confirmed[code]])

    def _read(self, institution_id: int) -> CatalogSource:
        editions = self._select("course_rows", "editions", institution_id)
        edits = self._select("*", "course_edits", institution_id)
        confirmed = self._select("*", "confirmed_readings", institution_id)
        settings = self._workspace.query("SELECT conventions FROM institutions WHERE id = ?", [institution_id])
        return CatalogSource(
            imported={row.code: row for each in editions for row in decode(each["course_rows"], type=list[CourseRow])},
            edits={each["code"]: Edit(_row(each["course_row"]), _row(each["base_row"])) for each in edits},
            confirmed={each["code"]: each["sentence"] for each in confirmed},
            conventions=decode(settings[0]["conventions"] if settings else "{}", type=Conventions),
        )

    def _select(self, columns: str, table: str, institution_id: int) -> list[dict[str, Any]]:
        return self._workspace.query(f"SELECT {columns} FROM {table} WHERE institution_id = ?", [institution_id])


def _row(text: str) -> CourseRow | None:
    row: CourseRow | None = decode(text, type=CourseRow | None)
    return row
