"""Lists of records in JSON, JSON Lines or XML, laid out as a sheet so that they are read like any table."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from coursepath.errors import CoursepathError
from coursepath.files import read_bytes, read_text
from coursepath.tables.sheet import Sheet

MAX_KEYS = 200
# Numbers stay as they were written, since 1.00 and 1.000 are different courses.
_JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)
_NEXT_VALUE = re.compile(r"\S")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONNECTIVES = {"all": " and ", "and": " and ", "any": " or ", "or": " or "}


def read_json(path: Path, encoding: str | None = None) -> Sheet:
    try:
        values = list(_json_values(read_text(path, encoding=encoding)))
        records = _records_in(values[0] if len(values) == 1 else values)
        return _as_sheet([{key: _text(value) for key, value in record.items()} for record in records], path)
    except json.JSONDecodeError as error:
        raise CoursepathError(f"{path.name} is not valid JSON, at line {error.lineno}: {error.msg}.") from error
    except RecursionError as error:
        raise CoursepathError(f"{path.name} is nested too deeply to be a list of courses.") from error


def read_xml(path: Path) -> Sheet:
    try:
        root = ElementTree.fromstring(read_bytes(path))
    except DefusedXmlException as error:
        raise CoursepathError(f"{path.name} defines XML entities, which can be unsafe. Save it without.") from error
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
    match value:
        case None:
            return ""
        case list(items):
            return joiner.join(filter(None, (_part(item) for item in items)))
        case {"any": list(items), "count": count}:
            return f"{count} of ({_text(items, ' or ')})"
        case {"course": str(code)}:
            grade = f" with at least {value['min_grade']}" if value.get("min_grade") else ""
            return code + grade + " (may be taken concurrently)" * bool(value.get("concurrent"))
        case {"condition": str(words)}:
            return words
        case dict() if len(value) == 1 and (key := next(iter(value))) in _CONNECTIVES:
            return _text(value[key], _CONNECTIVES[key])
        case dict():
            return _text(list(value.values()))
    return _SURROGATE.sub("\ufffd", str(value)).strip()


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
    if len(keys) > MAX_KEYS:
        raise CoursepathError(f"The records of {path.name} have more than the limit of {MAX_KEYS} different fields.")
    rows = [[record.get(key, "") for key in keys] for record in records]
    return Sheet(path.name, [list(map(_text, keys)), *rows], of_records=True)
