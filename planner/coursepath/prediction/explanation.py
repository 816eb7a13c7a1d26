"""Puts predictions into words: the concepts of a course, and the links between concepts behind a suggestion."""

from collections.abc import Sequence

import numpy as np

from coursepath.prediction.results import ConceptLink
from coursepath_learning.concepts.arrays import Array, Sparse, best_columns
from coursepath_learning.concepts.graph import ConceptGraph
from coursepath_learning.concepts.terms import singular

_CONCEPTS_PER_COURSE = 8


def within_another(name: str, others: Sequence[str]) -> bool:
    """Whether a longer name says it already, as "linear algebra" does "algebra"."""
    return any(len(other) > len(name) and f" {singular(name)}" in f" {other}" for other in others)


def main_concepts(vectors: Sparse, row: int, names: list[str], top: int) -> dict[int, float]:
    """A course's heaviest readable concepts, with their weights."""
    span = slice(*vectors.indptr[row : row + 2])
    entries = zip(vectors.data[span].tolist(), vectors.indices[span].tolist(), strict=True)
    heaviest = sorted(((weight, concept) for weight, concept in entries if names[concept]), reverse=True)[: 2 * top]
    phrases = [names[concept] for _, concept in heaviest if " " in names[concept]]
    kept = [(concept, weight) for weight, concept in heaviest if not within_another(names[concept], phrases)]
    return dict(kept[:top])


class MainConcepts:
    """Those of many courses, as arrays padded with zero weights. Each course is worked out when first needed."""

    def __init__(self, vectors: Sparse, names: list[str]) -> None:
        self._vectors, self.names = vectors, names
        self._concepts = np.zeros((vectors.shape[0], _CONCEPTS_PER_COURSE), int)
        self._weights = np.zeros(self._concepts.shape, np.float32)
        self._done = np.zeros(vectors.shape[0], bool)

    def of(self, rows: Array) -> tuple[Array, Array]:
        for row in np.unique(rows[~self._done[rows]]):
            found = main_concepts(self._vectors, row, self.names, _CONCEPTS_PER_COURSE)
            self._concepts[row, : len(found)], self._weights[row, : len(found)] = list(found), list(found.values())
            self._done[row] = True
        return self._concepts[rows], self._weights[rows]


def concept_links(
    graph: ConceptGraph, names: list[str], courses: tuple[Array, Array], candidates: tuple[Array, Array], top: int
) -> list[list[tuple[ConceptLink, ...]]]:
    """For each course and candidate, the largest terms of θᵢⱼ = Σ aᵤᵥ xᵢᵤ xⱼᵥ among their main concepts."""
    if not names:
        return [[()] * len(row) for row in candidates[0]]
    # Axes: course, candidate, the course's concept, the candidate's concept.
    later, later_weights = (part[:, None, :, None] for part in courses)
    earlier, earlier_weights = (part[:, :, None, :] for part in candidates)
    (rows, row_of), (columns, column_of) = (np.unique(side, return_inverse=True) for side in (later, earlier))
    terms = graph.between(rows, columns)[row_of, column_of] * later_weights * earlier_weights * (later != earlier)
    flat = (*terms.shape[:2], _CONCEPTS_PER_COURSE**2)
    best = best_columns(terms.reshape(flat), top)
    befores, afters, strengths = (
        np.take_along_axis(np.broadcast_to(part, terms.shape).reshape(flat), best, axis=2).tolist()
        for part in (earlier, later, terms)
    )

    def links(*pair: list[int]) -> tuple[ConceptLink, ...]:
        return tuple(
            ConceptLink(names[before], names[after], strength)
            for before, after, strength in zip(*pair, strict=True)
            if strength > 0
        )

    return [list(map(links, *course)) for course in zip(befores, afters, strengths, strict=True)]
