"""A drawing that can be panned and zoomed."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from coursepath.reports.diagrams.drawing import Drawing, Mark
from coursepath_gui import theme
from coursepath_gui.widgets.diagram.painting import Brushwork

ZOOM_STEP = 1.25
_LARGEST = 3.0
_OVERHANG = 8  # How far arrowheads and outlines reach past a mark's box.


class Canvas(QGraphicsView):
    """The scene stays empty and the marks in view are painted directly, so a large drawing appears at once."""

    def __init__(self) -> None:
        super().__init__()
        self.drawing: Drawing | None = None
        self._marks: list[tuple[QRectF, Mark]] = []
        self.fitted = False
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    @property
    def fitting_zoom(self) -> float:
        width, height = self.drawing.size if self.drawing else (1, 1)
        return min(1.0, max(1, self.viewport().width()) / width, max(1, self.viewport().height()) / height)

    def set_drawing(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self._marks = [(QRectF(*mark.box.grown(_OVERHANG)), mark) for mark in drawing.marks]
        self.fitted = False
        self._leave_room_to_pan()
        self.viewport().update()

    def fit(self) -> None:
        """Shows the whole, and goes on doing so through resizes until the user moves."""
        if self.drawing:
            self.look_at(QRectF(0, 0, *self.drawing.size).center(), self.fitting_zoom)
            self.fitted = True

    def look_at(self, point: QPointF, zoom: float) -> None:
        self.fitted = False
        self.resetTransform()
        self.scale(zoom, zoom)
        self._leave_room_to_pan()
        self.centerOn(point)

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        """Keeps one point of the viewport still: by default its centre."""
        middle = QRectF(self.viewport().rect()).center()
        around = middle if around is None else around
        zoom = min(_LARGEST, max(self.fitting_zoom / ZOOM_STEP, self.zoom * factor))
        self.look_at(self.mapToScene(around.toPoint()) + (middle - around) / zoom, zoom)

    def marks_in(self, area: QRectF) -> list[Mark]:
        return [mark for bounds, mark in self._marks if bounds.intersects(area)]

    def paint_marks(self, brush: Brushwork, marks: list[Mark]) -> None:
        zoom = self.zoom
        for mark in marks:
            brush.paint_at(mark, zoom)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, theme.colors().surface)
        brush = Brushwork(painter, theme.colors(), self.zoom * self.devicePixelRatioF())
        self.paint_marks(brush, self.marks_in(QRectF(rect)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, unless Ctrl is held."""
        if (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            super().wheelEvent(event)
        else:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.fitted = False
        super().scrollContentsBy(dx, dy)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fitted = self.fitted
        super().resizeEvent(event)
        if fitted:
            self.fit()

    def _leave_room_to_pan(self) -> None:
        """Any corner of the drawing can be dragged to the middle."""
        if self.drawing:
            x, y = self.viewport().width() / self.zoom / 2, self.viewport().height() / self.zoom / 2
            self.setSceneRect(QRectF(0, 0, *self.drawing.size).adjusted(-x, -y, x, y))
