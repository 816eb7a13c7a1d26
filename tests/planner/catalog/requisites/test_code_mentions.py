import pytest

from coursepath.catalog.course import CourseRow
from coursepath.catalog.interpret import interpret
from coursepath.catalog.rules import Condition
from tests.planner.catalog.requisites.reading import both, doubts, either, node, read


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("math101 or Math-102 or cs 101", either("MATH 101", "MATH 102", "CS 101")),
        ("MATH 101, 102, and 199", both("MATH 101", "MATH 102", "MATH 199")),
        ("101 and 102", both("CS 101", "CS 102")),
        ("PHYS 2A-B-C", both("PHYS 2A", "PHYS 2B", "PHYS 2C")),
        ("PHYS 2A–C", both("PHYS 2A", "PHYS 2B", "PHYS 2C")),
        ("PHYS 2A or B", either("PHYS 2A", "PHYS 2B")),
        ("Physics 2A or 2B", either("PHYS 2A", "PHYS 2B")),
        ("MATH 101-103", both("MATH 101", "MATH 102", "MATH 103")),
        ("MATH 200-299", either("MATH 201", "MATH 210", "MATH 220", label="MATH 200-299")),
        ("E E 215 or EE 215", "E E 215"),
        ("B CHEM 101 or BIOL 180", either("B CHEM 101", "BIOL 180")),
        ("CS/MATH 101", either("CS 101", "MATH 101")),
        ("CS 102 Lists, Trees and Graphs or CS 201: Systems", either("CS 102", "CS 201")),
        ("CS 150 Logic and Proof, and CS 101", both("CS 150", "CS 101")),
        ("Rings and Fields (MATH 201) and linear algebra (MATH 102)", both("MATH 201", "MATH 102")),
        ("Linear Algebra", "MATH 102"),
        ("CS 101 and 2 years of French", both("CS 101", Condition("2 years of French"))),
        ("CS 101 or SAT 620", either("CS 101", Condition("SAT 620"))),
        ("CS 101 is required to enroll in CS 400", "CS 101"),
    ],
)
def test_codes_are_spelled_as_the_catalog_spells_them(sentence, expected):
    course = read(sentence)
    assert (course.prerequisites, doubts(course)) == (node(expected), [])


@pytest.mark.parametrize(
    ("codes", "sentence", "expected"),
    [
        (("1.00", "1.000", "6.100A", "6.200"), "1.000, 1.00/6.100a, 6.777", ["1.000", "1.00", "6.100A", "6.777"]),
        (("3.00", "3.010", "3.020"), "3.010 and a GPA of 3.00", ["3.010"]),
        (("15-122", "15-150", "15-210"), "15122 or 18-213", ["15-122", "18-213"]),
        (("48023", "41025"), "48023 Programming OR 31267", ["48023", "31267"]),
        (("01:198:111", "01:198:112"), "01:198:111; 14:332:351", ["01:198:111", "14:332:351"]),
        (("COMS W1004", "COMS W3134", "COMS W4111"), "COMS W3134 or W1004", ["COMS W3134", "COMS W1004"]),
        (("ART101H1", "ART102H5", "ART102H1", "ART300H5"), "ART(101H1, 102H)", ["ART101H1", "ART102H5"]),
        (("BIOB10H3", "BIOC12H3", "BIOD01H3"), "BIOB10H3, C12H3", ["BIOB10H3", "BIOC12H3"]),
        (("MATH 020", "MATH 021"), "MATH 20", ["MATH 020"]),
        (("cs 1", "CS 1", "CS 2"), "CS 1 and cs 1", ["CS 1", "cs 1"]),
        (("Tier I #6", 'A "or" B', "last"), '"Tier I #6" and "A ""or"" B"', ["Tier I #6", 'A "or" B']),
    ],
)
def test_the_catalog_shows_what_a_code_looks_like(codes, sentence, expected):
    assert read(sentence, codes=codes).requisite_codes == expected


def test_codes_of_any_shape_may_be_joined_by_and():
    codes = ("data-and-ai", "or-models", "one-of-us", "C 101", "X123456", "1.00", "7", "OR 101", "AS/RE 256", "last")
    course = read(" and ".join(codes[:-1]), codes=codes)
    assert (course.prerequisites, doubts(course)) == (both(*codes[:-1]), [])


def test_the_same_words_are_read_afresh_where_they_depend_on_the_course():
    rows = [CourseRow(f"{subject} {number}", "") for subject in ("ART", "LAW") for number in (101, 102)]
    for sentence in ("101", "one course of the department"):
        later = [CourseRow(f"{subject} 200", "", prerequisites=sentence) for subject in ("ART", "LAW")]
        courses = interpret([*rows, *later])
        assert [courses[row.code].requisite_codes[0] for row in later] == ["ART 101", "LAW 101"]
