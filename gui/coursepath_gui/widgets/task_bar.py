"""A task's progress, with a way to stop it."""

from PySide6.QtWidgets import QProgressBar, QWidget

from coursepath_gui.tasks import Task
from coursepath_gui.widgets.layout import button, row
from coursepath_gui.widgets.text import Label

_STEPS = 1000


class TaskBar(QWidget):
    """Shown only while the task runs."""

    def __init__(self, task: Task, activity: str) -> None:
        super().__init__()
        self._activity = activity
        self._step = Label(activity, "muted")
        self._bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self._bar.setAccessibleName(activity)
        self._bar.setFixedHeight(8)
        self._bar.setMinimumWidth(120)
        self.cancel_button = button("Cancel", task.cancel)
        self.setLayout(row(self._step, self._bar, self.cancel_button, grow=self._bar))
        if not task.running:
            self.hide()
        task.running_changed.connect(self.setVisible)
        task.progressed.connect(self._show_progress)

    def _show_progress(self, done: float, step: str) -> None:
        self._step.setText(step or self._activity)
        self._bar.setValue(round(done * _STEPS))
