from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursepath.catalog.course import Catalog, Course, Doubt
from coursepath.catalog.report import catalog_report, closed_loops
from coursepath.catalog.rules import AllOf, AnyOf, Condition, Take

A, B, C, D = map(Take, "ABCD")


def catalog_of(**rules):
    return Catalog("Bay", {code: Course(code, code, prerequisites=rule) for code, rule in rules.items()})


@pytest.mark.parametrize(
    ("rules", "loops"),
    [
        ({"A": B, "B": A, "C": A}, [["A", "B"]]),
        ({"A": A}, [["A"]]),
        ({"A": AnyOf((B, C)), "B": A, "C": None}, []),
        ({"A": AnyOf((B, Condition("permission"))), "B": A}, []),
        ({"A": AnyOf((B, Take("unknown"))), "B": A}, []),
        ({"A": AnyOf((B, C, D), count=2), "B": A, "C": A, "D": None}, [["A", "B", "C"]]),
        ({"A": Take("B", concurrent=True), "B": Take("A", concurrent=True)}, []),
        ({"A": Take("B", concurrent=True), "B": A}, [["A", "B"]]),
        ({"A": A, "B": AnyOf((A, C)), "C": B}, [["A"]]),
    ],
)
def test_loops(rules, loops):
    assert closed_loops(catalog_of(**rules)) == loops


def test_a_cross_listed_twin_is_a_way_out():
    catalog = catalog_of(A=B, C=None)
    catalog.courses["B"] = Course("B", "B", prerequisites=A, same_as=("C",))
    assert closed_loops(catalog) == []


def holds(rule, done, term):
    if isinstance(rule, Take):
        return rule.code in done or (rule.concurrent and rule.code in term)
    return rule is None or (all if isinstance(rule, AllOf) else any)(holds(part, done, term) for part in rule.parts)


def reachable_by_trying_every_term(rules):
    done = set()
    terms = [set(term) for size in range(1, 5) for term in combinations(rules, size)]
    for term in terms * len(rules):
        if all(holds(rules[code], done, term) for code in term):
            done |= term
    return done


takes = st.builds(Take, st.sampled_from("ABCD"), st.booleans())
trees = st.recursive(
    takes,
    lambda parts: st.builds(lambda kind, *two: kind(two), st.sampled_from([AllOf, AnyOf]), parts, parts),
    max_leaves=3,
)


@settings(max_examples=150)
@given(st.fixed_dictionaries(dict.fromkeys("ABCD", st.none() | trees)))
def test_there_is_a_loop_exactly_when_some_course_cannot_be_reached(rules):
    in_loops = {code for loop in closed_loops(catalog_of(**rules)) for code in loop}
    unreachable = rules.keys() - reachable_by_trying_every_term(rules)
    assert in_loops <= unreachable
    assert bool(in_loops) == bool(unreachable)


def test_the_report_lists_doubts_and_the_most_named_unknown_code_first():
    catalog = catalog_of(A=AllOf((Take("X"), Take("Y"))), B=Take("Y"))
    catalog.courses["C"] = Course("C", "C", doubts=(Doubt("partial", "Unclear."),))
    report = catalog_report(catalog)
    assert report == ([catalog.courses["C"]], [("Y", ["A", "B"]), ("X", ["A"])], [])
    assert report.in_brief == "1 rule to review and 2 unknown codes"
