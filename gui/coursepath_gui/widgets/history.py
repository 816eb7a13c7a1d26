"""Back and Forward, over any kind of state."""

from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolButton, QWidget

from coursepath_gui.widgets.layout import row

T = TypeVar("T")


class History(QWidget, Generic[T]):
    """The two buttons. Their shortcuts work while `owner` is shown."""

    moved = Signal(object)  # The state to show now.

    def __init__(self, owner: QWidget) -> None:
        super().__init__()
        self._states: list[T] = []
        self._position = -1
        self.back_button = self._button(owner, "Back", Qt.ArrowType.LeftArrow, QKeySequence.StandardKey.Back, -1)
        self.forward_button = self._button(
            owner, "Forward", Qt.ArrowType.RightArrow, QKeySequence.StandardKey.Forward, 1
        )
        buttons = row(self.back_button, self.forward_button)
        buttons.setSpacing(2)
        self.setLayout(buttons)

    @property
    def current(self) -> T | None:
        return self._states[self._position] if self._states else None

    def visit(self, state: T) -> None:
        """Goes somewhere new, and forgets what lay ahead."""
        if state != self.current:
            self._states[self._position + 1 :] = [state]
            self._position += 1
        self._move(0)

    def replace(self, state: T) -> None:
        """Changes the present step without adding one."""
        self._position = max(0, self._position)
        self._states[self._position : self._position + 1] = [state]
        self._move(0)

    def _move(self, steps: int) -> None:
        self._position += steps
        self.back_button.setEnabled(self._position > 0)
        self.forward_button.setEnabled(self._position < len(self._states) - 1)
        self.moved.emit(self.current)

    def _button(
        self, owner: QWidget, name: str, arrow: Qt.ArrowType, key: QKeySequence.StandardKey, steps: int
    ) -> QToolButton:
        button = QToolButton(arrowType=arrow)
        button.setEnabled(False)
        button.setAccessibleName(name)
        button.setToolTip(f"{name} ({QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)})")
        button.clicked.connect(lambda: self._move(steps))
        QShortcut(key, owner).activated.connect(button.click)
        return button
