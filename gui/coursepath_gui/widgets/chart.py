"""A small chart of lines and dots, with intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from coursepath_gui import theme
from coursepath_gui.widgets.text import Tone

_Align = Qt.AlignmentFlag
_GAP = 6
_MARK_RADIUS = 3.2
_SWATCH_WIDTH = 18


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    step: float
    format: str = "g"  # For the tick labels, such as ".0%".

    @property
    def ticks(self) -> list[float]:
        return [self.low + count * self.step for count in range(int((self.high - self.low) / self.step + 1e-9) + 1)]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Series:
    """Series that share a chart should differ in style, not only in tone."""

    name: str  # For the legend, which leaves out series with no name.
    points: Sequence[tuple[float, float]]
    tone: Tone = "accent"
    style: Literal["line", "dashed", "dots", "rings"] = "line"
    intervals: Sequence[tuple[float, float]] = ()  # One for each point: a band around a line, a whisker on a dot.
    weights: Sequence[float] = ()  # One for each dot, whose area follows it.

    @property
    def is_line(self) -> bool:
        return self.style in ("line", "dashed")

    @property
    def color(self) -> QColor:
        return QColor(getattr(theme.colors(), self.tone))


class Chart(QWidget):
    def __init__(self, accessible_name: str) -> None:
        super().__init__()
        self.setAccessibleName(accessible_name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 110)
        self.series: Sequence[Series] = ()
        self._x = self._y = Axis("", 0, 1, 1)

    def plot(self, x: Axis, y: Axis, series: Sequence[Series], description: str) -> None:
        """`description` says in words what the chart shows, for screen readers."""
        self._x, self._y, self.series = x, y, series
        self.setAccessibleDescription(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            area = self._plot_area(top=self._draw_legend(painter))
            self._draw_axes(painter, area)
            for series in self.series:
                self._draw_intervals(painter, area, series)
            for series in self.series:
                _draw_series(painter, series, [self._at(area, x, y) for x, y in series.points], series.weights)

    def _plot_area(self, top: float) -> QRectF:
        metrics = self.fontMetrics()
        line = metrics.height()
        widest_tick = max(metrics.horizontalAdvance(format(tick, self._y.format)) for tick in self._y.ticks)
        left = widest_tick + _GAP + (line + _GAP) * bool(self._y.title)
        bottom = line + _GAP + line * bool(self._x.title)
        return QRectF(self.rect()).adjusted(left, top + line * 0.6, -line, -bottom)

    def _at(self, area: QRectF, x: float, y: float) -> QPointF:
        return QPointF(area.left() + self._x.share(x) * area.width(), area.bottom() - self._y.share(y) * area.height())

    def _draw_legend(self, painter: QPainter) -> float:
        """Returns the height that it took."""
        line, left, bottom = self.fontMetrics().height(), 0, 0
        for series in (each for each in self.series if each.name):
            width = _SWATCH_WIDTH + self.fontMetrics().horizontalAdvance(series.name) + 4 * _GAP
            if not bottom or left + width > self.width():
                left, bottom = 0, bottom + line + 2
            offsets = (0, _SWATCH_WIDTH) if series.is_line else (_SWATCH_WIDTH / 2,)
            _draw_series(painter, series, [QPointF(left + offset, bottom - line / 2) for offset in offsets], ())
            painter.setPen(theme.colors().text)
            painter.drawText(QRectF(left + _SWATCH_WIDTH + _GAP, bottom - line, width, line), series.name)
            left += width
        return bottom

    def _draw_axes(self, painter: QPainter, area: QRectF) -> None:
        colors, line = theme.colors(), self.fontMetrics().height()
        grid = QColor(colors.muted)
        grid.setAlphaF(0.2)  # Translucent, so that it shows on any ground.
        for tick in self._y.ticks:
            level = self._at(area, self._x.low, tick).y()
            painter.setPen(colors.muted if tick == self._y.low else grid)
            painter.drawLine(QPointF(area.left(), level), QPointF(area.right(), level))
            painter.setPen(colors.muted)
            box = QRectF(0, level - line / 2, area.left() - _GAP, line)
            painter.drawText(box, _Align.AlignRight, format(tick, self._y.format))
        for tick in self._x.ticks:
            box = QRectF(self._at(area, tick, self._y.low).x() - 2 * line, area.bottom() + _GAP / 2, 4 * line, line)
            painter.drawText(box, _Align.AlignHCenter, format(tick, self._x.format))
        painter.drawText(
            QRectF(area.left(), self.height() - line, area.width(), line), _Align.AlignHCenter, self._x.title
        )
        painter.rotate(-90)
        painter.drawText(QRectF(-area.bottom(), 0, area.height(), line), _Align.AlignHCenter, self._y.title)
        painter.resetTransform()

    def _draw_intervals(self, painter: QPainter, area: QRectF, series: Series) -> None:
        spans = list(zip(series.points, series.intervals, strict=False))
        lows, highs = ([self._at(area, x, ends[side]) for (x, _), ends in spans] for side in (0, 1))
        color = series.color
        color.setAlphaF(0.18 if series.is_line else 0.45)
        if series.is_line:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color)
            painter.drawPolygon(QPolygonF([*lows, *reversed(highs)]))
        else:
            painter.setPen(QPen(color, 1.2))
            for low, high in zip(lows, highs, strict=True):
                painter.drawLine(low, high)


def _draw_series(painter: QPainter, series: Series, points: Sequence[QPointF], weights: Sequence[float]) -> None:
    pen = QPen(series.color, 2 if series.style == "line" else 1.5)
    pen.setStyle(Qt.PenStyle.DashLine if series.style == "dashed" else Qt.PenStyle.SolidLine)
    painter.setPen(Qt.PenStyle.NoPen if series.style == "dots" else pen)
    painter.setBrush(Qt.BrushStyle.NoBrush if series.style == "rings" else series.color)
    if series.is_line and len(points) > 1:
        painter.drawPolyline(QPolygonF(list(points)))
        return
    for point, weight in zip(points, weights or [1] * len(points), strict=True):
        radius = _MARK_RADIUS * math.sqrt(weight) + 2 * (series.style == "rings")
        painter.drawEllipse(point, radius, radius)
