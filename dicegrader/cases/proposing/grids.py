"""Rows that must be as long as an earlier answer says."""

from __future__ import annotations

import re

from dicegrader.cases.proposing.explored import Explored
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.shapes import pool
from dicegrader.cases.proposing.slots import END
from dicegrader.cases.proposing.text_slots import TextSlot
from dicegrader.cases.search.probe import End
from dicegrader.cases.templates import NUMBER

_WIDTH = "4"


def size_rows(subject: Explored) -> None:
    """A search cannot change both at once, so it goes on with one width. The template then has any."""
    runs = [*subject.search.kept, *subject.search.sample]
    slots = list(subject.dialogue.places)
    for at, row in enumerate(slots):
        width = next((each for each in reversed(slots[:at]) if isinstance(each, NumberSlot)), None)
        if (
            not isinstance(row, TextSlot)
            or row.is_fixed
            or not width
            or width.is_decimal
            or (width.is_fixed and width.sources != [_WIDTH])
        ):
            continue
        between = next((each for each in row.lessons.parts if re.fullmatch("[ ,;]", each)), "")
        is_short: dict[bool, list[bool]] = {True: [], False: []}
        for found in runs:
            wanted = next((answer for question, answer in found.draw.answers if question is width), "")
            rows = [answer for question, answer in found.draw.answers if question is row and answer != END]
            if rows and wanted.isdigit() and int(wanted) > 1 and found.sight.end in (End.ENDED, End.CRASHED):
                is_short[found.ends_well].append(
                    any(len(each.split(between) if between else each) < int(wanted) for each in rows)
                )
        if not is_short[True] or any(is_short[True]) or sum(is_short[False]) < 3:
            continue
        if between:
            is_numeric = any(all(map(NUMBER.fullmatch, each.split(between))) for each in row.shapes.samples)
            item = (
                row.shapes.number("list", 0, "").name
                if is_numeric
                else pool(row.names, "cell", list(row.lessons.keys) or ["a", "b"])
            )
        else:
            # Where the reference looks for one character only, a dot stands for the rest.
            letters = sorted(row.lessons.letters) or list("0123456789")
            item = pool(row.names, "cell", [*letters, *"." * (len(letters) == 1)] if letters != ["."] else list(".#"))
        row.sized_by = width, f"${{{item} * WIDTH sep '{between}'}}".replace(" sep ''", "")
        width.fix(_WIDTH)
        row.reconsider()
