"""`coursepath-cli tutor worksheet`."""

from pathlib import Path

import click

from coursepath.cli.support import json_option, print_json
from coursepath.files import write_text
from coursepath.reports.worksheet import answer_lines, key_line, worksheet_html
from coursepath.tutor.problem import Choice, Matching
from coursepath.tutor.skills import Skill
from coursepath.tutor.worksheet import MOST_PROBLEMS, Item, worksheet


@click.command("worksheet")
@click.option(
    "--count", type=click.IntRange(1, MOST_PROBLEMS), default=16, show_default=True, help="How many problems."
)
@click.option("--seed", type=int, default=1, show_default=True, help="Another seed gives another sheet.")
@click.option(
    "--skill",
    "skills",
    type=click.Choice([skill.value for skill in Skill], case_sensitive=False),
    multiple=True,
    help="Only this skill. May be repeated.",
)
@click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a page with charts, for printing.")
@json_option
def command(count: int, seed: int, skills: tuple[str, ...], html: Path | None, as_json: bool) -> None:
    """Print histogram problems with their key."""
    items = worksheet(count, seed, [Skill(skill) for skill in skills])
    if html:
        write_text(html, worksheet_html(items, seed))
        click.echo(f"Wrote {html}. Open it in a browser to print it.", err=True)
    if as_json:
        print_json([_as_json(item) for item in items])
    elif not html:
        _print_as_text(items)


def _print_as_text(items: list[Item]) -> None:
    for number, (_, _, problem) in enumerate(items, 1):
        charts = (chart.text_alternative() for chart in problem.charts)
        lines = [*f"{number}. {problem.story}".splitlines(), *charts, problem.question, *answer_lines(problem.task)]
        click.echo("\n   ".join(lines) + "\n")
    click.echo("Key")
    for number, item in enumerate(items, 1):
        click.echo(f"{number}. {key_line(item.problem)}")


def _as_json(item: Item) -> dict[str, object]:
    problem, task = item.problem, item.problem.task
    rows = task.rows if isinstance(task, Matching) else ()
    return {
        "skill": item.skill,
        "template": item.template,
        "format": task.format,
        "prompt": problem.prompt,
        "answer": problem.key_words,
        "explanation": problem.explanation.text,
        "options": [option.text for option in task.options] if isinstance(task, Choice) else [],
        "rows": [{"label": row.label, "options": [option.text for option in row.options]} for row in rows],
        "charts": [
            {
                "title": chart.title,
                "unit": chart.unit,
                "edges": chart.edges,
                "counts": chart.counts,
                "marked": chart.marked,
            }
            for chart in problem.charts
        ],
    }
