"""One file that takes a student's work to an advisor. It is plain data, and refers to no other file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from coursepath.catalog.course import loose_code
from coursepath.catalog.decisions import Equivalence, Link
from coursepath.errors import CoursepathError
from coursepath.files import read_text, write_text
from coursepath.operations.naming import unused_name
from coursepath.operations.packing import PackedCatalog, pack_catalog, read_packed, store_packed
from coursepath.operations.saved_plans import add_plan
from coursepath.operations.students import add_attempts, add_student
from coursepath.phrasing import counted, listed
from coursepath.planning.grades import require_grade
from coursepath.planning.plan import Plan
from coursepath.planning.program import MAX_DEPTH, Program
from coursepath.planning.program_files import parse_program, program_toml
from coursepath.planning.request import MAX_TERMS, Attempt, Request
from coursepath.planning.request_edits import term_caps
from coursepath.planning.students import SavedPlan
from coursepath.planning.terms import parse_term
from coursepath.planning.toml_tables import MAX_NUMBER
from coursepath.planning.transcripts import MOST_COURSES
from coursepath.progress import Progress, part_of, silent
from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.decisions import DecisionStore
from coursepath.workspace.plans import PlanStore
from coursepath.workspace.students import StudentStore
from coursepath.workspace.workspace import Workspace

Decision: TypeAlias = Equivalence | Link
SUFFIX = ".cplan"
_FORMAT, _VERSION = "Coursepath student", 1
_MOST_PLANS = 200
_MOST_YEARS = 50
_LONGEST_REFUSAL = 300


class _Label(Struct):
    format: str = ""
    version: int = 0


class _NamedPlan(Struct):
    name: str
    request: Request  # Its record holds only what this plan supposes.
    plan: Plan


class _StudentFile(Struct):
    """Field names are part of the format."""

    format: str
    version: int
    student: str
    record: Annotated[list[Attempt], Meta(max_length=MOST_COURSES)]
    plans: Annotated[list[_NamedPlan], Meta(min_length=1, max_length=_MOST_PLANS)]
    equivalences: list[Equivalence]
    links: list[Link]
    catalogs: list[PackedCatalog]


class Received(NamedTuple):
    plan_id: int  # The one that the student had open.
    summary: str
    undecided: list[Decision]  # Accepted by the student, about catalogs that the advisor has and has not judged.


def export_student(workspace: Workspace, saved: SavedPlan, path: Path) -> None:
    """The record and all the student's plans, this one first, with the catalogs and decisions that they rest on."""
    store = PlanStore(workspace)
    plans = [saved, *(store.load(entry.id) for entry in store.all(saved.student.id) if entry.id != saved.id)]
    planned_at = {name for each in plans for name in (each.request.institution, *each.request.providers)}
    taken = {(attempt.institution, loose_code(attempt.code)) for each in plans for attempt in each.request.record}
    schools = planned_at | {school for school, _ in taken}

    def bears_on_plans(each: Equivalence) -> bool:
        was_taken = all((each.outside, loose_code(code)) in taken for code in each.outside_codes)
        return each.home in planned_at and (was_taken or each.outside in planned_at)

    decisions = DecisionStore(workspace)
    links = [link for link, accepted in decisions.links().items() if accepted]
    content = _StudentFile(
        _FORMAT,
        _VERSION,
        saved.student.name,
        list(saved.student.record),
        [_NamedPlan(each.name, replace(each.request, record=each.supposed), each.plan) for each in plans],
        [each for each, accepted in decisions.equivalences().items() if accepted and bears_on_plans(each)],
        [link for link in links if {key.institution for key in link} <= planned_at],
        [pack_catalog(workspace, name) for name in CatalogStore(workspace).names().values() if name in schools],
    )
    write_text(path, msgspec.json.encode(content).decode())


def import_student(workspace: Workspace, path: Path, *, progress: Progress = silent) -> Received:
    """Adds a new student, and any catalog that is missing. Nothing that is here already changes."""
    progress(0.0, "Reading the file")
    content, catalogs, students = _read(path), CatalogStore(workspace), StudentStore(workspace)
    missing = [packed for packed in content.catalogs if catalogs.find_id(packed.name) is None]
    with _refusing(path):
        read = [
            read_packed(packed, part_of(progress, index / len(missing), (index + 1) / len(missing)))
            for index, packed in enumerate(missing)
        ]
    progress(1.0, "Saving")
    with workspace.action(f"Open {path.name}"), _refusing(path):
        for packed, catalog in zip(missing, read, strict=True):
            store_packed(workspace, packed, catalog)
        student_id = add_student(workspace, unused_name(content.student, students.names().values()))
        add_attempts(workspace, student_id, content.record)
        student = students.load(student_id)
        plan_ids = []
        for each in content.plans:
            # The file's word that a plan is the best is not taken, so each comes in as an arrangement.
            plan_ids.append(add_plan(workspace, SavedPlan(0, student, each.name, each.request, each.plan)))
        added = {catalog.name for catalog in read}
        undecided = _undecided(workspace, content)
        accept_decisions(workspace, [each for each in undecided if _home_of(each) in added])
        progress(1.0)  # The last chance to cancel.
    also = f", and the catalog of {listed(sorted(added))}" if added else ""
    summary = f"Added {student.name} with {counted(len(plan_ids), 'plan')}{also}."
    return Received(plan_ids[0], summary, [each for each in undecided if _home_of(each) not in added])


