"""A drawing saved in any format. PNG and PDF are painted here, always on white."""

from itertools import product
from math import ceil, sqrt
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from coursepath.errors import CoursepathError
from coursepath.files import replacing
from coursepath.reports.diagrams.drawing import Drawing, header, sheet
from coursepath.reports.diagrams.export import write_diagram
from coursepath.reports.diagrams.geometry import Box
from coursepath.reports.diagrams.lettering import SMALL
from coursepath.reports.diagrams.shapes import Ink, Text
from coursepath_gui import theme
from coursepath_gui.widgets.diagram.painting import Brushwork
from coursepath_gui.widgets.printing import pdf_file

FORMATS = {".pdf": "PDF", ".png": "PNG image", ".svg": "SVG image", ".graphml": "GraphML", ".dot": "Graphviz DOT"}
_MOST_PIXELS, _LONGEST_SIDE = 40e6, 30_000
_SMALLEST_PRINT = 0.68  # A card's title is then 6.6 points high, and its subtitle 5.6.
_TILE_OVERLAP = 190  # More than a card, so that each is whole on some page.
_TILE_CAPTION = 18


def save_drawing(path: Path, drawing: Drawing) -> None:
    match path.suffix.lower():
        case ".png":
            _write_png(path, drawing)
        case ".pdf":
            _write_pdf(path, drawing)
        case _:
            write_diagram(path, drawing.diagram)


def _write_png(path: Path, drawing: Drawing) -> None:
    page = sheet(drawing)
    scale = min(2, sqrt(_MOST_PIXELS / (page.size.width * page.size.height)), _LONGEST_SIDE / max(page.size))
    image = QImage((QSizeF(*page.size) * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(theme.LIGHT.surface)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        brush = Brushwork(painter, theme.LIGHT)
        brush.paint(page.header.shapes)
        painter.translate(0, page.header.size.height)
        brush.paint(shape for mark in drawing.marks for shape in mark.shapes)
    with replacing(path) as scratch:
        if not image.save(str(scratch)):
            raise CoursepathError(f"Cannot write {path}. Check that the disk has room.")


def _write_pdf(path: Path, drawing: Drawing) -> None:
    """The whole on one page and, if that is too small to read, enlarged parts on the following ones."""
    whole = QRectF(0, 0, *drawing.size)
    landscape = whole.width() > whole.height()
    with pdf_file(path, drawing.diagram.title, landscape=landscape) as pdf, QPainter(pdf) as painter:
        top = header(drawing, pdf.width())
        Brushwork(painter, theme.LIGHT).paint(top.shapes)
        room = QRectF(0, top.size.height, pdf.width(), pdf.height() - top.size.height)
        scale = min(1, room.width() / whole.width(), room.height() / whole.height())
        room.setLeft((room.width() - whole.width() * scale) / 2)
        _paint_part(painter, drawing, whole, room, scale)
        if scale >= _SMALLEST_PRINT:
            return
        room = QRectF(0, _TILE_CAPTION, pdf.width(), pdf.height() - _TILE_CAPTION)
        for place, part in _tiles(drawing, room.size() / _SMALLEST_PRINT).items():
            pdf.newPage()
            caption = Text(f"{drawing.diagram.title}: {place}", Box(0, 0, pdf.width(), 14), SMALL, Ink("muted"))
            Brushwork(painter, theme.LIGHT).paint([caption])
            _paint_part(painter, drawing, part, room, _SMALLEST_PRINT)


def _tiles(drawing: Drawing, size: QSizeF) -> dict[str, QRectF]:
    """Overlapping parts by their place. Those with no card are left out."""
    across, down = size.width() - _TILE_OVERLAP, size.height() - _TILE_OVERLAP
    columns = max(1, ceil((drawing.size.width - _TILE_OVERLAP) / across))
    rows = max(1, ceil((drawing.size.height - _TILE_OVERLAP) / down))
    tiles = {}
    for row, column in product(range(rows), range(columns)):
        part = QRectF(column * across, row * down, size.width(), size.height())
        if any(part.intersects(QRectF(*card.box)) for card in drawing.cards.values()):
            tiles[f"row {row + 1} of {rows}, column {column + 1} of {columns}"] = part
    return tiles


def _paint_part(painter: QPainter, drawing: Drawing, part: QRectF, room: QRectF, scale: float) -> None:
    painter.save()
    painter.setClipRect(room)
    painter.translate(room.topLeft())
    painter.scale(scale, scale)
    painter.translate(-part.topLeft())
    brush = Brushwork(painter, theme.LIGHT)
    for mark in drawing.marks:
        if part.intersects(QRectF(*mark.box.grown(8))):
            brush.paint_at(mark, scale)
    painter.restore()
