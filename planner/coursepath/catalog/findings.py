"""A catalog's report, course by course."""

from typing import NamedTuple

from coursepath.catalog.course import Catalog, Course
from coursepath.catalog.report import CatalogReport, catalog_report
from coursepath.phrasing import listed


class Finding(NamedTuple):
    course: Course
    problem: str


class Findings(NamedTuple):
    catalog: Catalog
    report: CatalogReport
    doubts: list[Finding]
    unknown: list[Finding]
    loops: list[Finding]


def findings_in(catalog: Catalog) -> Findings:
    report, courses = catalog_report(catalog), catalog.courses
    loops = [
        (loop, f"In the loop {listed(loop, most=8)}" if len(loop) > 1 else "Needs itself") for loop in report.loops
    ]
    return Findings(
        catalog,
        report,
        [Finding(course, " ".join(doubt.message for doubt in course.doubts)) for course in report.to_review],
        [Finding(courses[code], f"Names {each.code}") for each in report.unknown_codes for code in each.named_by],
        [Finding(courses[code], problem) for loop, problem in loops for code in loop],
    )
