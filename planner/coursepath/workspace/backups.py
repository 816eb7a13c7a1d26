"""Copies of a workspace, kept in a folder beside it."""

import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

from sqlite_utils import Database

from coursepath.errors import CoursepathError
from coursepath.files import replacing
from coursepath.workspace import schema
from coursepath.workspace.failures import explaining_failures

DAILY_BACKUPS_KEPT = 7


def backup_folder(workspace_path: Path) -> Path:
    return workspace_path.with_name(f"{workspace_path.name}-backups")


def list_backups(workspace_path: Path) -> list[Path]:
    """Newest first."""
    return sorted(backup_folder(workspace_path).glob("*.db"), reverse=True)


def back_up(db: Database, workspace_path: Path, reason: str) -> Path:
    folder = backup_folder(workspace_path)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise CoursepathError(f"Cannot make a backup in {folder}: {error.strerror}.") from error
    backup = folder / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f} {reason}.db"
    with replacing(backup) as scratch, explaining_failures(workspace_path):
        db.execute("VACUUM INTO ?", [str(scratch)])
    return backup


def back_up_daily(db: Database, workspace_path: Path) -> None:
    """Makes today's backup unless it exists, and drops the oldest daily ones."""
    dailies = [backup for backup in list_backups(workspace_path) if backup.stem.endswith(" daily")]
    if not any(backup.name.startswith(date.today().isoformat()) for backup in dailies):
        back_up(db, workspace_path, "daily")
        for old in dailies[DAILY_BACKUPS_KEPT - 1 :]:
            old.unlink(missing_ok=True)


def copy_over(db: Database, backup: Path) -> None:
    """Replaces the database's content with the backup's, in one transaction."""
    with (
        explaining_failures(backup),
        closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as copy,
    ):
        source = Database(copy, execute_plugins=False)
        schema.refuse_unknown(source, backup)
        if schema.is_blank(source) or source.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise CoursepathError(f"{backup.name} is empty or damaged. Choose another backup.")
        copy.backup(db.conn)
