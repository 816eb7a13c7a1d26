"""Rows, columns and cards, with the same spacing on every page."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from coursepath_gui import theme

PAGE_MARGIN = 16
SPACING = 8
STRETCH = None
_PRIMARY_BUTTON = """
QPushButton { background: palette(highlight); color: palette(highlighted-text); font-weight: 600;
              border: 2px solid transparent; border-radius: 4px; padding: 3px 12px; }
QPushButton:focus, QPushButton:pressed { border-color: palette(text); }
QPushButton:disabled { background: palette(mid); color: palette(placeholder-text); }
"""

Item = QWidget | QLayout | None
Box = TypeVar("Box", bound=QBoxLayout)


def row(*items: Item, grow: Item = None, margin: int = 0) -> QHBoxLayout:
    """`STRETCH` among the items is flexible space; `grow` is the item that takes what is left."""
    return _filled(QHBoxLayout(), items, grow, margin)


def column(*items: Item, grow: Item = None, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, grow, margin)


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def button(text: str, on_click: Callable[[], object], *, primary: bool = False) -> QPushButton:
    """At most one button in view is primary."""
    widget = QPushButton(text)
    if primary:
        widget.setStyleSheet(_PRIMARY_BUTTON)
    widget.clicked.connect(lambda: on_click())
    return widget


def clear(layout: QLayout) -> None:
    """Deletes all that the layout holds."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


class Card(QWidget):
    """A rounded surface that groups related things."""

    def __init__(self, *items: Item, grow: Item = None) -> None:
        super().__init__()
        self.body = column(*items, grow=grow, margin=12)
        self.setLayout(self.body)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colors().border)
            painter.setBrush(theme.colors().surface)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def _filled(box: Box, items: tuple[Item, ...], grow: Item, margin: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(SPACING)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is grow))
        else:
            box.addWidget(item, int(item is grow))
    return box
