"""From tokens to a syntax tree, by `grammar.lark`."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, cast

import lark
from lark.lexer import Lexer

from coursepath.catalog.requisites.tokens import Joint, Kind, Token


class Group(NamedTuple):
    start: int
    end: int
    opening: Joint | None  # The "or" of "(or B)".
    clauses: "Clauses"


class Entry(NamedTuple):
    leads: list[Token]
    terms: list[list[Token | Group]]  # Between slashes.


class Series(NamedTuple):
    entries: list[Entry]
    joints: list[Joint]


class Clauses(NamedTuple):
    series: list[Series]
    joints: list[Joint]


def parse(tokens: Sequence[Token]) -> Clauses | None:
    """None if the tokens are no sentence of the grammar."""
    if len(tokens) == 1 and tokens[0].kind in (Kind.COURSE, Kind.WORDS):  # Most are this short, and Lark is slow.
        return Clauses([Series([Entry([], [[tokens[0]]])], [])], [])
    try:
        return cast(Clauses, _parser().parse(tokens))
    except lark.UnexpectedInput:
        return None


class _Scanned(Lexer):
    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: Sequence[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        for token in tokens:
            terminal = lark.Token(token.kind.value, "")
            terminal.value = token
            yield terminal


class _Builder(lark.Transformer[lark.Token, Clauses]):
    def clauses(self, children: list[Any]) -> Clauses:
        return Clauses(children[::2], [mark.value.joint for mark in children[1::2]])

    def series(self, children: list[Any]) -> Series:
        return Series(children[::2], [mark.value.joint for mark in children[1::2]])

    def entry(self, children: list[Any]) -> Entry:
        return Entry([lead.value for lead in children[:-1]], children[-1])

    def choice(self, children: list[Any]) -> list[list[Token | Group]]:
        return children[::2]

    def term(self, children: list[Any]) -> list[Token | Group]:
        return [piece if isinstance(piece, Group) else piece.value for piece in children]

    def group(self, children: list[Any]) -> Group:
        opening, *joint, clauses, closing = children
        return Group(opening.value.start, closing.value.end, joint[0].value.joint if joint else None, clauses)


@cache
def _parser() -> lark.Lark:
    grammar = (files(__package__) / "grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, start="clauses", parser="lalr", lexer=_Scanned, transformer=_Builder())
