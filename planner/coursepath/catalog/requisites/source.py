"""One text being read: its words, its course and its catalog, and what was in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from coursepath.catalog.conventions import Conventions
from coursepath.catalog.course import Doubt
from coursepath.catalog.requisites.index import CatalogIndex
from coursepath.catalog.requisites.tokens import Kind, Token
from coursepath.catalog.requisites.vocabulary import Vocabulary
from coursepath.catalog.rules import codes_in

_LONGEST_QUOTE = 90


@dataclass(frozen=True)
class Source:
    text: str
    own_code: str
    index: CatalogIndex
    words: Vocabulary
    conventions: Conventions
    doubts: list[Doubt] = field(default_factory=list)

    def of(self, tokens: Sequence[Token]) -> str:
        """The original words from the first token to the last."""
        return self.between(tokens[0].start, tokens[-1].end) if tokens else ""

    def between(self, start: int, end: int) -> str:
        # Curly quotes are kept for marking off a condition in a printed rule.
        return self.text[start:end].replace("“", '"').replace("”", '"').lstrip(" :-*").rstrip(" :-")

    def is_filler(self, text: str) -> bool:
        return all(self.words["<filler>"].fullmatch(word) for word in re.findall(r"\w+", text))

    def ambiguous(self, text: str, reading: str) -> None:
        self.doubts.append(Doubt("ambiguous", f"“{_shortened(text)}” can be read in more than one way. {reading}"))

    def partial(self, text: str, outcome: str = "It is kept as a condition to confirm.") -> None:
        self.doubts.append(Doubt("partial", f"“{_shortened(text)}” was not fully understood. {outcome}"))


def courses_among(tokens: Sequence[Token]) -> list[str]:
    return [code for token in tokens if token.kind is Kind.COURSE for code in codes_in(token.rule)]


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1].rstrip() + "…"
