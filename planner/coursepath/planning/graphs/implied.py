"""Wires that say nothing new. Unlike a plain transitive reduction, this never leans on one side of an “or”."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from coursepath.digraphs import ordered
from coursepath.planning.graphs.wiring import Junction, Wire, Wiring


class _Certain(NamedTuple):
    """The courses and junctions that a student is sure to have behind them, as one bit each."""

    by_then: int = 0  # In the same term or earlier.
    earlier: int = 0


def without_implied(wiring: Wiring, kept: Collection[tuple[str, str]] = ()) -> Wiring:
    """What the user accepted stays, as do the `kept` wires, given by start and end."""
    place = ordered({name: [wire.start for wire in wires] for name, wires in wiring.into.items()})
    certain: dict[str, _Certain] = {}
    into = {name: list(wires) for name, wires in wiring.into.items()}
    for name in place:
        forward = [wire for wire in into[name] if place[wire.start] < place[name]]
        through = {wire: _through(wire, certain[wire.start], place, wiring.junctions) for wire in forward}
        if junction := wiring.junctions.get(name):
            certain[name] = _of_junction(junction, [through.get(wire, _Certain()) for wire in junction.wires])
            continue
        certain[name] = _of_all(list(through.values()))
        for wire in forward:
            others = _of_all([sure for other, sure in through.items() if other != wire])
            stays = wire.source == "accepted" or (wire.start, name) in kept
            if not stays and _is_met(wire, others, place, wiring.junctions):
                into[name].remove(wire)
                del through[wire]
    return _without_idle_junctions(into, wiring.junctions)


def _through(wire: Wire, behind: _Certain, place: Mapping[str, int], junctions: Collection[str]) -> _Certain:
    if wire.optional or wire.source == "predicted":
        return _Certain()
    by_then = behind.by_then | 1 << place[wire.start]
    # A junction takes no term of its own: the wires into it say what comes earlier.
    return _Certain(by_then, behind.earlier if wire.concurrent or wire.start in junctions else by_then)


def _of_all(ways: Sequence[_Certain]) -> _Certain:
    return _Certain(*(reduce(or_, sets) for sets in zip(*ways, strict=True)))


def _of_junction(junction: Junction, ways: Sequence[_Certain]) -> _Certain:
    if junction.hidden:
        return _Certain()
    if junction.needed == len(ways):
        return _of_all(ways)
    return _Certain(*(reduce(and_, sets) for sets in zip(*ways, strict=True)))


def _is_met(wire: Wire, others: _Certain, place: Mapping[str, int], junctions: Mapping[str, Junction]) -> bool:
    junction = junctions.get(wire.start)
    if junction is None:
        return bool((others.by_then if wire.concurrent else others.earlier) >> place[wire.start] & 1)
    # The same junction behind another requisite was passed no later than this course needs it.
    if others.by_then >> place[wire.start] & 1:
        return True
    return (
        sum(_is_met(inner, others, place, junctions) for inner in junction.wires if not inner.optional)
        >= junction.needed
    )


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
