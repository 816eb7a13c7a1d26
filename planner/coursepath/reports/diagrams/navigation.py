"""Finding one's way in a drawing."""

from coursepath.reports.diagrams.drawing import Drawing
from coursepath.reports.diagrams.model import Diagram, Edge

Direction = tuple[int, int]  # One step right and down, as (1, 0) or (0, -1).


def edges_at(diagram: Diagram, node_id: str) -> set[Edge]:
    """The edges into and out of a node, followed through junctions to the next card."""
    junctions = {node.id for node in diagram.nodes if node.style.shape == "junction"}
    found: set[Edge] = set()
    for near, far in (("source", "target"), ("target", "source")):
        reached, ends = {node_id}, {node_id}
        while ends:
            edges = {edge for edge in diagram.edges if getattr(edge, near) in ends}
            ends = {getattr(edge, far) for edge in edges} & junctions - reached
            found |= edges
            reached |= ends
    return found


def step(drawing: Drawing, start: str | None, direction: Direction) -> str | None:
    """The card that an arrow key leads to. Left and right follow a link where there is one."""
    centres = {node.id: drawing.cards[node.id].box.centre for node in drawing.diagram.nodes}
    if start is None:
        return drawing.diagram.focus or min(centres, key=lambda name: centres[name], default=None)
    (x, y), (across, down) = centres[start], direction
    linked = {end for edge in edges_at(drawing.diagram, start) for end in (edge.source, edge.target)}
    ranked = []
    for node in drawing.diagram.nodes:
        right, below = centres[node.id][0] - x, centres[node.id][1] - y
        ahead, aside = right * across + below * down, abs(right * down + below * across)
        if ahead > 1 and node.style.shape != "junction":
            ranked.append((bool(across) and node.id not in linked, ahead + 3 * aside, node.id))
    return min(ranked)[-1] if ranked else None
