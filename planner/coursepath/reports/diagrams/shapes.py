"""The few shapes that a drawing is made of. The window, PDF, PNG and SVG all paint these, so they agree."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from coursepath.reports.diagrams.geometry import Box, Point
from coursepath.reports.diagrams.lettering import (
    LINE_SPACING,
    PADDING,
    SMALL,
    SUBTITLE,
    SYMBOL_ROOM,
    TITLE,
    CardText,
    Font,
    figure_width,
)
from coursepath.reports.diagrams.model import EdgeStyle, Head, Line, Node, NodeStyle
from coursepath.reports.tones import Tone

_DASHES: dict[Line, tuple[float, ...]] = {"dashed": (6, 4), "dotted": (1.5, 3), "dash-dot": (10, 3, 2, 3)}
_HEAD_LENGTH = 8
_DARKEST_SHADE = 0.5  # Text must stay readable on it.


class Ink(NamedTuple):
    """A tone, washed over the paper. At strength 0 it is the paper itself."""

    tone: Tone
    strength: float = 1.0


class Pen(NamedTuple):
    ink: Ink
    width: float = 1.0
    dashes: tuple[float, ...] = ()


class Rectangle(NamedTuple):
    box: Box
    radius: float
    pen: Pen
    fill: Ink


class Curve(NamedTuple):
    start: Point
    segments: list[tuple[Point, Point, Point]]  # Cubic Béziers: two control points and an end.
    pen: Pen


class Polygon(NamedTuple):
    points: list[Point]
    pen: Pen
    fill: Ink


class Text(NamedTuple):
    text: str
    box: Box  # One line high. The text starts at its left unless centred, and is no wider.
    font: Font
    ink: Ink
    centred: bool = False

    @property
    def baseline(self) -> float:
        return self.box.centre[1] + 0.35 * self.font.size


Shape: TypeAlias = Rectangle | Curve | Polygon | Text
PAPER = Ink("text", 0)


def fill_of(style: NodeStyle, shade: float | None) -> Ink:
    return Ink(style.tone, style.wash) if shade is None else Ink("warning", shade * _DARKEST_SHADE)


def outline(style: NodeStyle, box: Box, shade: float | None = None) -> list[Shape]:
    radius = {"square": 0, "junction": min(12, box.height / 2)}.get(style.shape, min(7, box.height / 4))
    ink = Ink(style.tone, 0.7 if style.tone == "muted" else 1)
    pen = Pen(ink, 2.4 if style.bold else 1.1, _DASHES.get(style.line, ()))
    fill = fill_of(style, shade)
    shapes: list[Shape] = [Rectangle(box, radius, pen, fill)]
    if style.shape == "stack":
        step = min(2.5, box.height / 10)
        shapes[:0] = [Rectangle(box.moved(offset, offset), radius, pen, PAPER) for offset in (2 * step, step)]
    if style.line == "double":
        shapes.append(Rectangle(box.grown(-2.5), max(0, radius - 2), pen, fill))
    if style.shape == "square":
        shapes.append(Rectangle(Box(box.left, box.top, 4, box.height), 0, Pen(ink), ink))
    if style.symbol:
        corner = Box(box.right - SYMBOL_ROOM - 5, box.top, SYMBOL_ROOM, min(box.height, 28))
        shapes.append(Text(style.symbol, corner, TITLE, Ink(style.tone), centred=True))
    return shapes


def lettering(text: CardText, node: Node, box: Box) -> list[Shape]:
    shapes: list[Shape] = []
    style, top = node.style, box.top + PADDING.height
    if width := figure_width(node):
        left = box.right - PADDING.width - SYMBOL_ROOM * bool(style.symbol) - width
        shapes.append(Text(node.figure, Box(left, top, width, TITLE.size * LINE_SPACING), SUBTITLE, Ink("text"), True))
    for line, font in text.lines:
        room = Box(box.left + PADDING.width, top, box.width - 2 * PADDING.width, font.size * LINE_SPACING)
        ink = Ink("muted" if font == SMALL and node.shade is None else "text")
        shapes.append(Text(line, room, font, ink, centred=style.shape == "junction"))
        top = room.bottom
    return shapes


def frame(box: Box) -> Rectangle:
    return Rectangle(box, min(10, box.height / 4), Pen(Ink("muted", 0.7)), Ink("muted", 0.16))


def arrow(style: EdgeStyle, points: Sequence[Point], weight: float = 0.0) -> list[Shape]:
    """A line through the points, level at each, with its head at the last."""
    segments = [(((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)) for (x0, y0), (x1, y1) in pairwise(points)]
    return _stroked(style, points[0], segments, weight)


def loop(style: EdgeStyle, box: Box) -> list[Shape]:
    """An arrow from a card back to itself."""
    x, y = box.right, box.centre[1]
    return _stroked(style, (x, y - 8), [((x + 26, y - 12), (x + 26, y + 8), (x, y + 8))], 0)


def halo(box: Box, zoom: float, *, focused: bool) -> Rectangle:
    """A ring behind the selected card, as visible at any zoom."""
    ink = Ink("accent", 1 if focused else 0.5)
    return Rectangle(box.grown(min(8, 3.5 / zoom)), 10, Pen(ink), ink)


def emphasised(line: Sequence[Shape], zoom: float) -> list[Shape]:
    """An arrow as it looks while selected: thicker, and in the accent unless its colour has a meaning."""

    def lit(ink: Ink) -> Ink:
        return Ink("accent") if ink.tone == "muted" else ink

    extra = min(4, 1 / zoom)
    shapes: list[Shape] = []
    for shape in line:
        if isinstance(shape, Curve):
            width = shape.pen.width + (0 if shape.pen.ink == PAPER else extra)
            shapes.append(shape._replace(pen=Pen(lit(shape.pen.ink), width, shape.pen.dashes)))
        elif not isinstance(shape, Text):
            shapes.append(shape._replace(pen=Pen(lit(shape.pen.ink)), fill=lit(shape.fill)))
    return shapes


def _stroked(style: EdgeStyle, start: Point, segments: list[tuple[Point, Point, Point]], weight: float) -> list[Shape]:
    ink, width = Ink(style.tone, 0.8 if style.tone == "muted" else 1), 1.1 + 2.4 * weight
    pens = [Pen(ink, width, _DASHES.get(style.line, ()))]
    if style.line == "double":
        pens = [Pen(ink, width + 2.6), Pen(PAPER, width + 0.4)]
    *body, (first, second, tip) = segments
    back = _HEAD_LENGTH if second[0] > tip[0] else -_HEAD_LENGTH
    if style.head != "none":  # A thick line would blunt the tip.
        neck = (tip[0] + back * 0.8, tip[1])
        segments = [*body, (neck, neck, neck) if first == second else (first, second, neck)]
    return [*(Curve(start, segments, pen) for pen in pens), *_head(style.head, tip, back, ink)]


def _head(head: Head, tip: Point, back: float, ink: Ink) -> list[Shape]:
    x, y = tip
    fill = PAPER if head.startswith("hollow") else ink
    if head.endswith("arrow"):
        return [Polygon([tip, (x + back, y - 3.6), (x + back, y + 3.6)], Pen(ink), fill)]
    if head.endswith("dot"):
        return [Rectangle(Box(x + back / 2, y, 0, 0).grown(3.6), 3.6, Pen(ink), fill)]
    return []
