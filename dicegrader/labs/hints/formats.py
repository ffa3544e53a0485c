"""A hint table as text, Markdown, CSV, JSON or HTML."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from dicegrader.labs.dice.hands import HINT_ROWS
from dicegrader.labs.hints.odds import ALL_ROLLS, rolls_in

Table = Mapping[str, Sequence[int]]
"""Each row's seeds."""

_TITLE = "Seed Hints"


def _listed(seeds: Sequence[int]) -> str:
    return ", ".join(map(str, seeds))


def _odds(row: str) -> str:
    return f"{rolls_in(row)}/{ALL_ROLLS} ({rolls_in(row) / ALL_ROLLS:.2%})"


def _text(table: Table) -> str:
    rows = [f"{row}: {_listed(seeds)}{' (rare)' if row == HINT_ROWS[0] else ''}\n" for row, seeds in table.items()]
    return f"{_TITLE}\n\n{''.join(rows)}"


def _markdown(table: Table) -> str:
    rows = [f"| {row} | {_odds(row)} | {_listed(seeds)} |\n" for row, seeds in table.items()]
    return f"# {_TITLE}\n\n| Hand | Odds | Seeds |\n|---|---|---|\n{''.join(rows)}"


def _csv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("hand", "odds", "seeds"))
    # A spreadsheet would turn 6/7776 into a date.
    writer.writerows((row, f"{rolls_in(row)} in {ALL_ROLLS}", _listed(seeds)) for row, seeds in table.items())
    return text.getvalue()


def _json(table: Table) -> str:
    rows = [
        {
            "hand": row,
            "rolls": rolls_in(row),
            "out_of": ALL_ROLLS,
            "odds": str(Fraction(rolls_in(row), ALL_ROLLS)),
            "seeds": list(seeds),
        }
        for row, seeds in table.items()
    ]
    return "[\n" + ",\n".join(f"  {json.dumps(row)}" for row in rows) + "\n]\n"


def _html(table: Table) -> str:
    rows = "".join(
        f'<tr><th scope="row">{row}</th><td>{_odds(row)}</td><td>{_listed(seeds)}</td></tr>\n'
        for row, seeds in table.items()
    )
    return f"""\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>{_TITLE}</title>
<style>th, td {{ padding: 0.2em 0.8em; text-align: left; vertical-align: top; }}</style>
<table>
<caption>{_TITLE}</caption>
<tr><th scope="col">Hand</th><th scope="col">Odds</th><th scope="col">Seeds</th></tr>
{rows}</table>
</html>
"""


FORMATS: Mapping[str, Callable[[Table], str]] = {
    "text": _text,
    "markdown": _markdown,
    "csv": _csv,
    "json": _json,
    "html": _html,
}
