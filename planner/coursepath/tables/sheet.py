"""A grid of text, whatever kind of file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from coursepath.phrasing import listed


@dataclass(frozen=True)
class Sheet:
    """Empty rows are kept, so `rows[0]` is what a spreadsheet calls row 1. Rows may differ in length."""

    file: str
    rows: list[list[str]]
    name: str = ""
    of_records: bool = False  # Made from a list of records, so its header is no row of the file.
    # The (row, column) of cells that a spreadsheet did not keep as typed: 6.10 became 6.1, or 1-5 a day in January.
    numbers: set[tuple[int, int]] = field(default_factory=set)
    dates: set[tuple[int, int]] = field(default_factory=set)

    def places(self, rows: Sequence[int]) -> str:
        """Row numbers as the user can look them up: 'rows 4 and 9 of the sheet Fall', or 'record 3'."""
        numbers = listed((str(row - self.of_records) for row in rows), most=8)
        noun = ("record" if self.of_records else "row") + "s" * (len(rows) > 1)
        return f"{noun} {numbers}" + (f" of the sheet {self.name}" if self.name else "")
