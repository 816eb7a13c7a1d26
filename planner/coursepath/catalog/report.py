"""What a person should check in a catalog."""

from collections.abc import Callable
from typing import NamedTuple

from coursepath.catalog.course import Catalog, Course
from coursepath.catalog.rules import AllOf, AnyOf, Rule, Take
from coursepath.phrasing import counted, listed


class UnknownCode(NamedTuple):
    code: str
    named_by: list[str]


class CatalogReport(NamedTuple):
    to_review: list[Course]  # Those with doubts.
    unknown_codes: list[UnknownCode]  # Most named first.
    loops: list[list[str]]

    @property
    def counts(self) -> dict[str, int]:
        return {name: len(found) for name, found in self._asdict().items()}

    @property
    def in_brief(self) -> str:
        nouns = [("rule", " to review"), ("unknown code", ""), ("loop", " with no way out")]
        found = zip(self.counts.values(), nouns, strict=True)
        return listed(counted(count, noun) + rest for count, (noun, rest) in found if count) or "no rule to check"


def catalog_report(catalog: Catalog) -> CatalogReport:
    unknown = [UnknownCode(code, named_by) for code, named_by in catalog.unlocks.items() if code not in catalog.courses]
    return CatalogReport(
        to_review=[course for course in catalog.courses.values() if course.doubts],
        unknown_codes=sorted(unknown, key=lambda each: (-len(each.named_by), each.code)),
        loops=closed_loops(catalog),
    )


def closed_loops(catalog: Catalog) -> list[list[str]]:
    """Groups of courses that each need another of the group first, whichever alternatives a student picks.

    Permission, a course that the catalog lacks and a cross-listed twin are all ways out, and corequisites of each
    other can be taken together. A course that only waits on a loop is not part of it.
    """
    stuck = _never_open(catalog, set(catalog.courses))
    if not stuck:
        return []
    import networkx

    def circles(codes: set[str]) -> list[set[str]]:
        graph: networkx.DiGraph[str] = networkx.DiGraph()
        graph.add_edges_from((code, need) for code in codes for need in _needs(catalog, code) if need in codes)
        groups = networkx.strongly_connected_components(graph)
        return [group for group in groups if len(group) > 1 or graph.has_edge(*group, *group)]

    # A circle may be stuck only because it waits on another, so each is tried again as if all else were open.
    return sorted(sorted(loop) for circle in circles(stuck) for loop in circles(_never_open(catalog, circle)))


def _never_open(catalog: Catalog, codes: set[str]) -> set[str]:
    """Those of the courses that no order of study reaches, if all other courses can be taken."""
    closed = set(codes)
    waiting: dict[str, list[str]] = {}
    for code in codes:
        for need in _needs(catalog, code):
            waiting.setdefault(need, []).append(code)

    def is_open(code: str, alongside: set[str]) -> bool:
        def available(need: str, concurrent: bool) -> bool:
            return any(twin not in closed or (concurrent and twin in alongside) for twin in _twins(catalog, need))

        course = catalog.courses[code]
        return _met(course.prerequisites, available) and _met(
            course.corequisites, lambda need, _: available(need, True)
        )

    def shrink(group: set[str], leaves: Callable[[str], bool]) -> None:
        pending = list(group)
        while pending:
            if (code := pending.pop()) in group and leaves(code):
                group.remove(code)
                pending += waiting.get(code, ())

    def open_together() -> set[str]:
        together = set(closed)
        shrink(together, lambda code: not is_open(code, together))
        return together

    while True:
        shrink(closed, lambda code: is_open(code, set()))
        if not (together := open_together()):
            return closed
        closed -= together


def _met(rule: Rule | None, available: Callable[[str, bool], bool]) -> bool:
    match rule:
        case Take(code, concurrent):
            return available(code, concurrent)
        case AllOf(parts):
            return all(_met(part, available) for part in parts)
        case AnyOf(parts, count):
            return sum(_met(part, available) for part in parts) >= min(count, len(parts))
    return True


def _needs(catalog: Catalog, code: str) -> list[str]:
    return [twin for need in catalog.courses[code].requisite_codes for twin in _twins(catalog, need)]


def _twins(catalog: Catalog, code: str) -> list[str]:
    same_as = catalog.courses[code].same_as if code in catalog.courses else ()
    return [code, *(twin for twin in same_as if twin in catalog.courses)]
