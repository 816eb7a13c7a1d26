"""The histograms of a problem or lesson, with the rule for their edges."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLayout, QWidget

from coursepath.tutor.chart import EDGE_RULE, Chart, Highlight
from coursepath_gui.tutor.histogram import Histogram
from coursepath_gui.widgets.layout import PAGE_MARGIN, Card, clear, column
from coursepath_gui.widgets.text import note


class Figure(Card):
    def __init__(self) -> None:
        grid, rule = QGridLayout(), note(EDGE_RULE)
        rule.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__(grid, rule, grow=grid)
        self._grid = grid
        self.histograms: list[Histogram] = []

    def show_charts(self, charts: Sequence[Chart], *extra: Histogram) -> None:
        """Two are stacked, so that their x axes line up; more go two to a row."""
        clear(self._grid)
        self.histograms = [*map(Histogram, charts), *extra]
        across = 1 if len(self.histograms) <= 2 else 2
        for place, histogram in enumerate(self.histograms):
            self._grid.addWidget(histogram, *divmod(place, across))

    def point_at(self, highlights: Sequence[Highlight]) -> None:
        for histogram, highlight in zip_longest(self.histograms, highlights):
            histogram.point_at(highlight or Highlight())


def beside(figure: Figure, words: QWidget, buttons: QLayout) -> QHBoxLayout:
    """The arrangement of lessons and problems alike, so that the eye need not search."""
    side = column(words, buttons, grow=words)
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(PAGE_MARGIN)
    layout.addWidget(figure, 3)
    layout.addLayout(side, 2)
    return layout
