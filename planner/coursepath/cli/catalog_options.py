"""The settings of a catalog, as options that `import` and `catalog set` share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args, get_type_hints

import click

from coursepath.catalog.conventions import Conventions

Command = TypeVar("Command", bound=Callable[..., Any])
_CHOICES = {
    "language": "The language of the rules.",
    "tighter": "The word that binds tighter in “A or B and C”.",
    "slash": "What “A/B” means.",
    "comma": "What “A, B” means when no word joins them.",
    "year_starts": "When term 1 is, if terms are numbered.",
}


def setting_options(command: Command) -> Command:
    """Adds `note`, `quarters` and one parameter for each convention. One that is left out keeps its value."""
    kinds = get_type_hints(Conventions)
    options = [
        click.option("--note", metavar="TEXT", help="A short remark, shown with the catalog."),
        click.option("--quarters/--semesters", default=None, help="The calendar. A first import guesses it."),
        *(
            click.option(f"--{name.replace('_', '-')}", type=click.Choice(get_args(kinds[name])), help=meaning)
            for name, meaning in _CHOICES.items()
        ),
        click.option("--and-words", metavar="WORDS", help="More words for “and”, with commas between them."),
        click.option("--or-words", metavar="WORDS", help="More words for “or”."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def given(options: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}
