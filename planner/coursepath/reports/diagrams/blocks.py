"""Cards with exactly the same links share a frame, and one set of arrows. That is what keeps a wide graph short."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from coursepath.reports.diagrams.geometry import PAGE_ASPECT, Box, Size
from coursepath.reports.diagrams.model import Diagram

_FEWEST_FRAMED = 3
_INSET = 8
_LINKED_ASPECT = 1.2  # A frame widens its whole layer, so it stays narrow.
_LOOSE_ASPECTS = (PAGE_ASPECT, 4, 8, 0.5)


@dataclass(frozen=True)
class Block:
    """What the layout moves as one: a card, or a frame around several."""

    cards: dict[str, Box]
    size: Size


def blocks_of(diagram: Diagram, sizes: Mapping[str, Size]) -> tuple[list[Block], list[Block]]:
    """The linked blocks, and a choice of grids for the cards that have no link."""
    links: dict[str, set[Hashable]] = {node.id: set() for node in diagram.nodes}
    for edge in diagram.edges:
        links[edge.source].add(("to", edge.target, edge.style, edge.weight, edge.tooltip))
        links[edge.target].add(("from", edge.source, edge.style, edge.weight, edge.tooltip))
    looped = {edge.source for edge in diagram.edges if edge.source == edge.target}
    alike: dict[Hashable, list[str]] = {}
    for node in diagram.nodes:
        apart = node.id == diagram.focus or node.id in looped or node.style.shape == "junction"
        alike.setdefault(node.id if apart else frozenset(links[node.id]), []).append(node.id)
    loose = alike.pop(frozenset(), [])
    linked = []
    for members in alike.values():
        if len(members) >= _FEWEST_FRAMED:
            linked.append(_grid(members, sizes, _LINKED_ASPECT, _INSET))
        else:
            linked += [Block({member: Box(0, 0, *sizes[member])}, sizes[member]) for member in members]
    return linked, [_grid(loose, sizes, aspect, 0) for aspect in _LOOSE_ASPECTS if loose]


def _grid(members: Sequence[str], sizes: Mapping[str, Size], aspect: float, margin: float) -> Block:
    width = max(sizes[member].width for member in members) + _INSET
    stacked = sum(sizes[member].height + _INSET for member in members)
    columns = max(1, min(len(members), round(sqrt(aspect * stacked / width))))
    cards: dict[str, Box] = {}
    top = margin
    for start in range(0, len(members), columns):
        row = members[start : start + columns]
        height = max(sizes[member].height for member in row)
        cards |= {name: Box(margin + index * width, top, sizes[name].width, height) for index, name in enumerate(row)}
        top += height + _INSET
    return Block(cards, Size(columns * width - _INSET + 2 * margin, top - _INSET + margin))
