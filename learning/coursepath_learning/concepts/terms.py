"""From a course's text to its terms: readable phrases for concepts, and blunt stems for similarity."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coursepath_learning.concepts.stop_words import BOILERPLATE, FUNCTION_WORDS

LONGEST_PHRASE = 3
_STEM_LETTERS = 6
# A word such as "c++" or "3d", or else one mark that ends a phrase. Hyphens and possessives end none.
_TOKEN = re.compile(r"([^\W_]+[+#]*)(?:['’]s\b)?|[^\w\s-]|\s-+\s|--")
_NOT_PLURAL = ("ss", "us", "is", "ics", "series", "species", "bayes", "stokes", "news")
_PLURAL_ALL_THE_SAME = frozenset({"basics", "characteristics", "clinics", "metrics", "topics"})
_SENTENCE_END = re.compile(r"(?<=[.;!?])\s+")
_ADMINISTRATIVE = re.compile(
    r"(?<!not )limited to|restricted to|preference (?:given )?to|open (?:only )?to|enrol|graduate version|instructor"
    r"|for credit|credit (?:cannot|hour|is not)|may be repeated|(?:^|also |not )offered|counts? toward|meets with",
)


class Text(NamedTuple):
    title: str
    description: str = ""


def tokens(text: str) -> list[str]:
    """Lower-case words, with an empty string for each punctuation mark."""
    return _TOKEN.findall(text.replace("İ", "i").casefold())  # "İ" would fold to two characters.


@lru_cache(maxsize=100_000)
def singular(word: str) -> str:
    if len(word) <= 3 or not word.endswith("s") or (word.endswith(_NOT_PLURAL) and word not in _PLURAL_ALL_THE_SAME):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return "" if word in FUNCTION_WORDS or word.isdigit() else singular(word)[:_STEM_LETTERS]


def stems(text: str) -> list[str]:
    """The first letters of each word, which joins "statistics" to "statistical" and works in most languages."""
    return list(filter(None, map(_stem, tokens(text))))


@lru_cache(maxsize=100_000)
def _is_subject_matter(word: str) -> bool:
    return len(word) > 1 and not (word.isdigit() or word in FUNCTION_WORDS or {word, singular(word)} & BOILERPLATE)


def syllabus(description: str) -> str:
    """Without the sentences about who may enrol and what counts, which are full of one institution's jargon."""
    sentences = _SENTENCE_END.split(description)
    return " ".join(sentence for sentence in sentences if not _ADMINISTRATIVE.search(sentence.lower()))


def runs(text: str) -> Iterator[list[str]]:
    """The stretches of subject matter between punctuation, function words and boilerplate."""
    run: list[str] = []
    for word in [*tokens(text), ""]:
        if _is_subject_matter(word):
            run.append(word)
        elif run:
            yield run
            run = []


def phrase_key(words: list[str]) -> str:
    return " ".join(map(singular, words))


def phrases(text: str) -> list[str]:
    """Every word and short phrase within the text's runs, in the singular."""
    found: list[str] = []
    for run in runs(text):
        words = list(map(singular, run))
        found += words
        for length in range(2, min(len(words), LONGEST_PHRASE) + 1):
            found += [" ".join(words[start : start + length]) for start in range(len(words) - length + 1)]
    return found


def subject_matter(text: str) -> str:
    """The text from its first word of subject matter to its last."""
    words = tokens(text)
    places = [place for place, word in enumerate(words) if _is_subject_matter(word)]
    return " ".join(words[places[0] : places[-1] + 1]) if places else ""
