"""Which links a model may learn from, and which would close a loop. Loads no numerical library."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from coursepath.catalog.course import Catalog, CourseKey
from coursepath.catalog.decisions import Link
from coursepath.catalog.rules import AllOf, AnyOf, Rule, Take, codes_in
from coursepath.prediction.results import ScoredLink

_WIDEST_CHOICE = 8  # "Any 200-level course" says little about each course that it covers.


def declared_links(catalog: Catalog) -> Iterator[Link]:
    """The links that say something about the two courses.

    The courses under an attribute such as "Calculus I" are variants of one, so the most used stands for them all.
    """

    def standing(code: str) -> tuple[int, int]:
        return len(catalog.unlocks[code]), -len(code)

    def named(rule: Rule | None) -> list[str]:
        match rule:
            case Take(code):
                return [code]
            case AnyOf(parts, _, label) if label:
                return [max(codes_in(rule), key=standing)] if len(parts) <= _WIDEST_CHOICE and codes_in(rule) else []
            case AllOf(parts) | AnyOf(parts):
                return [code for part in parts for code in named(part)]
        return []

    for course in catalog.courses.values():
        for code in dict.fromkeys(named(course.prerequisites)):
            if code in catalog.courses and code != course.code:
                yield Link(CourseKey(catalog.name, course.code), CourseKey(catalog.name, code))


def known_links(catalogs: Iterable[Catalog], decisions: Mapping[Link, bool]) -> dict[Link, bool]:
    """True for each link, and False for each pair known not to be one. A person's verdict overrules the catalog."""
    return {link: True for catalog in catalogs for link in declared_links(catalog)} | dict(decisions)


class Dependents:
    """What builds on what, by the catalogs' rules and the accepted links. Reads only the catalogs that it reaches."""

    def __init__(self, catalog_named: Callable[[str], Catalog], decisions: Mapping[Link, bool]) -> None:
        self._catalog_named = cache(catalog_named)
        self._added: defaultdict[CourseKey, list[CourseKey]] = defaultdict(list)
        for link, accepted in decisions.items():
            if accepted:
                self.add(link)

    def add(self, link: Link) -> None:
        self._added[link.prerequisite].append(link.course)

    def of(self, key: CourseKey) -> set[CourseKey]:
        """The course and its twins, and all that need one of them directly or through others."""
        found, waiting = {key}, [key]
        while waiting:
            fresh = self._next(waiting.pop()) - found
            found |= fresh
            waiting += fresh
        return found

    def would_loop(self, link: Link) -> bool:
        return link.prerequisite in self.of(link.course)

    def adopt(self, proposals: Iterable[ScoredLink], per_course: int) -> list[ScoredLink]:
        """Adds each proposal in turn, unless it would close a loop or follows from what is there already."""
        adopted, counts = [], Counter[CourseKey]()
        for proposal in proposals:
            course, prerequisite = link = proposal.link
            if counts[course] < per_course and not (self.would_loop(link) or course in self.of(prerequisite)):
                self.add(link)
                adopted.append(proposal)
                counts[course] += 1
        return adopted

    def _next(self, key: CourseKey) -> set[CourseKey]:
        catalog = self._catalog_named(key.institution)
        twins = catalog.courses[key.code].same_as if key.code in catalog.courses else ()
        codes = (*catalog.unlocks.get(key.code, ()), *twins)
        return {*(CourseKey(key.institution, code) for code in codes), *self._added.get(key, ())}
