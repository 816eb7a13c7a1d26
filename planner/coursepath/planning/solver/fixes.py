"""The smallest changes to a request that give it a plan. Each one is tried before it is offered."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace as changed
from itertools import islice
from math import floor

from msgspec.structs import replace

from coursepath.catalog.course import Season
from coursepath.catalog.rules import Take, leaves
from coursepath.phrasing import counted
from coursepath.planning.audit import requirement_title
from coursepath.planning.demands import demands_of
from coursepath.planning.request import MAX_TERMS, Request
from coursepath.planning.results import Fix
from coursepath.planning.setting import Setting
from coursepath.planning.solver.conflicts import Conflict, Wish, find_conflict, has_plan, wishes_of, without
from coursepath.planning.solver.linear import Clock, OutOfTime
from coursepath.planning.solver.task import Offering, Requisite, task_of
from coursepath.planning.terms import Term

Works = Callable[[Request], bool]
_MOST_FIXES = 4
_MOST_CONFLICTS = 4
_PIN_TERMS_TRIED = 12
_AIMS = ("goal", "topic", "requirement")


def find_fixes(setting: Setting, conflict: Conflict, clock: Clock, conflicts: int = _MOST_CONFLICTS) -> list[Fix]:
    """Gentlest first. Where the request has several conflicts, one fix that changes something for each."""
    fixes: list[Fix] = []
    with suppress(OutOfTime):
        fixes.extend(islice(_changes(setting, conflict, lambda each: has_plan(setting, each, clock)), _MOST_FIXES))
        if not fixes and conflicts > 1:
            fixes += _combined(setting, conflict, clock, conflicts)
    return fixes


def _combined(setting: Setting, conflict: Conflict, clock: Clock, conflicts: int) -> list[Fix]:
    others = [wish for wish in wishes_of(setting.request) if wish not in conflict.wishes and wish.kind != "requirement"]

    def ends_this_conflict(request: Request) -> bool:
        return has_plan(setting, without(request, others), clock)

    first = next(_changes(setting, conflict, ends_this_conflict), None)
    if first is None:
        return []
    eased = changed(setting, request=first.request)
    rest = find_fixes(eased, find_conflict(eased, clock), clock, conflicts - 1)
    return [Fix(f"{first.message} and {fix.message}", fix.request) for fix in rest[:1]]


def _changes(setting: Setting, conflict: Conflict, works: Works) -> Iterator[Fix]:
    wishes = sorted(conflict.wishes, key=lambda wish: wish.kind != "cap")
    for wish in wishes:
        if wish.kind not in _AIMS and works(without(setting.request, [wish])):
            yield _eased(setting, wish, works)
    seasons = (fix for rule in conflict.rules if isinstance(rule, Offering) for fix in _added_seasons(setting, rule))
    yield from (fix for fix in {fix.message: fix for fix in seasons}.values() if works(fix.request))
    waivers = (fix for rule in conflict.rules if isinstance(rule, Requisite) for fix in _waivers(setting.request, rule))
    yield from islice((fix for fix in waivers if works(fix.request)), 1)
    for wish in wishes:
        if wish.kind in ("goal", "topic") and works(request := without(setting.request, [wish])):
            yield Fix(f"give up {wish.key}", request)
    if all(wish.kind in _AIMS for wish in wishes):
        yield from (fix for fix in _without_requirements(setting, wishes) if works(fix.request))


def _without_requirements(setting: Setting, wishes: list[Wish]) -> Iterator[Fix]:
    for wish in wishes:
        match wish:
            case Wish("requirement", (int(number), int(index))):
                title = requirement_title(demands_of(setting, setting.request.programs[number])[index])
                yield Fix(f"leave out “{title}” and settle it with an advisor", without(setting.request, [wish]))


def _eased(setting: Setting, wish: Wish, works: Works) -> Fix:
    """Given that the request works without the wish, as much of it as can stay."""
    request = setting.request
    match wish:
        case Wish("deadline"):
            return _more_terms(request, works)
        case Wish("cap", str(when)):
            return _more_credits(setting, when, works)
        case Wish("pin", str(code)):
            pinned = request.pinned[code]
            terms = sorted(islice(request.study_terms(), _PIN_TERMS_TRIED), key=lambda term: term < pinned)
            for term in terms:
                if works(moved := replace(request, pinned=request.pinned | {code: term})):
                    return Fix(f"pin {code} to {request.term_name(term)} instead", moved)
            message = f"unpin {code}"
        case Wish("skip", Term() as term):
            message = f"study in {request.term_name(term)}"
        case Wish("avoid", code):
            message = f"allow {code}"
        case _:
            message = "allow graduate courses"
    return Fix(message, without(request, [wish]))


def _more_terms(request: Request, works: Works) -> Fix:
    def longer(more: int) -> Request:
        return replace(request, finish_within=min(MAX_TERMS, (request.finish_within or 0) + more))

    more = _least(lambda more: works(longer(more)))
    return Fix("allow one more term" if more == 1 else f"allow {more} more terms", longer(more))


def _more_credits(setting: Setting, when: str, works: Works) -> Fix:
    request = setting.request
    unit = task_of(changed(setting, request=without(request, [Wish("cap", when)])), lenient=True).unit
    units = floor(round(request.caps.get(when, setting.usual_cap) / unit, 6))

    def cap(more: int) -> float:
        return -floor(round(-(units + more) * unit * 100, 6)) / 100

    def raised(more: int) -> Request:
        return (
            replace(request, caps=request.caps | {when: cap(more)}) if when else replace(request, max_credits=cap(more))
        )

    more = _least(lambda more: works(raised(more)))
    return Fix(f"allow {counted(cap(more), 'credit')} {f'in {when}' if when else 'a term'}", raised(more))


def _least(enough: Callable[[int], bool]) -> int:
    """The smallest positive number that is enough, given that some number is."""
    too_few, plenty = 0, 1
    while not enough(plenty):
        too_few, plenty = plenty, plenty * 2
    while plenty - too_few > 1:
        middle = (too_few + plenty) // 2
        too_few, plenty = (too_few, middle) if enough(middle) else (middle, plenty)
    return plenty


def _added_seasons(setting: Setting, rule: Offering) -> Iterator[Fix]:
    request = setting.request
    for added in setting.first_seasons(setting.catalog.courses[rule.code]):
        if added not in request.seasons:
            seasons = tuple(season for season in Season if season in (added, *request.seasons))
            yield Fix(f"study in {request.season_name(added)} too", replace(request, seasons=seasons))


def _waivers(request: Request, requisite: Requisite) -> Iterator[Fix]:
    code = requisite.code
    for leaf in leaves(requisite.rule):
        name = leaf.code if isinstance(leaf, Take) else leaf.text
        waived = request.waived | {code: (*request.waived.get(code, ()), name)}
        if isinstance(leaf, Take) or leaf is requisite.rule:
            yield Fix(f"ask to have {name} waived for {code}", replace(request, waived=waived))
