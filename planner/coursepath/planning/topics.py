"""Which of the courses that mention a topic are an answer to wanting to learn it."""

import re
from collections.abc import Sequence

from coursepath.prediction.results import Coverage

TEACHES = 0.5  # The coverage from which a course names the whole topic.
_NEARLY_BEST = 0.8
_FRAMING = {
    *("a", "an", "and", "for", "in", "of", "the", "to", "i", "1"),
    *("basic", "element", "elementary", "essential", "foundation", "fundamental"),
    *("intro", "introduction", "introductory", "principle"),
}


def teaching(found: Sequence[Coverage]) -> list[Coverage]:
    """Leaves out the courses that only touch on it, or the cheapest of those would always win."""
    best = max((each.score for each in found), default=0)
    return [each for each in found if each.score >= max(TEACHES, _NEARLY_BEST * best)]


def devoted_to(topic: str, found: Sequence[Coverage]) -> list[Coverage]:
    """'Introduction to Machine Learning' rather than 'Machine Learning in Geosciences', where there is a choice."""
    return [each for each in found if _subject(each.title) == _subject(topic)] or list(found)


def _subject(title: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", title.casefold())} - _FRAMING
