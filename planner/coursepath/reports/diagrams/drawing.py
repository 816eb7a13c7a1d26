"""A diagram turned into shapes, and its legend."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from coursepath.progress import Progress, silent
from coursepath.reports.diagrams import shapes
from coursepath.reports.diagrams.geometry import Box, Size, around
from coursepath.reports.diagrams.layout import MARGIN, Route, lay_out
from coursepath.reports.diagrams.lettering import LINE_SPACING, SUBTITLE, Font, card_text, text_width, wrapped
from coursepath.reports.diagrams.model import Diagram, Edge, EdgeStyle, Node, NodeStyle
from coursepath.reports.diagrams.shapes import Ink, Shape, Text

_SAMPLE = Size(30, 14)
_LEGEND_ROW = 21
_NARROWEST_SHEET = 560
_HEADING = Font(20, bold=True)


class Mark(NamedTuple):
    """The shapes of one node, of the edges that share a line, or of a frame."""

    box: Box
    shapes: list[Shape]
    node: Node | None = None
    edges: tuple[Edge, ...] = ()


class Picture(NamedTuple):
    size: Size
    shapes: list[Shape]


@dataclass(frozen=True, eq=False)
class Drawing:
    diagram: Diagram
    size: Size
    frames: list[Mark]
    lines: list[Mark]
    cards: dict[str, Mark]

    @property
    def marks(self) -> list[Mark]:
        """In painting order."""
        return [*self.frames, *self.lines, *self.cards.values()]


class Sheet(NamedTuple):
    """A drawing as it is exported: under its title and legend."""

    size: Size
    header: Picture
    drawing: Drawing


def draw(diagram: Diagram, progress: Progress = silent) -> Drawing:
    texts = {node.id: card_text(node) for node in diagram.nodes}
    layout = lay_out(diagram, {name: text.size for name, text in texts.items()}, progress)
    cards = {}
    for node in diagram.nodes:
        box = layout.cards[node.id]
        words = shapes.lettering(texts[node.id], node, box)
        cards[node.id] = Mark(box, shapes.outline(node.style, box, node.shade) + words, node)
    lines = [_line(route) for route in layout.routes]
    for edge in diagram.edges:
        if edge.source == edge.target:
            box = layout.cards[edge.source]
            lines.append(Mark(box.grown(MARGIN), shapes.loop(edge.style, box), edges=(edge,)))
    return Drawing(diagram, layout.size, [Mark(box, [shapes.frame(box)]) for box in layout.frames], lines, cards)


def legend(drawing: Drawing, width: float, left: float = 0, top: float = 0) -> Picture:
    """What each style in use means, in rows no wider than `width`."""
    drawn: list[Shape] = []
    x, rows = 0.0, 0
    for meaning, sample in _legend_entries(drawing):
        words = max(1, min(text_width(meaning, SUBTITLE), width - _SAMPLE.width - 8))
        if not rows or x + _SAMPLE.width + 8 + words > width:
            x, rows = 0, rows + 1
        y = top + (rows - 0.5) * _LEGEND_ROW - _SAMPLE.height / 2
        drawn += sample(Box(left + x, y, *_SAMPLE))
        drawn.append(Text(meaning, Box(left + x + _SAMPLE.width + 8, y, words, _SAMPLE.height), SUBTITLE, Ink("muted")))
        x += _SAMPLE.width + words + 24
    return Picture(Size(width, rows * _LEGEND_ROW), drawn)


def header(drawing: Drawing, width: float) -> Picture:
    """The title, caption and legend."""
    drawn: list[Shape] = []
    room, top = width - 2 * MARGIN, float(MARGIN)
    diagram = drawing.diagram
    for text, font, ink in ((diagram.title, _HEADING, Ink("text")), (diagram.caption, Font(12), Ink("muted"))):
        for line in wrapped(text, font, room):
            drawn.append(Text(line, Box(MARGIN, top, room, font.size * LINE_SPACING), font, ink))
            top += font.size * LINE_SPACING + 2
    key = legend(drawing, room, MARGIN, top + 4)
    return Picture(Size(width, top + 4 + key.size.height), drawn + key.shapes)


def sheet(drawing: Drawing) -> Sheet:
    top = header(drawing, max(_NARROWEST_SHEET, drawing.size.width))
    return Sheet(Size(top.size.width, top.size.height + drawing.size.height), top, drawing)


def _line(route: Route) -> Mark:
    edge = route.edges[0]
    return Mark(around(route.points), shapes.arrow(edge.style, route.points, edge.weight), edges=tuple(route.edges))


def _legend_entries(drawing: Drawing) -> Iterator[tuple[str, Callable[[Box], list[Shape]]]]:
    diagram = drawing.diagram
    for meaning, line in sorted({edge.style.meaning: edge.style for edge in diagram.edges}.items()):
        if meaning:
            yield meaning, partial(_sample_line, line)
    for meaning, card in sorted({node.style.meaning: node.style for node in diagram.nodes}.items()):
        if meaning:
            yield meaning, partial(shapes.outline, card)
    if drawing.frames:
        yield "Same links for all inside", lambda box: [shapes.frame(box)]
    if diagram.shading:
        yield diagram.shading, _sample_shades


def _sample_line(style: EdgeStyle, box: Box) -> list[Shape]:
    return shapes.arrow(style, [(box.left, box.centre[1]), (box.right, box.centre[1])])


def _sample_shades(box: Box) -> list[Shape]:
    width = box.width / 3
    thirds = [Box(box.left + index * width, box.top, width, box.height) for index in range(3)]
    return [shape for index, third in enumerate(thirds) for shape in shapes.outline(NodeStyle(), third, index / 2)]
