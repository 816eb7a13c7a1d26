"""What this page's dialogs share."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QWidget

from coursepath.progress import Progress
from coursepath_gui.context import Context
from coursepath_gui.widgets.layout import PAGE_MARGIN, STRETCH, button, column, row
from coursepath_gui.widgets.task_bar import TaskBar
from coursepath_gui.widgets.text import Label

T = TypeVar("T")


class FormDialog(QDialog, Generic[T]):
    """Saves in the background. If that is refused, it stays open and says why, so nothing typed is lost."""

    saved = Signal(object)  # The result of the work.

    def __init__(self, parent: QWidget, context: Context, title: str, verb: str) -> None:
        super().__init__(parent)
        self.context = context
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = Label(tone="danger", wrap=True)
        self.save_button = button(verb, self._save, primary=True)
        self._saving = context.task(self)
        self._ready = True
        self._saving.running_changed.connect(lambda: self.set_ready(self._ready))
        self.rejected.connect(self._saving.cancel)

    def set_body(self, body: QLayout) -> None:
        bar = TaskBar(self._saving, "Saving")
        bar.cancel_button.hide()
        actions = row(bar, STRETCH, button("Cancel", self.reject), self.save_button)
        self.setLayout(column(body, self.problem, actions, grow=body, margin=PAGE_MARGIN))
        self.save_button.setDefault(True)
        self.show_problem("")

    def set_ready(self, ready: bool) -> None:
        self._ready = ready
        self.save_button.setEnabled(ready and not self._saving.running)

    def show_problem(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.setVisible(bool(message))

    def saving_work(self) -> Callable[[Progress], T]:
        """What to do on the worker, with all that it needs already taken from the widgets."""
        raise NotImplementedError

    def _save(self) -> None:
        self.show_problem("")
        self._saving.start(self.saving_work(), self._finish, self.show_problem)

    def _finish(self, result: T) -> None:
        self.saved.emit(result)
        self.accept()


def form(*fields: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for caption, widget in fields:
        widget.setAccessibleName(caption)
        layout.addRow(caption, widget)
    return layout
