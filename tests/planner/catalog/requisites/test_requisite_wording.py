import pytest

from coursepath.catalog.course import CourseRow
from coursepath.catalog.interpret import interpret
from coursepath.catalog.rules import Condition, CreditTotal, Standing, Take
from tests.planner.catalog.requisites.reading import CONSENT, alongside, both, doubts, either, graded, node, read

A, B, C = "CS 101", "CS 102", "MATH 101"


def understood(sentence):
    course = read(sentence)
    assert doubts(course) == []
    return course


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A grade of C or better in CS 101.", graded(A, "C")),
        ('grade of "B–" or higher in CS 101 and CS 102', both(graded(A, "B-"), graded(B, "B-"))),
        ("minimum 2.5 grade in either CS 101 or 102; MATH 101", both(either(graded(A, "2.5"), graded(B, "2.5")), C)),
        ("2.0 in CS 101 or 3.0 in CS 102", either(graded(A, "2.0"), graded(B, "3.0"))),
        ("CS 101 or CS 102 with a grade of C or better", either(graded(A, "C"), graded(B, "C"))),
        ("CS 101 and 102 with grades of C+ or above", both(graded(A, "C+"), graded(B, "C+"))),
        ("CS 101/CS 102 (70%)", either(A, graded(B, "70%"))),
        ("CS 101 or CS 102 [Min Grade: D]", either(A, graded(B, "D"))),
        ("Undergraduate level CS 101 Minimum Grade of C and MATH 101", both(graded(A, "C"), C)),
        ("CS 101 or 102. All must be passed with a grade of C or better.", either(graded(A, "C"), graded(B, "C"))),
        ("CS 101, which may be taken concurrently.", alongside(A)),
        ("CS 101 or CS 102, either of which may be taken concurrently", either(alongside(A), alongside(B))),
        ("CS 101 or CS 102 (may be concurrent)", either(A, alongside(B))),
        ("CS 101 and credit or concurrent registration in CS 102", both(A, alongside(B))),
        ("concurrent enrolment in (or prior completion of) CS 101", alongside(A)),
        ("CS 101 and CS 102 (CS 101 may be taken concurrently)", both(alongside(A), B)),
        ("CS 101 and CS 102. CS 102 can be taken as a co-requisite.", both(A, alongside(B))),
        ("CS 101* and CS 102. *May be taken concurrently.", both(alongside(A), B)),
        ("CS 101 Minimum Grade of C May not be taken concurrently.", graded(A, "C")),
        ("CS 101/''Coreq: CS 102''", either(A, alongside(B))),
    ],
)
def test_grades_and_concurrency_reach_the_right_courses(sentence, expected):
    assert understood(sentence).prerequisites == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("CS 101 and junior standing.", both(A, Standing("junior standing", 3))),
        ("Junior or senior status", Standing("Junior or senior status", 3)),
        ("Level at least 2A", Standing("Level at least 2A", 2)),
        ("Senior standing in art", both(Standing("Senior standing", 4), Condition("Senior standing in art"))),
        ("first-year students only", Condition("first-year students only")),
        ("Completion of 48 units of credit", CreditTotal("Completion of 48 units of credit", 48)),
        ("12.0 credits, including CS 101", both(CreditTotal("12.0 credits", 12), A)),
        ("six hours of 300-level CS", CreditTotal("six hours of 300-level CS", 6, ("CS 301", "CS 310"))),
        ("7 credits from CS 301, 310", CreditTotal("7 credits from CS 301, 310", 7, ("CS 301", "CS 310"))),
        ("CS 101 and an audition.", both(A, Condition("an audition"))),
        ("CS 101; art, music or dance majors only", both(A, Condition("art, music or dance majors only"))),
        ("CS 101 or a test score of 3, 4 or 5", either(A, Condition("a test score of 3, 4 or 5"))),
        ("placement into CS 102 or consent of instructor", either(Condition("placement into CS 102"), CONSENT)),
        (
            "CS 101. Students without it may enroll with consent.",
            either(A, Condition("Students without it may enroll with consent")),
        ),
        ("CS 101; may not be repeated. (F,S)", A),
    ],
)
def test_what_is_no_course_keeps_its_words(sentence, expected):
    assert understood(sentence).prerequisites == node(expected)


