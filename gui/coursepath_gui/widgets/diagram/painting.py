"""A drawing's shapes, painted with Qt."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from coursepath.reports.diagrams.drawing import Mark
from coursepath.reports.diagrams.lettering import Font
from coursepath.reports.diagrams.shapes import Curve, Ink, Pen, Polygon, Rectangle, Shape, Text
from coursepath_gui import theme

SMALLEST_DETAILED = 0.5
_FAR_TITLE = Font(30, bold=True)


class Brushwork:
    """Paints in one set of colours. On a screen, `pixel` is how many of its pixels one of the drawing's covers."""

    def __init__(self, painter: QPainter, colors: theme.Colors, pixel: float | None = None) -> None:
        self._painter, self._colors, self._pixel = painter, colors, pixel
        self._color, self._pen = cache(self._mix), cache(self._make_pen)
        self._font = cache(_make_font)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    def paint(self, shapes: Iterable[Shape]) -> None:
        painter = self._painter
        for shape in shapes:
            match shape:
                case Rectangle(box, radius, pen, fill):
                    painter.setPen(self._pen(pen))
                    painter.setBrush(self._color(fill))
                    painter.drawRoundedRect(QRectF(*box), radius, radius)
                case Curve(pen=pen):
                    painter.setPen(self._pen(pen))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawPath(path_of(shape))
                case Polygon(points, pen, fill):
                    painter.setPen(self._pen(pen))
                    painter.setBrush(self._color(fill))
                    painter.drawPolygon(QPolygonF([QPointF(*point) for point in points]))
                case Text():
                    self._write(shape)

    def paint_at(self, mark: Mark, scale: float) -> None:
        """Where small print would be a blur, a card shows only its title, as large as fits."""
        if scale >= SMALLEST_DETAILED or mark.node is None:
            self.paint(mark.shapes)
            return
        symbol = mark.node.style.symbol
        self.paint(shape for shape in mark.shapes if not isinstance(shape, Text))
        self._write(Text(f"{mark.node.title} {symbol}".strip(), mark.box.grown(-4), _FAR_TITLE, Ink("text"), True))

    def _write(self, text: Text) -> None:
        """Text that this font makes wider than its box is shrunk, never clipped."""
        font, metrics = self._font(text.font)
        width = metrics.horizontalAdvance(text.text)
        scale = 1.0 if width <= text.box.width else max(1, int(20 * text.box.width / width)) / 20  # Few sizes of glyph.
        painter = self._painter
        painter.setPen(self._color(text.ink))
        painter.setFont(font)
        x = text.box.centre[0] - width * scale / 2 if text.centred else text.box.left
        if scale == 1:
            painter.drawText(QPointF(x, text.baseline), text.text)
            return
        middle = text.box.centre[1]
        painter.save()
        painter.translate(x, middle)
        painter.scale(scale, scale)
        painter.drawText(QPointF(0, text.baseline - middle), text.text)
        painter.restore()

    def _mix(self, ink: Ink) -> QColor:
        return theme.tint(getattr(self._colors, ink.tone), ink.strength, self._colors.surface)

    def _make_pen(self, pen: Pen) -> QPen:
        ink, width = pen.ink, pen.width
        if self._pixel and width * self._pixel <= 1.2 and width < 1.2:
            # Qt draws a line of exactly one pixel several times faster. Fading it makes it look thinner.
            ink, width = Ink(ink.tone, ink.strength * min(1, 0.5 + self._pixel / 2)), 0
        made = QPen(self._color(ink), width, c=Qt.PenCapStyle.FlatCap)
        if pen.dashes:
            made.setDashPattern([length / pen.width for length in pen.dashes])
        return made


def path_of(curve: Curve) -> QPainterPath:
    path = QPainterPath(QPointF(*curve.start))
    for first, second, end in curve.segments:
        path.cubicTo(*first, *second, *end)
    return path


def _make_font(font: Font) -> tuple[QFont, QFontMetricsF]:
    made = QFont()
    made.setPixelSize(round(font.size))
    made.setBold(font.bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # Hinted widths do not scale with the zoom.
    return made, QFontMetricsF(made)
