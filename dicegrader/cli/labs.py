"""The `roll` and `init` commands."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from dicegrader.cli.options import JavaHome, LabOption, NoSandbox
from dicegrader.text.display import printable


def register(app: typer.Typer) -> None:
    # A negative seed is not an option.
    app.command(context_settings={"ignore_unknown_options": True})(roll)
    app.command()(init)


def roll(
    seeds: Annotated[list[str] | None, typer.Argument(metavar="[SEED]...", show_default=False)] = None,
    lab: LabOption = "dice",
    java_home: JavaHome = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Print the lab's output for each seed. With no seed, be the lab's program: prompt and read one."""
    from dicegrader.grading.rolling import print_rolls

    print_rolls(seeds or [], lab, java_home, "off" if no_sandbox else "required")


def init(
    lab: Annotated[str, typer.Option(metavar="dice|yahtzee|custom", help="The lab to start from.")] = "dice",
    out: Annotated[Path, typer.Option(metavar="FILE", help="The lab file to write.")] = Path("lab.toml"),
) -> None:
    """Write a commented lab file. `--lab custom` starts a lab of your own, from a worked example."""
    from dicegrader.labfile.starter import write_starter

    written = " and ".join(map(str, write_starter(lab, out / "lab.toml" if out.is_dir() else out)))
    print(printable(f"Wrote {written}. Use the lab file with --lab."))
