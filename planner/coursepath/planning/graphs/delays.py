"""What waits when a course is not offered in one term. Credit caps are not considered."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from coursepath.catalog.course import Course, Season
from coursepath.catalog.rules import AllOf, AnyOf, Rule, Take
from coursepath.digraphs import ordered
from coursepath.planning.graphs.network import Network
from coursepath.planning.terms import Term


class Slip(NamedTuple):
    before: Term
    after: Term
    terms: int  # How many study terms later.


@dataclass(frozen=True)
class Calendar:
    studies_in: Callable[[Term], bool]
    seasons: Collection[Season]

    @classmethod
    def usual(cls, *, quarters: bool) -> "Calendar":
        seasons = [Season.FALL, Season.SPRING, *([Season.WINTER] if quarters else [])]
        return cls(lambda term: term.season in seasons, seasons)

    def next_offering(self, course: Course | None, earliest: Term) -> Term:
        """A course that runs only outside the study seasons is taken then all the same."""
        offered = course.offered if course and course.offered else tuple(Season)
        parity = {"even": 0, "odd": 1}.get(course.years or "") if course else None
        usual = any(season in self.seasons for season in offered)
        return next(
            term
            for term in earliest.onwards()
            if term.season in offered and parity in (None, term.year % 2) and (not usual or self.studies_in(term))
        )

    def terms_between(self, first: Term, last: Term) -> int:
        return max(1, sum(map(self.studies_in, takewhile(lambda term: term <= last, first.following().onwards()))))


def slips(
    network: Network, code: str, floors: Mapping[str, Term], done: Callable[[str], bool], calendar: Calendar
) -> dict[str, Slip]:
    """The courses of `floors` that come later if `code` misses its term. None is taken before its floor.

    A requisite that has no floor and is not `done` is never taken, so it is no alternative.
    """
    planned = _schedule(network, floors, done, calendar)
    delayed = _schedule(network, {**floors, code: planned[code].following()}, done, calendar)
    return {
        name: Slip(term, delayed[name], calendar.terms_between(term, delayed[name]))
        for name, term in planned.items()
        if delayed[name] > term
    }


def _schedule(
    network: Network, floors: Mapping[str, Term], done: Callable[[str], bool], calendar: Calendar
) -> dict[str, Term]:
    terms: dict[str, Term] = {}
    long_ago = Term(0, Season.FALL)

    def ready(rule: Rule | None) -> Term | None:
        match rule:
            case Take(code, concurrent) if code in terms:
                return terms[code] if concurrent else _last_term(network.course(code), terms[code]).following()
            case Take(code):
                return long_ago if done(code) else None
            case AllOf(parts):
                times = [ready(part) for part in parts]
                return None if None in times else max(filter(None, times))
            case AnyOf(parts, count):
                known = sorted(filter(None, map(ready, parts)))
                return known[count - 1] if len(known) >= count else None
        return None

    for code in ordered({code: network.before(code) for code in floors}):
        rule = network.rule(code)
        # A part that can never be met, such as a waived course or a loop, must not hide the parts that can.
        waits = filter(None, map(ready, rule.parts if isinstance(rule, AllOf) else [rule]))
        terms[code] = calendar.next_offering(network.course(code), max([floors[code], *waits]))
    return terms


def _last_term(course: Course | None, first: Term) -> Term:
    if course and course.year_long:
        return next(term for term in first.onwards() if term.season is Season.SPRING)
    return first


def term_after(day: date) -> Term:
    """The next term to begin, taking Winter to start in January, Spring in February and Summer in June."""
    for month, season in ((2, Season.SPRING), (6, Season.SUMMER), (9, Season.FALL)):
        if day.month < month:
            return Term(day.year, season)
    return Term(day.year + 1, Season.WINTER)
