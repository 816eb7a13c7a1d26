"""Text on screen. Qt renders whatever looks like HTML, so all labels and tooltips come from here."""

import html
from typing import TypeAlias

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import QLabel

from coursepath.reports import tones
from coursepath_gui import theme

Tone: TypeAlias = tones.Tone


class Label(QLabel):
    """Plain text, in a tone that follows the theme."""

    def __init__(self, text: str = "", tone: Tone = "text", *, wrap: bool = False) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.set_tone(tone)

    def set_tone(self, tone: Tone) -> None:
        self._tone = tone
        color = getattr(theme.colors(), tone)
        if self.palette().color(QPalette.ColorRole.WindowText) != color:
            palette = QPalette()
            palette.setColor(QPalette.ColorRole.WindowText, color)
            self.setPalette(palette)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.set_tone(self._tone)


def title(text: str = "") -> Label:
    """The name of a page, or of the thing that it shows."""
    return _emphasised(text, 1.5)


def heading(text: str = "") -> Label:
    return _emphasised(text, 1.08)


def note(text: str = "") -> Label:
    return Label(text, "muted", wrap=True)


def tooltip(text: str) -> str:
    """The text, safe to pass to `setToolTip`."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def no_mnemonic(text: str) -> str:
    """The text, safe on a button, tab or menu, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def _emphasised(text: str, scale: float) -> Label:
    label = Label(text, wrap=True)
    font = label.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold)
    label.setFont(font)
    return label
