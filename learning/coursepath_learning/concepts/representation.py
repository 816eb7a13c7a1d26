"""The one interface of all concept representations, and a store of the vectors that they have produced."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Protocol

import numpy as np
from scipy import sparse

from coursepath_learning.concepts.arrays import Array, Matrix, Report, unreported
from coursepath_learning.concepts.terms import Text


class Encoder(Protocol):
    """Turns courses into bags of concepts."""

    @property
    def names(self) -> list[str]:
        """One for each concept; empty for a concept that people cannot read."""

    def encode(self, texts: Sequence[Text], report: Report = unreported) -> Matrix:
        """A row of unit length for each text, or of zeros if it holds no known concept."""

    def arrays(self) -> dict[str, Array]:
        """All that is needed to make this encoder again."""


def digests(texts: Iterable[str]) -> Array:
    return np.frombuffer(b"".join(blake2b(text.encode(), digest_size=8).digest() for text in texts), "<i8")


def text_digests(texts: Iterable[Text]) -> Array:
    """A number for each course. Models know courses by it, so a new code or catalog name changes nothing."""
    return digests(f"{text.title}\n{text.description}" for text in texts)


@dataclass(frozen=True)
class ConceptSpace:
    """An encoder with the courses that it was fitted on. `vectors` is the paper's X."""

    encoder: Encoder
    digests: Array
    vectors: Matrix

    def rows_of(self, texts: Sequence[Text]) -> Array:
        """The row of each text, or −1 for a new one."""
        return np.array([self._rows.get(digest, -1) for digest in text_digests(texts).tolist()], int)

    def encode(self, texts: Sequence[Text], report: Report = unreported) -> Matrix:
        """Only new texts cost an encoding."""
        rows = self.rows_of(texts)
        new = np.flatnonzero(rows < 0)
        if not len(new):
            return self.vectors[rows]
        parts = [self.vectors[rows[rows >= 0]], self.encoder.encode([texts[place] for place in new.tolist()], report)]
        stacked = sparse.vstack(parts, "csr") if sparse.issparse(self.vectors) else np.vstack(parts)
        return stacked[np.argsort(np.r_[np.flatnonzero(rows >= 0), new])]

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {digest: row for row, digest in enumerate(self.digests.tolist())}
