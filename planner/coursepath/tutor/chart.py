"""A histogram as the learner sees it. Every key is worked out from these bins, never from hidden values."""

import math
from itertools import accumulate
from typing import Annotated, Literal

from msgspec import Meta, Struct

Counts = tuple[int, ...]
_Small = Annotated[int, Meta(ge=0, le=100)]  # Charts are read back from workspaces, and drawn block by block.
Shape = Literal["skewed right", "skewed left", "symmetric", "level"]

EDGE_RULE = "Each bin includes its left edge, but not its right edge."
TAIL_LEAD = 2  # How many bins longer than the other side a tail must be.


class Highlight(Struct, frozen=True, omit_defaults=True):
    """What a hint or a lesson points at."""

    bins: tuple[int, ...] = ()
    axis: Literal["x", "y"] | None = None
    numbers: Literal["counts", "running totals"] | None = None  # Written above the bars.
    lines: tuple[tuple[str, float], ...] = ()  # A label, and its place on the x axis.
    outline: Counts = ()  # Heights to trace.
    values: tuple[int, ...] = ()  # Written inside the bars, one above another.


class Chart(Struct, frozen=True):
    title: str
    x_label: str
    y_label: str
    unit: str
    start: int
    width: Annotated[int, Meta(gt=0)]
    counts: Annotated[tuple[_Small, ...], Meta(min_length=1, max_length=100)]
    top: Annotated[int, Meta(gt=0, le=100)]  # Of the y axis.
    marked: tuple[int, ...] = ()  # Bins that the question is about; they are drawn striped.
    lettered: bool = False

    @property
    def edges(self) -> list[int]:
        return [self.edge(index) for index in range(len(self.counts) + 1)]

    @property
    def mean(self) -> float:
        """With every value at the middle of its bin."""
        return self.start + self.width * (mean_bin(self.counts) + 0.5)

    def edge(self, index: int) -> int:
        return self.start + index * self.width

    def middle(self, index: int) -> float:
        return self.edge(index) + self.width / 2

    def bin_of(self, value: int) -> int:
        return (value - self.start) // self.width

    def span(self, first: int, last: int | None = None) -> str:
        """'from 20 up to 25 cm', for one bin or a run of them."""
        return f"from {self.edge(first)} up to {self.edge((first if last is None else last) + 1)} {self.unit}"

    def bin_text(self, index: int) -> str:
        name = f"bin {letter(index)}, " if self.lettered else ""
        return f"{name}{self.span(index)}{' (striped)' if index in self.marked else ''}: {self.counts[index]}"

    def text_alternative(self) -> str:
        """All that the picture shows and nothing that is read from it, such as the shape."""
        bins = "; ".join(self.bin_text(index) for index in range(len(self.counts)))
        return f"{self.title}. Bottom axis: {self.x_label}. Side axis: {self.y_label}. Bars: {bins}. {EDGE_RULE}"

    def highlight_text(self, highlight: Highlight) -> str:
        """What a hint points at, for those who cannot see it."""
        parts = [f"the bin {self.span(index)}" for index in highlight.bins]
        parts += [f"a line at {value:.4g} marked {label}" for label, value in highlight.lines]
        if highlight.numbers == "running totals":
            parts.append(f"running totals {', '.join(map(str, accumulate(self.counts)))}")
        if highlight.values:
            parts.append(f"the values {', '.join(map(str, sorted(highlight.values)))}")
        return f"Highlighted: {'; '.join(parts)}." if parts else ""


def letter(index: int) -> str:
    return chr(ord("A") + index)


def occupied(counts: Counts) -> tuple[int, ...]:
    return tuple(index for index, count in enumerate(counts) if count)


def tallest_bin(counts: Counts) -> int | None:
    """None for a tie."""
    return counts.index(max(counts)) if counts.count(max(counts)) == 1 else None


def median_bin(counts: Counts) -> int | None:
    """None when there are no values, or the two middle ones lie in different bins."""
    total = sum(counts)
    index, running = next(pair for pair in enumerate(accumulate(counts)) if 2 * pair[1] >= total)
    return None if 2 * running == total else index


def mean_bin(counts: Counts) -> float:
    return sum(index * count for index, count in enumerate(counts)) / sum(counts)


def deviation(counts: Counts) -> float:
    """The standard deviation, in bins."""
    return math.sqrt(_moment(counts, 2))


def skewness(counts: Counts) -> float:
    return _moment(counts, 3) / deviation(counts) ** 3


def has_shape(counts: Counts, shape: Shape) -> bool:
    bins = occupied(counts)
    if not bins:
        return False
    bars = counts[bins[0] : bins[-1] + 1]
    match shape:
        case "level":
            return max(counts) - min(counts) <= 1
        case "symmetric":
            return bars == bars[::-1]
        case "skewed right":
            return _has_right_tail(bars)
        case "skewed left":
            return _has_right_tail(bars[::-1])


def _has_right_tail(bars: Counts) -> bool:
    peak = tallest_bin(bars)
    if peak is None:
        return False
    rise, fall = list(bars[:peak]), list(bars[peak + 1 :])
    return rise == sorted(rise) and fall == sorted(fall, reverse=True) and len(fall) >= len(rise) + TAIL_LEAD


def _moment(counts: Counts, power: int) -> float:
    mean = mean_bin(counts)
    return sum(count * (index - mean) ** power for index, count in enumerate(counts)) / sum(counts)
