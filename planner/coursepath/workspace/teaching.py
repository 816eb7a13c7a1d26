"""The teacher's settings for the tutor."""

import msgspec

from coursepath.errors import CoursepathError
from coursepath.tutor.teaching.settings import Settings
from coursepath.workspace.workspace import Workspace

TABLES = ("teaching_settings",)


class TeachingStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def load(self) -> Settings:
        rows = self._workspace.query("SELECT settings FROM teaching_settings")
        try:
            return msgspec.json.decode(rows[0]["settings"], type=Settings) if rows else Settings()
        except (msgspec.DecodeError, RecursionError) as error:
            raise CoursepathError("The teaching settings are damaged. Go back to the default.") from error

    def save(self, settings: Settings) -> None:
        with self._workspace.transaction() as db:
            db.table("teaching_settings").upsert({"id": 1, "settings": msgspec.json.encode(settings).decode()}, pk="id")
