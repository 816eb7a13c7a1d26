"""The default representation: a course is the words and phrases that describe it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from coursepath_learning.concepts.archives import words_array, words_from
from coursepath_learning.concepts.arrays import Array, Report, Sparse, unreported
from coursepath_learning.concepts.stop_words import GENERIC_PHRASES, VAGUE
from coursepath_learning.concepts.terms import LONGEST_PHRASE, Text, phrase_key, phrases, runs, syllabus
from coursepath_learning.concepts.vocabulary import Vocabulary, document_counts

_TITLE_WEIGHT = 2
_ALONE_SHARE = 0.2  # "Calculus" stands alone more often than this; "linear" does not.
_TITLED_SHARE = 0.04
_LISTED_WORD = re.compile(r"(?:^|[,;:.] | and )(\w+)(?=[,;.]| and )")
_SMALL = 500  # In fewer texts than this, a term that only one of them uses is still worth keeping.
_NOT_NOUNS = ("ly", "ed", "al", "ive", "ous", "ful", "ible", "able", "ize", "ular", "ionary")


class Words:
    """`names` spells each term as catalogs do. It is empty for fragments, which help to score but are never shown."""

    def __init__(self, vocabulary: Vocabulary, names: list[str]) -> None:
        self.vocabulary, self.names = vocabulary, names

    @classmethod
    def fit(cls, texts: Sequence[Text], least: int | None = None) -> Self:
        """Keeps the terms that at least `least` of the texts use."""
        texts = [Text(text.title, syllabus(text.description)) for text in texts]
        holders, usage = document_counts(map(_terms, texts)), _Usage(texts)
        least = least or (1 if len(texts) < _SMALL else 2)
        kept = {
            term: count for term, count in holders.items() if count >= least and (" " not in term or usage.alone[term])
        }
        vocabulary = Vocabulary.of(kept, len(texts))
        return cls(vocabulary, [usage.name(term, holders[term], least) for term in vocabulary.terms])

    def encode(self, texts: Sequence[Text], report: Report = unreported) -> Sparse:
        return self.vocabulary.vectors(_terms(Text(text.title, syllabus(text.description))) for text in texts)

    def arrays(self) -> dict[str, Array]:
        terms, weights = self.vocabulary.terms, self.vocabulary.weights
        return {"terms": words_array(terms), "weights": weights, "names": words_array(self.names)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        weights = arrays["weights"].astype(np.float32)
        return cls(Vocabulary(words_from(arrays["terms"]), weights), words_from(arrays["names"]))


def _terms(text: Text) -> list[str]:
    return phrases(text.title) * _TITLE_WEIGHT + phrases(text.description)


class _Usage:
    """How the texts use each term, which tells a concept from a fragment without a tagger."""

    def __init__(self, texts: Sequence[Text]) -> None:
        spelled = document_counts(_whole_runs(f"{text.title}. {text.description}") for text in texts)
        self._spellings: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for spelling, count in spelled.items():
            self._spellings[phrase_key(spelling.split())].append((count, spelling))
        self.alone = Counter({term: sum(count for count, _ in found) for term, found in self._spellings.items()})
        self._titled = _by_term(document_counts(_whole_runs(text.title) for text in texts))
        self._listed = _by_term(document_counts(_LISTED_WORD.findall(text.description.lower()) for text in texts))

    def name(self, term: str, holders: int, least: int) -> str:
        """The commonest spelling of a term that is readable."""
        if term in VAGUE or term in GENERIC_PHRASES or self.alone[term] < max(least, _ALONE_SHARE * holders):
            return ""
        if " " in term:
            readable = self._titled[term] or not (VAGUE.issuperset(term.split()) or term.endswith(_NOT_NOUNS))
        else:
            listed = self._listed[term] > _ALONE_SHARE * holders and not term.endswith("ic")  # "Logic" has a title.
            common = listed or self._titled[term] > _TITLED_SHARE * holders
            readable = common and not term.endswith(_NOT_NOUNS)
        return max(self._spellings[term])[1] if readable else ""


def _whole_runs(text: str) -> list[str]:
    return [" ".join(run) for run in runs(text) if len(run) <= LONGEST_PHRASE]


def _by_term(spelled: Counter[str]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for spelling, count in spelled.items():
        merged[phrase_key(spelling.split())] += count
    return merged
