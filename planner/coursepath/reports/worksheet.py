"""A worksheet and its key as HTML, kept simple enough for Qt to lay out as a PDF too."""

from collections.abc import Callable, Sequence
from html import escape
from string import ascii_lowercase
from typing import NamedTuple

from coursepath.reports.histogram_svg import histogram_svg
from coursepath.tutor.chart import EDGE_RULE, Chart
from coursepath.tutor.problem import Bars, Choice, Matching, Number, Problem, Task
from coursepath.tutor.skills import TITLES
from coursepath.tutor.worksheet import Item

_STYLE = """
body { font: 11pt/1.4 sans-serif; max-width: 45em; margin: 2em auto; color: #000; background: #fff; }
section { break-inside: avoid; margin-bottom: 1.5em; }
.key { break-before: page; }
"""
_BLANK = "_" * 16


class Sheets(NamedTuple):
    """Blocks of HTML, none of which should be split between pages."""

    problems: list[str]
    key: list[str]


def worksheet_sheets(items: Sequence[Item], seed: int, picture: Callable[[Chart], str] = histogram_svg) -> Sheets:
    top = (
        f"<h1>Histograms, sheet {seed}</h1><p>Name: {_BLANK * 2}</p><p>In every histogram here: {EDGE_RULE.lower()}</p>"
    )
    numbered = list(enumerate(items, 1))
    return Sheets(
        [top, *(_question(number, item.problem, picture) for number, item in numbered)],
        [f"<h1>Key to sheet {seed}</h1>", *(_solution(number, item) for number, item in numbered)],
    )


def worksheet_html(items: Sequence[Item], seed: int) -> str:
    problems, key = (
        "\n".join(f"<section>{block}</section>" for block in part) for part in worksheet_sheets(items, seed)
    )
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>Histograms, sheet {seed}</title>'
        f'<style>{_STYLE}</style></head>\n<body>{problems}\n<div class="key">{key}</div></body></html>\n'
    )


def answer_lines(task: Task) -> list[str]:
    """Where a learner answers on paper."""
    match task:
        case Choice():
            return [f"({mark}) {option.text}" for mark, option in zip(ascii_lowercase, task.options, strict=False)]
        case Matching():
            rows = (f"{row.label}: {' / '.join(option.text for option in row.options)}" for row in task.rows)
            return ["Circle one on each line.", *rows]
        case Number():
            return [f"Answer: {_BLANK}"]
        case Bars():
            return ["Draw your bars on the chart."]


def key_line(problem: Problem) -> str:
    match problem.task:
        case Choice(key=key):
            return f"({ascii_lowercase[key]}) {problem.key_words}"
        case Number(tolerance=tolerance) if tolerance:
            return f"{problem.key_words}, give or take {tolerance:g}"
        case Bars(is_open=True):
            return f"{problem.key_words} (one of several right answers)"
        case _:
            return problem.key_words


def _question(number: int, problem: Problem, picture: Callable[[Chart], str]) -> str:
    story = escape(problem.story).replace("\n", "<br>") + ("<br>" if "\n" in problem.story else " ")
    pictures = " ".join(map(picture, problem.charts))
    lines = "<br>".join(map(escape, answer_lines(problem.task)))
    return f"<p><b>{number}.</b> {story}<b>{escape(problem.question)}</b></p><p>{pictures}</p><p>{lines}</p>"


def _solution(number: int, item: Item) -> str:
    answer, why = escape(key_line(item.problem)), escape(item.problem.explanation.text)
    return f"<p><b>{number}. {answer}</b><br><i>{TITLES[item.skill]}.</i> {why}</p>"