@pytest.mark.parametrize(
    ("sentence", "codes", "count"),
    [
        ("any 200-level MATH course", ["MATH 201", "MATH 210", "MATH 220"], 1),
        ("two MATH courses at the 200 level", ["MATH 201", "MATH 210", "MATH 220"], 2),
        ("any 200-level MATH course except MATH 210 and 220", ["MATH 201"], 1),
        ("a 300- or 400-level CS course (excluding CS 310)", ["CS 301"], 1),
        ("one CS course at the 200 level or above", ["CS 201", "CS 301", "CS 310"], 1),
        ("credit in one 300-level CS course", ["CS 301", "CS 310"], 1),
        ("CS 3xx", ["CS 301", "CS 310"], 1),
        ("CS 3*", ["CS 301", "CS 310"], 1),
        ("One physics course", ["PHYS 2A", "PHYS 2B", "PHYS 2C"], 1),
        ("Calculus I (Core)", ["MATH 101", "MATH 150"], 1),
        ("two Quantitative courses", ["MATH 101", "MATH 102"], 2),
    ],
)
def test_wildcards_and_attributes_cover_courses_other_than_its_own(sentence, codes, count):
    assert understood(sentence).prerequisites == either(*codes, count=count, label=sentence)


def test_a_field_named_by_two_subjects_is_not_a_choice_of_them():
    assert understood("one math or physics course").prerequisites.label == "one math or physics course"
    assert read("one math physics course").prerequisites == Condition("one math physics course")


@pytest.mark.parametrize("sentence", ["None", "N/A", "No prerequisites.", "-", "  "])
def test_words_for_nothing_make_no_rule(sentence):
    assert understood(sentence).prerequisites is None


@pytest.mark.parametrize(
    "sentence",
    [
        "CS 101. MATH 101 is recommended.",
        "CS 101; recommended: MATH 101; some calculus",
        "CS 101, and MATH 101 is strongly recommended",
        "CS 101 required, MATH 101 helpful but not required",
        "CS 101 (MATH 101 is an asset)",
        "CS 101 Assumed knowledge: MATH 101",
    ],
)
def test_advice_is_no_requirement(sentence):
    course = understood(sentence)
    assert (course.prerequisites, course.recommended) == (Take(A), (C,))


@pytest.mark.parametrize(
    "sentence",
    [
        "CS 101. Antireq: CS 301, 310",
        "CS 101; not open to students with credit for CS 301 or CS 310",
        "CS 101. No credit if CS 301 or CS 310 has been taken.",
        "CS 101. Students who have taken CS 301 or CS 310 may not enroll.",
        "CS 101. Credit is not given for both CS 400 and either CS 301 or CS 310.",
    ],
)
def test_exclusions_are_no_requirement(sentence):
    course = understood(sentence)
    assert (course.prerequisites, course.excludes) == (Take(A), ("CS 301", "CS 310"))


def test_alternatives_in_an_exclusion_do_not_exclude_each_other():
    assert read("Credit is not given for both CS 301 and either CS 400 or CS 310.").excludes == ("CS 301",)


