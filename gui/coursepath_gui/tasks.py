"""Slow work off the main thread. It reports progress, can be cancelled, and a stale result never arrives."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from coursepath.errors import CoursepathError
from coursepath.progress import Cancelled, Progress

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 0.05


class Workers(QObject):
    """The threads. Changes queue on one of their own, so that they happen in the order that the user made them."""

    failed = Signal(str)
    job_ended = Signal()
    _posted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.closing = threading.Event()
        self._readers = ThreadPoolExecutor(6, "read")
        self._writer = ThreadPoolExecutor(1, "change")
        self._pending = 0
        self._calls: deque[Callable[[], object]] = deque()
        self._turn = QTimer(self, singleShot=True)
        self._turn.timeout.connect(self._call_next)
        self._posted.connect(self._turn.start, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return self._pending == 0

    def submit(self, work: Callable[[], T], deliver: Callable[[Future[T]], object], *, in_order: bool = False) -> None:
        if self.closing.is_set():
            return  # A timer or a queued signal may outlive the window.
        self._pending += 1

        def start(threads: ThreadPoolExecutor) -> None:
            future = threads.submit(work)
            future.add_done_callback(lambda _: self.post(partial(self._end, deliver, future)))

        if in_order:
            start(self._writer)
        else:
            self.post(partial(start, self._readers))  # Begun now, it would slow the action that asked for it.

    def post(self, call: Callable[[], object]) -> None:
        """From any thread, has the main thread make the call."""
        self._calls.append(call)
        self._posted.emit()

    def close(self) -> None:
        """Stops the reads, and lets the changes finish."""
        self.closing.set()
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()

    def _call_next(self) -> None:
        """One for each turn of the event loop, so that results which arrive together leave room for input."""
        if self._calls and not self.closing.is_set():
            self._turn.start()
            self._calls.popleft()()

    def _end(self, deliver: Callable[[Future[Any]], object], future: Future[Any]) -> None:
        try:
            self.job_ended.emit()
            deliver(future)
        except CoursepathError as error:
            self.failed.emit(str(error))
        finally:
            self._pending -= 1


class Task(QObject):
    """A slot for one job at a time: starting another cancels the one before. It ends with its parent."""

    progressed = Signal(float, str)
    running_changed = Signal(bool)

    def __init__(self, workers: Workers, parent: QObject) -> None:
        super().__init__(parent)
        self._workers = workers
        self._stop: threading.Event | None = None

    @property
    def running(self) -> bool:
        return self._stop is not None

    def start(
        self,
        work: Callable[[Progress], T],
        then: Callable[[T], object],
        on_error: Callable[[str], object] | None = None,
    ) -> None:
        """Runs `work`, which must not touch widgets, then `then` on the main thread. Errors default to a dialog."""
        if self._stop:
            self._stop.set()
        stop = self._stop = threading.Event()

        def deliver(future: Future[T]) -> None:
            if self._is_over(stop):
                return
            self._stop = None
            self.running_changed.emit(False)
            if on_error and isinstance(error := future.exception(), CoursepathError):
                on_error(str(error))
            else:
                then(future.result())

        progress = self._progress_until(stop)

        def run() -> T:
            progress(0.0)
            return work(progress)

        self.running_changed.emit(True)
        self._workers.submit(run, deliver)

    def cancel(self) -> None:
        if self._stop:
            self._stop.set()
            self._stop = None
            self.running_changed.emit(False)

    def _is_over(self, stop: threading.Event) -> bool:
        return stop.is_set() or self._workers.closing.is_set() or not isValid(self)

    def _progress_until(self, stop: threading.Event) -> Progress:
        last_time, last_step = 0.0, ""

        def show(done: float, step: str) -> None:
            if not self._is_over(stop):
                self.progressed.emit(done, step)

        def report(done: float, step: str = "", /) -> None:
            nonlocal last_time, last_step
            if self._is_over(stop):
                raise Cancelled
            if step not in ("", last_step) or time.monotonic() - last_time > _SECONDS_BETWEEN_REPORTS:
                last_time, last_step = time.monotonic(), step or last_step
                self._workers.post(partial(show, done, last_step))

        return report
