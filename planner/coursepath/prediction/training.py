"""From catalogs to a model: concepts, then the concept graph, then rankers that weigh it with the other evidence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy import sparse

import coursepath_resources
from coursepath.catalog.course import Catalog
from coursepath.catalog.decisions import Link
from coursepath.prediction.evidence import BATCH, SHORTLIST, Evidence, Situation, Source, link_matrix
from coursepath.prediction.graph_evidence import graph_signals
from coursepath.prediction.index import CatalogIndex
from coursepath.prediction.model import Model, rankers_from
from coursepath.prediction.settings import Method, Reliability, Solver, TrainingOptions
from coursepath.prediction.spaces import Materials, fit_space
from coursepath.progress import Progress, part_of, silent
from coursepath_learning.concepts import solvers
from coursepath_learning.concepts.archives import unarchive
from coursepath_learning.concepts.arrays import Array, Sparse, batches, dense, scale_rows
from coursepath_learning.concepts.blocks import learn_weights
from coursepath_learning.concepts.metrics import average_precision
from coursepath_learning.concepts.ranker import FOLDS, Lists, Ranker
from coursepath_learning.concepts.representation import ConceptSpace
from coursepath_learning.concepts.words import Words
from coursepath_learning.concepts.working_set import Settings

SHIPPED_WEIGHTS = coursepath_resources.ROOT / "weights" / "rankers.npz"

_SOLVERS = {
    Solver.NEWTON: solvers.newton_cg,
    Solver.ACCELERATED: solvers.accelerated_descent,
    Solver.GRADIENT: solvers.gradient_descent,
}
_GRAPH_SETTINGS = {
    Method.RANKER: Settings(cost=0.1, tolerance=0.02, rounds=3),
    Method.CGL: Settings(cost=0.03, tolerance=0.02, rounds=6),
}
_RULES = {Method.RANKER: {"promise": 2.0}, Method.CGL: {"graph": 5.0}}  # Where a ranker starts without shipped weights.
_MOST_LINKED = 5000  # The rankers learn from a sample of at most this many courses with prerequisites,
_MOST_UNLINKED = 2000  # and this many without.
_LEAST_JUDGED = 10


def train_model(
    catalogs: Sequence[Catalog],
    links: Mapping[Link, bool],
    options: TrainingOptions,
    materials: Materials,
    progress: Progress = silent,
) -> tuple[Model, Reliability | None]:
    indexes = []
    for done, catalog in enumerate(catalogs):
        progress(0.05 * done / len(catalogs), "Finding concepts")
        indexes.append(CatalogIndex(catalog))
    texts = [text for index in indexes for text in index.texts]
    space = fit_space(options.representation, texts, materials, part_of(progress, 0.05, 0.2))
    return _learn(indexes, links, options, space, part_of(progress, 0.2, 1))


def _learn(
    indexes: Sequence[CatalogIndex],
    links: Mapping[Link, bool],
    options: TrainingOptions,
    space: ConceptSpace,
    progress: Progress,
) -> tuple[Model, Reliability | None]:
    matrix = link_matrix([key for index in indexes for key in index.keys], links)
    spans = [slice(*ends) for ends in pairwise(np.cumsum([0, *map(len, indexes)]))]
    progress(0, "Learning the concept graph")
    institutions = [span.start + index.layout.order for index, span in zip(indexes, spans, strict=True)]
    weights = _cross_fitted(space, matrix, institutions, options, part_of(progress, 0, 0.3))
    model = Model(options, space, _readable(space, indexes), weights, {})

    progress(0.3, "Gathering evidence")
    sources = [
        Source(index, space.vectors[span], sparse.csr_array(matrix[span, span]))
        for index, span in zip(indexes, spans, strict=True)
    ]
    examples = _examples(model, sources, part_of(progress, 0.3, 0.7))

    progress(0.7, "Learning to rank")
    rankers, reliability = _first_rankers(options), None
    for done, situation in enumerate(list(examples)):
        names, parts = examples.pop(situation)
        lists = Lists.joined(parts)
        ranker = rankers[situation]
        if options.from_scratch or model.cgl_only:
            ranker = Ranker.from_rule(names, _RULES[options.method], lists)
        if not model.cgl_only:
            ranker = ranker.trained(lists, part_of(progress, 0.7 + 0.075 * done, 0.775 + 0.075 * done))
        rankers[situation] = ranker.calibrated(lists)
        if situation is Situation.HOME:
            reliability = _reliability(ranker, lists)
    return replace(model, rankers=rankers), reliability


def _readable(space: ConceptSpace, indexes: Sequence[CatalogIndex]) -> ConceptSpace:
    if sparse.issparse(space.vectors):
        return space
    texts = [text for index in indexes for text in index.texts]
    words = Words.fit(texts)
    return ConceptSpace(words, space.digests, words.encode(texts))


def _cross_fitted(
    space: ConceptSpace, links: Sparse, institutions: list[Array], options: TrainingOptions, progress: Progress
) -> list[Sparse]:
    """CGL fits its own links almost perfectly, so a ranker must judge it on courses that it has not seen."""
    settings = _GRAPH_SETTINGS[options.method]._replace(solver=_SOLVERS[options.solver])
    return [
        learn_weights(
            space.vectors,
            scale_rows(links, space.digests % FOLDS != fold),
            institutions,
            settings,
            part_of(progress, fold / FOLDS, (fold + 1) / FOLDS),
        )
        for fold in range(FOLDS)
    ]


def _first_rankers(options: TrainingOptions) -> dict[Situation, Ranker]:
    if options.from_scratch or options.method is Method.CGL:
        rule = _RULES[options.method]
        return dict.fromkeys(Situation, Ranker.from_rule(list(rule), rule))
    return rankers_from(unarchive(SHIPPED_WEIGHTS.read_bytes()))


def _examples(
    model: Model, sources: Sequence[Source], progress: Progress
) -> dict[Situation, tuple[list[str], list[Lists]]]:
    """Each course poses as a new course, as one from elsewhere, and as one of a catalog that declares nothing."""
    examples: dict[Situation, tuple[list[str], list[Lists]]] = {}
    work = list(_sample(sources))
    for done, (source, positions, weight) in enumerate(work):
        progress(done / len(work))
        index, concepts = source.index, source.concepts[positions]
        evidence = Evidence(source, index.wording.take(positions), concepts, positions)
        folds = index.wording.digests[positions] % FOLDS
        graphs = model.blind_graphs([index.texts[position] for position in positions])
        known = graph_signals(model, source, concepts, graphs)
        unknown = graph_signals(model, source, concepts, graphs, as_unlinked=True) if source.is_linked else known
        truth = (dense(source.requires[positions]) > 0) & ~evidence.twins
        for situation in Situation:
            if source.is_linked or not situation.linked:
                found = evidence.shortlists(situation, known if situation.linked else unknown, model.cgl_only)
                parts = found.evidence.astype(np.float16), np.take_along_axis(truth, found.candidates, 1), found.present
                lists = Lists(*map(_padded, parts), truth.sum(axis=1), weight, folds)  # type: ignore[call-arg]
                examples.setdefault(situation, (found.names, []))[1].append(lists)
    return examples


def _padded(part: Array) -> Array:
    return np.pad(part, [(0, 0), (0, SHORTLIST - part.shape[1]), (0, 0)][: part.ndim])


def _sample(sources: Sequence[Source]) -> Iterator[tuple[Source, Array, Array]]:
    """Batches of courses, with how many each stands for. Only a catalog that declares links can also declare none."""
    random = np.random.default_rng(0)
    linked = [source.has_links for source in sources]
    unlinked = [~source.has_links & source.is_linked for source in sources]
    linked_share = min(1, _MOST_LINKED / max(1, sum(map(np.sum, linked))))
    unlinked_share = min(1, _MOST_UNLINKED / max(1, sum(map(np.sum, unlinked))))
    for source, has, lacks in zip(sources, linked, unlinked, strict=True):
        chance = has * linked_share + lacks * unlinked_share
        chosen = np.flatnonzero(random.random(len(chance)) < chance)
        for batch in batches(len(chosen), BATCH):
            yield source, chosen[batch], source.is_linked * linked_share / chance[chosen[batch]]


def _reliability(ranker: Ranker, lists: Lists) -> Reliability | None:
    judged = lists.wanted > 0
    if judged.sum() < _LEAST_JUDGED:
        return None
    hits = np.take_along_axis(lists.relevant, np.argsort(-ranker.held_out_scores(lists), axis=1), axis=1)[judged]
    return Reliability(
        courses=len(hits),
        first_right=float(hits[:, 0].mean()),
        top_five_right=float(hits[:, :5].any(axis=1).mean()),
        mean_average_precision=float(np.mean(list(map(average_precision, hits, lists.wanted[judged])))),
    )
