"""Making a sentence's tokens fit the grammar: connectives that belong to a phrase or a title become part of it."""

from collections.abc import Sequence
from dataclasses import replace

from coursepath.catalog.requisites.phrases import is_complete
from coursepath.catalog.requisites.source import Source, courses_among
from coursepath.catalog.requisites.tokens import Joint, Kind, Token
from coursepath.catalog.rules import Take, any_of

_SEPARATORS = (Kind.JOINT, Kind.BREAK, Kind.SLASH)
_OPENERS = (Kind.QUANTIFIER, Kind.LEAD)
_LONGEST_FILLER = 12


def tidied(tokens: Sequence[Token], source: Source) -> list[Token]:
    result = _single_separators(tokens)
    for step in (_exceptions, _idle_keywords, _prose, _phrases, _placed_openers):
        result = step(result, source)
    return _announced_lists(_single_separators(result))


def _single_separators(tokens: Sequence[Token]) -> list[Token]:
    """ ", and" is one joint, and a separator or a pair of brackets with nothing to separate is none."""
    result: list[Token] = []
    for token in tokens:
        while result and result[-1].kind in _SEPARATORS and token.kind in (Kind.CLOSE, Kind.TRAIL, Kind.EXCEPT):
            result.pop()
        previous = result[-1].kind if result else Kind.BREAK
        if token.kind is Kind.CLOSE and previous is Kind.OPEN:
            result.pop()
        elif token.kind not in _SEPARATORS:
            result.append(token)
        elif result and previous in _SEPARATORS:
            result[-1] = _merged_separator(result[-1], token)
        elif result and previous not in _OPENERS and (previous is not Kind.OPEN or token.kind is Kind.JOINT):
            result.append(token)
    while result and result[-1].kind in _SEPARATORS:
        result.pop()
    return result


def _merged_separator(first: Token, second: Token) -> Token:
    kinds = {first.kind, second.kind}
    kind = Kind.BREAK if Kind.BREAK in kinds else Kind.JOINT if Kind.JOINT in kinds else Kind.SLASH
    word = second.joint.word or first.joint.word or ("or" if Kind.SLASH in kinds else "")
    return Token(kind, first.start, second.end, joint=Joint(word, first.joint.comma or second.joint.comma))


def _exceptions(tokens: list[Token], source: Source) -> list[Token]:
    """ "except A and B" becomes one token, which holds the courses."""
    result, position = [], 0
    while position < len(tokens):
        token, position = tokens[position], position + 1
        if token.kind is Kind.EXCEPT:
            first = position
            while _kind_at(tokens, position) is Kind.COURSE or (
                _kind_at(tokens, position) in (Kind.JOINT, Kind.SLASH)
                and _kind_at(tokens, position + 1) is Kind.COURSE
                and not (position == first + 1 and tokens[position].joint == Joint("and", comma=True))
            ):
                position += 1
            rule = any_of(map(Take, courses_among(tokens[first:position])))
            token = Token(Kind.EXCEPT if rule else Kind.WORDS, token.start, tokens[position - 1].end, rule)
        result.append(token)
    return result


def _idle_keywords(tokens: list[Token], source: Source) -> list[Token]:
    """ "Both" or "with a grade of C" is plain words where no course is in its reach."""
    courses = [position for position, token in enumerate(tokens) if token.kind is Kind.COURSE]
    result: list[Token] = []
    for position, token in enumerate(tokens):
        if token.kind is Kind.TRAIL:
            idle = not courses or position < courses[0] or (result[-1].kind is Kind.WORDS and not _after_title(result))
        elif token.kind in _OPENERS:
            starts_entry = not result or result[-1].kind is not Kind.WORDS
            may_start_with_words = token.quantifier.kind == "either" or token.quantifier.announces
            in_reach = bool(courses) and position < courses[-1] and starts_entry and may_start_with_words
            idle = not in_reach and not _leads_to_course(tokens, position + 1, source)
        else:
            idle = False
        result.append(Token(Kind.WORDS, token.start, token.end) if idle else token)
    return result


def _after_title(tokens: list[Token]) -> bool:
    return next((token.kind for token in reversed(tokens[-12:]) if token.kind is not Kind.WORDS), None) is Kind.COURSE


def _leads_to_course(tokens: list[Token], start: int, source: Source) -> bool:
    for token in tokens[start : start + _LONGEST_FILLER]:
        if token.kind in (Kind.COURSE, Kind.OPEN):
            return True
        if token.kind not in _OPENERS and not (token.kind is Kind.WORDS and source.is_filler(source.of([token]))):
            return False
    return False


