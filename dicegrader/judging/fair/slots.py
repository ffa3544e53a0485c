"""The places where a program's values stand, found by what surrounds them in every run."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from dicegrader.judging.fair.tokens import Token, TokenKind, tokens_of
from dicegrader.judging.fair.transcript import ENOUGH, Piece, Run, given_text, line_of, place_of
from dicegrader.judging.fair.words import meanings, stem
from dicegrader.judging.templates import Use, follows_input

_CELL_BORDER = re.compile(r"\s\s+|[\t|,;]")
# Beyond this, rows or columns are one list. A slot for each would make pairing quadratic.
_MOST_APART = 24
_PART_OF_CLAUSE = attrgetter("is_value", "token.drawing")


class Setting(NamedTuple):
    """What surrounds a row of values that have only punctuation between them."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    kind: TokenKind | None
    """Of a bar or a picture."""
    titles: tuple[str, ...]
    """Of the columns, where the row stands bare under a table's heading."""
    is_typed: bool
    """Keeps a banner apart from a picture that the program draws."""


@dataclass(eq=False)
class Slot:
    """One column of a setting: in one row where every run has as many rows, and otherwise in all of them."""

    setting: Setting
    column: int | None
    """None where the rows vary in length, and are taken as one list."""
    row: int | None
    width: int | None
    name: str
    label: frozenset[str]
    pieces: dict[int, list[Piece]] = field(default_factory=dict)
    """By run."""
    use: Use = Use.VALUE
    places: int = 0
    """The most decimal places that its column ever shows, which tells rounding from a number that comes out even."""
    largest: float = 0
    """The most that its column ever is, whatever the sign."""
    names: Collection[str] = ()
    """Every spelling of the words around it."""
    is_listed: bool = False
    """Its column has several values in a run."""
    is_numbering: bool = False

    @property
    def size(self) -> int:
        return sum(map(len, self.pieces.values()))

    @property
    def first(self) -> Piece:
        return next(iter(self.pieces.values()))[0]

    def all_pieces(self) -> Iterator[Piece]:
        return chain.from_iterable(self.pieces.values())


def pieces_in_run(slots: Iterable[Slot], at: int) -> list[Piece]:
    return sorted([piece for slot in slots for piece in slot.pieces.get(at, ())], key=place_of)


def find_slots(runs: Sequence[Run]) -> list[Slot]:
    rows: dict[Setting, dict[int, list[list[Piece]]]] = {}
    names: dict[Setting, dict[str, None]] = {}
    items = _list_items(runs)
    for at, run in enumerate(runs):
        for setting, name, row in _rows(_without_items(run, items) if items else run.clauses):
            rows.setdefault(setting, {}).setdefault(at, []).append(row)
            names.setdefault(setting, {})[name] = None
    slots = []
    for setting, by_run in rows.items():
        of_setting = list(_slots_of(setting, _shared_name(*names[setting]), by_run))
        for slot in of_setting:
            slot.use, slot.names = _use_of(slot, runs), names[setting]
        _unmark_rearranged_echoes(of_setting, runs)
        slots += of_setting
    for slot in _numbering(slots):
        slot.is_numbering = True
    return sorted(slots, key=lambda slot: slot.first.place)


def _shared_name(first: str, *others: str) -> str:
    """Without the words that change from row to row, as a card's suit does."""
    return " ".join(word for word in first.split() if all(word in other.split() for other in others)) or first


def _list_items(runs: Sequence[Run]) -> set[tuple[str, ...]]:
    """The phrases that stand among values as their like, as in "1 2 Fizz 4 Buzz", and so label none of them."""
    items = set()
    for run in runs:
        for _, pieces in groupby(run.pieces, line_of):
            if len(line := list(pieces)) > ENOUGH:
                phrases = [piece.token.words for piece in line if not piece.is_value]
                if len(phrases) >= ENOUGH and max(Counter(phrases).values()) >= ENOUGH:
                    items.update(phrases[1:])
    return items - {("=",)}


def _without_items(run: Run, items: set[tuple[str, ...]]) -> Iterator[list[Piece]]:
    for _, group in groupby(run.clauses, lambda clause: clause[0].line):
        clauses = list(group)
        pieces = [piece for clause in clauses for piece in clause]
        kept = [piece for piece in pieces if piece.token.words not in items]
        if len(kept) == len(pieces):
            yield from clauses
        elif kept:
            yield kept


def _rows(clauses: Iterable[list[Piece]]) -> Iterator[tuple[Setting, str, list[Piece]]]:
    """Each row with its setting, and the words that name it."""
    heading: list[Piece] = []
    for clause in clauses:
        parts = [list(part) for _, part in groupby(clause, _PART_OF_CLAUSE)]
        rows = [at for at, part in enumerate(parts) if part[0].is_value]
        if not clause[0].is_value:
            heading = [] if rows or clause[0].in_prompt else clause
        for at in rows:
            row = parts[at]
            kind = row[0].token.drawing
            before = parts[at - 1] if at and not parts[at - 1][0].is_value else []
            after = parts[at + 1] if at + 1 < len(parts) and not parts[at + 1][0].is_value else []
            titles = (
                _titles(heading[0].line.text, len(row))
                if heading and not heading[0].line.asks and not at and len(row) > 1
                else ()
            )
            if heading and len(parts) == 1 and not kind and heading[0].line.text.rstrip().endswith((":", "=")):
                before = heading
            # In "3 quarters 2 dimes" the words follow their numbers.
            naming = (before, after) if len(rows) == 1 else (before if clause[-1].is_value else after,)
            is_typed = row[0].token.is_literal and kind is TokenKind.PICTURE
            setting = Setting(
                before[-1].token.words if before else (), after[0].token.words if after else (), kind, titles, is_typed
            )
            yield (
                setting,
                " ... ".join([" ".join([piece.token.text for piece in side]) for side in naming if side]),
                row,
            )


