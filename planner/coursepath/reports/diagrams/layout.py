"""Where each card goes, and the route of each edge. Routes curve only between layers, so they never cross a card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from coursepath.progress import Progress, silent
from coursepath.reports.diagrams.blocks import Block, blocks_of
from coursepath.reports.diagrams.geometry import PAGE_ASPECT, Box, Point, Size, around, pack
from coursepath.reports.diagrams.layers import Arc, Layering, layer, steps
from coursepath.reports.diagrams.model import Diagram, Edge
from coursepath.reports.diagrams.spacing import centres

MARGIN = 24
_PART_GAP = 40
_NARROWEST_GAP, _WIDEST_GAP = 44, 260
_LANDING = 10  # A straight end, for the arrowhead.
_PORT_GAP = 9


class Route(NamedTuple):
    edges: list[Edge]  # Several if it starts or ends at a frame.
    points: list[Point]  # From source to target; each is joined to the next by a curve that is level at both ends.


@dataclass
class Layout:
    size: Size
    cards: dict[str, Box] = field(default_factory=dict)
    frames: list[Box] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)

    def add_block(self, block: Block, left: float, top: float) -> None:
        self.cards |= {name: box.moved(left, top) for name, box in block.cards.items()}

    def add_layout(self, other: "Layout", left: float, top: float) -> None:
        self.cards |= {name: box.moved(left, top) for name, box in other.cards.items()}
        self.frames += [box.moved(left, top) for box in other.frames]
        self.routes += [Route(edges, [(x + left, y + top) for x, y in points]) for edges, points in other.routes]


def lay_out(diagram: Diagram, sizes: Mapping[str, Size], progress: Progress = silent) -> Layout:
    """An edge from a node to itself gets no route."""
    blocks, loose = blocks_of(diagram, sizes)
    vertex_of = {name: vertex for vertex, block in enumerate(blocks) for name in block.cards}
    arcs: dict[Arc, list[Edge]] = {}
    for edge in diagram.edges:
        if edge.source != edge.target:
            arc = Arc(vertex_of[edge.source], vertex_of[edge.target], (edge.style.line, edge.style.tone, edge.weight))
            arcs.setdefault(arc, []).append(edge)
    layerings = layer(list(arcs), [block.size.height for block in blocks], progress)
    if diagram.ranked:
        layerings = [replace(part, layers=[sorted(members) for members in part.layers]) for part in layerings]
    parts = [_connected(part, blocks, arcs, progress) for part in layerings]
    parts.sort(key=lambda part: (-part.size.width * part.size.height, min(part.cards)))
    joined = {vertex for arc in arcs for vertex in (arc.source, arc.target)}
    parts += [Layout(block.size, block.cards) for vertex, block in enumerate(blocks) if vertex not in joined]
    pages = [_packed([*parts, Layout(grid.size, grid.cards)]) for grid in loose] or [_packed(parts)]
    return min(pages, key=lambda page: max(page.size.width / PAGE_ASPECT, page.size.height))


def _packed(parts: Sequence[Layout]) -> Layout:
    places = pack([part.size for part in parts], _PART_GAP)
    extent = around([(0, 0), *((place.right, place.bottom) for place in places)]).grown(MARGIN)
    whole = Layout(Size(extent.width, extent.height))
    for part, place in zip(parts, places, strict=True):
        whole.add_layout(part, place.left + MARGIN, place.top + MARGIN)
    return whole


def _connected(part: Layering, blocks: Sequence[Block], arcs: Mapping[Arc, list[Edge]], progress: Progress) -> Layout:
    sizes = {vertex: blocks[vertex].size for members in part.layers for vertex in members if vertex < len(blocks)}
    boxes, spans = _place(part, sizes, centres(part, {v: size.height for v, size in sizes.items()}, progress))
    layout = Layout(Size(max(end for _, end in spans.values()), max(box.bottom for box in boxes.values())))
    for vertex in sizes:
        layout.add_block(blocks[vertex], boxes[vertex].left, boxes[vertex].top)
        if len(blocks[vertex].cards) > 1:
            layout.frames.append(boxes[vertex])
    ports = _ports(part, boxes)
    for arc, (first, *bends, last) in part.paths.items():
        backwards = first != arc.source  # Its arrowhead must stay clear of the lines that leave.
        y = boxes[first].centre[1] - _PORT_GAP * backwards
        points = [(boxes[first].right, y), (spans[first][1] + _LANDING * backwards, y)]
        points += [(x, boxes[bend].top) for bend in bends for x in spans[bend]]
        points += [(spans[last][0] - _LANDING, ports[arc]), (boxes[last].left, ports[arc])]
        points = list(dict.fromkeys(points))
        styles = dict.fromkeys(edge.style for edge in arcs[arc])
        layout.routes += [
            Route([edge for edge in arcs[arc] if edge.style == style], points[::-1] if backwards else points)
            for style in styles
        ]
    return layout


def _place(
    part: Layering, sizes: Mapping[int, Size], y: Mapping[int, float]
) -> tuple[dict[int, Box], dict[int, tuple[float, float]]]:
    """Each vertex's box, and where its layer starts and ends. Layers stand further apart where edges are steep."""
    climb = dict.fromkeys(y, 0.0)
    for left, right in steps(part.paths.values()):
        climb[left] = max(climb[left], abs(y[left] - y[right]))
    top = min(y[vertex] - (sizes[vertex].height / 2 if vertex in sizes else 0) for vertex in y)
    boxes, spans, start = {}, {}, 0.0
    for members in part.layers:
        end = start + max((sizes[vertex].width for vertex in members if vertex in sizes), default=0)
        for vertex in members:
            width, height = sizes.get(vertex, (0, 0))
            boxes[vertex] = Box((start + end - width) / 2, y[vertex] - height / 2 - top, width, height)
            spans[vertex] = (start, end)
        start = end + min(_WIDEST_GAP, _NARROWEST_GAP + 0.12 * max(climb[vertex] for vertex in members))
    return boxes, spans


def _ports(part: Layering, boxes: Mapping[int, Box]) -> dict[Arc, float]:
    """Arrowheads land side by side, in the order that they come from."""
    arriving: dict[int, list[Arc]] = {}
    for arc, path in sorted(part.paths.items(), key=lambda item: boxes[item[1][-2]].centre[1]):
        arriving.setdefault(path[-1], []).append(arc)
    ports: dict[Arc, float] = {}
    for vertex, arcs in arriving.items():
        box = boxes[vertex]
        gap = min(_PORT_GAP, (box.height - _PORT_GAP) / len(arcs))
        ports |= {arc: box.centre[1] + (index - (len(arcs) - 1) / 2) * gap for index, arc in enumerate(arcs)}
    return ports
