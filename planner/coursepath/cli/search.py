"""`coursepath-cli search`."""

import click

from coursepath.cli.support import json_option, open_workspace, print_json, print_table
from coursepath.workspace.catalogs import CatalogStore


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--institution", metavar="NAME", help="Search only this catalog.")
@click.option("--top", type=click.IntRange(1, 1_000_000), default=20, show_default=True, metavar="K")
@json_option
def command(words: tuple[str, ...], institution: str | None, top: int, as_json: bool) -> None:
    """Find courses whose code, title or description has words that start as WORDS do."""
    store = CatalogStore(open_workspace())
    if institution is not None:
        store.id_of(institution)
    hits = store.search(" ".join(words), institution, top)
    if as_json:
        print_json([{**hit.key._asdict(), "title": hit.title} for hit in hits])
    else:
        print_table(["Institution", "Code", "Title"], [(*hit.key, hit.title) for hit in hits])
