"""`coursepath-cli student`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

import click
from msgspec.structs import replace

from coursepath.catalog.decisions import Equivalence
from coursepath.cli.support import json_option, open_workspace, print_json, print_table, step_printer, warn
from coursepath.errors import CoursepathError
from coursepath.files import write_text
from coursepath.operations import hand_over, plan_exports, plan_solving, saved_plans, students, transfer
from coursepath.operations.naming import checked_name
from coursepath.operations.plan_views import view_plan
from coursepath.operations.planning import next_courses, read_request, repair
from coursepath.phrasing import counted, listed
from coursepath.planning.plan_view import STANDINGS
from coursepath.planning.results import Outcome
from coursepath.planning.students import SavedPlan
from coursepath.planning.transfer import likely_proposals
from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.plans import PlanStore
from coursepath.workspace.students import StudentStore
from coursepath.workspace.workspace import Workspace

_NO_PLAN = 3
_EXPORTS = {
    "advisor": hand_over.export_student,
    "csv": plan_exports.export_table,
    "html": lambda workspace, saved, path: write_text(path, plan_exports.printable_plan(workspace, saved)),
    "degree-plan": plan_exports.export_degree_plan,
}
_student = click.argument("student")
_plan = click.option("--plan", "plan_name", metavar="NAME", help="By default, the student's first plan.")


@click.group("student")
def command() -> None:
    """Keep students' records, transfer credit and saved plans."""


@command.command("list")
@json_option
def list_plans(as_json: bool) -> None:
    """List every student's plans."""
    rows = [(entry.student, entry.name, entry.institution) for entry in PlanStore(open_workspace()).all()]
    _print(["student", "plan", "institution"], rows, as_json)


@command.command()
@_student
@click.option("--at", "institution", required=True, metavar="INSTITUTION", help="Where the student plans to study.")
def add(student: str, institution: str) -> None:
    """Add a STUDENT with an empty plan."""
    saved_plans.new_student_plan(open_workspace(), student, institution)


@command.command()
@_student
@click.option("--plan", "plan_name", metavar="NAME", help="Remove only this plan.")
def remove(student: str, plan_name: str | None) -> None:
    """Remove a STUDENT, with their record and plans."""
    workspace = open_workspace()
    if plan_name is None:
        students.remove_student(workspace, StudentStore(workspace).id_of(student))
    else:
        saved_plans.remove_plan(workspace, saved_plans.find_plan(workspace, student, plan_name).id)


@command.command()
@_student
@click.argument("transcript", type=Path, required=False)
@click.option("--took", multiple=True, metavar="TEXT", help='Courses to add, as "MATH 121 B+ Fall 2026".')
@click.option("--from", "school", metavar="INSTITUTION", help="Where they were taken. By default, where the plan is.")
@_plan
@json_option
def record(
    student: str,
    transcript: Path | None,
    took: tuple[str, ...],
    school: str | None,
    plan_name: str | None,
    as_json: bool,
) -> None:
    """Show what each course of a STUDENT counts for, after adding any from a TRANSCRIPT file."""
    workspace, saved = _open(student, plan_name)
    home = saved.request.institution
    attempts, skipped = students.transcript_from_text(workspace, "\n".join(took), school or home)
    if skipped:
        raise CoursepathError(f"“{skipped[0]}” does not start with a course's code.")
    if transcript:
        found = students.transcript_from_file(workspace, transcript, school or home)
        attempts += found.attempts
        if found.skipped:
            warn(f"Left out {counted(len(found.skipped), 'line')} with no course: {listed(found.skipped, most=3)}")
    if school is None and (other := students.likelier_school(workspace, attempts, home)):
        raise CoursepathError(f"Most of these courses are in the catalog of {other}. Say where with --from.")
    students.add_attempts(workspace, saved.student.id, attempts)
    lines = transfer.describe_record(workspace, PlanStore(workspace).load(saved.id).request.record, saved.request)
    rows = [
        (*line.key, line.title, str(line.attempt.term or ""), line.attempt.grade, line.credits, line.status)
        for line in lines
    ]
    _print(["institution", "code", "title", "term", "grade", "credits", "status"], rows, as_json)


