"""Giving each line after the prompt its role."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from dicegrader.judging.lines import Line
from dicegrader.judging.templates import Template, Use
from dicegrader.parts.dice.hands import DICE_COUNT, FACES, Combination, HandKind
from dicegrader.parts.dice.items import Item, Other, plain
from dicegrader.parts.dice.layouts import Layouts, Role, Value, role_of
from dicegrader.parts.dice.phrases import mentions_combination, read_phrase
from dicegrader.parts.dice.series import Values, as_series, as_sparse_counts, label_of, row_of
from dicegrader.parts.dice.wording import SHOWN_KINDS

_MAX_BLOCK_LINES = 10


class Filled(NamedTuple):
    """A line, with its numbers told apart by its template."""

    at: Line
    text: str
    template: Template
    numbers: Values
    values: Values
    fixed: Values

    @staticmethod
    def of(at: Line, template: Template) -> Filled:
        numbers = cast(Values, row_of(plain(at.text)).fillers)
        slots = list(zip(numbers, template.slots, strict=True))
        # A 0 that never moves may be the count of a face that the program never rolls.
        values = tuple(number for number, slot in slots if slot is Use.VALUE or not number)
        fixed = tuple(number for number, slot in slots if slot is Use.WORDING)
        return Filled(at, plain(at.text), template, numbers, values, fixed)

    @property
    def label(self) -> Role | None:
        return label_of(self.template.shape)


class Sorter:
    """Goes by a line's layout first, then by its words, then by its values and place."""

    def __init__(self, layouts: Layouts, roles: dict[tuple[Template, ...], Role]) -> None:
        """`roles` is shared by a program's runs: what a list was read as once, it is in all of them."""
        self._layouts, self._roles = layouts, roles
        self._items: list[Item] = []
        self._seen: set[Role | Other] = set()
        self._heading: Filled | None = None

    def sort(self, lines: Sequence[Filled]) -> list[Item]:
        position = 0
        while position < len(lines):
            position += self._take(lines[position], lines[position + 1 : position + _MAX_BLOCK_LINES])
        return self._items

    def _add(self, item: Item) -> None:
        if isinstance(item.role, Role):
            self._heading = None
        self._items.append(item)
        self._seen.add(item.role)

    def _take(self, line: Filled, following: Sequence[Filled]) -> int:
        """Sort one line, with any following ones that belong to it, and tell how many that were."""
        match = self._layouts.match(line.at.text)
        if match and not (following and _is_bare_numbers(following[0].text) and _is_incomplete(*match)):
            self._add(Item(line.at, match.role, match.value, laid_out_right=True))
            return 1
        is_wording = Use.VALUE not in line.template.slots
        if is_wording and Use.ECHO in line.template.slots and not line.at.asks:
            self._add(Item(line.at, Other.SEED))
            return 1
        block = self._block(line, following)
        could_be_claim = Role.FREQUENCIES in self._seen and (mentions_combination(line.text) or read_phrase(line.text))
        is_list = len(block) > 1 or (len(line.values) == DICE_COUNT and self._seen.isdisjoint(Role))
        if is_list and not could_be_claim and self._take_series(block):
            return len(block)
        taken = self._take_claim(line, following) or self._take_total(line, following) or self._take_series([line])
        if not taken:
            self._add(Item(line.at, Other.UNKNOWN if line.text else Other.BLANK))
            if is_wording and line.label:
                self._heading = line
        return taken or 1

    def _block(self, first: Filled, following: Sequence[Filled]) -> list[Filled]:
        """The line and those that go on listing its values. A label may stand before the first value alone."""
        block = [first]
        length = len(FACES) if Role.ROLLED in self._seen or self._label(first) is Role.FREQUENCIES else DICE_COUNT
        for line in following if 0 < len(first.values) <= 2 else ():
            starts_again = line.fixed[:1] in ((0,), (1,)) or line.template.shape == "#"
            if not line.values or not first.template.shape.endswith(line.template.shape):
                break
            if starts_again and len(block) >= length:
                break
            block.append(line)
        return block

    def _label(self, line: Filled) -> Role | None:
        return line.label or (self._heading.label if self._heading else None)

    def _add_values(self, line: Filled, role: Role, values: Values) -> None:
        is_under_heading = self._heading and self._heading.label is role and self._items[-1].at == self._heading.at
        self._add(Item(self._items.pop().at if is_under_heading else line.at, role, values, tentative=True))

    def _take_series(self, block: Sequence[Filled]) -> bool:
        key = tuple(line.template for line in block)
        role = self._roles.get(key) or self._role_of_series(block)
        series = _series(block, role) if role else None
        if role and series:
            self._roles[key] = role
            self._add_values(block[0], role, series)
        return bool(series)

    def _role_of_series(self, block: Sequence[Filled]) -> Role | None:
        label = self._label(block[0])
        could_be_dice = len(_series(block, Role.ROLLED) or ()) == DICE_COUNT
        could_be_counts = len(_series(block, Role.FREQUENCIES) or ()) == len(FACES)
        is_counts = could_be_counts and (Role.ROLLED in self._seen or (label is None and not could_be_dice))
        role = Role.FREQUENCIES if is_counts or label is Role.FREQUENCIES else Role.ROLLED
        # After the total, a line with numbers is more likely a claim that we cannot read than a second list.
        signs_against = (label is None) + (role in self._seen) + (Role.TOTAL in self._seen)
        return None if signs_against > 1 or block[0].label is Role.TOTAL else role

    def _take_total(self, line: Filled, following: Sequence[Filled]) -> bool:
        # In the total's place, a lone number is the total in any language.
        is_in_place = (
            len(line.values) == 1
            and (following or line.values[0] > max(FACES))
            and Role.TOTAL not in self._seen
            and next((item.role for item in reversed(self._items) if item.role is not Other.BLANK), None)
            is Role.FREQUENCIES
            and not any(later.label is Role.TOTAL for later in following)
        )
        is_labelled = line.label is Role.TOTAL or (line.template.shape == "#" and self._label(line) is Role.TOTAL)
        if not line.values or not (is_labelled or is_in_place):
            return False
        self._add_values(line, Role.TOTAL, line.values[-1:] if "+" in line.text else line.values[:1])
        return True

    def _take_claim(self, line: Filled, following: Sequence[Filled]) -> int:
        text, taken = line.text, 1
        if Role.FREQUENCIES not in self._seen and line.label is Role.FREQUENCIES and "kind" not in text.lower():
            return 0
        phrase = read_phrase(text)
        # The faces may follow on lines of their own.
        for later in following if mentions_combination(text) else ():
            complete = phrase and not any(_is_incomplete(role_of(claim), claim) for claim in phrase.claims)
            if complete or not _is_bare_numbers(later.text):
                break
            text, taken = f"{text} {later.text}", taken + 1
            phrase = read_phrase(text)
        # A title, a farewell or a prompt may speak of Yahtzee too, whatever was rolled.
        is_always_said = line.template.is_usual and Use.VALUE not in line.template.slots
        if phrase is None or (is_always_said and (line.at.asks or self._seen.isdisjoint(Role))):
            return 0
        if not phrase.claims:
            self._add(Item(line.at, Other.REMARK))
        is_free = taken == 1 and not any(claim.kind in SHOWN_KINDS for claim in phrase.claims)
        is_free &= len(phrase.claims) == 1 or not re.search("[a-z][A-Z]", text)
        for claim in phrase.claims:
            self._add(Item(line.at, role_of(claim), claim, is_free, phrase.tentative))
        return taken


def _series(block: Sequence[Filled], role: Role) -> Values | None:
    values = [value for line in block for value in line.values]
    if role is Role.ROLLED:
        return as_series(values, DICE_COUNT)
    is_upside_down = [number for line in block for number in line.fixed] == [*reversed(FACES)]
    counts = as_series(values[::-1] if is_upside_down else values, len(FACES))
    if counts and len(counts) == len(FACES) and sum(counts) == DICE_COUNT:
        return counts
    return as_sparse_counts([number for line in block for number in line.numbers]) or counts


def _is_bare_numbers(text: str) -> bool:
    return bool(re.fullmatch(r"[\d\s,>'s-]*\d[\d\s,>'s-]*", text[:40]))


def _is_incomplete(role: Role, value: Value) -> bool:
    if not isinstance(value, Combination):
        return len(value) < {Role.ROLLED: DICE_COUNT, Role.FREQUENCIES: len(FACES)}.get(role, 1)
    needed = {
        HandKind.NOTHING: 0,
        HandKind.FULL_HOUSE: 2,
        HandKind.TWO_PAIR: 2,
        HandKind.SHORT_STRAIGHT: 4,
        HandKind.LONG_STRAIGHT: 5,
    }
    return len(value.faces) < needed.get(value.kind, 1)
