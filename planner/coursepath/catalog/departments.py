"""The departments of a catalog."""

from coursepath.catalog.course import Catalog


def departments(catalog: Catalog) -> list[str]:
    """Numbered ones come first, with 2 before 10."""
    names = {course.department for course in catalog.courses.values()} - {""}
    return sorted(names, key=lambda name: (not name.isdigit(), len(name) * name.isdigit(), name.casefold()))
