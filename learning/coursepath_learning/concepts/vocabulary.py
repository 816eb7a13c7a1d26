"""TF-IDF over any kind of term. Importing scikit-learn's would take longer than a prediction does."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from coursepath_learning.concepts.arrays import Array, Sparse, incidence, unit_rows


class Vocabulary:
    def __init__(self, terms: list[str], weights: Array) -> None:
        self.terms, self.weights = terms, weights

    @classmethod
    def fit(cls, documents: Sequence[list[str]]) -> Self:
        return cls.of(document_counts(documents), len(documents))

    @classmethod
    def of(cls, counts: dict[str, int], documents: int) -> Self:
        """From the number of documents that hold each term."""
        terms = sorted(counts)
        holders = np.array([counts[term] for term in terms], np.float32)
        return cls(terms, np.log((1 + documents) / (1 + holders)) + 1)

    @cached_property
    def columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def counts(self, documents: Iterable[list[str]]) -> Sparse:
        columns = self.columns
        known = [[columns[term] for term in document if term in columns] for document in documents]
        rows = np.repeat(np.arange(len(known)), [len(document) for document in known])
        return incidence(np.c_[rows, np.fromiter(chain.from_iterable(known), int)], (len(known), len(columns)))

    def vectors(self, documents: Iterable[list[str]]) -> Sparse:
        """Rows of unit length, in which repeating a term counts less and less."""
        matrix = self.counts(documents)
        matrix.data = (1 + np.log(matrix.data)) * self.weights[matrix.indices]
        return unit_rows(matrix)


def document_counts(documents: Iterable[list[str]]) -> Counter[str]:
    # A generator, since a loop made of built-ins alone would hold up the other threads until it ended.
    return Counter(chain.from_iterable(set(document) for document in documents))
