import pytest

from coursepath.catalog.course import CourseKey
from coursepath.catalog.decisions import Link
from coursepath.errors import CoursepathError
from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.decisions import DecisionStore
from coursepath.workspace.workspace import Workspace

ROWS = [{"code": "CS 101", "title": "Programming"}, {"code": "CS 201", "title": "Algorithms"}]
LINK = Link(CourseKey("u", "CS 201"), CourseKey("u", "CS 101"))


def decide(workspace, verdict):
    with workspace.action("Decide"):
        DecisionStore(workspace).decide_link(LINK, verdict)


def test_an_import_is_undone_and_redone_with_its_search_index(workspace, add_catalog):
    catalog, store = add_catalog("u", ROWS), CatalogStore(workspace)
    workspace.undo()
    assert (store.names(), store.search("algo")) == ({}, [])
    workspace.redo()
    assert store.load("u").courses == catalog.courses
    assert [hit.key.code for hit in store.search("algo")] == ["CS 201"]


def test_undoing_a_delete_brings_back_what_it_cascaded_to(workspace, add_catalog):
    add_catalog("u", ROWS)
    decide(workspace, True)
    with workspace.action("Remove") as db:
        db.execute("DELETE FROM institutions")
    for _ in range(2):
        assert DecisionStore(workspace).links() == {}
        workspace.undo()
        assert DecisionStore(workspace).links() == {LINK: True}
        workspace.redo()


def test_a_failed_action_changes_nothing_and_is_no_undo_step(workspace, add_catalog):
    add_catalog("u", ROWS)
    label, revisions = workspace.undo_label, workspace.revisions()

    def fail_halfway():
        with workspace.action("Decide twice"):
            decide(workspace, True)
            raise KeyError

    with pytest.raises(KeyError):
        fail_halfway()
    assert (DecisionStore(workspace).links(), workspace.undo_label, workspace.revisions()) == ({}, label, revisions)


def test_a_new_action_ends_what_could_be_redone(workspace, add_catalog):
    add_catalog("u", ROWS)
    decide(workspace, True)
    workspace.undo()
    assert workspace.redo_label == "Decide"
    decide(workspace, False)
    assert workspace.redo_label is None


def test_undo_never_overwrites_another_windows_change(workspace, add_catalog):
    add_catalog("u", ROWS)
    decide(workspace, True)
    with Workspace(workspace.path) as other:
        decide(other, False)
    with pytest.raises(CoursepathError, match="later work"):
        workspace.undo()
    assert DecisionStore(workspace).links() == {LINK: False}


def test_undo_never_takes_another_windows_work_with_it(workspace, add_catalog):
    add_catalog("u", ROWS)
    with Workspace(workspace.path) as other:
        decide(other, True)
    with pytest.raises(CoursepathError, match="later work"):
        workspace.undo()
    assert DecisionStore(workspace).links() == {LINK: True}


def test_a_cached_catalog_follows_another_windows_change(workspace, add_catalog):
    add_catalog("u", ROWS)
    store = CatalogStore(workspace)
    assert store.load("u") is store.load("u")
    with Workspace(workspace.path) as other, other.action("Drop") as db:
        db.execute("DELETE FROM courses WHERE code = 'CS 201'")
    assert list(store.load("u").courses) == ["CS 101"]
