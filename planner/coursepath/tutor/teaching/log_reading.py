"""Reads an answer log: our own export, or any table in pyBKT's columns."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from coursepath.errors import CoursepathError
from coursepath.tables.header import Record
from coursepath.tables.reading import read_records
from coursepath.tutor.records import Stage

_SYNONYMS = {
    "user_id": ["anon student id", "student id", "learner id", "student", "user", "learner"],
    "skill_name": ["kc(default)", "skill", "kc", "knowledge component", "skill id"],
    "correct": ["correct first attempt", "is correct", "right", "outcome"],
    "order_id": ["order", "row", "timestamp", "time"],
    "stage": [],
    "aided": [],
}
_RIGHT = ("1", "true", "yes", "y", "correct", "right")
_WRONG = ("0", "false", "no", "n", "incorrect", "wrong")
_NO_ANSWER = ("", "-1", "na", "n/a", "nan")  # pyBKT writes -1.
_VERDICTS = dict.fromkeys(_RIGHT, True) | dict.fromkeys(_WRONG, False) | dict.fromkeys(_NO_ANSWER)


class LoggedAnswer(NamedTuple):
    learner: str
    skill: str
    correct: bool
    stage: str


class ReadLog(NamedTuple):
    answers: Sequence[LoggedAnswer]  # In order of time.
    incomplete_rows: Sequence[int] = ()


def read_log(path: Path) -> ReadLog:
    """Without an order column, the rows are taken as they stand. An answer that followed a hint is no evidence."""
    timed, incomplete = [], []
    records = read_records(path, _SYNONYMS, required=("user_id", "skill_name", "correct"))
    skills = _usual_spellings(Counter(record.cells["skill_name"] for record in records))
    for record in records:
        cells, correct = record.cells, _verdict(record, path)
        if correct is None or not cells["user_id"] or not cells["skill_name"]:
            incomplete.append(record.row)
        elif not _VERDICTS.get(cells.get("aided", "").lower()):
            skill, stage = skills[cells["skill_name"]], cells.get("stage", Stage.PRACTICE).lower()
            timed.append((_moment(record, path), LoggedAnswer(cells["user_id"], skill, correct, stage)))
    if not timed:
        raise CoursepathError(f"{path.name} has no row with a learner, a skill and an unaided answer.")
    return ReadLog([answer for _, answer in sorted(timed, key=lambda each: each[0])], incomplete)


def _usual_spellings(names: Counter[str]) -> dict[str, str]:
    """Names that differ only in letter case are one skill."""
    usual = {name.casefold(): name for name, _ in reversed(names.most_common())}
    return {name: usual[name.casefold()] for name in names}


def _verdict(record: Record, path: Path) -> bool | None:
    text = record.cells["correct"].lower()
    if text not in _VERDICTS:
        with suppress(ValueError):
            text = f"{float(text.replace(',', '.')):g}"
    if text not in _VERDICTS:
        raise _refusal(record, path, "correct", "1 for a right answer or 0 for any other")
    return _VERDICTS[text]


def _moment(record: Record, path: Path) -> float:
    text = record.cells.get("order_id", "0")
    try:
        moment = float(text)
    except ValueError:
        moment = _timestamp(text)
    if not math.isfinite(moment):
        raise _refusal(record, path, "order_id", "a plain number, or a time such as 2027-01-31 14:05")
    return moment


def _timestamp(text: str) -> float:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return math.nan
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def _refusal(record: Record, path: Path, field: str, wanted: str) -> CoursepathError:
    return CoursepathError(
        f"Row {record.row:,} of {path.name} has “{record.cells[field][:40]}” for {field}. Write {wanted}."
    )
