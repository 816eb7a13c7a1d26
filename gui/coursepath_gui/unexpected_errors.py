"""A mistake of ours is logged on this computer and shown once, and the app carries on."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox
from shiboken6 import isValid

from coursepath.errors import CoursepathError
from coursepath.locations import data_folder
from coursepath_gui.widgets.dialogs import show_error

UNEXPECTED = "Something went wrong inside Coursepath. What you had done before is saved, and you can carry on."
_LOG_BYTES = 1_000_000


class ErrorReporter(QObject):
    _raised = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self._box: QMessageBox | None = None
        # Queued, because the error may come from another thread or from the middle of a paint.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Fits `sys.excepthook`."""
        if isinstance(error, CoursepathError):
            self._raised.emit(str(error), "")
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        try:
            where = f"The details are in {_append_to_log(details)}."
        except (OSError, CoursepathError):
            where = "The details could not be written to the log."
        self._raised.emit(f"{UNEXPECTED}\n\n{where}", details)

    def _show(self, message: str, details: str) -> None:
        # An error that repeats on every paint must not bury the window in dialogs.
        if not (self._box and isValid(self._box) and self._box.isVisible()):
            self._box = show_error(QApplication.activeWindow(), message, details)


def _append_to_log(details: str) -> Path:
    path = data_folder() / "errors.log"
    log = RotatingFileHandler(path, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
    log.setFormatter(logging.Formatter("{asctime} {message}", style="{"))
    log.emit(logging.makeLogRecord({"msg": details}))
    log.close()
    return path
