"""Which courses teach a topic that a person has put in their own words. Needs no trained model."""

from collections.abc import Callable

import numpy as np

from coursepath.prediction.index import CatalogIndex
from coursepath.prediction.results import Coverage
from coursepath_learning.concepts.arrays import gram
from coursepath_learning.concepts.stop_words import FUNCTION_WORDS
from coursepath_learning.concepts.terms import Text, singular, stems, subject_matter, tokens

# The least score for naming the topic in each way. How central it is to the course adds up to _CENTRAL.
_IN_TITLE, _IN_DESCRIPTION, _SCATTERED = 0.75, 0.5, 0.24
_CENTRAL = 0.25
_LEAST_SHARE = 0.5


def covering(index: CatalogIndex, topic: str, top: int) -> list[Coverage]:
    core = subject_matter(topic) or topic  # "Introduction to statistics" asks for statistics.
    wanted = list(dict.fromkeys(stems(core)))
    vocabulary, wording = index.vocabulary, index.wording
    known = [vocabulary.columns[stem] for stem in wanted if stem in vocabulary.columns]
    if not known:
        return []
    weights = vocabulary.weights[known]
    total = weights.sum() + vocabulary.weights.max() * (len(wanted) - len(known))
    share = wording.words[:, known].sign() @ weights / total
    query = vocabulary.vectors([stems(topic)])
    centrality = np.minimum(gram(query, wording.words)[0] + gram(query, wording.titles)[0] / 2, 1.5) / 1.5
    centrality[wording.open_ended] /= 3  # "Topics in statistics" may teach any corner of it.
    found = []
    for place in np.flatnonzero(share >= _LEAST_SHARE):
        base = _naming(core, index.texts[place]) if share[place] > 0.999 else _SCATTERED
        score = (base + _CENTRAL * centrality[place]) * min(share[place], 1)
        found.append(Coverage(index.keys[place], index.courses[place].title, float(score)))
    return sorted(found, key=lambda coverage: -coverage.score)[:top]


def _naming(topic: str, text: Text) -> float:
    # One stem alone would take "organization" for "organic"; two in a row are seldom an accident.
    split = stems if len(stems(topic)) > 1 else _words
    if _names(split, topic, text.title):
        return _IN_TITLE
    if _names(split, topic, text.description) or set(_words(topic)) <= set(_words(text.title)):
        return _IN_DESCRIPTION
    return _SCATTERED


def _words(text: str) -> list[str]:
    return [singular(word) for word in tokens(text) if word and word not in FUNCTION_WORDS]


def _names(split: Callable[[str], list[str]], topic: str, text: str) -> bool:
    return f" {' '.join(split(topic))} " in f" {' '.join(split(text))} "