@pytest.mark.parametrize("heading", ["Corequisite:", "co-req", "Prerequisite or corequisite:", "Pre/Co-requisites:"])
def test_corequisites_may_share_the_field(heading):
    course = understood(f"CS 101; {heading} CS 102 or MATH 101")
    assert (course.prerequisites, course.corequisites) == (Take(A), either(B, C))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("CS 101 and a steady hand", both(A, Condition("a steady hand"))),
        ("two terms of CS 101", both(A, Condition("two terms of CS 101"))),
        ("a proof course such as MATH 201", Condition("a proof course such as MATH 201")),
        ("CS 101. Engineers substitute CS 102.", both(A, Condition("Engineers substitute CS 102"))),
        ("three of CS 101, CS 102", Condition("three of CS 101, CS 102")),
    ],
)
def test_what_is_not_understood_is_kept_and_flagged(sentence, expected):
    course = read(sentence)
    assert (course.prerequisites, doubts(course), course.requisite_text) == (expected, ["partial"], sentence)


def test_turkish_is_recognised_from_the_rules():
    rule = "(KIM 111 MIN DDveya KIM 111E MIN CC)ve KIM 112 MIN DD"
    rows = [CourseRow(code, "Kimya") for code in ("KIM 111", "KIM 111E", "KIM 112")]
    course = interpret([*rows, CourseRow("KIM 211", "Kimya", prerequisites=rule, offered="Güz, Bahar")])["KIM 211"]
    assert course.prerequisites == both(
        either(graded("KIM 111", "DD"), graded("KIM 111E", "CC")), graded("KIM 112", "DD")
    )
    assert (course.offered, course.doubts) == (("Spring", "Fall"), ())


def test_or_higher_takes_the_courses_that_build_on_the_one_named():
    rows = [
        CourseRow("MATH 121", "Calculus"),
        CourseRow("MATH 122", "Series", prerequisites="MATH 121"),
        CourseRow("MATH 199", "Seminar"),
        CourseRow("MATH 221", "Vectors", prerequisites="math122"),
        CourseRow("MATH 230", "Proof", prerequisites="MATH 121 or higher"),
        CourseRow("MATH 330", "Rings", prerequisites="MATH 230"),
    ]
    expected = either("MATH 121", "MATH 122", "MATH 221", label="MATH 121 or higher")
    assert interpret(rows)["MATH 230"].prerequisites == expected


def test_a_wildcard_excludes_courses_of_the_same_level_and_is_otherwise_flagged():
    rows = [
        CourseRow("HIS 101", "Rome", excludes="Any 100-level HIS course"),
        CourseRow("HIS 102", "Greece", excludes="Any 200-level HIS course"),
        CourseRow("HIS 201", "Sources"),
    ]
    courses = interpret(rows)
    assert (courses["HIS 101"].excludes, doubts(courses["HIS 101"])) == (("HIS 102",), [])
    assert (courses["HIS 201"].excludes, doubts(courses["HIS 102"])) == ((), ["partial"])


def test_a_total_among_courses_of_unknown_credits_needs_one_of_them():
    text = "15 points from CS 101, CS 102"
    rows = [CourseRow("CS 101", "One"), CourseRow("CS 102", "Two"), CourseRow("CS 201", "Three", prerequisites=text)]
    course = interpret(rows)["CS 201"]
    assert (course.prerequisites, doubts(course)) == (both(either("CS 101", "CS 102"), Condition(text)), ["partial"])


def test_a_grade_after_two_courses_is_flagged():
    course = read("CS 101 and CS 102 with a grade of C")
    assert (course.prerequisites, doubts(course)) == (both("CS 101", graded("CS 102", "C")), ["ambiguous"])


def test_the_commonest_spelling_of_a_subject_names_an_unknown_course():
    course = read("MATH 095", codes=("MATH 101", "MATH 102", "math 151", "CS 400"))
    assert course.requisite_codes == ["MATH 095"]


def test_a_sentence_that_two_courses_share_is_read_for_each():
    text = "One 100-level course in the department"
    rows = [
        CourseRow(code, "A course", prerequisites=text * ("2" in code)) for code in ("A 101", "A 201", "B 101", "B 201")
    ]
    courses = interpret(rows)
    assert (courses["A 201"].requisite_codes, courses["B 201"].requisite_codes) == (["A 101"], ["B 101"])