def _prose(tokens: list[Token], source: Source) -> list[Token]:
    """Joins words up. From "unless ... CS 101" to the end of the clause is prose, in which no course is asked for."""
    result: list[Token] = []
    position = 0
    while position < len(tokens):
        token, position = tokens[position], position + 1
        if token.kind is Kind.WORDS:
            while _kind_at(tokens, position) is Kind.WORDS:
                position += 1
            token = Token(Kind.WORDS, token.start, tokens[position - 1].end)
            if _kind_at(tokens, position) in (Kind.COURSE, *_OPENERS) and source.words["<hedge>"].search(
                source.of([token])
            ):
                position = _clause_end(tokens, position)
                token = Token(Kind.WORDS, token.start, tokens[position - 1].end, names_course=True)
        result.append(token)
    return result


def _clause_end(tokens: list[Token], start: int) -> int:
    depth = 0
    for position in range(start, len(tokens)):
        depth += (tokens[position].kind is Kind.OPEN) - (tokens[position].kind is Kind.CLOSE)
        if depth < 0 or (depth == 0 and tokens[position].kind is Kind.BREAK):
            return position
    return len(tokens)


def _phrases(tokens: list[Token], source: Source) -> list[Token]:
    """ "A course in logic or algebra (any level)" is one phrase, and "logic or consent of instructor" is two."""
    result: list[Token] = []
    for position, token in enumerate(tokens):
        result.append(token)
        kinds = [each.kind for each in result[-4:]]
        if kinds == [Kind.WORDS, Kind.OPEN, Kind.WORDS, Kind.CLOSE]:
            _merge_last(result, 4)
        elif kinds[-2:] == [Kind.WORDS, Kind.WORDS]:
            _merge_last(result, 2)
        elif kinds[-3:] in ([Kind.WORDS, Kind.JOINT, Kind.WORDS], [Kind.WORDS, Kind.SLASH, Kind.WORDS]):
            before_course = _kind_at(tokens, position + 1) in (Kind.COURSE, *_OPENERS)
            if not before_course and _continues(result[-3], result[-2], token, kinds[0] is Kind.COURSE, source):
                _merge_last(result, 3)
    return result


def _continues(left: Token, joint: Token, right: Token, is_title: bool, source: Source) -> bool:
    before, after = source.of([left]), source.of([right])
    if source.words["<or_above>"].match(source.text, joint.start) or is_complete(source.of([left, right]), source):
        return True
    if is_title:
        return after[:1].isupper() and not source.words["<starter>"].match(after) and not is_complete(after, source)
    if source.words["<year>(?:.{0,30}<year>)?"].fullmatch(before) and source.words["<year>|graduate"].match(after):
        return True
    if source.words["<starter>"].match(after) or right.names_course or is_complete(after, source):
        return False
    return not source.words["<standing>|<equivalent>"].fullmatch(before) and not (
        before[-1:] == ")" and is_complete(before, source)
    )


def _merge_last(tokens: list[Token], count: int) -> None:
    merged = tokens[-count:]
    names_course = any(token.names_course for token in merged)
    tokens[-count:] = [Token(Kind.WORDS, merged[0].start, merged[-1].end, names_course=names_course)]


def _placed_openers(tokens: list[Token], source: Source) -> list[Token]:
    """ "Either" and its like start an entry, so filler before them goes, and anything else ends there."""
    result: list[Token] = []
    for token in tokens:
        if token.kind in _OPENERS and result:
            if result[-1].kind is Kind.WORDS and source.is_filler(source.of(result[-1:])):
                result.pop()
            if result and result[-1].kind is Kind.SLASH:
                result[-1] = replace(result[-1], kind=Kind.JOINT, joint=Joint("or", tight=True))
            elif result and result[-1].kind not in (*_SEPARATORS, *_OPENERS, Kind.OPEN):
                result.append(Token(Kind.JOINT, token.start, token.start, joint=Joint("and", comma=True)))
        result.append(token)
    return result


def _announced_lists(tokens: list[Token]) -> list[Token]:
    """In "one of the following: A; B; C" the semicolons separate the options."""
    result = []
    announced = listing = False
    for token in tokens:
        if token.kind is Kind.QUANTIFIER and not listing:
            announced = token.quantifier.announces and token.quantifier.kind not in ("all", "both")
        elif token.kind is Kind.JOINT and not listing and token.joint != Joint("and"):
            announced = False
        elif token.kind is Kind.BREAK:
            announced = listing = announced and token.joint.word != "and"
            if listing:
                token = replace(token, kind=Kind.JOINT, joint=Joint("or", comma=True))
        result.append(token)
    return result


def _kind_at(tokens: list[Token], position: int) -> Kind | None:
    return tokens[position].kind if position < len(tokens) else None
