"""What a catalog is made from: the imported rows and, apart from them, the user's work on them."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from msgspec import structs

from coursepath.catalog.conventions import Conventions
from coursepath.catalog.course import CourseRow
from coursepath.phrasing import listed

FIELDS: tuple[str, ...] = CourseRow.__struct_fields__
MAX_CODE_LENGTH = 200
_FULL_WIDTH = {letter + 0xFEE0: letter for letter in range(ord("!"), ord("~") + 1)}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\u2060\ufeff]")


class Edit(NamedTuple):
    row: CourseRow | None  # None if the user deleted the course.
    base: CourseRow | None  # The imported row at the time; None if the user added the course.


class EditedCourse(NamedTuple):
    code: str
    title: str
    kind: Literal["added", "changed", "deleted"]
    fields: list[str]  # Those that differ from the imported row.

    @property
    def summary(self) -> str:
        return f"{self.kind} {listed(map(field_label, self.fields)) or 'the course'}".capitalize()


@dataclass(frozen=True)
class CatalogSource:
    """All three mappings are by code. Field names are part of the format of a packed catalog."""

    imported: dict[str, CourseRow] = field(default_factory=dict)
    edits: dict[str, Edit] = field(default_factory=dict)
    confirmed: dict[str, str] = field(default_factory=dict)  # Doubtful sentences whose reading the user has checked.
    conventions: Conventions = field(default_factory=Conventions)

    def row(self, code: str) -> CourseRow | None:
        """The row in force. An edit holds only the fields that it changed, so the rest follow a new edition."""
        imported, edit = self.imported.get(code), self.edits.get(code)
        if edit is None:
            return imported
        if edit.row is None or imported is None:
            return edit.row
        return merged(imported, edit.base or CourseRow(code, ""), edit.row)

    def rows(self) -> list[CourseRow]:
        return [row for code in {**self.imported, **self.edits} if (row := self.row(code))]

    def with_row(self, code: str, row: CourseRow | None) -> Self:
        """With this row in force, or with the course deleted."""
        base = self.imported.get(code)
        if row == base:
            return replace(self, edits={other: edit for other, edit in self.edits.items() if other != code})
        return replace(self, edits=self.edits | {code: Edit(row, base)})

    def edited(self, code: str) -> EditedCourse | None:
        """How the course differs from the imported edition, if it does."""
        match self.imported.get(code), self.row(code):
            case None, CourseRow() as row:
                return EditedCourse(code, row.title, "added", [])
            case CourseRow() as imported, None:
                return EditedCourse(code, imported.title, "deleted", [])
            case CourseRow() as imported, CourseRow() as row if imported != row:
                return EditedCourse(code, row.title, "changed", differing_fields(imported, row))
        return None


def differing_fields(one: CourseRow, other: CourseRow) -> list[str]:
    return [name for name in FIELDS if getattr(one, name) != getattr(other, name)]


def merged(current: CourseRow, before: CourseRow, after: CourseRow) -> CourseRow:
    """The current row with the changes that were made from `before` to `after`."""
    return structs.replace(current, **{name: getattr(after, name) for name in differing_fields(before, after)})


def tidy(field: str, text: str) -> str:
    """Without the differences that nobody can see. A code or title is one line."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    if field not in ("title", "description") and not text.isascii():
        text = text.translate(_FULL_WIDTH)
    if field in ("code", "title"):
        return " ".join(text.split())
    return "\n".join(" ".join(line.split()) for line in text.strip().splitlines())


def field_label(name: str) -> str:
    return name.replace("_", " ").capitalize()
