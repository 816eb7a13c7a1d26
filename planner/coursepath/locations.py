"""Where Coursepath keeps things when the user does not say."""

from pathlib import Path

import platformdirs

from coursepath.errors import CoursepathError


def data_folder() -> Path:
    try:
        return platformdirs.user_data_path("Coursepath", appauthor=False, ensure_exists=True)
    except OSError as error:
        raise CoursepathError(f"Cannot create {error.filename}: {error.strerror}.") from error


def default_workspace() -> Path:
    return data_folder() / "workspace.db"