@command.command()
@_student
@click.option("--accept", is_flag=True, help="Accept the best likely one for each course, and list only those.")
@_plan
@json_option
def suggest(student: str, accept: bool, plan_name: str | None, as_json: bool) -> None:
    """Suggest equivalents for the courses that a STUDENT took elsewhere."""
    workspace, saved = _open(student, plan_name)
    lines = transfer.describe_record(workspace, saved.request.record, saved.request)
    waiting = [line for line in lines if not any(each.home_code for each in line.accepted)]
    found = transfer.suggest_equivalents(workspace, waiting, saved.request.institution)
    if accept:
        found = likely_proposals(lines, found)
        transfer.decide_transfer(workspace, [each.equivalence for each in found], True)
    rows = [
        (outside, listed(codes), code, round(each.overlap, 2), " ".join(each.evidence))
        for each in found
        for outside, codes, _, code in [each.equivalence]
    ]
    _print(["institution", "courses", "equivalent", "overlap", "because"], rows, as_json)


@command.command()
@click.argument("institution")
@click.argument("codes", nargs=-1, required=True)
@click.option("--from", "school", required=True, metavar="INSTITUTION", help="Where CODES are taught.")
@click.option("--as", "home_code", default="", metavar="CODE", help="Without it, they earn elective credit only.")
@click.option("--undo", is_flag=True, help="Take the decision back.")
def credit(institution: str, codes: tuple[str, ...], school: str, home_code: str, undo: bool) -> None:
    """Accept outside CODES, together, for credit at INSTITUTION."""
    workspace = open_workspace()
    home, outside = map(CatalogStore(workspace).load, (institution, school))
    taken = tuple(sorted({outside.require(code).code for code in codes}))
    equivalence = Equivalence(outside.name, taken, home.name, home_code and home.require(home_code).code)
    transfer.decide_transfer(workspace, [equivalence], None if undo else True)


@command.command("next")
@_student
@_plan
@json_option
def take_next(student: str, plan_name: str | None, as_json: bool) -> None:
    """List the courses open to a STUDENT in the plan's first term."""
    workspace, saved = _open(student, plan_name)
    rows = [
        (
            each.code,
            each.title,
            each.credits,
            listed(each.builds_on),
            " ".join([*(f"Only {hope}." for hope in each.unmatched), *each.to_confirm]),
        )
        for each in next_courses(workspace, saved.request)
    ]
    _print(["code", "title", "credits", "builds_on", "to_confirm"], rows, as_json)


@command.command()
@_student
@click.argument("request_file", metavar="REQUEST.toml", type=Path)
@click.option("--name", help="By default, the file's.")
@json_option
def plan(student: str, request_file: Path, name: str | None, as_json: bool) -> None:
    """Solve a request on the record of a STUDENT, and save it as a new plan."""
    workspace = open_workspace()
    store = StudentStore(workspace)
    owner, request = store.load(store.id_of(student)), read_request(workspace, request_file)
    name = checked_name(name or request_file.stem, "plan", saved_plans.plan_names(workspace, owner.id))
    saved = SavedPlan(0, owner, name, replace(request, record=owner.with_supposed(request.record)))
    found = plan_solving.find_best(workspace, saved, progress=step_printer())
    if isinstance(found, Outcome):
        _explain_impossible(found)
    plan_id = saved_plans.add_plan(workspace, found.after)
    _show(workspace, PlanStore(workspace).load(plan_id), as_json)


@command.command()
@_student
@_plan
@json_option
def show(student: str, plan_name: str | None, as_json: bool) -> None:
    """Check and print a saved plan."""
    _show(*_open(student, plan_name), as_json)


