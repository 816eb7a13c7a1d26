"""A diagram with its legend, and the buttons that zoom and export it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from coursepath.reports.diagrams.drawing import Drawing, legend
from coursepath_gui import theme
from coursepath_gui.context import Context
from coursepath_gui.widgets.diagram.canvas import ZOOM_STEP
from coursepath_gui.widgets.diagram.files import FORMATS, save_drawing
from coursepath_gui.widgets.diagram.painting import Brushwork
from coursepath_gui.widgets.diagram.view import DiagramView
from coursepath_gui.widgets.dialogs import ask_save_path, save_in_background
from coursepath_gui.widgets.layout import Card, row


class DiagramPane(Card):
    def __init__(self, context: Context, accessible_name: str) -> None:
        view, key = DiagramView(accessible_name), _Legend()
        export = _tool_button("Export", "Export the graph")
        tools = [
            _tool_button("−", "Zoom out (minus)", lambda: view.zoom_by(1 / ZOOM_STEP)),
            _tool_button("+", "Zoom in (plus)", lambda: view.zoom_by(ZOOM_STEP)),
            _tool_button("Fit", "Show the whole graph (0)", view.fit),
        ]
        super().__init__(view, row(key, *tools, export, grow=key), grow=view)
        self.body.setContentsMargins(8, 6, 8, 6)
        self.view, self._legend, self._context = view, key, context
        self.export_menu = QMenu(export)
        for suffix, name in FORMATS.items():
            self.export_menu.addAction(f"{name}…", partial(self._export, suffix))
        export.setMenu(self.export_menu)
        export.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def show_drawing(self, drawing: Drawing, *, keep_view: bool = False) -> None:
        self._legend.explain(drawing)
        self.view.show_drawing(drawing, keep_view=keep_view)

    def _export(self, suffix: str) -> None:
        if drawing := self.view.drawing:
            path = ask_save_path(self, self._context, "Export graph", drawing.diagram.title, {suffix: FORMATS[suffix]})
            save_in_background(self._context, path, lambda chosen: save_drawing(chosen, drawing))


def _tool_button(text: str, purpose: str, on_click: Callable[[], object] | None = None) -> QToolButton:
    widget = QToolButton(autoRaise=True)
    widget.setText(text)
    widget.setToolTip(purpose)
    widget.setAccessibleName(purpose)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


class _Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._drawing: Drawing | None = None
        self.setAccessibleName("Legend")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def explain(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(legend(self._drawing, self.width() - 4).size.height) if self._drawing else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawing:
            with QPainter(self) as painter:
                Brushwork(painter, theme.colors()).paint(legend(self._drawing, self.width() - 4, left=4).shapes)