@lru_cache(maxsize=256)
def _titles(heading: str, width: int) -> tuple[str, ...]:
    for cells in ([cell.strip() for cell in _CELL_BORDER.split(heading) if cell.strip()], heading.split()):
        if len(cells) == width:
            return tuple(cells)
    return ()


def _slots_of(setting: Setting, name: str, by_run: dict[int, list[list[Piece]]]) -> Iterator[Slot]:
    heights = {len(rows) for rows in by_run.values()}
    is_one_height = len(heights) == 1 and max(heights) <= _MOST_APART
    slots: dict[tuple[int | None, int | None], Slot] = {}
    widths: dict[int | None, set[int]] = {}
    for rows in by_run.values():
        for height, row in enumerate(rows):
            widths.setdefault(height if is_one_height else None, set()).add(len(row))
    for at, rows in by_run.items():
        for height, row in enumerate(rows):
            which = height if is_one_height else None
            for place, piece in enumerate(row):
                column = place if len(widths[which]) == 1 and len(row) <= _MOST_APART else None
                if (which, column) not in slots:
                    title = setting.titles[place] if setting.titles else name
                    label = meanings(stem(token.text) for token in tokens_of(title) if token.kind is TokenKind.WORD)
                    width, is_listed = None if column is None else len(row), heights != {1} or column is None
                    slots[which, column] = Slot(setting, column, which, width, title, label, is_listed=is_listed)
                slots[which, column].pieces.setdefault(at, []).append(piece)
    columns: dict[int | None, list[Token]] = {}
    for slot in slots.values():
        columns.setdefault(slot.column, []).extend([piece.token for piece in slot.all_pieces()])
    places = {column: max(token.places for token in tokens) for column, tokens in columns.items()}
    largest = {column: max(abs(token.magnitude or 0) for token in tokens) for column, tokens in columns.items()}
    for slot in slots.values():
        slot.places, slot.largest = places[slot.column], largest[slot.column]
        yield slot


def _use_of(slot: Slot, runs: Sequence[Run]) -> Use:
    sequences = {tuple([piece.token.key for piece in pieces]) for pieces in slot.pieces.values()}
    is_spelled = slot.setting.kind is TokenKind.BAR or all(piece.token.is_literal for piece in slot.all_pieces())
    if len(sequences) == 1 and (len(slot.pieces) >= ENOUGH or (is_spelled and len(runs) > 1)):
        return Use.WORDING
    if is_spelled and len({key for keys in sequences for key in keys}) == 1 and slot.setting.kind is None:
        return Use.WORDING
    blocks: dict[str, list[tuple[Run, list[Piece]]]] = {}
    for at, pieces in slot.pieces.items():
        blocks.setdefault(runs[at].case.group, []).append((runs[at], pieces))
    is_echo = len(runs) >= ENOUGH and all(map(_is_echo, blocks.values()))
    # Upper-cased, it is computed.
    is_echo = is_echo and all(
        piece.token.kind is not TokenKind.WORD or piece.token.text in given_text(runs[at].case)
        for at, pieces in slot.pieces.items()
        for piece in pieces
    )
    return Use.ECHO if is_echo else Use.VALUE


def _numbering(slots: Sequence[Slot]) -> set[Slot]:
    """The slots that only count the rows or the columns in which other values stand."""
    families: dict[object, list[Slot]] = {}
    for slot in slots:
        families.setdefault((slot.setting, slot.column), []).append(slot)
        if slot.use is Use.WORDING:
            families.setdefault(slot.setting, []).append(slot)
    counting = [family for family in families.values() if any(_counts_from(first, family) for first in (0, 1))]
    values_on = _count_by_line(slots if counting else ())
    return {
        slot
        for family in counting
        if all(values_on[line] > count for line, count in _count_by_line(family).items())
        for slot in family
    }


def _counts_from(first: int, family: Sequence[Slot]) -> bool:
    longest = 0
    for at in {at for slot in family for at in slot.pieces}:
        pieces = pieces_in_run(family, at)
        if any(piece.token.key != number for number, piece in enumerate(pieces, first)):
            return False
        longest = max(longest, len(pieces))
    return longest > 1


def _count_by_line(slots: Iterable[Slot]) -> Counter[object]:
    return Counter([(at, piece.line) for slot in slots for at, pieces in slot.pieces.items() for piece in pieces])


def _is_echo(sightings: Sequence[tuple[Run, Sequence[Piece]]]) -> bool:
    """Whether the values are always the same ones of the input, counted from its start or back from the latest."""
    return follows_input([(run.typed, [piece.token.key for piece in pieces]) for run, pieces in sightings]) or any(
        all(
            piece.typed >= back and run.typed[piece.typed - back] == piece.token.key
            for run, pieces in sightings
            for piece in pieces
        )
        for back in (1, 2, 3)
    )


def _unmark_rearranged_echoes(slots: Sequence[Slot], runs: Sequence[Run]) -> None:
    """The input in another order, such as backwards, is an answer."""
    echoes = [slot for slot in slots if slot.use is Use.ECHO]
    # Two numbers may change places in a sentence. "Last, First" is meant.
    are_words = all(slot.first.token.kind is TokenKind.WORD for slot in echoes)
    for at, run in enumerate(runs if len(echoes) > 2 - are_words else ()):
        typed = iter(run.typed)
        if not all(key in typed for key in dict.fromkeys(piece.token.key for piece in pieces_in_run(echoes, at))):
            for slot in echoes:
                slot.use = Use.VALUE
            return