@command.command("repair")
@_student
@click.argument("failed", nargs=-1)
@click.option("--what-if", metavar="NAME", help="Save it as a new plan, and leave the record alone.")
@_plan
def mend(student: str, failed: tuple[str, ...], what_if: str | None, plan_name: str | None) -> None:
    """Repair a plan with the fewest moves, after recording any FAILED courses and the terms up to them."""
    workspace, saved = _open(student, plan_name)
    codes = [view_plan(workspace, saved).catalog.require(code).code for code in failed]
    found = repair(workspace, saved.request, saved.plan, codes, progress=step_printer())
    if found.outcome.status == "impossible":
        _explain_impossible(found.outcome)
    if what_if is None:
        plan_solving.apply_repair(workspace, saved, found)
    else:
        plan_solving.repair_as_what_if(workspace, saved, found, what_if)
    click.echo(
        "\n".join(
            [*map(partial(plan_solving.move_text, request=found.request), found.moves), plan_solving.delay_text(found)]
        )
    )


@command.command()
@_student
@click.argument("file", type=Path)
@click.option("--format", "kind", type=click.Choice(list(_EXPORTS)), help="By default, from the file's ending.")
@_plan
def export(student: str, file: Path, kind: str | None, plan_name: str | None) -> None:
    """Write a plan to FILE: .csv, .html, or .cplan for an advisor."""
    kind = kind or {".csv": "csv", ".html": "html", hand_over.SUFFIX: "advisor"}.get(file.suffix.lower())
    if kind is None:
        raise CoursepathError(
            f"Give the file the ending .csv, .html or {hand_over.SUFFIX}. The window also writes PDF."
        )
    _EXPORTS[kind](*_open(student, plan_name), file)


@command.command("open")
@click.argument("file", type=Path)
@click.option("--accept", is_flag=True, help="Also accept the equivalences and links that the student accepted.")
def receive(file: Path, accept: bool) -> None:
    """Add the student who made FILE, with their record, plans and any missing catalog."""
    workspace = open_workspace()
    received = hand_over.import_student(workspace, file, progress=step_printer())
    click.echo(received.summary)
    if accept:
        hand_over.accept_decisions(workspace, received.undecided)
    else:
        for decision in received.undecided:
            warn(f"The student accepted {hand_over.decision_text(decision)}. It is not accepted here.")


def _open(student: str, plan_name: str | None) -> tuple[Workspace, SavedPlan]:
    workspace = open_workspace()
    return workspace, saved_plans.find_plan(workspace, student, plan_name)


def _explain_impossible(outcome: Outcome) -> NoReturn:
    click.echo("\n".join(["No plan keeps all the rules.", *plan_solving.conflict_lines(outcome)]), err=True)
    raise click.exceptions.Exit(_NO_PLAN)


def _show(workspace: Workspace, saved: SavedPlan, as_json: bool) -> None:
    view = view_plan(workspace, saved)
    terms = [{"term": term.name, "courses": [course.code for course in term.courses]} for term in view.verdict.terms]
    problems, to_confirm = ([each.message for each in some] for some in (view.broken, view.to_confirm))
    if as_json:
        print_json({"status": view.standing, "terms": terms, "problems": problems, "to_confirm": to_confirm})
        return
    rows = [(term.name, f"{term.load:g}", ", ".join(each.code for each in term.courses)) for term in view.verdict.terms]
    print_table(["Term", "Credits", "Courses"], rows)
    notes = [*(f"Problem: {each}" for each in problems), *(f"To confirm: {each}" for each in to_confirm)]
    click.echo("\n".join([f"{view.summary} · {STANDINGS[view.standing][0]}", *notes]))


def _print(keys: list[str], rows: Sequence[Sequence[object]], as_json: bool) -> None:
    if as_json:
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        tidy = ([f"{cell:g}" if isinstance(cell, float) else cell for cell in row] for row in rows)
        print_table([key.replace("_", " ").capitalize() for key in keys], tidy)
