"""Gathers what the workspace knows about a request: catalogs, decisions, transfer credit and predictions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from coursepath.catalog.course import Catalog, CourseKey, Season
from coursepath.catalog.decisions import Equivalence, Link
from coursepath.errors import CoursepathError
from coursepath.operations.matching import courses_covering, match
from coursepath.operations.predicting import likely_missing
from coursepath.phrasing import listed
from coursepath.planning.codes import course_key, plan_code
from coursepath.planning.grades import passes
from coursepath.planning.pool import Pool, pool_of
from coursepath.planning.record import holdings
from coursepath.planning.request import Request
from coursepath.planning.request_files import read_request_file
from coursepath.planning.setting import Setting
from coursepath.planning.spelling import respelled
from coursepath.planning.toml_tables import naming_file
from coursepath.planning.topics import devoted_to, teaching
from coursepath.planning.transfer import LIKELY_OVERLAP
from coursepath.prediction.results import Coverage, Match
from coursepath.progress import Progress, silent
from coursepath.workspace import catalogs, decisions, models
from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.decisions import DecisionStore
from coursepath.workspace.workspace import Workspace

_LIKELY = 0.3
_LIKELY_WITHOUT_RULES = 0.1  # The model is less sure where it has seen no rule, and there is nothing else to go by.
_CANDIDATES = 20


def read_request(workspace: Workspace, path: Path) -> Request:
    typed = read_request_file(path)
    store = CatalogStore(workspace)
    with naming_file(path):
        request = typed.with_institutions(lambda name: store.load(name).name)
        providers = (course_key(code, request.institution).institution for code in (*request.goal, *request.pinned))
        request = replace(request, providers=tuple(dict.fromkeys([*request.providers, *providers])))
        request = replace(request, providers=tuple(name for name in request.providers if name != request.institution))
        pool = _pool(workspace, replace(request, predicted=False), silent)
        year = (Season.WINTER, Season.SPRING, Season.FALL) if pool.home.quarters else (Season.SPRING, Season.FALL)
        return respelled(replace(request, seasons=request.seasons or year), pool)


def setting_for(
    workspace: Workspace, request: Request, progress: Progress = silent, *, supposing: Sequence[Equivalence] = ()
) -> Setting:
    """Quick once the catalogs, topics and predictions are cached. `supposing` adds equivalences nobody accepted."""
    pool = _pool(workspace, request, progress)
    outside = _outside_catalogs(workspace, request)
    held = holdings(request.record, pool, outside, [*_accepted_equivalences(workspace), *supposing])
    sources = list(dict.fromkeys([request.institution, *request.providers]))

    home = request.institution

    def answers(topic: str) -> tuple[str, ...]:
        """The courses to choose from, and those of the record that have taught it already."""
        offered = _teaching(workspace, topic, sources)
        graduate = {each for each in offered if pool.catalog.courses[plan_code(each.key, home)].graduate}
        chosen = devoted_to(topic, [each for each in offered if request.graduate or each not in graduate] or offered)
        taken = (
            each for each in (*offered, *_teaching(workspace, topic, outside)) if plan_code(each.key, home) in held
        )
        return tuple(dict.fromkeys(plan_code(each.key, home) for each in (*chosen, *taken)))

    known = {
        plan_code(each.key, home): topic
        for topic in request.background
        for each in _teaching(workspace, topic, sources)
    }
    covered = _covered(workspace, request, sources) if request.predicted else {}
    return Setting(request, pool, held, {topic: answers(topic) for topic in request.topics}, known, covered)


def refuse_untaught_topics(setting: Setting) -> None:
    for topic, codes in setting.topics.items():
        if not codes:
            where = listed([setting.request.institution, *setting.request.providers], "or")
            raise CoursepathError(
                f"No course at {where} teaches “{topic}”. Try other words, or one topic for each concept."
            )


def likely_equivalences(workspace: Workspace, request: Request) -> Iterator[tuple[Equivalence, Match]]:
    """For each passed outside course that nobody has decided on, the home course most like it."""
    decided = DecisionStore(workspace).equivalences()
    home = request.institution
    matched = {
        CourseKey(equivalence.outside, code)
        for equivalence, accepted in decided.items()
        if accepted and equivalence.home == home and equivalence.home_code
        for code in equivalence.outside_codes
    }
    courses = CatalogStore(workspace).load(home).courses
    outside = tuple(each for each in request.record if each.institution != home)
    for key, matches in _alike(workspace, replace(request, record=outside), home).items():
        for each in () if key in matched else matches:
            equivalence = Equivalence(key.institution, (key.code,), home, each.key.code)
            if each.overlap >= LIKELY_OVERLAP and equivalence not in decided and not courses[each.key.code].graduate:
                yield equivalence, each
                break


def _pool(workspace: Workspace, request: Request, progress: Progress) -> Pool:
    def build() -> Pool:
        home, *providers = map(CatalogStore(workspace).load, names)
        predicting = [home, *providers] if request.predicted else []
        predicted = [link for catalog in predicting for link in _predicted_links(workspace, catalog, progress)]
        accepted = [link for link, verdict in DecisionStore(workspace).links().items() if verdict]
        equivalences = _accepted_equivalences(workspace)
        return pool_of(home, providers, accepted=accepted, predicted=predicted, equivalences=equivalences)

    names = tuple(dict.fromkeys([request.institution, *request.providers]))
    tables = (*catalogs.TABLES, *decisions.TABLES, *(models.TABLES if request.predicted else ()))
    return workspace.cached(("pool", names, request.predicted), tables, build)


def _predicted_links(workspace: Workspace, catalog: Catalog, progress: Progress) -> list[Link]:
    at_least = _LIKELY if catalog.unlocks else _LIKELY_WITHOUT_RULES
    return [scored.link for scored in likely_missing(workspace, catalog.name, at_least=at_least, progress=progress)]


def _accepted_equivalences(workspace: Workspace) -> list[Equivalence]:
    return [equivalence for equivalence, verdict in DecisionStore(workspace).equivalences().items() if verdict]


def _outside_catalogs(workspace: Workspace, request: Request) -> dict[str, Catalog]:
    store = CatalogStore(workspace)
    names = {attempt.institution for attempt in request.record} - {request.institution}
    return {name: store.load(name) for name in store.names().values() if name in names}


def _teaching(workspace: Workspace, topic: str, institutions: Iterable[str]) -> list[Coverage]:
    found: list[Coverage] = []
    for name in institutions:
        search = partial(courses_covering, workspace, topic, name, top=_CANDIDATES)
        found += workspace.cached(("topic", name, topic), catalogs.TABLES, search)
    return teaching(found)


def _alike(workspace: Workspace, request: Request, institution: str) -> dict[CourseKey, list[Match]]:
    """For each passed course of a known catalog, the institution's courses that overlap most with it."""
    known = _outside_catalogs(workspace, request) | {
        request.institution: CatalogStore(workspace).load(request.institution)
    }
    found: dict[CourseKey, list[Match]] = {}
    for name, catalog in known.items():
        passed = (each.code for each in request.record if each.institution == name and passes(each.grade))
        if codes := tuple(course.code for course in map(catalog.find, passed) if course):
            search = partial(match, workspace, name, codes, source=institution, top=_CANDIDATES)
            matches = workspace.cached(("alike", name, codes, institution), catalogs.TABLES, search)
            found |= {CourseKey(name, code): each for code, each in matches.items()}
    return found


def _covered(workspace: Workspace, request: Request, sources: Sequence[str]) -> dict[str, str]:
    return {
        plan_code(each.key, request.institution): plan_code(key, request.institution)
        for source in sources
        for key, matches in _alike(workspace, request, source).items()
        for each in matches
        if each.overlap >= LIKELY_OVERLAP
    }
