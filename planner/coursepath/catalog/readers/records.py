"""Lists of records in JSON, JSON Lines or XML, laid out as a sheet so that they are read like any table."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from coursepath.errors import CoursepathError
from coursepath.files import read_bytes, read_text
from coursepath.tables.limits import MAX_CELLS, refuse_past
from coursepath.tables.sheet import Sheet

# Numbers stay as they were written, since 1.00 and 1.000 are different courses.
_JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)
_NEXT_VALUE = re.compile(r"\S")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONNECTIVES = {"all": " and ", "and": " and ", "any": " or ", "or": " or "}


def read_json(path: Path, encoding: str | None = None) -> Sheet:
    text = read_text(path, encoding=encoding)
    refuse_past(MAX_CELLS, sum(map(text.count, ",[{\n")), "values", path.name)
    try:
        values = list(_json_values(text))
        records = _records_in(values[0] if len(values) == 1 else values)
        return _as_sheet([{key: _text(value) for key, value in record.items()} for record in records], path)
    except json.JSONDecodeError as error:
        raise CoursepathError(f"{path.name} is not valid JSON, at line {error.lineno}: {error.msg}.") from error
    except RecursionError as error:
        raise CoursepathError(f"{path.name} is nested too deeply to be a list of courses.") from error


def read_xml(path: Path) -> Sheet:
    data = read_bytes(path)
    refuse_past(MAX_CELLS, data.count(b"<"), "tags", path.name)
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException as error:
        raise CoursepathError(f"{path.name} defines XML entities, which can be unsafe. Remove its DOCTYPE.") from error
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # The last two are unknown encodings.
        raise CoursepathError(f"{path.name} is not valid XML: {error}.") from error
    parent = max(root.iter(), key=lambda element: sum(bool(len(child) or child.attrib) for child in element))
    return _as_sheet([_xml_record(element) for element in parent], path)


def _json_values(text: str) -> Iterator[object]:
    end = 0
    while start := _NEXT_VALUE.search(text, end):
        value, end = _JSON.raw_decode(text, start.start())
        yield value


def _records_in(value: object) -> list[dict[str, object]]:
    """The longest list of records: the value itself, one that it wraps, or its records by code."""
    if isinstance(value, list):
        return [item if isinstance(item, dict) else {} for item in value]
    if not isinstance(value, dict):
        return []
    by_code = [{"id": key, **item} for key, item in value.items() if isinstance(item, dict)]
    inner = [_records_in(item) for item in value.values() if isinstance(item, dict | list)]
    return max([*inner, by_code, [value]], key=lambda records: sum(map(_is_course_like, records)))


def _is_course_like(record: Mapping[str, object]) -> bool:
    return sum(isinstance(value, str) for value in record.values()) >= 2


def _text(value: object, joiner: str = "; ") -> str:
    """A value in words. Lists and objects are the shapes in which programs save rules."""
    match value:
        case None:
            return ""
        case [str(word), *items] if word.lower() in _CONNECTIVES:
            return _text(items, _CONNECTIVES[word.lower()])
        case list(items):
            return joiner.join(filter(None, map(_part, items)))
        case dict():
            return _object_text(value)
    return _SURROGATE.sub("\ufffd", str(value)).strip()


def _object_text(value: dict[str, object]) -> str:
    match value:
        case {"any": list(items), "count": count}:
            return f"{count} of ({_text(items, ' or ')})"
        case {"course": str(code)} | {"code": str(code)} | {"condition": str(code)}:
            grade = f" with at least {value['min_grade']}" if value.get("min_grade") else ""
            return _text(code + grade + " (may be taken concurrently)" * bool(value.get("concurrent")))
    # The connective is a key, as in {"or": [...]}, or a value, as in {"type": "or", "items": [...]}.
    words = [word.lower() for word in (*value, *value.values()) if isinstance(word, str)]
    lists = [item for item in value.values() if isinstance(item, list)]
    if len(lists) == 1 and (connective := next(filter(None, map(_CONNECTIVES.get, words)), None)):
        return _text(lists[0], connective)
    return _text([f"{key}: {text}" for key, item in value.items() if (text := _text(item))])


def _part(item: object) -> str:
    """A list within a list holds alternatives."""
    return f"({_text(item, ' or ')})" if item and isinstance(item, list | dict) else _text(item)


def _xml_record(element: Element) -> dict[str, str]:
    texts: dict[str, list[str]] = {name: [value] for name, value in element.attrib.items()}
    for child in element:
        pieces = [" ".join(piece.split()) for piece in child.itertext() if piece.strip()]
        is_list = not (child.text or "").strip()
        texts.setdefault(child.tag.rpartition("}")[2], []).append(("; " if is_list else " ").join(pieces))
    record = {name: "; ".join(values) for name, values in texts.items()}
    if "keywords" in record and "description" not in record:
        # The CGL authors' form has no prose: a course is its keywords, and its lectures with # between them.
        topics = [re.sub(r",\s*", ", ", record.pop("keywords")), *record.pop("calendar", "").split("#")]
        record["description"] = "; ".join(topic.strip() for topic in topics if topic.strip())
    return record


def _as_sheet(records: Sequence[Mapping[str, str]], path: Path) -> Sheet:
    keys = list(dict.fromkeys(key for record in records for key in record))
    if not keys:
        raise CoursepathError(f"{path.name} holds no list of courses.")
    refuse_past(MAX_CELLS, len(keys) * len(records), "cells when its records are laid out as a table", path.name)
    rows = [[record.get(key, "") for key in keys] for record in records]
    return Sheet(path.name, [list(map(_text, keys)), *rows], of_records=True)
