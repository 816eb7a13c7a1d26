"""Gathers what the workspace knows about a request: catalogs, decisions, transfer credit and predictions."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from coursepath.catalog.course import Catalog, CourseKey, Season
from coursepath.catalog.decisions import Equivalence, Link
from coursepath.errors import CoursepathError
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
from coursepath.prediction.results import Coverage, Match
from coursepath.progress import Progress, silent
from coursepath.workspace import catalogs, decisions
from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.decisions import DecisionStore
from coursepath.workspace.workspace import Workspace

TEACHES = 0.5  # The coverage from which a course teaches a topic.
NEARLY_BEST = 0.8  # Of the best coverage: a cheaper course that only touches on the topic is no answer.
ALIKE = 0.5  # The overlap from which one course may stand for another.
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

    def teaching(topic: str) -> tuple[str, ...]:
        elsewhere = _teaching(workspace, topic, list(outside), request.institution)
        offered = _teaching(workspace, topic, sources, request.institution)
        return tuple(dict.fromkeys([*offered, *(code for code in elsewhere if code in held)]))

    known = {code: topic for topic in request.background for code in _titled(workspace, pool, topic, sources)}
    covered = _covered(workspace, request, sources) if request.predicted else {}
    return Setting(request, pool, held, {topic: teaching(topic) for topic in request.topics}, known, covered)


def refuse_untaught_topics(setting: Setting) -> None:
    for topic, codes in setting.topics.items():
        if not codes:
            where = listed([setting.request.institution, *setting.request.providers], "or")
            raise CoursepathError(f"No course at {where} teaches “{topic}”. Try other words, or another provider.")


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
    for key in _passed_in_catalogs(workspace, request):
        if key.institution != home and key not in matched:
            pairs = (
                (Equivalence(key.institution, (key.code,), home, each.key.code), each)
                for each in _alike(workspace, key, home)
            )
            yield from [pair for pair in pairs if pair[0] not in decided][:1]


def _pool(workspace: Workspace, request: Request, progress: Progress) -> Pool:
    def build() -> Pool:
        home, *providers = map(CatalogStore(workspace).load, names)
        predicted = _predicted_links(workspace, names, progress) if request.predicted else []
        accepted = [link for link, verdict in DecisionStore(workspace).links().items() if verdict]
        equivalences = _accepted_equivalences(workspace)
        return pool_of(home, providers, accepted=accepted, predicted=predicted, equivalences=equivalences)

    names = tuple(dict.fromkeys([request.institution, *request.providers]))
    tables = (*catalogs.TABLES, *decisions.TABLES)
    if request.predicted:
        from coursepath.operations.training import WATCHED

        tables = (*tables, *WATCHED)
    return workspace.cached(("pool", names, request.predicted), tables, build)


def _predicted_links(workspace: Workspace, names: Sequence[str], progress: Progress) -> list[Link]:
    from coursepath.operations.predicting import likely_missing

    return [scored.link for name in names for scored in likely_missing(workspace, name, progress=progress)]


def _accepted_equivalences(workspace: Workspace) -> list[Equivalence]:
    return [equivalence for equivalence, verdict in DecisionStore(workspace).equivalences().items() if verdict]


def _outside_catalogs(workspace: Workspace, request: Request) -> dict[str, Catalog]:
    store = CatalogStore(workspace)
    names = {attempt.institution for attempt in request.record} - {request.institution}
    return {name: store.load(name) for name in store.names().values() if name in names}


def _passed_in_catalogs(workspace: Workspace, request: Request) -> list[CourseKey]:
    known = _outside_catalogs(workspace, request) | {
        request.institution: CatalogStore(workspace).load(request.institution)
    }
    keys = (
        CourseKey(attempt.institution, course.code)
        for attempt in request.record
        if passes(attempt.grade) and attempt.institution in known
        if (course := known[attempt.institution].find(attempt.code))
    )
    return list(dict.fromkeys(keys))


def _coverage(workspace: Workspace, topic: str, institutions: Sequence[str]) -> list[Coverage]:
    from coursepath.operations.matching import courses_covering

    found: list[Coverage] = []
    for name in institutions:
        search = partial(courses_covering, workspace, topic, name, top=_CANDIDATES)
        found += workspace.cached(("topic", name, topic), catalogs.TABLES, search)
    return sorted(found, key=lambda each: -each.score)


def _teaching(workspace: Workspace, topic: str, institutions: Sequence[str], home: str) -> list[str]:
    found = _coverage(workspace, topic, institutions)
    return [plan_code(each.key, home) for each in found if each.score >= NEARLY_BEST * found[0].score]


def _titled(workspace: Workspace, pool: Pool, topic: str, institutions: Sequence[str]) -> list[str]:
    return [
        plan_code(each.key, pool.home.name)
        for each in _coverage(workspace, topic, institutions)
        if each.score >= TEACHES
    ]


def _alike(workspace: Workspace, key: CourseKey, institution: str) -> list[Match]:
    from coursepath.operations.matching import match

    def search() -> list[Match]:
        matches = match(workspace, key.institution, [key.code], source=institution, top=_CANDIDATES)[key.code]
        return [each for each in matches if each.overlap >= ALIKE]

    return workspace.cached(("alike", key, institution), catalogs.TABLES, search)


def _covered(workspace: Workspace, request: Request, sources: Sequence[str]) -> dict[str, str]:
    return {
        plan_code(each.key, request.institution): plan_code(key, request.institution)
        for key in _passed_in_catalogs(workspace, request)
        for source in sources
        for each in _alike(workspace, key, source)
    }
