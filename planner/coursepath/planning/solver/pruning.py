"""Makes a task smaller without losing its best plans."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from math import ceil

from coursepath.planning.demands import Demand
from coursepath.planning.request import MAX_TERMS
from coursepath.planning.solver import needs
from coursepath.planning.solver.needs import YES, Reach, Tier, Trust
from coursepath.planning.solver.task import Task, closure, takeable

_ROUNDING = 1e-6


def earliest_terms(task: Task) -> dict[str, int]:
    """The first term in which each candidate could begin. Those that never could are left out."""
    calendar = task.calendar
    pins = {code: calendar.number.get(term, MAX_TERMS) for code, term in task.setting.request.pinned.items()}
    earliest: dict[str, int] = {}
    ends: dict[str, int] = {}
    for term in range(MAX_TERMS):
        if len(earliest) == len(task.needs) or term > max([calendar.irregular, *ends.values()]) + calendar.cycle:
            break
        finished = {code for code, end in ends.items() if end < term}
        waiting = (code for code in task.needs if code not in earliest and calendar.span(code, term))
        offered = {code for code in waiting if pins.get(code, term) == term or code in task.times}
        running = earliest.keys() - finished
        ready = takeable(task.needs | dict.fromkeys(running, YES), offered | running, finished) - running
        for code in [code for code in ready if _fits_with_companions(task, code, term, ready)]:
            earliest[code], ends[code] = term, calendar.span(code, term)[-1]
    return earliest


def _fits_with_companions(task: Task, code: str, term: int, fresh: Collection[str]) -> bool:
    """Corequisites that could not have been taken earlier share the term."""

    def companions(each: str) -> list[str]:
        return [have.code for have in needs.unavoidable(task.needs[each]) if have.code in fresh]

    calendar = task.calendar
    load = sum(task.setting.credits(each) / len(calendar.span(each, term)) for each in closure([code], companions))
    return load <= calendar.caps[term] + _ROUNDING


def fuss(task: Task, code: str) -> int:
    """How much less welcome the course is than another of the same credits. It only breaks ties."""
    course = task.setting.catalog.courses[code]
    conditions = any(isinstance(atom, Trust | Reach) for atom in needs.atoms(task.needs[code]))
    unasked_twin = code not in task.spelled_out and len(task.setting.pool.names(code)) > 1
    return 1 + unasked_twin + 2 * (conditions + (course.credits is None) + (task.tiers[code] > Tier.OPEN))


def without_spare_electives(task: Task, protected: Collection[str] = ()) -> Task:
    """Drops an elective when as many as could ever be used are at least as good. Wildcards bring hundreds."""
    gates = {atom for need in task.needs.values() for atom in needs.atoms(need) if isinstance(atom, Reach)}
    entangled = {code for pair in (*task.clashes(), *task.orders()) for code in pair}
    memberships: defaultdict[str, list[Demand]] = defaultdict(list)
    for demand in task.demands():
        for code in demand.options:
            memberships[code].append(demand)
    room = _room(task)

    alike: defaultdict[Hashable, list[str]] = defaultdict(list)
    for code in sorted(task.needs, key=lambda code: (fuss(task, code), task.needs[code] != YES)):
        course = task.setting.catalog.courses[code]
        counts_toward = tuple(task.counts_toward(code, gate) for gate in gates)
        shape = task.size(code), course.year_long, course.years, task.tiers[code], counts_toward
        alike[tuple(memberships[code]), shape, task.times.get(code), task.setting.holds(code)].append(code)

    kept = dict(task.needs)
    fixed = {*protected, *needs.courses_in(task.goal)}
    while True:
        size = len(kept)
        needed = Counter(other for need in kept.values() for other in needs.courses_in(need))
        for codes in alike.values():
            enough = sum(room(demand, task.setting.credits(codes[0])) for demand in memberships[codes[0]])
            better: list[str] = []
            for code in (code for code in codes if code in kept):
                rivals = sum(_is_as_good(task, other, code) for other in better)
                if rivals >= enough and code not in needed and code not in fixed:
                    del kept[code]
                elif code not in entangled and code not in fixed:
                    better.append(code)
        if len(kept) == size:
            return replace(task, needs=kept)


def _room(task: Task) -> Callable[[Demand, float], int]:
    chains: dict[Demand, list[Demand]] = {}
    for demand in task.demands():
        for each in demand.walk():
            chains.setdefault(each, []).append(demand)

    def room(demand: Demand, credits: float) -> int:
        """The most courses of this size that the demand, or a group around it, could have a use for."""
        by_credits = (ceil(group.credits / credits) if credits else 0 for group in chains[demand])
        return max(demand.count, *(group.total for group in chains[demand]), *by_credits)

    return room


def _is_as_good(task: Task, code: str, other: str) -> bool:
    """Whether `code` can be taken whenever `other` can."""
    setting = task.setting
    seasons, other_seasons = (set(setting.first_seasons(setting.catalog.courses[each])) for each in (code, other))
    easier = task.needs[code] in (YES, Trust(), task.needs[other])
    return easier and other_seasons.intersection(setting.request.seasons) <= seasons