def accept_decisions(workspace: Workspace, decisions: Sequence[Decision]) -> None:
    store = DecisionStore(workspace)
    with workspace.action("Accept the student's decisions"):
        for decision in decisions:
            if isinstance(decision, Link):
                store.decide_link(decision, True)
            else:
                store.decide_equivalence(decision, True)


def decision_text(decision: Decision) -> str:
    if isinstance(decision, Link):
        return f"{decision.prerequisite.code} comes before {decision.course.code} at {decision.course.institution}"
    counts_as = decision.home_code or "elective credit"
    return f"{listed(decision.outside_codes)} at {decision.outside} as {counts_as} at {decision.home}"


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    """A refusal names the file, and stays short whatever it quotes from it."""
    try:
        yield
    except CoursepathError as error:
        raise CoursepathError(f"{path.name}: {str(error)[:_LONGEST_REFUSAL]}") from error


def _home_of(decision: Decision) -> str:
    return decision.course.institution if isinstance(decision, Link) else decision.home


def _undecided(workspace: Workspace, content: _StudentFile) -> list[Decision]:
    store = DecisionStore(workspace)
    decided = {*store.equivalences(), *store.links()}
    claimed: list[Decision] = [*content.equivalences, *content.links]
    return [decision for decision in claimed if decision not in decided]


def _read(path: Path) -> _StudentFile:
    text = read_text(path)
    try:
        label = msgspec.json.decode(text, type=_Label)
        if label.format != _FORMAT:
            raise CoursepathError(f"{path.name} is not a student's file from Coursepath.")
        if label.version > _VERSION:
            raise CoursepathError(f"{path.name} was saved by a newer Coursepath. Update Coursepath to open it.")
        content = msgspec.json.decode(text, type=_StudentFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise CoursepathError(f"{path.name} is damaged, or is not a student's file. Ask for it again.") from error
    with _refusing(path):
        for each in content.plans:
            _refuse_unusable(each, content.record)
        if any(not codes or school.casefold() == home.casefold() for school, codes, home, _ in content.equivalences):
            raise CoursepathError("Transfer credit needs a course from another institution.")
    return content


def _refuse_unusable(named: _NamedPlan, record: list[Attempt]) -> None:
    """What the window could never have saved."""
    request, attempts = named.request, (*record, *named.request.record)
    planned = [request.start, *request.skip, *request.pinned.values(), *(each.term for each in named.plan.placements)]
    lists = (planned, request.record, request.goal, request.topics, request.background, request.programs)
    years = max(planned).year - request.start.year
    if not request.seasons or max(map(len, lists)) > MOST_COURSES or years > _MOST_YEARS:
        raise CoursepathError(f"The plan {named.name} has no season to study in, or is too long.")
    credits = (
        request.max_credits,
        request.credits_per_year,
        *request.caps.values(),
        *(one.credits for one in attempts),
    )
    if any(not 0 <= (number or 0) <= MAX_NUMBER for number in credits):
        raise CoursepathError(f"Credits must be between 0 and {MAX_NUMBER:,}.")
    if request.finish_within is not None and not 0 < request.finish_within <= MAX_TERMS:
        raise CoursepathError(f"A deadline must be between 1 and {MAX_TERMS} terms away.")
    for term in (*planned, *(each.term for each in attempts if each.term), *term_caps(request)):
        parse_term(str(term))
    for attempt in attempts:
        require_grade(attempt.grade)
    for program in request.programs:
        _refuse_unwritable(program)


def _refuse_unwritable(program: Program) -> None:
    level = program.requirements
    for _ in range(MAX_DEPTH):
        level = tuple(part for each in level for part in each.parts)
    if level:  # Found out first, because writing it recurses.
        raise CoursepathError(f"Requirements are nested more than {MAX_DEPTH} deep.")
    parse_program(program_toml(program))
