"""A histogram as SVG, in greys that print well."""

from html import escape

from coursepath.reports.histogram_drawing import Box, Drawing, Line, Mark, Text
from coursepath.tutor.chart import Chart

WIDTH, HEIGHT = 320, 205
_FONT_SIZE = 10
_STROKES = {"grid": "#d8d8d8", "block": "#b4b4b4", "stripe": "#555", "axis": "#222"}


def histogram_svg(chart: Chart) -> str:
    marks = "".join(map(_element, Drawing(chart, WIDTH, HEIGHT, line=1.3 * _FONT_SIZE).marks()))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'font-family="sans-serif" font-size="{_FONT_SIZE}" text-anchor="middle" role="img" '
        f'aria-label="{escape(chart.text_alternative())}">{marks}</svg>'
    )


def _element(mark: Mark) -> str:
    match mark:
        case Box(_, x, y, width, height):
            size = f'width="{width:.1f}" height="{height:.1f}"'
            return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="#d0d0d0" stroke="#222"/>'
        case Line(ink, x1, y1, x2, y2):
            return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{_STROKES[ink]}" stroke-width="0.7"/>'
        case Text(ink, x, y, text, upward):
            place = f"translate({x:.1f} {y:.1f}){' rotate(-90)' if upward else ''}"
            weight = "bold" if ink == "title" else "normal"
            return f'<text transform="{place}" y="{0.35 * _FONT_SIZE}" font-weight="{weight}">{escape(text)}</text>'
