"""Records the rows that a transaction changes and can put them back, so that no store needs undo code of its own."""

import sqlite3
from typing import NamedTuple

from sqlite_utils import Database
from sqlite_utils.db import quote_identifier

Values = tuple[object, ...]


class RowChange(NamedTuple):
    """A row's values with its rowid first, or None where it did not exist."""

    table: str
    before: Values | None
    after: Values | None


class Overtaken(Exception):
    """The rows were changed again, so putting them back would lose that later work."""


class Journal:
    """Watches one connection through temporary triggers, which leave no trace in the file."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._changes: list[RowChange] = []
        self._columns = {table: self._columns_of(table) for table in _record_tables(db)}
        db.conn.create_function("journal_change", -1, self._record)
        for table, columns in self._columns.items():
            old, new = (", ".join(f"{row}.{column}" for column in columns) for row in ("old", "new"))
            for event, values in (("INSERT", new), ("DELETE", old), ("UPDATE", f"{old}, {new}")):
                db.execute(
                    f"CREATE TEMP TRIGGER {quote_identifier(f'journal_{event}_{table}')} "
                    f"AFTER {event} ON main.{quote_identifier(table)} "
                    f"BEGIN SELECT journal_change({db.quote(table)}, '{event}', {values}); END"
                )

    def take(self) -> list[RowChange]:
        """The changes since the last call."""
        taken, self._changes = self._changes, []
        return taken

    def revert(self, changes: list[RowChange]) -> None:
        """Puts the rows back, inside the caller's transaction."""
        self._db.execute("PRAGMA defer_foreign_keys = ON")
        for count, change in enumerate(reversed(changes), len(self._changes) + 1):
            try:
                self._revert_row(change)
            except sqlite3.IntegrityError as error:
                raise Overtaken from error
            # Anything but the exact mirror image means that the row had moved on, or took later rows with it.
            if len(self._changes) != count or self._changes[-1] != (change.table, change.after, change.before):
                raise Overtaken

    def _revert_row(self, change: RowChange) -> None:
        table, (_, *columns) = quote_identifier(change.table), self._columns[change.table]
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        match change:
            case RowChange(_, None, (rowid, *_)):
                self._db.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
            case RowChange(_, tuple(before), None):
                self._db.execute(f"INSERT INTO {table} ({names}, rowid) VALUES ({marks}, ?)", [*before[1:], before[0]])
            case RowChange(_, (rowid, *values), _):
                self._db.execute(f"UPDATE {table} SET ({names}) = ({marks}) WHERE rowid = ?", [*values, rowid])

    def _columns_of(self, table: str) -> list[str]:
        return ["rowid", *(quote_identifier(column.name) for column in self._db.table(table).columns)]

    def _record(self, table: str, event: str, *values: object) -> None:
        width = len(self._columns[table])
        before = None if event == "INSERT" else values[:width]
        after = None if event == "DELETE" else values[-width:]
        if before != after:
            self._changes.append(RowChange(table, before, after))


def _record_tables(db: Database) -> list[str]:
    bookkeeping = ("sqlite_", "_sqlite_", "revisions")
    return [name for name in db.table_names() if not name.startswith(bookkeeping) and "_fts" not in name]
