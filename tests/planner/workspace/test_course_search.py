import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from coursepath.workspace.catalogs import CatalogStore

COURSES = {
    "CSE 1420": ("Beyond CSE 142", "Follows CSE 142 and 18.06."),
    "CSE 142": ("Programming in C", "Pointers."),
    "CSE 143": ("Programming in C++", "Classes."),
    "CSE&A 101": ("Computing and Art", ""),
    "18.061": ("Advanced Linear Algebra", ""),
    "18.06": ("Linear Algebra", "Matrices for programming."),
    "180.6": ("Théorie des graphes", "Some linear algebra."),
    "linear-algebra-for-everyone": ("Linear Algebra for Everyone", ""),
}


@pytest.fixture
def search(workspace, add_catalog):
    add_catalog("Bay", [{"code": code, "title": title, "description": text} for code, (title, text) in COURSES.items()])
    add_catalog("Hill", [{"code": "H 1", "title": "Pointers"}])
    return lambda *arguments: [hit.key.code for hit in CatalogStore(workspace).search(*arguments)]


def test_an_exact_code_comes_first_however_it_is_typed(search):
    for typed in ("CSE 142", "cse142", " Cse-142 "):
        assert search(typed)[:2] == ["CSE 142", "CSE 1420"]
    assert search("cse") == ["CSE 142", "CSE 1420", "CSE 143", "CSE&A 101"]
    assert search("18.06") == ["18.06", "18.061", "CSE 1420"]


def test_words(search):
    assert search("C++") == ["CSE 143"]
    assert search("theorie gra") == ["180.6"]
    assert search("linear algebra") == ["18.06", "18.061", "linear-algebra-for-everyone", "180.6"]
    assert search("pointers") == ["H 1", "CSE 142"]


def test_one_institution_and_a_limit(search):
    assert search("pointers", "bay") == ["CSE 142"]
    assert search("cse", None, 2) == ["CSE 142", "CSE 1420"]


def test_the_index_follows_new_editions_and_undo(search, workspace, add_catalog):
    add_catalog("Hill", [{"code": "H 1", "title": "Gliding"}])
    assert (search("gliding"), search("pointers", "Hill")) == (["H 1"], [])
    workspace.undo()
    assert (search("gliding"), search("pointers", "Hill")) == ([], ["H 1"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.text("\"'*:(){}^-+%_; ") | st.sampled_from(["NOT", "NEAR(q z)", '"; DROP TABLE courses']))
def test_what_is_typed_is_never_query_syntax(search, typed):
    assert search(typed) == []
