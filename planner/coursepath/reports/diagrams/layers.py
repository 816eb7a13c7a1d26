"""Which layer each vertex of a graph is in, and its order there. The one place that calls fast-sugiyama."""

from bisect import bisect_right, insort
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from math import sqrt
from random import Random
from typing import NamedTuple

from coursepath.digraphs import ordered
from coursepath.errors import CoursepathError
from coursepath.progress import Progress
from coursepath.reports.diagrams.geometry import PAGE_ASPECT

Pair = tuple[int, int]
Layers = list[list[int]]
_MOST_BENDS = 20_000
_LAYER_WIDTH, _SHORT_ENOUGH = 230, 700
_MOST_TRIES, _STEPS_UNTANGLED = 30, 4000
_STEPS_TRANSPOSED = 800  # The library holds the interpreter's lock, so one slow call would freeze the window.


class Arc(NamedTuple):
    source: int
    target: int
    kind: Hashable  # Long arcs of one kind from one source share a trunk.


@dataclass(frozen=True)
class Layering:
    """One connected part. Vertices beyond those given are bends, which keep a lane free for a long arc."""

    layers: Layers
    paths: dict[Arc, list[int]]  # From left to right, so that of an arc that closes a loop starts at its target.


def layer(arcs: Sequence[Arc], heights: Sequence[float], progress: Progress) -> list[Layering]:
    """No arc may join a vertex to itself: the library would abort the process."""
    before: dict[int, list[int]] = {vertex: [] for vertex in range(len(heights))}
    for arc in arcs:
        before[arc.target].append(arc.source)
    place = ordered(before)
    forward = {arc: arc[:2] if place[arc.source] < place[arc.target] else (arc.target, arc.source) for arc in arcs}
    sources: dict[int, list[int]] = {}
    for left, right in sorted(set(forward.values())):
        sources.setdefault(right, []).append(left)
    ranked = _layers_of_parts(forward.values(), transpose=False)
    rank: dict[int, int] = {}
    for ranks in ranked:
        levelled = _levelled(ranks, sources, heights)
        rank |= {vertex: index for index, members in enumerate(levelled) for vertex in members}
    numbers = count(len(heights))
    bends: dict[Hashable, int] = {}
    paths = {}
    for arc, (left, right) in forward.items():
        lanes = [(left, arc.kind, index, left == arc.source or right) for index in range(rank[left] + 1, rank[right])]
        bends |= {lane: next(numbers) for lane in lanes if lane not in bends}
        if len(bends) > _MOST_BENDS:
            raise CoursepathError("This graph has too many long links to draw. Choose a smaller part of it.")
        paths[arc] = [left, *(bends[lane] for lane in lanes), right]
    parts = [Layering(part, {}) for part in _untangled(steps(paths.values()), progress)]
    part_of = {vertex: part for part in parts for members in part.layers for vertex in members}
    for arc, path in paths.items():
        part_of[arc.source].paths[arc] = path
    return parts


def steps(paths: Iterable[Sequence[int]]) -> list[Pair]:
    return sorted({step for path in paths for step in pairwise(path)})


def _levelled(layers: Layers, sources: Mapping[int, list[int]], heights: Sequence[float]) -> Layers:
    """Moves dead ends out of a layer that would make the page too tall, into the next, as Graphviz's unflatten does."""
    vertices = [vertex for members in layers for vertex in members]
    leading = {source for vertex in vertices for source in sources.get(vertex, ())}
    area = 1.5 * _LAYER_WIDTH * sum(heights[vertex] for vertex in vertices)
    tallest = max(_SHORT_ENOUGH, len(layers) * _LAYER_WIDTH / PAGE_ASPECT, sqrt(area / PAGE_ASPECT))
    levelled, moved = [], list[int]()
    for members in layers:
        excess = sum(heights[vertex] for vertex in [*members, *moved]) - tallest
        leaving = []
        # Those with the same few sources go first, since they share their lanes.
        for vertex in sorted(set(members) - leading, key=lambda each: (len(sources[each]), sources[each], each)):
            if heights[vertex] < 2 * excess and heights[vertex] < tallest / 2:
                leaving.append(vertex)
                excess -= heights[vertex]
        levelled.append([*moved, *(vertex for vertex in members if vertex not in leaving)])
        moved = leaving
    return [*levelled, moved]


def _untangled(pairs: Sequence[Pair], progress: Progress) -> list[Layers]:
    """The library's result depends much on how vertices are numbered, so each part keeps the best of several tries."""
    vertices = sorted({vertex for pair in pairs for vertex in pair})
    tries = max(1, min(_MOST_TRIES, _STEPS_UNTANGLED // (len(pairs) or 1)))
    after: dict[int, list[int]] = {vertex: [] for vertex in vertices}
    for left, right in pairs:
        after[left].append(right)
    found: dict[int, list[Layers]] = {}
    for seed in range(tries):
        progress(seed / tries)
        shuffled = Random(seed).sample(vertices, len(vertices)) if seed else vertices
        number = {vertex: index for index, vertex in enumerate(shuffled)}
        renumbered = [(number[left], number[right]) for left, right in pairs]
        for part in _layers_of_parts(renumbered, transpose=len(pairs) <= _STEPS_TRANSPOSED):
            layers = [[shuffled[index] for index in members] for members in part]
            found.setdefault(min(map(min, layers)), []).append(layers)
    return [min(candidates, key=lambda layers: _crossings(layers, after)) for candidates in found.values()]


def _crossings(layers: Layers, after: Mapping[int, Sequence[int]]) -> int:
    place = {vertex: index for members in layers for index, vertex in enumerate(members)}
    total = 0
    for members in layers:
        ends: list[int] = []
        for vertex in members:
            for end in sorted(place[other] for other in after[vertex]):
                total += len(ends) - bisect_right(ends, end)
                insort(ends, end)
    return total


def _layers_of_parts(pairs: Iterable[Pair], *, transpose: bool) -> list[Layers]:
    from fast_sugiyama import from_edges

    edges = sorted(set(pairs))  # Only sorted integers give the same layout every time.
    parts = []
    for positions, *_ in (
        from_edges(edges, dummy_vertices=False, transpose=transpose, check_layout=False) if edges else []
    ):
        by_height: dict[float, list[int]] = {}
        for vertex, (_, y) in sorted(positions, key=lambda position: (-position[1][1], position[1][0])):
            by_height.setdefault(y, []).append(int(vertex))
        parts.append(list(by_height.values()))
    return parts
