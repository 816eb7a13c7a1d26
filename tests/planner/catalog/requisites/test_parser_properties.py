from hypothesis import given, settings
from hypothesis import strategies as st

from coursepath.catalog.rule_output import rule_text
from coursepath.catalog.rules import AnyOf, Condition, CreditTotal, Standing, Take, all_of, any_of
from tests.planner.catalog.requisites.reading import OWN, ROWS, either, read

CODES = [row.code for row in ROWS if row.code != OWN]
FRAGMENTS = [
    *CODES[:4],
    *',,;./()()[]+-:*"“”',
    *("and", "or", "''", "either", "both", "102", "2B-C", "2.0", "(70%)", "except", "including", "if"),
    *("one of", "two of", "the following:", "6 credits from", "a grade of C in", "with grades of B", "Coreq:", "Note:"),
    *("concurrent registration in", "may be taken concurrently", "consent of instructor", "or equivalent", "None"),
    *("recommended", "Recommended:", "no credit if", "junior standing", "any 200-level MATH course", "Linear Algebra"),
]
soups = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=14).map(" ".join)

takes = st.builds(
    Take, st.sampled_from([*CODES, "BIOL 180"]), st.booleans(), st.sampled_from([None, "C-", "2.0", "70%"])
)
phrases = st.sampled_from(
    [
        Condition("consent of instructor"),
        Condition("equivalent"),
        Condition("CS 101 or CS 102, unless (waived"),
        Condition("recommended: nothing"),
        Standing("junior standing", 3),
        CreditTotal("30 credits", 30),
        either("MATH 101", "MATH 150", label="Calculus I (Core)"),
    ]
)


def groups(parts):
    several = st.lists(parts, min_size=3, max_size=4, unique=True).map(lambda options: AnyOf(tuple(options), 2))
    lists = st.lists(parts, min_size=2, max_size=3)
    return lists.map(all_of) | lists.map(any_of) | several


@settings(max_examples=400)
@given(soups | st.text(max_size=60), st.sampled_from(["prerequisites", "corequisites", "excludes", "description"]))
def test_no_text_makes_the_parser_raise(text, column):
    course = read(**{column: text}, credits=text, offered=text, level=text)
    assert OWN not in course.excludes


@settings(max_examples=300)
@given(st.recursive(takes | phrases, groups, max_leaves=10))
def test_a_printed_rule_reads_back_the_same(rule):
    course = read(rule_text(rule))
    assert (course.prerequisites, course.doubts) == (rule, ())


@settings(max_examples=300)
@given(soups)
def test_whatever_was_read_prints_and_reads_back_the_same(text):
    rule = read(text).prerequisites
    assert read(rule_text(rule)).prerequisites == rule
