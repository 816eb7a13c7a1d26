"""`coursepath-cli import`."""

from pathlib import Path

import click

from coursepath.cli.support import open_workspace, step_printer
from coursepath.operations.importing import import_catalog


@click.command("import")
@click.argument("file", type=Path)
@click.option("--institution", required=True, metavar="NAME")
def command(file: Path, institution: str) -> None:
    """Import the catalog in FILE."""
    import_catalog(open_workspace(), file, institution, progress=step_printer())
