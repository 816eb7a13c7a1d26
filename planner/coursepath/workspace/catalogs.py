"""Institutions and their courses."""

from typing import NamedTuple

import msgspec

from coursepath.catalog.course import Catalog, Course
from coursepath.errors import CoursepathError
from coursepath.phrasing import listed
from coursepath.workspace.course_search import SearchHit as SearchHit
from coursepath.workspace.course_search import search_code, search_courses
from coursepath.workspace.workspace import Workspace

TABLES = ("institutions", "courses")
_COURSE = msgspec.json.Decoder(Course)
_COURSES_AT_ONCE = 2000


class Institution(NamedTuple):
    name: str
    note: str  # Shown wherever the catalog is, such as "Invented, for trying the app".
    quarters: bool
    courses: int

    @property
    def calendar(self) -> str:
        return "quarters" if self.quarters else "semesters"


class CatalogStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def names(self) -> dict[int, str]:
        """Institutions by id. Other tables hold the id, so that a rename touches nothing else."""
        rows = self._workspace.query("SELECT id, name FROM institutions ORDER BY name")
        return {row["id"]: row["name"] for row in rows}

    def find_id(self, name: str) -> int | None:
        rows = self._workspace.query("SELECT id FROM institutions WHERE name = ?", [name])
        return int(rows[0]["id"]) if rows else None

    def id_of(self, name: str) -> int:
        if institution_id := self.find_id(name):
            return institution_id
        known = listed(self.names().values(), most=8)
        advice = f"The workspace has {known}." if known else "Import one first."
        raise CoursepathError(f"There is no catalog named {name}. {advice}")

    def institution(self, name: str) -> Institution:
        [row] = self._workspace.query(
            """SELECT name, note, quarters, (SELECT count(*) FROM courses WHERE institution_id = ?1) AS courses
               FROM institutions WHERE id = ?1""",
            [self.id_of(name)],
        )
        return Institution(row["name"], row["note"], bool(row["quarters"]), row["courses"])

    def load(self, name: str) -> Catalog:
        """The catalog with the user's edits. Cached, so it is cheap to ask again."""
        institution_id = self.id_of(name)
        return self._workspace.cached(
            ("catalog", institution_id), (*TABLES, "editions"), lambda: self._read(institution_id)
        )

    def load_all(self) -> list[Catalog]:
        return [self.load(name) for name in self.names().values()]

    def search(self, typed: str, institution: str | None = None, limit: int = 50) -> list[SearchHit]:
        """The course with that code first, then codes that start so, then titles, then descriptions."""
        return search_courses(self._workspace, typed, institution, limit)

    def save(self, catalog: Catalog) -> None:
        """Writes only the courses that changed, which keeps an edit quick and its undo step small."""
        with self._workspace.transaction() as db:
            if self.find_id(catalog.name) is None:
                db.execute("INSERT INTO institutions (name) VALUES (?)", [catalog.name])
            institution_id = self.id_of(catalog.name)
            db.execute("UPDATE institutions SET quarters = ? WHERE id = ?", [catalog.quarters, institution_id])
            stored = self._stored(institution_id)
            gone = [(institution_id, code) for code in stored if code not in catalog.courses]
            db.conn.executemany("DELETE FROM courses WHERE institution_id = ? AND code = ?", gone)
            changed = [
                (code, search_code(code), course.title, course.description, encoded)
                for code, course in catalog.courses.items()
                if (encoded := as_json(course)) != stored.get(code)
            ]
            # The search index is written out after each statement, so one for each course would be slow.
            for start in range(0, len(changed), _COURSES_AT_ONCE):
                batch = changed[start : start + _COURSES_AT_ONCE]
                db.execute(
                    f"""INSERT INTO courses (institution_id, code, search_code, title, description, course)
                        VALUES {", ".join(["(?, ?, ?, ?, ?, ?)"] * len(batch))}
                        ON CONFLICT (institution_id, code) DO UPDATE
                        SET title = excluded.title, description = excluded.description, course = excluded.course""",
                    [value for values in batch for value in (institution_id, *values)],
                )

    def describe(self, name: str, *, new_name: str | None = None, note: str | None = None) -> None:
        """Changes what is given."""
        with self._workspace.transaction() as db:
            institution_id = self.id_of(name)
            if new_name is not None and self.find_id(new_name) not in (None, institution_id):
                raise CoursepathError(f"There is already a catalog named {new_name}.")
            db.execute(
                "UPDATE institutions SET name = coalesce(?, name), note = coalesce(?, note) WHERE id = ?",
                [new_name, note, institution_id],
            )

    def remove(self, name: str) -> None:
        with self._workspace.transaction() as db:
            db.execute("DELETE FROM institutions WHERE id = ?", [self.id_of(name)])

    def _stored(self, institution_id: int) -> dict[str, str]:
        rows = self._workspace.query(
            "SELECT code, course FROM courses WHERE institution_id = ? ORDER BY id", [institution_id]
        )
        return {row["code"]: row["course"] for row in rows}

    def _read(self, institution_id: int) -> Catalog:
        institutions = self._workspace.query(
            """SELECT name, quarters, coalesce(codes, '[]') AS codes
               FROM institutions LEFT JOIN editions ON institution_id = id WHERE id = ?""",
            [institution_id],
        )
        if not institutions:
            raise CoursepathError("The catalog has just been removed.")
        [institution], stored = institutions, self._stored(institution_id)
        order = dict.fromkeys([*msgspec.json.decode(institution["codes"]), *stored])
        courses = {code: _COURSE.decode(stored[code]) for code in order if code in stored}
        return Catalog(institution["name"], courses, bool(institution["quarters"]))


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
