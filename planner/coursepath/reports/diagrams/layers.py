"""Which layer each vertex of a graph is in, and its order there. The one place that calls fast-sugiyama."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple

from coursepath.digraphs import ordered

Pair = tuple[int, int]


class Arc(NamedTuple):
    source: int
    target: int
    kind: Hashable  # Long arcs of one kind from one source share a trunk.


@dataclass(frozen=True)
class Layering:
    """One connected part. Vertices beyond those given are bends, which keep a lane free for a long arc."""

    layers: list[list[int]]
    paths: dict[Arc, list[int]]  # From left to right, so that of an arc that closes a loop starts at its target.


def layer(arcs: Sequence[Arc], vertices: int) -> list[Layering]:
    """No arc may join a vertex to itself: the library would abort the process."""
    before: dict[int, list[int]] = {vertex: [] for vertex in range(vertices)}
    for arc in arcs:
        before[arc.target].append(arc.source)
    place = ordered(before)
    forward = {arc: arc[:2] if place[arc.source] < place[arc.target] else (arc.target, arc.source) for arc in arcs}
    ranked = _layers_of_parts(forward.values(), untangle=False)
    rank = {vertex: index for part in ranked for index, members in enumerate(part) for vertex in members}
    numbers = count(vertices)
    bends: dict[Hashable, int] = {}
    paths = {}
    for arc, (left, right) in forward.items():
        lanes = [(left, arc.kind, index, left == arc.source or right) for index in range(rank[left] + 1, rank[right])]
        bends |= {lane: next(numbers) for lane in lanes if lane not in bends}
        paths[arc] = [left, *(bends[lane] for lane in lanes), right]
    parts = [Layering(part, {}) for part in _layers_of_parts(steps(paths.values()), untangle=True)]
    part_of = {vertex: part for part in parts for members in part.layers for vertex in members}
    for arc, path in paths.items():
        part_of[arc.source].paths[arc] = path
    return parts


def steps(paths: Iterable[Sequence[int]]) -> list[Pair]:
    return sorted({step for path in paths for step in pairwise(path)})


def _layers_of_parts(pairs: Iterable[Pair], *, untangle: bool) -> list[list[list[int]]]:
    from fast_sugiyama import from_edges

    edges = sorted(set(pairs))  # Only sorted integers give the same layout every time.
    parts = []
    for positions, *_ in (
        from_edges(edges, dummy_vertices=False, transpose=untangle, check_layout=False) if edges else []
    ):
        by_height: dict[float, list[int]] = {}
        for vertex, (_, y) in sorted(positions, key=lambda position: (-position[1][1], position[1][0])):
            by_height.setdefault(y, []).append(int(vertex))
        parts.append(list(by_height.values()))
    return parts
