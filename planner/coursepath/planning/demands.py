"""A program's requirements with their entries looked up: which courses can count toward what."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from coursepath.planning.codes import course_key
from coursepath.planning.patterns import EVERYTHING, fits, is_wildcard
from coursepath.planning.program import Program, Requirement
from coursepath.planning.setting import Setting

# A course fills any number of `shared` demands, and either one `own` demand or any number of `overlapping` ones.
Sharing: TypeAlias = Literal["shared", "overlapping", "own"]


@dataclass(frozen=True, eq=False)
class Demand:
    """Met when `count` of its options and parts are, and the courses beneath it reach `credits` and `total`."""

    requirement: Requirement
    sharing: Sharing
    count: int = 0
    credits: float = 0
    total: int = 0
    options: tuple[str, ...] = ()
    named: frozenset[str] = frozenset()  # The options that are listed by code.
    parts: tuple["Demand", ...] = ()
    entry: str = ""  # Set where it stands for one entry of an `all` list.
    assumed: tuple[str, ...] = ()  # Free text, and courses that the catalog lacks, taken on trust.

    @property
    def is_empty(self) -> bool:
        return not (self.count or self.credits or self.total)

    @property
    def wants_all(self) -> bool:
        return self.requirement.count is None and not self.entry

    @property
    def is_alternative(self) -> bool:
        """Whether meeting it counts toward its group's `count`. Optional parts and free text are no shortcut."""
        return self.requirement.done or not self.is_empty

    @property
    def takes_repeats(self) -> bool:
        return bool(self.credits) and not (self.count or self.total)

    def walk(self) -> Iterator["Demand"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def demands_of(setting: Setting, program: Program) -> tuple[Demand, ...]:
    sharing: Sharing = "overlapping" if program.overlap else "own"
    return tuple(_demand(setting, requirement, sharing) for requirement in program.requirements)


def _demand(setting: Setting, requirement: Requirement, sharing: Sharing) -> Demand:
    if requirement.shared:
        sharing = "shared"
    elif requirement.text and sharing == "overlapping":
        sharing = "own"
    if requirement.done:
        return Demand(requirement, sharing)
    if requirement.is_free_text:
        return Demand(requirement, sharing, assumed=(requirement.text or requirement.name,))
    parts = tuple(_demand(setting, part, sharing) for part in requirement.parts)
    group = Demand(requirement, sharing, requirement.count or 0, requirement.credits, requirement.total, parts=parts)
    if requirement.count is None:
        entries = (Demand(requirement, sharing, count=1, entry=entry) for entry in _distinct(setting, requirement))
        parts = (*(_with_options(setting, each, (each.entry,)) for each in entries), *parts)
        group = replace(group, parts=parts, count=sum(part.is_alternative for part in parts))
        return _with_options(setting, group, ())
    return _with_options(setting, group, requirement.courses)


def _distinct(setting: Setting, requirement: Requirement) -> list[str]:
    """A course listed twice, or under two of its names, is asked for once."""
    entries: dict[object, str] = {}
    for index, entry in enumerate(requirement.courses):
        course = setting.pool.home.find(entry)
        entries.setdefault(min(setting.pool.names(course.code)) if course else index, entry)
    return list(entries.values())


def _with_options(setting: Setting, demand: Demand, entries: tuple[str, ...]) -> Demand:
    requirement = demand.requirement
    matched = {entry: _matches(setting, entry) for entry in entries}
    left_out = {code for entry in requirement.excluding for code in _matches(setting, entry)}
    options = tuple(
        code
        for code in dict.fromkeys(code for codes in matched.values() for code in codes)
        if code not in left_out and _credits(setting, code) >= requirement.min_credits
    )
    named = frozenset(course.code for course in map(setting.pool.home.find, entries) if course)
    lacking = tuple(entry for entry, codes in matched.items() if not codes and not is_wildcard(entry))
    return _trusting(setting, _by_repeating(setting, replace(demand, options=options, named=named)), lacking)


def _by_repeating(setting: Setting, demand: Demand) -> Demand:
    """'Four of' one repeatable course can only mean four times, which is a matter of credits."""
    if demand.parts or demand.count <= len(demand.options) or not all(map(setting.most_credits, demand.options)):
        return demand
    sizes = set(map(setting.credits, demand.options))
    return (
        replace(demand, count=0, credits=max(demand.credits, demand.count * min(sizes))) if len(sizes) == 1 else demand
    )


def _trusting(setting: Setting, demand: Demand, lacking: tuple[str, ...]) -> Demand:
    """Lowers the demand to what the catalog can give, but only by what cannot be checked."""
    unchecked = (*lacking, *(words for part in demand.parts if part.is_empty for words in part.assumed))
    if not unchecked and not any(part.requirement.done for part in demand.parts):
        return demand
    beneath = {min(setting.pool.names(code)): code for each in demand.walk() for code in each.options}
    own = {min(setting.pool.names(code)) for code in demand.options}
    items = len(own) + sum(part.is_alternative for part in demand.parts)
    # An unlisted part stands for as many courses as it asks for.
    unlisted = [part.requirement for part in demand.parts if part.is_empty and (part.assumed or part.requirement.done)]
    courses = len(lacking) + sum(max(part.count or 1, part.total) for part in unlisted)
    credits = max(courses * setting.pool.home.median_credits, sum(part.credits for part in unlisted))
    lowered = replace(
        demand,
        count=min(demand.count, max(items, demand.count - len(unchecked))),
        total=min(demand.total, max(len(beneath), demand.total - courses)),
        credits=min(demand.credits, max(sum(_credits(setting, c) for c in beneath.values()), demand.credits - credits)),
    )
    changed = (lowered.count, lowered.total, lowered.credits) != (demand.count, demand.total, demand.credits)
    return replace(lowered, assumed=unchecked) if changed else demand


def _matches(setting: Setting, entry: str) -> list[str]:
    """In the catalog or in the record, under any name."""
    pool = setting.pool
    listed = [*(pool.matcher.matches(entry) or [entry]), *_dropped_from_catalog(setting, entry)]
    names = dict.fromkeys(name for code in listed for name in pool.names(code))
    return [name for name in names if name in pool.catalog.courses or name in setting.held]


def _dropped_from_catalog(setting: Setting, entry: str) -> list[str]:
    """The record's courses that fit though the catalog lacks them. Elective credit from elsewhere fits only `*`."""
    home = setting.pool.home
    others = [code for code in setting.held if code not in home.courses]
    if entry == EVERYTHING:
        return others
    return [code for code in others if course_key(code, home.name).institution == home.name and fits(entry, code)]


def _credits(setting: Setting, code: str) -> float:
    return setting.credits(code) if code in setting.catalog.courses else setting.held[code].credits or 0
