"""Model-written sentences in the styles of many registrars, each with the rule that was expected before it was read.

In `house_styles.txt`, a line with # starts a catalog, which has the codes on that line and those in its expected
rules. A rule is written with & and |, `2(A, B, C)` for two of them, `A~` for the same term, `A@C` for a minimum grade
and - for no course at all. Conditions are left out.
"""

import re
from pathlib import Path

import pytest

from benchmarks.requisites import parsed, routes
from coursepath.catalog.rule_output import rule_json
from coursepath.catalog.rules import AnyOf, Take, all_of, any_of, codes_in, leaves
from tests.planner.catalog.requisites.reading import read


def expression(words):
    parts, join = [operand(words)], all_of
    while words and words[0] in "&|":
        join = all_of if words.pop(0) == "&" else any_of
        parts.append(operand(words))
    return join(parts)


def operand(words):
    word = words.pop(0)
    if not word.endswith("("):
        code, _, grade = word.partition("@")
        return None if word == "-" else Take(code.rstrip("~"), code.endswith("~"), grade or None)
    parts = [expression(words)]
    while words.pop(0) == ",":
        parts.append(expression(words))
    return parts[0] if word == "(" else AnyOf(tuple(parts), 2)


def expected_rule(text):
    return expression([word.strip() for word in re.split(r"( [&|] |2?\(|[),])", text) if word.strip()])


def cases():
    for section in Path(__file__).with_name("house_styles.txt").read_text(encoding="utf-8").split("\n\n"):
        heading, *lines = section.splitlines()
        rules = {sentence: expected_rule(rule) for sentence, rule in (line.split(" => ") for line in lines)}
        listed = heading.removeprefix("# ").split(", ")
        own = re.sub(r"\d(?=\D*$)", "99", listed[0])
        codes = (*dict.fromkeys([*listed, *codes_in(all_of(rules.values()))]), own)
        yield from (pytest.param(sentence, rule, codes, id=sentence[:60]) for sentence, rule in rules.items())


@pytest.mark.parametrize(("sentence", "expected", "codes"), list(cases()))
def test_a_house_style_is_read_as_it_is_meant(sentence, expected, codes):
    course = read(sentence, codes=codes)
    assert routes(parsed(course)) == routes(rule_json(expected))
    takes = {leaf.code: leaf for leaf in leaves(course.prerequisites) if isinstance(leaf, Take)}
    takes |= {code: Take(code, concurrent=True) for code in codes_in(course.corequisites)}
    for wanted in leaves(expected):
        assert takes[wanted.code].concurrent == wanted.concurrent
        assert wanted.min_grade in (None, takes[wanted.code].min_grade)
