"""Concepts learned from the courses alone: each course is a few atoms of a dictionary, and each atom a few words.

Minimises ½‖X − C D‖² + λ‖C‖₁ over C ≥ 0 and unit atoms D ≥ 0. scikit-learn's dictionary learning needs a dense X.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from coursepath_learning.concepts.archives import matrix_arrays, matrix_from, nested, within
from coursepath_learning.concepts.arrays import (
    Array,
    Report,
    Sparse,
    best_columns,
    dense,
    gram,
    keep_best,
    unit_rows,
    unreported,
)
from coursepath_learning.concepts.terms import Text
from coursepath_learning.concepts.words import Words

_MOST_ATOMS = 500
_COURSES_PER_ATOM = 4
_WORDS_PER_ATOM = 60
_PENALTY = 0.02  # λ
_ROUNDS = 6
_CODING_STEPS = 30
_SAMPLE = 6000
_NAMING_WORDS = 3


@dataclass(frozen=True)
class SparseCodes:
    words: Words
    atoms: Sparse

    @classmethod
    def fit(cls, texts: Sequence[Text], report: Report = unreported) -> Self:
        words = Words.fit(texts)
        sample = words.encode([texts[row] for row in np.random.default_rng(0).permutation(len(texts))[:_SAMPLE]])
        atoms = sample[: min(_MOST_ATOMS, len(texts) // _COURSES_PER_ATOM + 1)]
        for done in range(_ROUNDS):
            report(done / _ROUNDS)
            codes = _codes(sample, atoms)
            usage = dense(codes.T @ codes) + 1e-3 * np.eye(atoms.shape[0], dtype=np.float32)
            atoms = unit_rows(keep_best(np.linalg.inv(usage) @ (codes.T @ sample), _WORDS_PER_ATOM))
        return cls(words, atoms)

    @cached_property
    def names(self) -> list[str]:
        """Each atom's heaviest readable words."""
        names = []
        for atom in self.atoms:
            heaviest = (self.words.names[term] for term in atom.indices[best_columns(atom.data, _WORDS_PER_ATOM)])
            names.append(", ".join(list(filter(None, heaviest))[:_NAMING_WORDS]))
        return names

    def encode(self, texts: Sequence[Text], report: Report = unreported) -> Sparse:
        return unit_rows(_codes(self.words.encode(texts), self.atoms, report))

    def arrays(self) -> dict[str, Array]:
        return nested("words", self.words.arrays()) | nested("atoms", matrix_arrays(self.atoms))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        return cls(Words.from_arrays(within("words", arrays)), matrix_from(within("atoms", arrays)))


def _codes(vectors: Sparse, atoms: Sparse, report: Report = unreported) -> Sparse:
    """The non-negative lasso, by accelerated projected gradient."""
    overlaps, pull = gram(atoms, atoms), gram(vectors, atoms) - _PENALTY
    rate = 1 / max(float(np.linalg.eigvalsh(overlaps)[-1]), 1)
    codes = ahead = np.zeros_like(pull)
    for step in range(_CODING_STEPS):
        report(step / _CODING_STEPS)
        landed = np.maximum(ahead + rate * (pull - ahead @ overlaps), 0)
        codes, ahead = landed, landed + step / (step + 3) * (landed - codes)
    return sparse.csr_array(codes)
