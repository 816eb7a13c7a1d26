"""Underlined tabs. They are painted here, since a style sheet would stop their parent from following the theme."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionTab, QTabBar, QTabWidget, QWidget

from coursepath_gui import theme
from coursepath_gui.widgets.text import no_mnemonic

_PADDING = QSize(22, 14)
_UNDERLINE = 2


class TabBar(QTabBar):
    def __init__(self, accessible_name: str) -> None:
        super().__init__(drawBase=False, expanding=False)
        self.setAccessibleName(accessible_name)

    def tabSizeHint(self, index: int) -> QSize:
        return self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.tabText(index)) + _PADDING

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in filter(self.isTabVisible, range(self.count())):
                self._paint_tab(painter, index)

    def _paint_tab(self, painter: QPainter, index: int) -> None:
        look, box, option = theme.colors(), self.tabRect(index), QStyleOptionTab()
        self.initStyleOption(option, index)
        is_current, is_hovered = index == self.currentIndex(), QStyle.StateFlag.State_MouseOver in option.state
        painter.setPen(look.text if is_current or is_hovered else look.muted)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextHideMnemonic, self.tabText(index))
        if is_current:
            painter.fillRect(QRect(box.left(), box.bottom() + 1 - _UNDERLINE, box.width(), _UNDERLINE), look.accent)
        if is_current and self.hasFocus():
            painter.setPen(look.accent)
            painter.drawRoundedRect(QRectF(box).adjusted(1.5, 1.5, -1.5, -2 * _UNDERLINE - 0.5), 4, 4)


class Tabs(QTabWidget):
    """Panes by their captions, under a `TabBar`."""

    def __init__(self, accessible_name: str, panes: dict[str, QWidget] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(accessible_name)
        self.setTabBar(TabBar(accessible_name))
        self.setDocumentMode(True)
        self.tabBar().setDrawBase(False)
        self.tabBar().setExpanding(False)
        for caption, pane in (panes or {}).items():
            self.addTab(pane, no_mnemonic(caption))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.tabBar().geometry().bottom(), self.width(), 1, theme.colors().border)
