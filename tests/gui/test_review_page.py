import pytest
from PySide6.QtCore import Qt

from coursepath.operations.reviewing import Kind, verdicts
from coursepath.operations.sample_catalogs import COLLEGE, UNIVERSITY


@pytest.fixture
def page(samples, window, settle, qtbot):
    opened = window.open_page("review")
    with qtbot.waitActive(window):
        window.activateWindow()
    opened.queue.institution.select(UNIVERSITY)
    settle()
    return opened


def questions(queue):
    return [item.question for item in queue.table.records]


def test_one_key_decides_each_suggestion_and_undo_brings_it_back(page, workspace, settle, qtbot):
    queue, before = page.queue, verdicts(workspace)
    first, second, third, *_ = questions(queue)
    queue.table.setFocus()
    qtbot.keyClick(queue.table, Qt.Key.Key_A)
    qtbot.keyClick(queue.table, Qt.Key.Key_R)
    settle()
    assert verdicts(workspace) == before | {first: True, second: False}
    assert questions(queue)[0] == queue.table.current.question == third
    assert third.course.code in queue.evidence.question.text()
    workspace.undo()
    settle()
    assert questions(queue)[:2] == [second, third]


def test_a_reopened_decision_is_suggested_again(page, settle):
    queue = page.queue
    first = questions(queue)[0]
    queue.reject.click()
    settle()
    queue.view.setCurrentText("Already decided")
    settle()
    assert queue.table.select_first(lambda item: (item.question, item.verdict) == (first, False))
    queue.reopen.click()
    settle()
    queue.view.setCurrentIndex(0)
    settle()
    assert questions(queue)[0] == first


def test_equivalents_come_from_the_chosen_institution(page, settle):
    queue = page.queue
    queue.view.setCurrentText("Suggested equivalents")
    queue.source.select(COLLEGE)
    queue.department.setCurrentText("MATH")
    settle()
    assert {(kind, course.code[:4], other.institution) for kind, course, other in questions(queue)} == {
        (Kind.EQUIVALENT, "MATH", COLLEGE)
    }


def test_two_departments_are_compared(page, settle):
    comparison = page.comparison
    page.tabs.setCurrentWidget(comparison)
    comparison.here.select(COLLEGE)
    comparison.there.select(UNIVERSITY)
    settle()
    comparison.department_here.setCurrentText("CIS")
    comparison.department_there.setCurrentText("CS")
    settle()
    closest = {found.key.code: found.closest.key.code for found in comparison.table.records}
    assert closest["CIS 243"] == "CS 201"
    assert {(here[:3], there[:2]) for here, there in closest.items()} == {("CIS", "CS")}
