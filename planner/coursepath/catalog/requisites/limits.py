"""How large a rule may be."""

from coursepath.catalog.rules import AllOf, AnyOf, Rule

# A set of more courses than this guides no plan, and would make a catalog's rules grow with the square of its size.
LARGEST_SET = 500
MOST_CHARACTERS = 10_000
MOST_LEVELS = 50


class RuleTooLarge(Exception):
    """The message completes "The rule of CS 101 ..."."""


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise RuleTooLarge(f"has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}")


def check_levels(levels: int) -> None:
    if levels > MOST_LEVELS:
        raise RuleTooLarge(f"is nested more than {MOST_LEVELS} levels deep")


def check_depth(rule: Rule | None) -> None:
    """Levels are counted as the brackets that the rule needs, so the outermost group is free."""
    level, groups = 0, [rule] if isinstance(rule, AllOf | AnyOf) else []
    while groups := [part for group in groups for part in group.parts if isinstance(part, AllOf | AnyOf)]:
        level += 1
        check_levels(level)
