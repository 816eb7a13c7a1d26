"""The words on a card, wrapped without a font at hand. Widths are those of a wide sans serif, so most fonts fit."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from coursepath.reports.diagrams.geometry import Size
from coursepath.reports.diagrams.model import Node

CARD_WIDTH = 176
PADDING = Size(9, 6)
LINE_SPACING = 1.25
SYMBOL_ROOM = 14
_MOST_LINES = 7
_BOLD_FACTOR = 1.14
_WORD = re.compile(r"[A-Z]{2,} \d\S*|\S+")  # A code such as STAT 310 stays on one line.


class Font(NamedTuple):
    size: float
    bold: bool = False


TITLE, SUBTITLE, SMALL = Font(13, bold=True), Font(11), Font(10)


class CardText(NamedTuple):
    lines: list[tuple[str, Font]]
    size: Size


def card_text(node: Node) -> CardText:
    room = CARD_WIDTH - 2 * PADDING.width
    junction = node.style.shape == "junction"
    title_font = SUBTITLE if junction else TITLE
    parts = [
        (node.title, title_font, room - SYMBOL_ROOM * bool(node.style.symbol) - figure_width(node)),
        (node.subtitle, SUBTITLE, room),
        (node.note, SMALL, room),
    ]
    lines = [(line, font) for text, font, width in parts for line in wrapped(text, font, width)]
    height = sum(font.size for _, font in lines) * LINE_SPACING + 2 * PADDING.height
    widest = max((text_width(*line) for line in lines), default=0)
    return CardText(lines, Size(widest + 2 * PADDING.width if junction else CARD_WIDTH, height))


def figure_width(node: Node) -> float:
    return min(CARD_WIDTH / 2, text_width(node.figure, SUBTITLE) + 4) if node.figure else 0


def wrapped(text: str, font: Font, room: float) -> list[str]:
    lines: list[str] = []
    for word in _words(text, font, room):
        if lines and text_width(joined := f"{lines[-1]} {word}", font) <= room:
            lines[-1] = joined
        elif len(lines) == _MOST_LINES:
            return [*lines[:-1], lines[-1][:-2] + "…"]
        else:
            lines.append(word)
    return lines


def text_width(text: str, font: Font) -> float:
    return sum(map(_ems, text)) * font.size * (_BOLD_FACTOR if font.bold else 1)


def _words(text: str, font: Font, room: float) -> Iterator[str]:
    """Split at spaces, and wherever a word is longer than a line."""
    for word in _WORD.findall(text):
        start, used = 0, 0.0
        if text_width(word, font) > room:
            for index, letter in enumerate(word):
                used += (width := text_width(letter, font))
                if used > room:
                    yield word[start:index]
                    start, used = index, width
        yield word[start:]


@cache
def _ems(letter: str) -> float:
    if letter in "mwMW@%…—" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in " iıjlIİJ.,:;'|/":
        return 0.31
    if letter in "frt()-!":
        return 0.4
    return 0.72 if letter.isupper() or letter in "&+=<>#" else 0.63 if letter.isdigit() else 0.61
