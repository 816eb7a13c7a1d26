"""Concepts as the dimensions of a pretrained sentence embedding. No one can read them, so they have no names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from coursepath_learning.concepts.arrays import Array, Report, batches, unit_rows, unreported
from coursepath_learning.concepts.terms import Text

# From sentences to a vector each.
Embed: TypeAlias = Callable[[list[str]], Array]

_BATCH = 16


@dataclass(frozen=True)
class Embeddings:
    embed: Embed
    identity: Array  # Of the pretrained model, since vectors of two models do not compare.

    @property
    def names(self) -> list[str]:
        return []

    def encode(self, texts: Sequence[Text], report: Report = unreported) -> Array:
        sentences = [f"{text.title}. {text.description}" for text in texts]
        order, parts = np.argsort([len(sentence) for sentence in sentences]), []  # Like lengths need little padding.
        for batch in batches(len(order), _BATCH):
            report(batch[0] / len(order))
            parts.append(self.embed([sentences[place] for place in order[batch]]))
        return np.asarray(unit_rows(np.concatenate(parts).astype(np.float32))[np.argsort(order)])

    def arrays(self) -> dict[str, Array]:
        return {"identity": self.identity}
