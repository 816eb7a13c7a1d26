"""Panes side by side, whose sizes are remembered."""

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter, QWidget

from coursepath_gui.widgets.layout import SPACING


def splitter(settings: QSettings, name: str, *panes: tuple[QWidget, int]) -> QSplitter:
    """Each pane comes with its first width. The widest takes up a change in the window's size."""
    widget, key = QSplitter(childrenCollapsible=False, handleWidth=SPACING), f"splitters/{name}"
    widths = [width for _, width in panes]
    for pane, _ in panes:
        widget.addWidget(pane)
    widget.setSizes(widths)
    widget.setStretchFactor(widths.index(max(widths)), 1)
    if isinstance(state := settings.value(key), QByteArray):
        widget.restoreState(state)
    widget.splitterMoved.connect(lambda: settings.setValue(key, widget.saveState()))
    return widget
