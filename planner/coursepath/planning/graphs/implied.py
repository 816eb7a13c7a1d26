"""Wires that say nothing new. Unlike a plain transitive reduction, this never leans on one side of an “or”."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from coursepath.digraphs import ordered
from coursepath.planning.graphs.wiring import Junction, Wire, Wiring


class _Certain(NamedTuple):
    """The courses and junctions that a student is sure to have behind them."""

    by_then: frozenset[str] = frozenset()  # In the same term or earlier.
    earlier: frozenset[str] = frozenset()


def without_implied(wiring: Wiring, kept: Collection[tuple[str, str]] = ()) -> Wiring:
    """What the user accepted stays, as do the `kept` pairs of requisite and course."""
    place = ordered({name: [wire.start for wire in wires] for name, wires in wiring.into.items()})
    certain: dict[str, _Certain] = {}
    into = {name: list(wires) for name, wires in wiring.into.items()}
    for name in place:
        forward = [wire for wire in into[name] if place[wire.start] < place[name]]
        through = {wire: _through(wire, certain[wire.start], wire.start in wiring.junctions) for wire in forward}
        if junction := wiring.junctions.get(name):
            certain[name] = _of_junction(junction, [through.get(wire, _Certain()) for wire in junction.wires])
            continue
        certain[name] = _of_all(list(through.values()))
        for wire in forward:
            others = [sure for other, sure in through.items() if other != wire]
            if wire.source != "accepted" and (wire.start, name) not in kept and _is_met(wire, others, wiring.junctions):
                into[name].remove(wire)
                del through[wire]
    return _without_idle_junctions(into, wiring.junctions)


def _through(wire: Wire, behind: _Certain, from_junction: bool) -> _Certain:
    if wire.optional:
        return _Certain()
    by_then = behind.by_then | {wire.start}
    # A junction takes no term of its own: the wires into it say what comes earlier.
    return _Certain(by_then, behind.earlier if wire.concurrent or from_junction else by_then)


def _of_all(ways: Sequence[_Certain]) -> _Certain:
    return _Certain(*(frozenset[str]().union(*sets) for sets in zip(*ways, strict=True)))


def _of_junction(junction: Junction, ways: Sequence[_Certain]) -> _Certain:
    if junction.hidden:
        return _Certain()
    if junction.needed == len(ways):
        return _of_all(ways)
    return _Certain(*(frozenset.intersection(*sets) for sets in zip(*ways, strict=True)))


def _is_met(wire: Wire, others: Sequence[_Certain], junctions: Mapping[str, Junction]) -> bool:
    junction = junctions.get(wire.start)
    if junction is None:
        return any(wire.start in (sure.by_then if wire.concurrent else sure.earlier) for sure in others)
    # The same junction behind another requisite was passed no later than this course needs it.
    if any(wire.start in sure.by_then for sure in others):
        return True
    return sum(_is_met(inner, others, junctions) for inner in junction.wires if not inner.optional) >= junction.needed


def _without_idle_junctions(into: dict[str, list[Wire]], junctions: Mapping[str, Junction]) -> Wiring:
    used = {name for name in into if name not in junctions}
    waiting = list(used)
    while waiting:
        found = {wire.start for wire in into[waiting.pop()]} - used
        used |= found
        waiting += found
    return Wiring(
        {name: wires for name, wires in into.items() if name in used},
        {name: junction for name, junction in junctions.items() if name in used},
    )
