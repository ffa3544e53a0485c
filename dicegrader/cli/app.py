"""The table of commands."""

from __future__ import annotations

from importlib import import_module

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def dicegrader() -> None:
    """Grade seeded Java labs on every possible roll."""


for _module in ("tables", "yahtzee"):
    try:
        import_module(f"dicegrader.cli.{_module}").register(app)
    except ModuleNotFoundError:
        continue
