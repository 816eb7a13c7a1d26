"""The names that users give to catalogs, students, plans and programs."""

from collections.abc import Iterable
from itertools import count

from coursepath.errors import CoursepathError

MAX_NAME_LENGTH = 200


def checked_name(typed: str, kind: str, taken: Iterable[str] = ()) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise CoursepathError(f"A {kind} needs a name, of at most {MAX_NAME_LENGTH} characters.")
    if name.casefold() in map(str.casefold, taken):
        raise CoursepathError(f"There is already a {kind} named {name}. Choose another name.")
    return name


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, or else 'wanted 2', 'wanted 3' and so on, shortened if it must be."""
    used, stem = set(map(str.casefold, taken)), " ".join(wanted.split())
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (stem[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if name.casefold() not in used)
