"""Solving, checking, auditing and repairing plans."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from coursepath.operations.plan_settings import likely_equivalences, read_request, refuse_untaught_topics, setting_for
from coursepath.planning import advice, checker, solving
from coursepath.planning import audit as auditing
from coursepath.planning import repair as repairing
from coursepath.planning.plan import Plan
from coursepath.planning.request import Request
from coursepath.planning.results import Audit, NextCourse, Outcome, Repair, Verdict
from coursepath.planning.setting import Setting
from coursepath.planning.solver import highs
from coursepath.planning.solving import DEFAULT_SECONDS
from coursepath.planning.spelling import refuse_unplannable
from coursepath.progress import Progress, silent
from coursepath.workspace.workspace import Workspace

__all__ = ["audit", "check", "next_courses", "read_request", "repair", "setting_for", "solve", "why_planned"]
_NOTHING_PLANNED = Plan()


def solve(
    workspace: Workspace,
    request: Request,
    *,
    seconds: float = DEFAULT_SECONDS,
    on_plan: Callable[[Outcome], None] | None = None,
    progress: Progress = silent,
) -> Outcome:
    """`on_plan` is given a first valid plan while the best one is sought."""
    setting = _solvable(workspace, request, progress)
    outcome = solving.solve(setting, seconds=seconds, on_plan=on_plan, progress=progress)
    return replace(outcome, to_confirm=(*outcome.to_confirm, *_transfer_hints(workspace, setting, outcome.plan)))


def check(workspace: Workspace, request: Request, plan: Plan) -> Verdict:
    return checker.check(setting_for(workspace, request), plan)


def audit(
    workspace: Workspace, request: Request, plan: Plan = _NOTHING_PLANNED, *, progress: Progress = silent
) -> list[Audit]:
    """One for each of the request's programs."""
    setting = setting_for(workspace, request, progress)
    return [auditing.audit(setting, program, plan, progress) for program in request.programs]


def why_planned(
    workspace: Workspace, request: Request, plan: Plan, *, progress: Progress = silent
) -> dict[str, list[str]]:
    audits = audit(workspace, request, plan, progress=progress)
    return advice.why_planned(setting_for(workspace, request), plan, audits)


def repair(
    workspace: Workspace,
    request: Request,
    plan: Plan,
    failed: Sequence[str] = (),
    *,
    seconds: float = DEFAULT_SECONDS,
    progress: Progress = silent,
) -> Repair:
    """With `failed` courses, the request first moves on to the term after them."""
    if failed:
        request, plan = repairing.after_failure(setting_for(workspace, request, progress), plan, failed)
    return repairing.repair(_solvable(workspace, request, progress), plan, seconds=seconds, progress=progress)


def next_courses(workspace: Workspace, request: Request, *, progress: Progress = silent) -> list[NextCourse]:
    """What could be taken in the first study term, and what could if likely transfer credit were granted."""
    setting = setting_for(workspace, request, progress)
    refuse_unplannable(replace(request, goal=(), pinned={}), setting.pool)
    certain = advice.next_courses(setting, progress)
    likely = list(likely_equivalences(workspace, request))
    if not likely:
        return certain
    hopes = {
        equivalence.home_code: f"if {equivalence.outside_codes[0]} at {equivalence.outside} counts as "
        f"{equivalence.home_code} ({match.overlap:.0%} overlap)"
        for equivalence, match in likely
        if not setting.holds(equivalence.home_code)
    }
    hopeful = setting_for(workspace, request, supposing=[equivalence for equivalence, _ in likely])
    open_anyway = {each.code for each in certain}
    opened = [
        replace(each, unmatched=tuple(hopes[code] for code in each.builds_on if code in hopes))
        for each in advice.next_courses(hopeful, progress)
        if each.code not in open_anyway and not hopes.keys().isdisjoint(each.builds_on)
    ]
    return sorted([*certain, *opened], key=lambda each: not each.builds_on)


def _transfer_hints(workspace: Workspace, setting: Setting, plan: Plan) -> Iterator[str]:
    """Likeness never lifts a declared rule, but the student should hear that asking for credit may."""
    in_play = {*plan.codes, *(other for code in plan.codes for other in setting.catalog.courses[code].requisite_codes)}
    for equivalence, match in likely_equivalences(workspace, setting.request) if in_play else ():
        if match.key.code in in_play and not setting.holds(match.key.code):
            yield (
                f"{equivalence.outside_codes[0]} at {equivalence.outside} is much like {match.key.code} "
                f"({match.overlap:.0%} overlap). Accepting it as equivalent may shorten the plan."
            )


def _solvable(workspace: Workspace, request: Request, progress: Progress) -> Setting:
    highs.warm_up()
    setting = setting_for(workspace, request, progress)
    refuse_unplannable(request, setting.pool)
    refuse_untaught_topics(workspace, setting)
    return setting
