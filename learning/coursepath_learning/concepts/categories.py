"""Concepts from a controlled vocabulary: a course is the categories whose descriptions it resembles most."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from scipy import sparse

from coursepath_learning.concepts.archives import matrix_arrays, matrix_from, nested, within, words_array, words_from
from coursepath_learning.concepts.arrays import Array, Report, Sparse, batches, gram, keep_best, unit_rows, unreported
from coursepath_learning.concepts.terms import Text
from coursepath_learning.concepts.words import Words

_PER_COURSE = 12
_BATCH = 500


@dataclass(frozen=True)
class Categories:
    """A nearest-centroid classifier."""

    names: list[str]
    words: Words
    centroids: Sparse

    @classmethod
    def fit(cls, taxonomy: Mapping[str, str]) -> Self:
        """From each category's label to the text that describes it."""
        texts = [Text(*entry) for entry in taxonomy.items()]
        words = Words.fit(texts, least=1)
        return cls([" ".join(label.split()) for label in taxonomy], words, words.encode(texts))

    def encode(self, texts: Sequence[Text], report: Report = unreported) -> Sparse:
        vectors, parts = self.words.encode(texts), []
        for batch in batches(len(texts), _BATCH):
            report(batch[0] / len(texts))
            parts.append(keep_best(gram(vectors[batch], self.centroids), _PER_COURSE))
        return unit_rows(sparse.vstack(parts, "csr"))

    def arrays(self) -> dict[str, Array]:
        parts = nested("words", self.words.arrays()) | nested("centroids", matrix_arrays(self.centroids))
        return parts | {"names": words_array(self.names)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        words = Words.from_arrays(within("words", arrays))
        return cls(words_from(arrays["names"]), words, matrix_from(within("centroids", arrays)))
