"""Small pieces of English that messages share."""

from collections.abc import Iterable


def counted(count: float, singular: str, plural: str = "") -> str:
    """'1 course', '2.5 credits', '1,200 courses'."""
    return f"{count:,.10g} {singular if count == 1 else plural or singular + 's'}"


def listed(items: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """'A, B and C'; past `most` items, 'A, B and 7 more'."""
    words = list(items)
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def likelihood(probability: float) -> str:
    """Never 0% or 100%, which a prediction cannot claim."""
    return "under 1%" if probability < 0.01 else f"{min(probability, 0.99):.0%}"


def titled(code: str, title: str) -> str:
    """'CS 101  Programming', or the code alone where it stands in for a missing title."""
    return code if title in ("", code) else f"{code}  {title}"
