"""Finding courses as the user types."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coursepath.catalog.course import CourseKey, loose_code
from coursepath.workspace.workspace import Workspace

_MOST_WORDS = 20
_LONGEST_SHORT_CODE = 16  # Longer ones are titles in disguise, such as "intro-to-python", and rank as titles.
_COURSES = "courses JOIN institutions ON institutions.id = institution_id"
_MATCHES = f"courses_fts CROSS JOIN {_COURSES} AND courses.id = courses_fts.rowid"


class SearchHit(NamedTuple):
    key: CourseKey
    title: str


class _Search(NamedTuple):
    source: str
    condition: str
    order: str
    parameters: Sequence[object]


def search_code(code: str) -> str:
    return re.sub("[-_]", "", loose_code(code))


def search_courses(workspace: Workspace, typed: str, institution: str | None, limit: int) -> list[SearchHit]:
    hits: dict[SearchHit, None] = {}
    for source, condition, order, parameters in _searches(typed.strip()):
        rows = workspace.query(
            f"""SELECT name, courses.code, courses.title FROM {source}
                WHERE name = coalesce(?, name) AND {condition} ORDER BY {order} LIMIT ?""",
            [institution, *parameters, limit],
        )
        hits |= dict.fromkeys(SearchHit(CourseKey(row["name"], row["code"]), row["title"]) for row in rows)
        if len(hits) >= limit:
            break
    return list(hits)[:limit]


def _searches(typed: str) -> Iterator[_Search]:
    """From the best kind of hit to the worst. A short word fills the list before the slow last one is needed."""
    if code := search_code(typed):
        yield _Search(_COURSES, "search_code = ?", "code != ?, name", [code, typed])
        starts_so = f"search_code > ?2 AND search_code < ?2 || char(0x10FFFF) AND length(code) <= {_LONGEST_SHORT_CODE}"
        whole_subject_first = "substr(search_code, length(?2) + 1, 1) NOT BETWEEN '0' AND '9', search_code"
        yield _Search(_COURSES, starts_so, whole_subject_first, [code])
    if words := re.findall(r"[^\W_][\w.+#]*", typed)[:_MOST_WORDS]:
        query = " ".join(f'"{word}"*' for word in words)
        by_title = "courses.title != ? COLLATE NOCASE, length(courses.title), courses.code"
        yield _Search(_MATCHES, "courses_fts MATCH ?", by_title, [f"{{code title}}: ({query})", typed])
        yield _Search(_MATCHES, "courses_fts MATCH ?", "bm25(courses_fts, 5, 5, 1)", [query])
