"""`coursepath-cli courses`."""

import click

from coursepath.catalog.course import Course
from coursepath.catalog.rule_output import rule_json, rule_text
from coursepath.cli.support import json_option, open_workspace, print_json, print_table
from coursepath.workspace.catalogs import CatalogStore


@click.command("courses")
@click.argument("institution")
@json_option
def command(institution: str, as_json: bool) -> None:
    """List the courses of INSTITUTION with their rules."""
    courses = CatalogStore(open_workspace()).load(institution).courses.values()
    if as_json:
        print_json([_as_json(course) for course in courses])
    else:
        rows = [(course.code, course.title, course.credits_text, rule_text(course.prerequisites)) for course in courses]
        print_table(["Code", "Title", "Credits", "Prerequisites"], rows)


def _as_json(course: Course) -> dict[str, object]:
    return {
        "code": course.code,
        "title": course.title,
        "description": course.description,
        "credits": course.credits,
        "offered": course.offered,
        "same_as": course.same_as,
        "excludes": course.excludes,
        "prerequisites": rule_json(course.prerequisites),
        "corequisites": rule_json(course.corequisites),
    }
