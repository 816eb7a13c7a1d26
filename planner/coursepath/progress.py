"""How slow work reports to whoever started it, and how it is stopped."""

from typing import Protocol


class Cancelled(Exception):
    """Raised by a `Progress` to stop the work that called it."""


class Progress(Protocol):
    """Told the share that is done, and the step under way if that changed. Call it often: it is also the way out."""

    def __call__(self, done: float, step: str = "", /) -> None: ...


def silent(done: float, step: str = "", /) -> None:
    """The progress that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Progress for one stage, which fills `start` to `end` of the whole."""

    def report(done: float, step: str = "", /) -> None:
        progress(start + done * (end - start), step)

    return report
