"""Light and dark looks. Read `colors()` when painting, never at construction, so that a change of theme shows."""

from dataclasses import dataclass, replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from coursepath.reports.tones import ON_WHITE


@dataclass(frozen=True)
class Colors:
    window: QColor
    surface: QColor
    border: QColor
    text: QColor
    muted: QColor
    accent: QColor
    on_accent: QColor
    good: QColor
    warning: QColor
    danger: QColor
    predicted: QColor  # Never the only sign of a prediction: pair it with dashes or a word.


LIGHT = Colors(
    window=QColor("#f3f4f7"),
    surface=QColor("#ffffff"),
    border=QColor("#cfd4dd"),
    on_accent=QColor("#ffffff"),
    **{tone: QColor(code) for tone, code in ON_WHITE.items()},
)
DARK = Colors(
    window=QColor("#1c1f26"),
    surface=QColor("#262a33"),
    border=QColor("#454c5a"),
    text=QColor("#e7eaf0"),
    muted=QColor("#a2abbb"),
    accent=QColor("#7caaf8"),
    on_accent=QColor("#10141b"),
    good=QColor("#62cc92"),
    warning=QColor("#e9b35a"),
    danger=QColor("#f28b85"),
    predicted=QColor("#c2a2f5"),
)
CHOICES = {"System": Qt.ColorScheme.Unknown, "Light": Qt.ColorScheme.Light, "Dark": Qt.ColorScheme.Dark}


def colors() -> Colors:
    return DARK if QApplication.palette().color(QPalette.ColorRole.Window) == DARK.window else LIGHT


def tint(color: QColor, strength: float, ground: QColor | None = None) -> QColor:
    """An opaque wash of `color` over `ground`, by default the surface."""
    ground = ground or colors().surface
    channels = [(color.red(), ground.red()), (color.green(), ground.green()), (color.blue(), ground.blue())]
    red, green, blue = (round(top * strength + below * (1 - strength)) for top, below in channels)
    return QColor(red, green, blue)


def apply(choice: str) -> None:
    """Switches to one of `CHOICES`."""
    wanted, hints = CHOICES.get(choice, Qt.ColorScheme.Unknown), QApplication.styleHints()
    hints.setColorScheme(wanted)  # For title bars and native controls. Plain X11 ignores it.
    scheme = hints.colorScheme() if wanted is Qt.ColorScheme.Unknown else wanted
    look = DARK if scheme is Qt.ColorScheme.Dark else LIGHT
    QApplication.setPalette(_palette(look))
    # Qt outlines these in a darker shade of the window colour, which is invisible on a dark window.
    outlined = _palette(replace(look, window=look.muted) if look is DARK else look)
    for control in ("QCheckBox", "QRadioButton", "QLineEdit"):
        QApplication.setPalette(outlined, control)  # type: ignore[arg-type]  # The stub wrongly wants bytes.
    for widget in QApplication.allWidgets():
        if sheet := widget.styleSheet():
            widget.setStyleSheet(sheet)  # A style sheet reads the palette only when it is set.


def _palette(look: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(look.surface, look.window)
    for color, roles in (
        (look.text, [role.WindowText, role.Text, role.ButtonText, role.ToolTipText]),
        (look.surface, [role.Base, role.ToolTipBase]),
        (tint(look.text, 0.035, look.surface), [role.AlternateBase]),
        (look.border, [role.Mid]),
        (look.muted, [role.PlaceholderText]),
        (look.accent, [role.Highlight, role.Accent, role.Link, role.LinkVisited]),
        (look.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, color)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, tint(look.text, 0.42, look.window))
    return palette
