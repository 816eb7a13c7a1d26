"""A change that is usually quick, but not always."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from coursepath.progress import Progress
from coursepath_gui.context import Context
from coursepath_gui.widgets.form import Form
from coursepath_gui.widgets.task_bar import TaskBar
from coursepath_gui.widgets.text import heading

T = TypeVar("T")
_PATIENCE_MILLISECONDS = 300


def run_with_progress(
    parent: QWidget, context: Context, activity: str, work: Callable[[Progress], T], then: Callable[[T], object]
) -> None:
    """If the work takes more than a moment, a dialog shows its progress and can cancel it."""
    dialog = Form(parent, activity)
    task, patience = context.task(dialog), QTimer(dialog, singleShot=True)
    bar = TaskBar(task, "Working")
    bar.cancel_button.hide()
    dialog.lay_out(heading(activity), bar)

    def follow(running: bool) -> None:
        if not running:
            patience.stop()
            dialog.accept()

    dialog.rejected.connect(task.cancel)
    task.running_changed.connect(follow)
    patience.timeout.connect(dialog.open)
    patience.start(_PATIENCE_MILLISECONDS)
    task.start(work, then)
