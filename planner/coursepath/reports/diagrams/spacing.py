"""How far down each vertex sits in its layer: clear of the next, and as level with its neighbours as can be."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from coursepath.progress import Progress
from coursepath.reports.diagrams.layers import Layering, steps

_CARD_GAP, _LANE_GAP = 14, 9
_ROOM = 500
_SMOOTHING_SWEEPS, _STRAIGHTENING_SWEEPS = 10, 14
_PULL_BY_BENDS = (1, 2, 8)  # As in dot: a long edge is the most important to keep straight.


def centres(part: Layering, heights: Mapping[int, float], progress: Progress) -> dict[int, float]:
    """A vertex with no height is a bend.

    Each sweep solves one layer at a time exactly. The first sweeps minimise the squared slopes, which spreads the
    graph evenly; the rest minimise the absolute slopes by reweighting, which makes most edges level.
    """
    pulls: dict[int, list[tuple[int, int]]] = {vertex: [] for members in part.layers for vertex in members}
    for left, right in steps(part.paths.values()):
        strength = _PULL_BY_BENDS[(left not in heights) + (right not in heights)]
        pulls[left].append((right, strength))
        pulls[right].append((left, strength))
    stacks = [(members, _tight_offsets(members, heights)) for members in part.layers]
    y = {
        vertex: at - offsets[-1] / 2 for members, offsets in stacks for vertex, at in zip(members, offsets, strict=True)
    }
    # Left free, the layers would drift apart and make the page much taller than its tallest layer.
    reach = max(_ROOM, 1.1 * max(offsets[-1] for _, offsets in stacks)) / 2
    sweeps = _SMOOTHING_SWEEPS + _STRAIGHTENING_SWEEPS
    for sweep in range(sweeps):
        progress(sweep / sweeps)
        slack = 1e4 if sweep < _SMOOTHING_SWEEPS else 60 * 0.6 ** (sweep - _SMOOTHING_SWEEPS)
        for members, offsets in stacks if sweep % 2 else reversed(stacks):
            wishes = []
            for vertex, offset in zip(members, offsets, strict=True):
                here, total, moment = y[vertex], 0.0, 0.0
                for other, strength in pulls[vertex]:
                    weight = strength / (abs(y[other] - here) + slack)
                    total += weight
                    moment += weight * y[other]
                wishes.append((moment / total - offset, total))
            for vertex, offset, shift in zip(members, offsets, _nearest_rising(wishes), strict=True):
                y[vertex] = offset + min(max(shift, -reach), reach - offsets[-1])
    return y


def _tight_offsets(members: Sequence[int], heights: Mapping[int, float]) -> list[float]:
    def apart(upper: int, lower: int) -> float:
        gap = _CARD_GAP if upper in heights or lower in heights else _LANE_GAP
        return (heights.get(upper, 0) + heights.get(lower, 0)) / 2 + gap

    return list(accumulate((apart(*pair) for pair in pairwise(members)), initial=0.0))


def _nearest_rising(wishes: Sequence[tuple[float, float]]) -> list[float]:
    """Weighted isotonic regression, by pooling adjacent violators. SciPy's would cost a second to import."""
    pools: list[tuple[float, float, int]] = []
    for value, weight in wishes:
        size = 1
        while pools and pools[-1][0] > value:
            other_value, other_weight, other_size = pools.pop()
            value = (value * weight + other_value * other_weight) / (weight + other_weight)
            weight, size = weight + other_weight, size + other_size
        pools.append((value, weight, size))
    return [value for value, _, size in pools for _ in range(size)]
