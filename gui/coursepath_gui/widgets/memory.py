"""Choices that are as the user left them when a page opens again."""

from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox, QTabWidget


def remember_choices(settings: QSettings, page: str, **boxes: QComboBox) -> None:
    """Restores the boxes in the order given. A choice that is no longer offered is passed over."""
    for name, box in boxes.items():
        if (text := settings.value(f"{page}/{name}")) is not None:
            box.setCurrentText(str(text))
        box.currentTextChanged.connect(partial(settings.setValue, f"{page}/{name}"))


def remember_tab(settings: QSettings, page: str, tabs: QTabWidget) -> None:
    tabs.setCurrentIndex(int(str(settings.value(f"{page}/tab", 0))))
    tabs.currentChanged.connect(partial(settings.setValue, f"{page}/tab"))
