import threading

from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from coursepath.errors import CoursepathError
from coursepath.workspace.workspace import Workspace
from coursepath_gui.page import Page


def refuse(*_):
    raise CoursepathError("Not today.")


def test_work_runs_elsewhere_and_its_result_arrives_on_the_main_thread(context, settle):
    threads = []
    context.task(context).start(
        lambda _: threading.current_thread(), lambda worker: threads.extend([worker, threading.current_thread()])
    )
    settle()
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_a_superseded_result_never_arrives(qtbot, context, settle):
    task, started, release, results = context.task(context), threading.Event(), threading.Event(), []
    task.start(lambda _: (started.set(), release.wait()), results.append)
    qtbot.waitUntil(started.is_set)
    task.start(lambda _: "new", results.append)
    release.set()
    settle()
    assert results == ["new"]


def test_cancelling_stops_the_work_at_its_next_report(qtbot, context, settle):
    def endless(progress):
        while True:
            progress(0.5, "Working")

    task = context.task(context)
    with qtbot.waitSignal(task.progressed):
        task.start(endless, refuse)
    task.cancel()
    settle()
    assert not task.running


def test_a_result_for_a_deleted_widget_is_dropped(context, settle):
    owner, release, results = QWidget(), threading.Event(), []
    context.task(owner).start(lambda _: release.wait(), results.append)
    delete(owner)
    release.set()
    settle()
    assert results == []


def test_a_refusal_goes_to_its_handler_or_else_to_the_window(context, settle):
    handled, shown = [], []
    context.workers.failed.connect(shown.append)
    context.task(context).start(refuse, handled.append, handled.append)
    context.change(refuse)
    settle()
    assert (handled, shown) == (["Not today."], ["Not today."])


def test_a_page_follows_another_programs_change_but_only_once_shown(qtbot, context, settle):
    class Counting(Page):
        watches = ("institutions",)
        refreshes = 0

        def refresh(self):
            self.refreshes += 1

    def add_elsewhere(name):
        with Workspace(context.workspace.path) as other, other.action("Add") as db:
            db.execute("INSERT INTO institutions (name) VALUES (?)", [name])

    page = Counting(context)
    qtbot.addWidget(page)
    page.show()
    add_elsewhere("first")
    qtbot.waitUntil(lambda: page.refreshes == 2, timeout=30_000)
    page.hide()
    add_elsewhere("second")
    settle()
    assert page.refreshes == 2
    page.show()
    assert page.refreshes == 3
