"""Runs the real window on a workspace and prints what `benchmarks.window` measures, one JSON value a line."""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QTabBar

from coursepath.catalog.course import CourseKey
from coursepath_gui import places
from coursepath_gui.desktop import Desktop, start_application
from coursepath_gui.housekeeping import Housekeeping
from coursepath_gui.plan.page import PlanPage
from coursepath_gui.sidebar import PAGES
from coursepath_gui.window import MainWindow

_BEAT_MILLISECONDS = 2
_QUIET_BEATS = 20


def resident_megabytes() -> float:
    [line] = [line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmRSS")]
    return int(line.split()[1]) / 1024


def watch(window: MainWindow, action: Callable[[], object]) -> tuple[float, float]:
    """The longest stall of the main thread from the action until all its work has ended, and that whole time."""
    loop, beats, idle_beats = QEventLoop(), [time.perf_counter()], 0

    def beat() -> None:
        nonlocal idle_beats
        beats.append(time.perf_counter())
        idle_beats = idle_beats + 1 if window.context.workers.idle else 0
        if idle_beats == _QUIET_BEATS:
            loop.quit()

    heart = QTimer(interval=_BEAT_MILLISECONDS)
    heart.timeout.connect(beat)
    heart.start()
    QTimer.singleShot(0, action)
    loop.exec()
    heart.stop()
    return max(later - earlier for earlier, later in pairwise(beats)), beats[-_QUIET_BEATS] - beats[0]


def tour(window: MainWindow) -> None:
    def measure(name: str, action: Callable[[], object]) -> None:
        print(json.dumps([name, *watch(window, action), resident_megabytes()]), flush=True)

    measure("Finish starting", lambda: None)
    for entry in PAGES:
        measure(f"Open {entry.title}", partial(window.open_page, entry.name))
        for bar in [bar for bar in window.open_page(entry.name).findChildren(QTabBar) if bar.isVisible()]:
            for index in range(1, bar.count()):
                measure(f"  its tab {bar.tabText(index)}", partial(bar.setCurrentIndex, index))
            watch(window, partial(bar.setCurrentIndex, 0))
    measure("Show MIT 6.3900", partial(window.go, places.CourseDetails(CourseKey("mit", "6.3900"))))
    measure("Draw MIT 18.06", partial(window.go, places.CourseGraph(CourseKey("mit", "18.06"))))
    measure("Plan toward MIT 6.7900", partial(window.go, places.PlanToward(CourseKey("mit", "6.7900"))))
    measure("Undo", partial(window.context.change, window.context.workspace.undo))
    measure("Rest, as after three idle minutes", Housekeeping(window.context).rest)


def main() -> None:
    workspace, settings, *options = sys.argv[1:]
    app = start_application()
    desktop = Desktop(QSettings(settings, QSettings.Format.IniFormat))
    window = desktop.open(Path(workspace))
    assert window
    plan_page = window.open_page("plan")
    assert isinstance(plan_page, PlanPage)
    while plan_page.session.view is None:
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    window.grab()
    print(json.dumps(resident_megabytes()), flush=True)
    if "--tour" in options:
        tour(window)
    window.close()
