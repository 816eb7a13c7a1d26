"""A rule written out: as a sentence for people, and as JSON for scripts."""

from coursepath.catalog.rules import AllOf, AnyOf, Condition, CreditTotal, Rule, Standing, Take


def rule_text(rule: Rule | None) -> str:
    match rule:
        case None:
            return ""
        case Take(code, concurrent, min_grade):
            grade = f" with at least {min_grade}" if min_grade else ""
            return code + grade + (" (may be taken concurrently)" if concurrent else "")
        case AllOf(parts):
            return " and ".join(map(_bracketed, parts))
        case AnyOf(parts, count, label):
            either = " or ".join(map(_bracketed, parts))
            return label or (either if count == 1 else f"{count} of ({either})")
        case _:
            return rule.text


def _bracketed(rule: Rule) -> str:
    return f"({rule_text(rule)})" if isinstance(rule, AllOf | AnyOf) else rule_text(rule)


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
