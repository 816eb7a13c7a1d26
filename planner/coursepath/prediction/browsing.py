"""The concept graph as people read it: concepts by name, and the strongest links into and out of each."""

from functools import cached_property

import numpy as np

from coursepath.catalog.course import Catalog, CourseKey
from coursepath.errors import CoursepathError
from coursepath.phrasing import listed
from coursepath.prediction.explanation import within_another
from coursepath.prediction.index import text_of
from coursepath.prediction.model import WHOLE, Model
from coursepath.prediction.results import Concept, ConceptLink, ConceptNeighbours, Coverage
from coursepath_learning.concepts.arrays import Array, best_columns, dense
from coursepath_learning.concepts.terms import phrase_key, tokens

_WIDELY_TAUGHT = 60


class ConceptBrowser:
    def __init__(self, model: Model) -> None:
        self._space, self._graph = model.readable, model.readable_graphs[WHOLE]
        self._names = self._space.encoder.names
        self._courses = np.bincount(self._space.vectors.indices, minlength=len(self._names))
        self._shown = np.array([bool(name) for name in self._names], bool) & (self._courses > 0)

    def search(self, typed: str, top: int) -> list[Concept]:
        """Concepts with words that start as the typed ones do: the exact one first, then the most widely taught."""
        wanted = _key(typed)
        starts = [f" {word}" for word in wanted.split()]
        found = [
            (key != wanted, -self._courses[concept], concept)
            for key, concept in self._by_key.items()
            if starts and all(start in f" {key} {self._names[concept]}" for start in starts)
        ]
        return [self._concept(concept) for *_, concept in sorted(found)[:top]]

    def prominent(self, top: int) -> list[Concept]:
        """The concepts of the courses that most links start or end at."""
        links = self._graph.weights > 0
        involvement = np.sqrt(links.sum(axis=0)) + 0.3 * np.sqrt(links.sum(axis=1)) + 0.01
        weight = involvement @ self._space.vectors**2 * self._specific
        return [self._concept(concept) for concept in self._strongest(weight, top)]

    def neighbours(self, name: str, top: int) -> ConceptNeighbours:
        concept = self._find(name)
        name = self._names[concept]
        into, out_of = self._graph.before(concept), self._graph.after(concept)
        into[concept] = out_of[concept] = 0
        # Courses on one subject require each other, so related concepts are linked both ways. Show the stronger way.
        before, after = (
            np.where(forth > back, forth, 0) * self._established for forth, back in ((into, out_of), (out_of, into))
        )
        return ConceptNeighbours(
            self._concept(concept),
            [ConceptLink(self._names[other], name, float(before[other])) for other in self._strongest(before, top)],
            [ConceptLink(name, self._names[other], float(after[other])) for other in self._strongest(after, top)],
        )

    def teaching(self, name: str, catalog: Catalog, top: int) -> list[Coverage]:
        courses = list(catalog.courses.values())
        weights = dense(self._space.encode(list(map(text_of, courses)))[:, [self._find(name)]]).ravel()
        best = [(courses[place], float(weights[place])) for place in best_columns(weights, top) if weights[place] > 0]
        return [Coverage(CourseKey(catalog.name, course.code), course.title, weight) for course, weight in best]

    def _concept(self, concept: int) -> Concept:
        return Concept(self._names[concept], int(self._courses[concept]))

    def _find(self, name: str) -> int:
        if (concept := self._by_key.get(_key(name))) is not None:
            return concept
        near = listed((f"“{found.name}”" for found in self.search(name, 5)), "or")
        raise CoursepathError(f"The model knows no concept “{name}”." + (f" Try {near}." if near else ""))

    def _strongest(self, strengths: Array, top: int) -> list[int]:
        best = [concept for concept in best_columns(strengths, 3 * top).tolist() if strengths[concept] > 0]
        names = [self._names[concept] for concept in best[: 2 * top]]
        return [concept for concept in best if not within_another(self._names[concept], names)][:top]

    @cached_property
    def _specific(self) -> Array:
        """A phrase shares its courses' weight with its own words, and says more than they do."""
        return np.asarray(self._shown * np.array([2 if " " in name else 1 for name in self._names]))

    @cached_property
    def _established(self) -> Array:
        """TF-IDF gives a rare turn of phrase large weights, but its links rest on a course or two."""
        return np.asarray(self._specific * np.sqrt(np.minimum(self._courses, _WIDELY_TAUGHT) / _WIDELY_TAUGHT))

    @cached_property
    def _by_key(self) -> dict[str, int]:
        return {_key(self._names[concept]): concept for concept in np.flatnonzero(self._shown).tolist()}


def _key(name: str) -> str:
    return phrase_key(list(filter(None, tokens(name))))
