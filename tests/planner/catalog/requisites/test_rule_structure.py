import pytest

from coursepath.catalog.rules import Condition, Take
from coursepath.errors import CoursepathError
from tests.planner.catalog.requisites.reading import CONSENT, both, doubts, either, node, read

A, B, C, D = "CS 101", "CS 102", "MATH 101", "MATH 102"


def filled(sentence):
    return sentence.format(A=A, B=B, C=C, D=D)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("{A}.", A),
        ("{A} AND {B} & {C}", both(A, B, C)),
        ("{A}or{B}", either(A, B)),
        ("{A} and/or {B}", either(A, B)),
        ("({A} and {B}) or [{C} and {D}]", either(both(A, B), both(C, D))),
        ("{A} && ({B} || {C})", both(A, either(B, C))),
        ("{A}, {B}, and {C}", both(A, B, C)),
        ("{A}, {B}, or {C}", either(A, B, C)),
        ("{A}, {B}, {C} or {D}", either(A, B, C, D)),
        ("{A}, {B}, or {C} and {D}", both(either(A, B, C), D)),
        ("{A}, {B}", both(A, B)),
        ("{A} or {B}, and {C} or {D}", both(either(A, B), either(C, D))),
        ("{A} and {B}, or {C} and {D}", either(both(A, B), both(C, D))),
        ("{A} or {B}; {C} or {D}", both(either(A, B), either(C, D))),
        ("{A}; {B}; or {C}", either(A, B, C)),
        ("{A}; or {B} and {C}", either(A, both(B, C))),
        ("{A}; {B}; or equivalents", either(both(A, B), Condition("equivalents"))),
        ("{A}/{B}, {C}/{D}", both(either(A, B), either(C, D))),
        ("{A} or {B} + {C}", either(A, both(B, C))),
        ("{A} and either {B} or {C}", both(A, either(B, C))),
        ("either {A} and {B} or {C} and {D}", either(both(A, B), both(C, D))),
        ("either {A}, or {B} and {C}", either(A, both(B, C))),
        ("either {A}, both {B} and {C}, or {D}", either(A, both(B, C), D)),
        ("one of {A}, {B} and one of {C}, {D}", both(either(A, B), either(C, D))),
        ("one of {A}, {B} and {C}", either(A, B, C)),
        ("all of {A}, {B} and one of {C}, {D}", both(A, B, either(C, D))),
        ("One of the following: {A} and {B}; {C}; or {D}", either(both(A, B), C, D)),
        ("Two of {A}, {B}, or {C}.", either(A, B, C, count=2)),
        ("at least 2 courses from {A}, {B}, and {C}", either(A, B, C, count=2)),
        ("two of {A} or {B}, {C}, {D}", either(either(A, B), C, D, count=2)),
        ("two of {A}, {B}, {C}, or consent of instructor", either(either(A, B, C, count=2), CONSENT)),
        ("6 credits from {A}, {B}, {C}", either(A, B, C, count=2)),
        ("{A} (or {B}) and {C}", both(either(A, B), C)),
        ("{A} (formerly CS 100)", either(A, "CS 100")),
        ("{A} and {B} or consent of instructor", either(both(A, B), CONSENT)),
        ("{A}; {B}; or consent of instructor", either(both(A, B), CONSENT)),
        ("{A} or, rarely, consent of instructor", either(A, Condition("rarely, consent of instructor"))),
        ("{A} and {B} or equivalent", both(A, either(B, Condition("equivalent")))),
        ("CHEM 101/101L", both("CHEM 101", "CHEM 101L")),
        ("{A}\n{B}", both(A, B)),
        ("1. {A} 2. {B} or {C}", both(A, either(B, C))),
        ("<ul><li>{A}</li><li>{B} or&nbsp;{C}</li></ul>", both(A, either(B, C))),
        ("Pre-requisite(s): Students must have completed {A}.", A),
    ],
)
def test_a_clear_sentence_is_read_without_doubt(sentence, expected):
    course = read(filled(sentence))
    assert (course.prerequisites, doubts(course)) == (node(expected), [])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("{A} or {B} and {C}", both(either(A, B), C)),
        ("{A} and {B} or {C} and {D}", either(both(A, B), both(C, D))),
        ("MATH 150 or {C} and {D}", either("MATH 150", both(C, D))),  # It is worth the other two together.
        ("{A}, {B} or {C}", either(A, B, C)),
        ("{A}, {B} or {C}, and {D}", both(A, either(B, C), D)),
        ("{A}, {B}, or consent of instructor", either(A, B, CONSENT)),
        ("{A}, {B} or consent of instructor", either(both(A, B), CONSENT)),
        ("{A} or {B}, {C} or {D}", both(either(A, B), either(C, D))),
        ("{A} {B}", both(A, B)),
        ("({A} or {B}", either(A, B)),
    ],
)
def test_a_guess_is_flagged(sentence, expected):
    course = read(filled(sentence))
    assert course.prerequisites == expected
    assert doubts(course) == ["ambiguous"]


def test_a_doubt_quotes_the_words_and_gives_the_reading():
    [doubt] = read(filled("{A} or {B} and {C}; {D}")).doubts
    assert "“CS 101 or CS 102 and MATH 101”" in doubt.message
    assert "(CS 101 or CS 102) and MATH 101" in doubt.message


@pytest.mark.parametrize(
    ("conventions", "sentence", "expected"),
    [
        ({"tighter": "and"}, "{A} or {B} and {C}", either(A, both(B, C))),
        ({"tighter": "or"}, "{A} and {B} or {C} and {D}", both(A, either(B, C), D)),
        ({"comma": "or"}, "{A}, {B}", either(A, B)),
        ({"comma": "or"}, "{A}, {B}; {C}", both(either(A, B), C)),
        ({"slash": "and"}, "{A}/{B}", both(A, B)),
        ({"slash": "cross-listing"}, "{A}/INFO 101", Take(A)),
        ({"slash": "cross-listing"}, "two of {A}/{B}, {C}, {D}", either(either(A, B), C, D, count=2)),
        ({"and_words": ("und",), "or_words": ("oder",)}, "({A} oder {B}) und {C}", both(either(A, B), C)),
    ],
)
def test_conventions_decide(conventions, sentence, expected):
    assert read(filled(sentence), conventions=conventions).prerequisites == expected


def nested(levels):
    return "".join(f"CS {500 + level} {'and' if level % 2 else 'or'} (" for level in range(levels)) + A + ")" * levels


def test_rules_at_the_limits_are_read():
    assert len(read(nested(50)).requisite_codes) == 51
    assert read(A.ljust(10_000, " ")).prerequisites == Take(A)


@pytest.mark.parametrize(
    ("sentence", "limit"),
    [
        (nested(51), "50 levels"),
        ("(" * 5_000, "50 levels"),
        ("".join(f"CS {number}, and CS {number + 1}, or " for number in range(500, 900, 2)), "50 levels"),
        (A.ljust(10_001, " "), "10,000"),
    ],
    ids=["brackets", "unclosed", "commas", "length"],
)
def test_rules_past_the_limits_are_refused_by_name(sentence, limit):
    with pytest.raises(CoursepathError, match=f"CS 400 .*{limit}"):
        read(sentence)
