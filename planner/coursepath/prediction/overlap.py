"""How far the courses of two catalogs teach the same things. Needs no trained model."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from coursepath.catalog.course import Course
from coursepath.prediction.explanation import main_concepts
from coursepath.prediction.index import CatalogIndex, stems_of
from coursepath.prediction.results import Match
from coursepath.progress import Progress, silent
from coursepath_learning.concepts.arrays import Array, batches, best_columns, gram
from coursepath_learning.concepts.terms import phrases, stems
from coursepath_learning.concepts.vocabulary import Vocabulary
from coursepath_learning.concepts.words import Words

_BATCH = 256
_CONCEPTS = 10
_WEIGHTS = (0.45, 0.3, 0.25)  # Of all words, of titles, and of concepts.
_OTHER_PART = 0.7  # What is left of the overlap between "Physics I" and "Physics II".


class Comparison:
    """Both catalogs share one vocabulary, so that the overlap of two courses is the same in both directions."""

    def __init__(self, asked: CatalogIndex, source: CatalogIndex) -> None:
        self._asked, self._source = asked, source
        self._start = 0 if source is asked else len(asked)  # Of the source's rows.
        self._texts = texts = asked.texts[: self._start] + source.texts
        self._parts = np.r_[asked.wording.part[: self._start], source.wording.part]
        titles, whole = stems_of(texts)
        vocabulary, words = Vocabulary.fit(whole), Words.fit(texts)
        self._names = words.names
        self._views = vocabulary.vectors(whole), vocabulary.vectors(titles), words.encode(texts)

    def matches(
        self, courses: Sequence[Course], among: Sequence[Course], top: int, progress: Progress = silent
    ) -> Iterator[list[Match]]:
        """For each asked course, the best of the source's courses `among`."""
        positions, candidates = self._asked.places(courses), self._source.places(among)
        columns, concepts = self._start + candidates, cache(self._concepts)
        for batch in batches(len(positions), _BATCH):
            progress(batch[0] / len(positions))
            rows = positions[batch]
            overlaps = self._overlaps(rows, columns)
            for row, overlap, best in zip(rows, overlaps, best_columns(overlaps, top), strict=True):
                yield [
                    Match(
                        self._source.keys[candidates[place]],
                        self._source.courses[candidates[place]].title,
                        min(float(overlap[place]), 1),
                        *_compare(concepts(row), concepts(columns[place])),
                    )
                    for place in best
                    if columns[place] != row
                ]

    def _overlaps(self, rows: Array, columns: Array) -> Array:
        overlaps = sum(
            share * gram(view[rows], view[columns]) for share, view in zip(_WEIGHTS, self._views, strict=True)
        )
        own, theirs = self._parts[rows, None], self._parts[columns]
        other_part = np.maximum(own, 1) != np.maximum(theirs, 1)
        return np.where(rows[:, None] == columns, -1, overlaps * np.where(other_part, _OTHER_PART, 1))

    def _concepts(self, row: int) -> tuple[dict[str, str], set[str]]:
        """A course's main concepts, from the term to its name, and every term that its text holds."""
        names = [self._names[concept] for concept in main_concepts(self._views[-1], row, self._names, _CONCEPTS)]
        text = self._texts[row]
        terms = {*phrases(text.title), *phrases(text.description)}
        return {_blunt(name): name for name in names}, set(map(_blunt, terms))


def _blunt(phrase: str) -> str:
    return " ".join(stems(phrase))


def _compare(*courses: tuple[dict[str, str], set[str]]) -> Sequence[tuple[str, ...]]:
    """The concepts that both teach, that only the first does, and that only the second does."""
    (own, own_terms), (theirs, their_terms) = courses
    shared = tuple(name for term, name in (own | theirs).items() if term in own_terms and term in their_terms)
    missing = tuple(name for term, name in own.items() if term not in their_terms)
    return shared, missing, tuple(name for term, name in theirs.items() if term not in own_terms)
