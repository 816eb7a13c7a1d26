"""Measures the model and its baselines on links that are really hidden from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

import msgspec
import numpy as np

from coursepath.catalog.course import Catalog, Course
from coursepath.errors import CoursepathError
from coursepath.prediction.evidence.shortlists import BATCH
from coursepath.prediction.evidence.source import link_matrix
from coursepath.prediction.index import CatalogIndex, text_of
from coursepath.prediction.links import Dependents, known_links
from coursepath.prediction.model import WHOLE
from coursepath.prediction.predictor import Predictor
from coursepath.prediction.results import Measurement
from coursepath.prediction.settings import Hidden, TrainingOptions
from coursepath.prediction.spaces import Materials, fit_space
from coursepath.prediction.training import train_model
from coursepath.progress import Progress, part_of, silent
from coursepath_learning.concepts.arrays import Array, batches, dense, gram
from coursepath_learning.concepts.metrics import RankingScore, calibration_error
from coursepath_learning.concepts.protocol import cgl_learner, run_protocol, similarity_learner

TOP = 50
MOST_PROTOCOL_COURSES = 5000  # The protocol scores every pair, with the exact loss.
_CALIBRATED = 5


@dataclass(frozen=True)
class Experiment:
    catalogs: Sequence[Catalog]
    options: TrainingOptions
    materials: Materials

    def run(self, target: Catalog, hidden: Hidden, progress: Progress = silent) -> list[Measurement]:
        if hidden is Hidden.LINKS:
            return self._hide_links(target, progress)
        asked = [course for course in target.courses.values() if hidden is Hidden.INSTITUTION or _is_hidden(course)]
        shown = _shown(target, asked, remove=hidden is Hidden.OUTSIDE)
        truth = _truth(target, shown)
        if not any(truth.get(course.code) for course in asked):
            return []
        catalogs = [shown if catalog is target else catalog for catalog in self.catalogs]
        model, _ = train_model(
            catalogs, known_links(catalogs, {}), self.options, self.materials, part_of(progress, 0, 0.8)
        )
        predictor = Predictor(model, CatalogIndex(shown), {}, Dependents(lambda _: shown, {}))
        asked = [shown.courses.get(course.code, course) for course in asked]
        judge = _Judge(predictor, None if hidden is Hidden.OUTSIDE else shown.name, truth)
        for batch in batches(len(asked), BATCH):
            progress(0.8 + 0.2 * batch[0] / len(asked), "Ranking the hidden courses")
            judge.add([asked[place] for place in batch])
        return judge.measurements()

    def _hide_links(self, target: Catalog, progress: Progress) -> list[Measurement]:
        if len(target.courses) > MOST_PROTOCOL_COURSES:
            raise CoursepathError(
                f"Hiding links takes catalogs of up to {MOST_PROTOCOL_COURSES:,} courses, and {target.name} has more. "
                "Hide courses instead."
            )
        index = CatalogIndex(target)
        links = dense(link_matrix(index.keys, known_links([target], {}))) > 0
        if not links.any():
            return []
        vectors = fit_space(self.options.representation, index.texts, self.materials, part_of(progress, 0, 0.1)).vectors
        kernel = gram(vectors, vectors)
        learners = {
            "similarity": similarity_learner(kernel),
            "cgl": cgl_learner(kernel, links, lambda _: progress(0.5)),
        }
        courses = int(links.any(axis=1).sum())
        return [Measurement(method, courses, *run_protocol(links, learn)) for method, learn in learners.items()]


def _is_hidden(course: Course) -> bool:
    """A fixed fifth of all courses. Twins hide together, or one would give the other away."""
    return crc32(min([course.code, *course.same_as]).encode()) % 5 == 0


def _shown(catalog: Catalog, hidden: Sequence[Course], remove: bool) -> Catalog:
    courses = dict(catalog.courses)
    for course in hidden:
        if remove:
            del courses[course.code]
        else:
            courses[course.code] = msgspec.structs.replace(course, prerequisites=None, corequisites=None)
    return replace(catalog, courses=courses)


def _truth(catalog: Catalog, shown: Catalog) -> dict[str, list[int]]:
    """Each course's prerequisites, as positions among the courses that are left."""
    positions = {code: position for position, code in enumerate(shown.courses)}
    truth: dict[str, list[int]] = {}
    for course, prerequisite in known_links([catalog], {}):
        if prerequisite.code in positions:
            truth.setdefault(course.code, []).append(positions[prerequisite.code])
    return truth


class _Judge:
    def __init__(self, predictor: Predictor, institution: str | None, truth: Mapping[str, list[int]]) -> None:
        self._predictor, self._institution, self._truth = predictor, institution, truth
        self._scores: dict[str, RankingScore] = {}
        self._promises: list[Array] = []
        self._outcomes: list[Array] = []

    def add(self, courses: Sequence[Course]) -> None:
        baselines = dict(self._baselines(courses))
        for row, ranking in enumerate(self._predictor.rankings(self._institution, courses)):
            positive = np.zeros(len(self._predictor.index), bool)
            positive[self._truth.get(courses[row].code, [])] = True
            scores = {method: block[row] for method, block in baselines.items()}
            if not self._predictor.model.cgl_only:
                # AUC needs every course in order, so those beyond the shortlist follow in CGL's.
                scores["ranker"] = scores["cgl"].astype(np.float64) - scores["cgl"].max() - len(positive)
                scores["ranker"][ranking.candidates] = -np.arange(len(ranking.candidates))
            for method, ranked in scores.items():
                self._scores.setdefault(method, RankingScore(TOP)).add(ranked, positive)
            self._promises.append(ranking.probabilities[:_CALIBRATED])
            self._outcomes.append(positive[ranking.candidates[:_CALIBRATED]])

    def measurements(self) -> list[Measurement]:
        *baselines, own = (
            Measurement(name, score.courses, score.map, score.auc) for name, score in self._scores.items()
        )
        error = calibration_error(np.concatenate(self._promises), np.concatenate(self._outcomes))
        return [*baselines, own._replace(calibration_error=error)]

    def _baselines(self, courses: Sequence[Course]) -> Iterator[tuple[str, Array]]:
        index, model = self._predictor.index, self._predictor.model
        asked, offered = model.space.encode(list(map(text_of, courses))), model.space.encode(index.texts)
        own = None if self._institution is None else index.places(courses)
        barred = 0 if own is None else 1000 * index.twins(own)
        similarity = gram(asked, offered) - barred
        yield "similarity", similarity
        if own is not None:
            subject, value = index.layout.subject, index.layout.value
            yield "numbering", similarity + 0.2 * (subject[own, None] == subject) + 0.2 * (value < value[own, None])
        yield "cgl", model.graphs[WHOLE].scores(asked, offered) - barred
