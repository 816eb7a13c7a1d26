"""What built bars must satisfy. Many problems have many right answers, so properties are graded, not one picture."""

from msgspec import Struct

from coursepath.tutor.chart import TAIL_LEAD, Chart, Counts, Shape, has_shape, median_bin, tallest_bin

# What counts as skewed, in words that do not say which side is which.
SKEW_RULE = (
    "one tallest bar, heights that never rise again as you move away from it, "
    f"and a tail at least {TAIL_LEAD} bins longer than the other side"
)


class Heights(Struct, frozen=True, tag="heights"):
    accepted: tuple[Counts, ...]
    advice: str

    def fault(self, built: Chart) -> str | None:
        return None if built.counts in self.accepted else self.advice


class Total(Struct, frozen=True, tag="total"):
    count: int

    def fault(self, built: Chart) -> str | None:
        total = sum(built.counts)
        return None if total == self.count else f"Your bars add up to {total}, and they need to add up to {self.count}."


class MedianIn(Struct, frozen=True, tag="median"):
    bin: int

    def fault(self, built: Chart) -> str | None:
        found = median_bin(built.counts)
        if found == self.bin:
            return None
        place = "not inside any one bin" if found is None else f"in the bin {built.span(found)}"
        return f"Your median is {place}, and it needs to be in the bin {built.span(self.bin)}."


class TallestIn(Struct, frozen=True, tag="tallest"):
    bin: int

    def fault(self, built: Chart) -> str | None:
        met = tallest_bin(built.counts) == self.bin
        return None if met else f"The bar {built.span(self.bin)} needs to be taller than every other."


class Shaped(Struct, frozen=True, tag="shape"):
    shape: Shape

    def fault(self, built: Chart) -> str | None:
        if has_shape(built.counts, self.shape):
            return None
        advice = f" It needs {SKEW_RULE}." if self.shape.startswith("skewed") else ""
        return f"The shape is not {self.shape} yet.{advice}"


Condition = Heights | Total | MedianIn | TallestIn | Shaped
