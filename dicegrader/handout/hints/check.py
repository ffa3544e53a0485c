"""Checking a table's seeds against what they really roll."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from dicegrader.files.reading import read_user_file
from dicegrader.handout.hints.reading import read_table
from dicegrader.model.errors import InputError
from dicegrader.parts.dice.hands import HINT_ROWS, hint_row, roll
from dicegrader.text.display import counted


@dataclass(frozen=True)
class TableCheck:
    """Sentences for the user."""

    misplaced: tuple[str, ...]
    remarks: tuple[str, ...]
    """What was not checked."""
    summary: str


def check_table(path: Path) -> TableCheck:
    data = read_user_file(path, "the hint table")
    try:
        table = read_table(data)
    except InputError as error:
        raise InputError(f"Cannot read {path} as a hint table.\n{error}") from error
    misplaced = []
    for seed, row, line in table.seeds:
        dice = roll(seed)
        if hint_row(dice) != row:
            misplaced.append(
                f'{_place(line)}seed {seed} is listed under "{row}" but rolls {" ".join(map(str, dice))}: '
                f"{hint_row(dice)}."
            )
    remarks = [f"{_place(line)}not read as seeds: {text}" for line, text in table.unchecked]
    rows = {listed.row for listed in table.seeds}
    if empty := [row for row in HINT_ROWS if row not in rows]:
        remarks.append(f"No seeds for: {', '.join(empty)}.")
    checked = f"Checked {counted(len(table.seeds), 'seed')} in {counted(len(rows), 'row')}"
    verdict = f"{len(misplaced):,} in the wrong row" if misplaced else "none is in the wrong row"
    return TableCheck(tuple(misplaced), tuple(remarks), f"{checked}: {verdict}.")


def _place(line: int | None) -> str:
    return f"line {line}: " if line else ""
