"""The default representation: a course is the words and phrases that describe it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from coursepath_learning.concepts.archives import words_array, words_from
from coursepath_learning.concepts.arrays import Array, Report, Sparse, unreported
from coursepath_learning.concepts.stop_words import VAGUE
from coursepath_learning.concepts.terms import LONGEST_PHRASE, Text, phrase_key, phrases, runs
from coursepath_learning.concepts.vocabulary import Vocabulary, document_counts

_TITLE_WEIGHT = 2
_ALONE_SHARE = 0.2  # "Calculus" stands alone more often than this; "linear" does not.
_SMALL = 500  # In fewer texts than this, a term that only one of them uses is still worth keeping.
_NOT_NOUNS = ("ly", "ed", "al", "ive", "ous", "ful", "ible", "able", "ize")


class Words:
    """`names` spells each term as catalogs do. It is empty for fragments, which help to score but are never shown."""

    def __init__(self, vocabulary: Vocabulary, names: list[str]) -> None:
        self.vocabulary, self.names = vocabulary, names

    @classmethod
    def fit(cls, texts: Sequence[Text], least: int | None = None) -> Self:
        """Keeps the terms that at least `least` of the texts use."""
        holders = document_counts(map(_terms, texts))
        spellings, alone, titled = _whole_phrases(texts)
        least = least or (1 if len(texts) < _SMALL else 2)
        kept = {term: count for term, count in holders.items() if count >= least and (" " not in term or term in alone)}

        def is_readable(term: str) -> bool:
            if term in VAGUE or alone[term] < max(least, _ALONE_SHARE * holders[term]):
                return False
            if " " in term:
                return term in titled or not (VAGUE.issuperset(term.split()) or term.endswith(_NOT_NOUNS))
            return titled[term] > _ALONE_SHARE**2 * holders[term] and not term.endswith(_NOT_NOUNS)

        vocabulary = Vocabulary.of(kept, len(texts))
        return cls(vocabulary, [spellings[term] if is_readable(term) else "" for term in vocabulary.terms])

    def encode(self, texts: Sequence[Text], report: Report = unreported) -> Sparse:
        return self.vocabulary.vectors(map(_terms, texts))

    def arrays(self) -> dict[str, Array]:
        terms, weights = self.vocabulary.terms, self.vocabulary.weights
        return {"terms": words_array(terms), "weights": weights, "names": words_array(self.names)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        weights = arrays["weights"].astype(np.float32)
        return cls(Vocabulary(words_from(arrays["terms"]), weights), words_from(arrays["names"]))


def _terms(text: Text) -> list[str]:
    return phrases(text.title) * _TITLE_WEIGHT + phrases(text.description)


def _whole_phrases(texts: Sequence[Text]) -> tuple[dict[str, str], Counter[str], Counter[str]]:
    """Of the phrases that fill a whole run: the commonest spelling, and how many texts and how many titles have it."""

    def whole(text: str) -> list[str]:
        return [" ".join(run) for run in runs(text) if len(run) <= LONGEST_PHRASE]

    def by_key(counts: Counter[str]) -> Counter[str]:
        merged: Counter[str] = Counter()
        for spelling, count in counts.items():
            merged[phrase_key(spelling.split())] += count
        return merged

    spelled = document_counts(whole(f"{text.title}. {text.description}") for text in texts)
    rarest_first = sorted(spelled, key=lambda spelling: (spelled[spelling], spelling))
    spellings = {phrase_key(spelling.split()): spelling for spelling in rarest_first}
    return spellings, by_key(spelled), by_key(document_counts(whole(text.title) for text in texts))
