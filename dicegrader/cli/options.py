"""The options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

LabOption = Annotated[str, typer.Option("--lab", metavar="dice|yahtzee|FILE", help="A built-in lab, or a lab file.")]
Quick = Annotated[bool, typer.Option("--quick", help="Run fewer cases: for dice, one for each distinct hand.")]
Strict = Annotated[bool, typer.Option("--strict", help="Make every byte of the output count.")]
JavaHome = Annotated[Path | None, typer.Option("--java-home", metavar="DIR", help="The JDK to use.")]
NoSandbox = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Run the Java code unconfined, with your own rights. The limits still apply."),
]
