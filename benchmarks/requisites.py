"""How much of real catalogs the requisite parser understands, and how often it agrees with trees made by others."""

import csv
import json
import re
from collections.abc import Callable
from functools import reduce
from itertools import combinations
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.harness import CATALOGS, data_folder, report
from coursepath.catalog.course import Course, CourseRow
from coursepath.catalog.interpret import interpret
from coursepath.catalog.rule_output import rule_json

# A rule's meaning: the smallest sets of courses that satisfy it.
Routes = frozenset[frozenset[str]]


def read(path: Path) -> dict[str, Course]:
    with path.open(encoding="utf-8", newline="") as file:
        return interpret(msgspec.convert(list(csv.DictReader(file)), list[CourseRow]))


def routes(tree: Any) -> Routes:
    """Of a rule as JSON. Conditions are left out, and a rule without courses has no routes."""
    if not tree or (isinstance(tree, dict) and "condition" in tree):
        return frozenset()
    if isinstance(tree, str) or "course" in tree:
        return frozenset([frozenset([tree if isinstance(tree, str) else tree["course"]])])
    parts = [found for part in tree.get("all") or tree["any"] if (found := routes(part))]
    chosen = combinations(parts, len(parts) if "all" in tree else tree.get("count", 1)) if parts else []
    return smallest({route for some in chosen for route in reduce(together, some)})


def together(first: Routes, second: Routes) -> Routes:
    return smallest({one | other for one in first for other in second})


def smallest(found: set[frozenset[str]]) -> Routes:
    return frozenset(route for route in found if not any(other < route for other in found))


def parsed(course: Course) -> object:
    return {"all": [rule_json(course.prerequisites), rule_json(course.corequisites)]}


def split_on_words(course: Course) -> object:
    """The baseline: cut at "and" and semicolons, and take the full codes in each piece as alternatives."""
    pieces = re.split(r"(?i) and |;|&", course.requisite_text)
    return {"all": [{"any": re.findall(r"[A-Z]{2,} ?\d+[A-Z]*", piece) or [None]} for piece in pieces]}


def agreement(path: Path, reading: Callable[[Course], object] = parsed) -> tuple[int, float]:
    """How many trees were published beside the catalog, and the share that mean the same as ours."""
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    courses = read(path)
    same = sum(routes(reading(courses[code])) == routes(tree) for code, tree in expected.items())
    return len(expected), same / len(expected)


def understanding(name: str) -> list[object]:
    ruled = [course for course in read(data_folder() / "catalogs" / f"{name}.csv").values() if course.requisite_text]
    kinds = [{doubt.kind for doubt in course.doubts} for course in ruled]
    if not ruled:
        return [name, 0, "", "", ""]
    partial, ambiguous = (sum(kind in each for each in kinds) for kind in ("partial", "ambiguous"))
    return [name, len(ruled), 1 - partial / len(ruled), ambiguous, kinds.count(set()) / len(ruled)]


def main() -> None:
    headers = ["Catalog", "Courses with requisite text", "Fully understood", "Flagged ambiguous", "No doubt at all"]
    report("Understanding", headers, map(understanding, CATALOGS))
    paths = sorted((data_folder() / "requisites").glob("*.csv"))
    rows = [[path.stem, *agreement(path), agreement(path, split_on_words)[1]] for path in paths]
    report("Agreement with published trees", ["Catalog", "Trees", "Parser", "Splitting on words"], rows)


if __name__ == "__main__":
    main()
