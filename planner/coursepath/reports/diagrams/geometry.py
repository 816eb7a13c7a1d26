"""Points and boxes, in pixels from the top left, and packing boxes onto a page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]
PAGE_ASPECT = 1.6  # Between a landscape sheet and a wide screen.


class Size(NamedTuple):
    width: float
    height: float


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.width, self.height)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


def around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def pack(sizes: Sequence[Size], gap: float) -> list[Box]:
    """A place for each size, in order: in space left over if any fits, else where the page stays nearest its shape."""
    placed: list[Box] = []
    free: list[Box] = []
    page = Size(0, 0)
    for size in sizes:
        width, height = size.width + gap, size.height + gap
        space = next((box for box in free if box.width >= width and box.height >= height), None)
        if space:
            free.remove(space)
        else:
            beside = Box(page.width, 0, width, max(page.height, height))
            below = Box(0, page.height, max(page.width, width), height)
            space = min(beside, below, key=lambda box: max(box.right / PAGE_ASPECT, box.bottom))
            page = Size(space.right, space.bottom)
        free.append(Box(space.left + width, space.top, space.width - width, height))
        free.append(Box(space.left, space.top + height, space.width, space.height - height))
        placed.append(Box(space.left, space.top, *size))
    return placed
