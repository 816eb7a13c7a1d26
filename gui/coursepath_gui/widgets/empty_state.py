"""What a pane shows while it has nothing to show."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from coursepath_gui.widgets.layout import PAGE_MARGIN, STRETCH, column, panel, row
from coursepath_gui.widgets.text import heading, note


class OrEmpty(QStackedWidget):
    """Either its content, or a few words on why there is none and what to do, above the buttons that do it."""

    def __init__(self, content: QWidget, *buttons: QWidget) -> None:
        super().__init__()
        self.headline, self.advice = heading(), note()
        for label in (self.headline, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        actions = row(STRETCH, *buttons, STRETCH)
        self.addWidget(content)
        self.addWidget(panel(column(STRETCH, self.headline, self.advice, actions, STRETCH, margin=2 * PAGE_MARGIN)))

    @property
    def is_empty(self) -> bool:
        return self.currentIndex() == 1

    def show_content(self) -> None:
        self.setCurrentIndex(0)

    def show_empty(self, headline: str, advice: str = "") -> None:
        self.headline.setText(headline)
        self.advice.setText(advice)
        self.setCurrentIndex(1)
