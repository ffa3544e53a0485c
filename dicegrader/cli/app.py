"""The table of commands."""

from __future__ import annotations

import typer

from dicegrader import __version__
from dicegrader.cli import grade, labs, tables, yahtzee

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"dicegrader {__version__}")
        raise typer.Exit


@app.callback()
def dicegrader(
    version: bool = typer.Option(False, "--version", callback=_print_version, is_eager=True, help="Show the version."),
) -> None:
    """Grade first-year Java labs: the dice lab, or your own from its reference solution."""


for _commands in (grade, labs, tables, yahtzee):
    _commands.register(app)
