"""Walks over directed graphs that may hold loops. NetworkX takes longer to import than a graph has to appear."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

V = TypeVar("V", bound=Hashable)


def ordered(before: Mapping[V, Iterable[V]]) -> dict[V, int]:
    """Each vertex's place in an order where it follows those before it. Only a link that closes a loop runs backwards.

    Vertices that are not keys are ignored.
    """
    needed = {vertex for earlier in before.values() for vertex in earlier}
    places: dict[V, int] = {}
    seen: set[V] = set()
    for last in sorted(before, key=lambda vertex: vertex in needed):
        stack = [] if last in seen else [(last, iter(before[last]))]
        seen.add(last)
        while stack:
            vertex, rest = stack[-1]
            earlier = next((other for other in rest if other not in seen and other in before), None)
            if earlier is None:
                places[vertex] = len(places)
                stack.pop()
            else:
                seen.add(earlier)
                stack.append((earlier, iter(before[earlier])))
    return places


def reached(start: V, neighbours: Callable[[V], Iterable[V]], steps: int | None = None) -> dict[V, V]:
    """The other vertices within so many steps, nearest first, each with the one that it was reached from."""
    parents = {start: start}
    frontier, taken = [start], 0
    while frontier and taken != steps:
        following = []
        for vertex in frontier:
            for other in neighbours(vertex):
                if other not in parents:
                    parents[other] = vertex
                    following.append(other)
        frontier, taken = following, taken + 1
    del parents[start]
    return parents
