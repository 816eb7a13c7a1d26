"""A grid of text, whatever kind of file it came from."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Sheet:
    """Empty rows are kept, so `rows[0]` is what a spreadsheet calls row 1. Rows may differ in length."""

    file: str
    rows: list[list[str]]
    name: str = ""
    # The (row, column) of cells that a spreadsheet did not keep as typed: 6.10 became 6.1, or 1-5 a day in January.
    numbers: set[tuple[int, int]] = field(default_factory=set)
    dates: set[tuple[int, int]] = field(default_factory=set)
