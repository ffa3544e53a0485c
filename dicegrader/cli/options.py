"""The options that several commands share, and how they speak to the user."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from dicegrader.text.display import printable


def _known_encoding(name: str | None) -> str | None:
    try:
        "".encode("utf-8" if name is None else name)
    except (LookupError, ValueError) as error:
        raise typer.BadParameter("no encoding has this name. Try one such as shift_jis, gbk or cp1251.") from error
    return name


QUICK_HELP = "Run fewer cases: for dice, one for each distinct hand."
STRICT_HELP = "Make every byte of the output count."

Encoding = Annotated[
    str | None, typer.Option(metavar="E", callback=_known_encoding, help="For sources that are not in Unicode.")
]
LabOption = Annotated[str, typer.Option("--lab", metavar="dice|yahtzee|FILE", help="A built-in lab, or a lab file.")]
Quick = Annotated[bool, typer.Option("--quick", help=QUICK_HELP)]
Strict = Annotated[bool, typer.Option("--strict", help=STRICT_HELP)]
NoRepair = Annotated[bool, typer.Option("--no-repair", help="Do not search for the edit that mends a faulty program.")]
JavaHome = Annotated[Path | None, typer.Option("--java-home", metavar="DIR", help="The JDK to use.")]
NoSandbox = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Run the Java code unconfined, with your own rights. The limits still apply."),
]


def tell(note: str) -> None:
    print(printable(note, keep="\n"), file=sys.stderr)
