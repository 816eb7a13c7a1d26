"""The public Python API. Its methods mirror the commands of the same names, and return what `--json` prints."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec

from coursepath.errors import CoursepathError
from coursepath.operations import planning
from coursepath.operations.importing import import_catalog
from coursepath.operations.matching import match
from coursepath.operations.predicting import predict
from coursepath.operations.samples import add_samples
from coursepath.operations.training import train
from coursepath.planning.solving import DEFAULT_SECONDS
from coursepath.prediction.settings import TrainingOptions
from coursepath.reports import script_output
from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.workspace import Workspace

__all__ = ["Coursepath", "CoursepathError"]


class Coursepath:
    """A workspace file, created if it is missing. Bad input raises `CoursepathError`, and changes nothing."""

    def __init__(self, workspace: str | PathLike[str]) -> None:
        self._workspace = Workspace(Path(workspace))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._workspace.close()

    def add_samples(self) -> None:
        add_samples(self._workspace)

    def import_catalog(
        self, file: str | PathLike[str], institution: str, *, links: str | PathLike[str] | None = None
    ) -> list[str]:
        """Returns the warnings about the file."""
        imported = import_catalog(self._workspace, Path(file), institution, links=Path(links) if links else None)
        return list(imported.edition.warnings)

    def institutions(self) -> list[str]:
        return list(CatalogStore(self._workspace).names().values())

    def courses(self, institution: str) -> list[dict[str, Any]]:
        courses = CatalogStore(self._workspace).load(institution).courses.values()
        return list(_plain([script_output.course_json(course) for course in courses]))

    def train(self) -> None:
        train(self._workspace, TrainingOptions())

    def predict(
        self, institution: str, codes: str | Iterable[str] = (), *, source: str | None = None, top: int = 5
    ) -> dict[str, list[dict[str, Any]]]:
        """No codes means every course. Prerequisites come from `source`, by default the same institution."""
        predictions = predict(self._workspace, institution, _several(codes), source=source, top=_positive(top))
        return dict(_plain(script_output.predictions_json(predictions)))

    def match(
        self, institution: str, codes: str | Iterable[str] = (), *, source: str, top: int = 5
    ) -> dict[str, list[dict[str, Any]]]:
        matches = match(self._workspace, institution, _several(codes), source=source, top=_positive(top))
        return dict(_plain(script_output.matches_json(matches)))

    def plan(self, request_file: str | PathLike[str], *, seconds: float = DEFAULT_SECONDS) -> dict[str, Any]:
        """When no plan exists, the result's status is "impossible"; nothing is raised."""
        request = planning.read_request(self._workspace, Path(request_file))
        outcome = planning.solve(self._workspace, request, seconds=seconds)
        why = planning.why_planned(self._workspace, request, outcome.plan) if outcome.terms else {}
        return dict(_plain(script_output.outcome_json(request, outcome, why)))


def _plain(value: object) -> Any:
    """Lists for tuples and strings for enums, so that no private type reaches the caller."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _several(codes: str | Iterable[str]) -> list[str]:
    return [codes] if isinstance(codes, str) else list(codes)


def _positive(top: int) -> int:
    if top < 1:
        raise CoursepathError("top must be at least 1.")
    return top
