"""The `hints` and `seeds` commands."""

from __future__ import annotations

from enum import Enum
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from dicegrader.cli.options import JavaHome, LabOption, NoSandbox, tell
from dicegrader.labfile import read_lab
from dicegrader.model.errors import InputError
from dicegrader.text.display import printable

# A row of five of a kind this long takes a scan of 130 million seeds.
_MAX_COUNT = 100_000


class TableFormat(str, Enum):
    TEXT = "text"
    MARKDOWN = "markdown"
    CSV = "csv"
    JSON = "json"
    HTML = "html"


def register(app: typer.Typer) -> None:
    app.command()(hints)
    app.command()(seeds)


def hints(
    count: Annotated[
        int | None,
        typer.Option(min=1, max=_MAX_COUNT, metavar="N", help="Seeds in each row. By default the handout's, or 5."),
    ] = None,
    table_format: Annotated[
        TableFormat | None,
        typer.Option("--format", case_sensitive=False, help="Text, the default, is the handout's layout."),
    ] = None,
    check: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check this table instead; exit 1 if a seed is misplaced.")
    ] = None,
    lab: LabOption = "dice",
    java_home: JavaHome = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Print the table of seeds by kind of outcome, or check one."""
    from dicegrader.handout.hints.formats import FORMATS
    from dicegrader.handout.hints.search import hint_table

    read = None if lab == "dice" else read_lab(lab)
    if read and read.kind == "yahtzee":
        raise InputError("The Yahtzee lab has no seeds.")
    own_lab = read if read and (read.kind == "custom" or read.problems) else None
    if own_lab and check:
        raise InputError("--check reads tables of the dice lab only.")
    if check is None:
        if own_lab:
            from dicegrader.handout.sample_runs import own_hint_rows

            rows = own_hint_rows(own_lab, count, java_home, "off" if no_sandbox else "required", tell)
        else:
            rows = hint_table(count)
        print(FORMATS[(table_format or TableFormat.TEXT).value](rows), end="")
        return
    if count is not None or table_format is not None:
        raise InputError("--check takes neither --count nor --format: it checks the whole table, in any format.")
    from dicegrader.handout.hints.check import check_table

    found = check_table(check)
    for sentence in (*found.misplaced, *found.remarks, found.summary):
        print(printable(sentence))
    raise typer.Exit(1 if found.misplaced else 0)


def seeds(
    dice: Annotated[list[str], typer.Argument(metavar="D D D D D", help="Five dice, such as 4 5 6 2 2.")],
    count: Annotated[int, typer.Option(min=1, max=_MAX_COUNT, metavar="N", help="How many seeds.")] = 1,
    any_order: Annotated[bool, typer.Option("--any-order", help="Accept these dice in any order.")] = False,
) -> None:
    """Print the smallest positive seeds that give a roll."""
    from dicegrader.handout.hints.search import read_dice, seeds_for_hand, seeds_for_roll

    search = seeds_for_hand if any_order else seeds_for_roll
    for seed in islice(search(read_dice(dice)), count):
        print(seed)
