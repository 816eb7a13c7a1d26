"""The departments of a catalog."""

from collections import Counter

from coursepath.catalog.course import Catalog


def departments(catalog: Catalog) -> list[str]:
    """Numbered ones come first, with 2 before 10."""
    names = {course.department for course in catalog.courses.values()} - {""}
    return sorted(names, key=lambda name: (not name.isdigit(), len(name) * name.isdigit(), name.casefold()))


def most_structured(catalog: Catalog) -> str | None:
    """The department with the most courses that name a prerequisite, or failing that, with the most courses."""
    placed = [course for course in catalog.courses.values() if course.department]
    sizes = Counter(course.department for course in [each for each in placed if each.requisite_codes] or placed)
    return max(sizes, key=sizes.__getitem__, default=None)
