"""How much of a list "either", "both", "two of" or "6 credits from" takes in, and what it makes of it."""

import math
from collections.abc import Sequence

from coursepath.catalog.credits import read_credits
from coursepath.catalog.requisites.limits import check_depth
from coursepath.catalog.requisites.lists import Item, is_permission, split_at
from coursepath.catalog.requisites.source import Source
from coursepath.catalog.requisites.tokens import AND, COMMA, COMMA_AND, COMMA_OR, OR, Quantifier, Token
from coursepath.catalog.rules import AnyOf, Condition, CreditTotal, Rule, all_of, any_of, codes_in


def quantified(tokens: Sequence[Token], items: list[Item], source: Source) -> list[Item]:
    """The items, with those that the quantifiers before the first take in made into one."""
    if [token.quantifier.kind for token in tokens] == ["some", "all"]:  # "one from each of (A, B) and (C, D)"
        return [_applied(tokens[0], [item], source)[0] if item.members else item for item in items]
    for token in reversed(tokens):
        items = _applied(token, items, source)
    return items


def _applied(token: Token, items: Sequence[Item], source: Source) -> list[Item]:
    quantifier = token.quantifier
    if quantifier.kind in ("both", "all"):
        scope = items[: _conjunction_length(quantifier, items)]
        members = scope[0].members if len(scope) == 1 and quantifier.kind == "all" else ()
        rule = all_of(item.rule for item in members or scope)
    else:
        scope = items[: _choice_length(quantifier, items, source)]
        text = source.between(token.start, scope[-1].end)
        if len(scope) < len(items) and items[len(scope)].joint in (AND, COMMA) and _is_plain(items[len(scope)]):
            source.ambiguous(source.between(token.start, items[len(scope)].end), "The last course was read as needed.")
        rule = _chosen(quantifier, _options(quantifier, scope), text, source)
    check_depth(rule)
    return [items[0]._replace(rule=rule, start=token.start, end=scope[-1].end, quantified=True), *items[len(scope) :]]


def _conjunction_length(quantifier: Quantifier, items: Sequence[Item]) -> int:
    joints = (AND,) if quantifier.kind == "both" else (AND, COMMA, COMMA_AND)
    return next((position for position in range(1, len(items)) if items[position].joint not in joints), len(items))


def _choice_length(quantifier: Quantifier, items: Sequence[Item], source: Source) -> int:
    several = quantifier.amount > 1 or quantifier.kind == "credits"
    if several and len(items[0].members) > 1 and source.text[items[0].start] in "([{":
        return 1
    seen_or = has_pairs = False
    is_set_off = items[1].joint == COMMA_OR if len(items) > 1 else False
    for position in range(1, len(items)):
        item = items[position]
        is_plain = _is_plain(item)
        if item.joint.word == "or":
            is_way_out = item.joint.comma and items[position - 1].joint == OR and is_permission(item, source)
            if is_way_out or (several and not item.has_course):
                return position
            # In "either A, or B and C" the comma shows that B and C go together.
            is_set_off &= item.joint.comma
            has_pairs |= is_set_off and [each.joint for each in items[position + 1 : position + 2]] == [AND]
            seen_or = True
        elif item.joint == COMMA:
            ends_in_or = _next_word(items, position) in ((COMMA_OR,) if seen_or else (OR, COMMA_OR))
            if not ends_in_or and (not is_plain or (seen_or and not several)):
                return position
        elif item.joint == AND and (has_pairs or (not seen_or and _next_word(items, position) in (OR, COMMA_OR))):
            has_pairs = True  # "either A and B or C and D"
        else:
            # "One of A, B and C" ends its list with "and".
            ends_list = is_plain and not seen_or and quantifier.kind != "either" and not items[0].members
            return position + (ends_list and (item.joint == AND or position > 1))
    return len(items)


def _is_plain(item: Item) -> bool:
    return item.has_course and not item.quantified


def _next_word(items: Sequence[Item], position: int) -> object:
    """The first joint after `position` that is more than a plain comma or "and"."""
    return next((item.joint for item in items[position + 1 :] if item.joint not in (COMMA, AND)), None)


def _options(quantifier: Quantifier, scope: Sequence[Item]) -> list[Rule]:
    if len(scope) == 1 and scope[0].members and quantifier.kind != "either":
        scope = scope[0].members
    elif len(scope) == 1 and isinstance(whole := scope[0].rule, AnyOf) and whole.label:
        return [whole] if quantifier.kind != "credits" and quantifier.amount == 1 else list(whole.parts)
    runs = split_at(scope, lambda joint: joint.comma)
    words = {item.joint.word for item in scope[1:]}
    if len(runs) == 1:
        runs = split_at(scope, lambda joint: joint.word == "or" or "or" not in words)
    elif runs[-1][0].joint == COMMA and all(len(run) == 1 for run in runs[:-1]):
        runs = [[item] for item in scope]
    options = (
        any_of(all_of(item.rule for item in pair) for pair in split_at(run, lambda joint: joint.word == "or"))
        for run in runs
    )
    return list(dict.fromkeys(option for option in options if option))


def _chosen(quantifier: Quantifier, options: list[Rule], text: str, source: Source) -> Rule | None:
    count = int(quantifier.amount)
    if quantifier.kind == "credits":
        codes = codes_in(any_of(options))
        rows = [source.index.rows[code] for code in codes if code in source.index.rows]
        worth = {credits for row in rows if (credits := read_credits(row.credits).planned)}
        if not rows:
            return Condition(text)
        if not worth:
            source.partial(text, "Their credits are unknown, so one course is required and the total is to confirm.")
            return all_of([any_of(options), Condition(text)])
        # Among courses of equal worth, a total is a number of courses, which a plan can choose.
        if len(worth) > 1 and min(worth) < quantifier.amount:
            return CreditTotal(text, quantifier.amount, tuple(codes))
        count = math.ceil(quantifier.amount / min(worth))
        if count > len(options):
            return CreditTotal(text, quantifier.amount, tuple(codes))
    if count <= 1:
        return any_of(options)
    if count > len(options):
        source.partial(text)
        return Condition(text)
    return AnyOf(tuple(options), count) if count < len(options) else all_of(options)
