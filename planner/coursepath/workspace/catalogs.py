"""Institutions and their courses."""

import re
from typing import NamedTuple

import msgspec

from coursepath.catalog.course import Catalog, Course, CourseKey
from coursepath.errors import CoursepathError
from coursepath.phrasing import listed
from coursepath.workspace.workspace import Workspace

TABLES = ("institutions", "courses")
_COURSE = msgspec.json.Decoder(Course)


class SearchHit(NamedTuple):
    key: CourseKey
    title: str


class CatalogStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def names(self) -> dict[int, str]:
        """Institutions by id. Other tables hold the id, so that a rename touches nothing else."""
        return {row["id"]: row["name"] for row in self._workspace.query("SELECT * FROM institutions ORDER BY name")}

    def id_of(self, name: str) -> int:
        for row in self._workspace.query("SELECT id FROM institutions WHERE name = ?", [name]):
            return int(row["id"])
        known = listed(self.names().values(), most=8)
        advice = f"The workspace has {known}." if known else "Import one first."
        raise CoursepathError(f"There is no catalog named {name}. {advice}")

    def load(self, name: str) -> Catalog:
        """The catalog with the user's edits. Cached, so it is cheap to ask again."""
        institution_id = self.id_of(name)
        return self._workspace.cached(("catalog", institution_id), TABLES, lambda: self._read(institution_id))

    def load_all(self) -> list[Catalog]:
        return [self.load(name) for name in self.names().values()]

    def search(self, typed: str, institution: str | None = None, limit: int = 50) -> list[SearchHit]:
        """Courses with words that start as the typed ones do, best first."""
        query = " ".join(f'"{word}"*' for word in re.findall(r"[\w.]*\w", typed))
        if not query:
            return []
        rows = self._workspace.query(
            """SELECT name, courses.code, courses.title FROM courses_fts
               JOIN courses ON courses.id = courses_fts.rowid JOIN institutions ON institutions.id = institution_id
               WHERE courses_fts MATCH ? AND name = coalesce(?, name)
               ORDER BY bm25(courses_fts, 20, 5, 1) LIMIT ?""",
            [query, institution, limit],
        )
        return [SearchHit(CourseKey(row["name"], row["code"]), row["title"]) for row in rows]

    def save(self, catalog: Catalog) -> None:
        with self._workspace.transaction() as db:
            db.execute(
                "INSERT OR IGNORE INTO institutions (name, quarters) VALUES (?, ?)", [catalog.name, catalog.quarters]
            )
            institution_id = self.id_of(catalog.name)
            db.execute("DELETE FROM courses WHERE institution_id = ?", [institution_id])
            db.conn.executemany(
                "INSERT INTO courses (institution_id, code, title, description, course) VALUES (?, ?, ?, ?, ?)",
                [
                    (
                        institution_id,
                        course.code,
                        course.title,
                        course.description,
                        msgspec.json.encode(course).decode(),
                    )
                    for course in catalog.courses.values()
                ],
            )

    def _read(self, institution_id: int) -> Catalog:
        [institution] = self._workspace.query("SELECT * FROM institutions WHERE id = ?", [institution_id])
        rows = self._workspace.query(
            "SELECT course FROM courses WHERE institution_id = ? ORDER BY id", [institution_id]
        )
        courses = (_COURSE.decode(row["course"]) for row in rows)
        return Catalog(institution["name"], {course.code: course for course in courses}, bool(institution["quarters"]))
