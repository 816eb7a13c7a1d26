"""How large a table may be. A small file can stand for a huge one, so its size in bytes is not enough."""

from coursepath.errors import CoursepathError

MAX_ROWS = 2_000_000
MAX_CELLS = 10_000_000
MAX_UNPACKED_MEGABYTES = 400


def refuse_past(limit: int, count: int, things: str, file: str) -> None:
    if count > limit:
        raise CoursepathError(f"{file} is too large: it has more than the limit of {limit:,} {things}.")
