"""Heavy work in a process of its own: it stops at once, returns all its memory, and never holds up the window."""

import multiprocessing
import os
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from coursepath.errors import PROCESS_DIED, CoursepathError
from coursepath.progress import Progress

T = TypeVar("T")
_POLL_SECONDS = 0.05


def run_in_child(work: Callable[[Progress], T], progress: Progress) -> T:
    """`work` must be picklable: a module's function, or a `partial` of one. The child dies when `progress` raises."""
    spawning = multiprocessing.get_context("spawn")
    receiver, sender = spawning.Pipe(duplex=False)
    child = spawning.Process(target=_serve, args=(work, sender), daemon=True)
    with receiver:
        with sender:
            child.start()
        try:
            return cast(T, _await_result(receiver, progress))
        finally:
            child.kill()
            child.join()


def _await_result(receiver: Connection, progress: Progress) -> object:
    done = 0.0
    while True:
        if not receiver.poll(_POLL_SECONDS):
            progress(done)  # A chance to cancel, even while the child is silent.
            continue
        try:
            kind, value = receiver.recv()
        except EOFError:
            raise CoursepathError(PROCESS_DIED) from None
        if kind == "result":
            return value
        if kind == "error":
            raise value
        done, step = value
        progress(done, step)


def _serve(work: Callable[[Progress], Any], sender: Connection) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()

    def report(done: float, step: str = "", /) -> None:
        sender.send(("progress", (done, step)))

    try:
        sender.send(("result", work(report)))
    except CoursepathError as error:
        sender.send(("error", error))
    except Exception:
        sender.send(("error", RuntimeError(traceback.format_exc())))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
