"""The trained model."""

import json
from typing import NamedTuple

import msgspec

from coursepath.prediction.settings import ModelState, ModelStatus, ModelSummary
from coursepath.workspace.workspace import Workspace

TABLES = ("models",)
FORMAT = 2  # Raise it when the arrays, or the evidence that the rankers read, change their meaning.
_LEARNED_FROM = ("courses", "link_decisions")


class StoredModel(NamedTuple):
    summary: ModelSummary
    arrays: bytes


class ModelStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def data_revision(self) -> str:
        """Changes whenever something that a model learns from does."""
        revisions = self._workspace.revisions()
        return json.dumps([revisions.get(table, 0) for table in _LEARNED_FROM])

    def status(self) -> ModelStatus:
        for row in self._workspace.query("SELECT summary, learned_from FROM models WHERE format = ?", [FORMAT]):
            if summary := _summary(row["summary"]):
                current = row["learned_from"] == self.data_revision()
                return ModelStatus(ModelState.CURRENT if current else ModelState.STALE, summary)
        return ModelStatus(ModelState.ABSENT, None)

    def load(self) -> StoredModel | None:
        for row in self._workspace.query("SELECT summary, arrays FROM models WHERE format = ?", [FORMAT]):
            if summary := _summary(row["summary"]):
                return StoredModel(summary, row["arrays"])
        return None

    def save(self, model: StoredModel, data_revision: str) -> None:
        """`data_revision` is from before training read its data, so a change made meanwhile leaves the model stale."""
        summary = msgspec.json.encode(model.summary).decode()
        with self._workspace.transaction() as db:
            db.execute("DELETE FROM models")
            db.execute("INSERT INTO models VALUES (1, ?, ?, ?, ?)", [FORMAT, summary, data_revision, model.arrays])


def _summary(text: str) -> ModelSummary | None:
    try:
        return msgspec.json.decode(text, type=ModelSummary)
    except msgspec.DecodeError:
        return None  # As good as no model: training replaces it.
