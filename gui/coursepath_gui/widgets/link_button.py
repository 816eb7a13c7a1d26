"""Text that goes somewhere when clicked."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from coursepath_gui import theme
from coursepath_gui.widgets.text import tooltip

_SHORTEST = 40


class LinkButton(QAbstractButton):
    """Shortens its text with an ellipsis rather than widen its pane."""

    def __init__(self, caption: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self.caption = caption
        self.setAccessibleName(caption)
        self.setToolTip(tooltip(caption))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: on_click())

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(Qt.TextFlag.TextSingleLine, self.caption) + QSize(2, 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(_SHORTEST, self.sizeHint().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self.font()
        font.setUnderline(self.underMouse() or self.hasFocus())
        shown = self.fontMetrics().elidedText(self.caption, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(theme.colors().accent)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
