"""A hint table as text, Markdown, CSV, JSON or HTML."""

from __future__ import annotations

import csv
import html
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicegrader.text.display import printable, spreadsheet_text

_TITLE = "Seed Hints"
_RARE = Fraction(1, 1000)


class HintRow(NamedTuple):
    name: str
    seeds: Sequence[int]
    rolls: int
    out_of: int

    @property
    def listed(self) -> str:
        return ", ".join(map(str, self.seeds))

    @property
    def odds(self) -> Fraction:
        return Fraction(self.rolls, self.out_of)

    @property
    def shown_odds(self) -> str:
        return f"{self.rolls}/{self.out_of} ({float(self.odds):.{2 if self.odds > 1e-4 else 4}%})"


Table = Sequence[HintRow]


def _text(table: Table) -> str:
    rows = [f"{printable(row.name)}: {row.listed}{' (rare)' * (row.odds < _RARE)}\n" for row in table]
    return f"{_TITLE}\n\n{''.join(rows)}"


def _markdown(table: Table) -> str:
    names = [re.sub(r"[][\\|*_`<>&~]", r"\\\g<0>", printable(row.name)) for row in table]
    rows = [f"| {name} | {row.shown_odds} | {row.listed} |\n" for name, row in zip(names, table, strict=True)]
    return f"# {_TITLE}\n\n| Hand | Odds | Seeds |\n|---|---|---|\n{''.join(rows)}"


def _csv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("hand", "odds", "seeds"))
    # A spreadsheet would turn 6/7776 into a date.
    writer.writerows((spreadsheet_text(row.name), f"{row.rolls} in {row.out_of}", row.listed) for row in table)
    return text.getvalue()


def _json(table: Table) -> str:
    rows = [
        {"hand": row.name, "rolls": row.rolls, "out_of": row.out_of, "odds": str(row.odds), "seeds": list(row.seeds)}
        for row in table
    ]
    return "[\n" + ",\n".join(f"  {json.dumps(row)}" for row in rows) + "\n]\n"


def _html(table: Table) -> str:
    rows = "".join(
        f'<tr><th scope="row">{html.escape(row.name)}</th><td>{row.shown_odds}</td><td>{row.listed}</td></tr>\n'
        for row in table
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
