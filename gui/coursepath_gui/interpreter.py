"""Keeps Python itself from pausing the window, and from hoarding memory."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer

_SWITCH_SECONDS = 0.0002
_COLLECT_MILLISECONDS = 100


def tune(owner: QObject) -> None:
    # One repaint re-enters Python hundreds of times, and each time waits this long for a busy worker.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Left alone, the collector walks every loaded course at any moment, and may destroy a widget on a worker.
    # So it looks only at young objects, from the main thread; `release_memory` does the rest.
    gc.disable()
    gc.freeze()  # All that exists so far is code.
    collector = QTimer(owner, interval=_COLLECT_MILLISECONDS)
    collector.timeout.connect(lambda: gc.collect(1))
    collector.start()


def release_memory() -> None:
    """Takes about a tenth of a second, so it is for when nothing is going on."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # The GNU C library keeps what worker threads free, until asked.
