"""A rule written out: as a sentence for people, and as JSON for scripts."""

import re

from coursepath.catalog.rules import AllOf, AnyOf, Condition, CreditTotal, Rule, Standing, Take


def rule_text(rule: Rule | None) -> str:
    """Reads back as the same rule. The registrar's own words stand in curly quotes."""
    match rule:
        case None:
            return ""
        case Take(code, concurrent, min_grade):
            return _code_text(code) + _qualifiers(concurrent, min_grade)
        case AllOf(parts):
            return " and ".join(map(_bracketed, parts))
        case AnyOf(parts, count, ""):
            either = " or ".join(map(_bracketed, parts))
            return either if count == 1 else f"{count} of ({either})"
        case AnyOf(parts, _, label):
            takes = [part for part in parts if isinstance(part, Take)]
            grades = {take.min_grade for take in takes}
            grade = grades.pop() if len(grades) == 1 else None
            return f"“{label}”" + _qualifiers(all(take.concurrent for take in takes), grade)
        case _:
            return f"“{rule.text}”"


def _code_text(code: str) -> str:
    """In straight quotes if a reader could not tell where it ends."""
    is_plain = re.fullmatch(r"[\w.:*&/ -]*\d\w*|[\w.-]+", code) and not re.search(r"(?i) (?:and|or) ", code)
    return code if is_plain else '"' + code.replace('"', '""') + '"'


def _qualifiers(concurrent: bool, min_grade: str | None) -> str:
    grade = f" (minimum grade {min_grade})" if min_grade else ""
    return grade + (" (may be taken concurrently)" if concurrent else "")


def _bracketed(rule: Rule) -> str:
    is_list = isinstance(rule, AllOf) or (isinstance(rule, AnyOf) and not rule.label)
    return f"({rule_text(rule)})" if is_list else rule_text(rule)


def rule_json(rule: Rule | None) -> object:
    match rule:
        case None:
            return None
        case Take(code, False, None):
            return code
        case Take(code, concurrent, min_grade):
            return {"course": code, "concurrent": concurrent} | ({"min_grade": min_grade} if min_grade else {})
        case AllOf(parts):
            return {"all": [rule_json(part) for part in parts]}
        case AnyOf(parts, count):
            return {"any": [rule_json(part) for part in parts]} | ({"count": count} if count > 1 else {})
        case CreditTotal(text, credits, among):
            return {"condition": text, "credits": credits, "among": list(among)}
        case Standing(text, year):
            return {"condition": text, "year": year}
        case Condition(text):
            return {"condition": text}
