"""Giving each line after the prompt its role."""

from __future__ import annotations

import re
from itertools import pairwise

from dicegrader.labs.dice.cases import as_java_int
from dicegrader.labs.dice.items import MAX_READ_CHARS, QUESTION, SOME_PROMPT, Item, Other, Reading, Text, plain
from dicegrader.labs.dice.layouts import Layouts, Role, Value, mask_numbers, role_of
from dicegrader.labs.dice.phrases import mentions_combination, normalise, read_phrase
from dicegrader.labs.dice.series import label_of, numbers_in, read_series, read_total, split_run_on
from dicegrader.labs.dice.wording import SHOWN_KINDS
from dicegrader.labs.hands import DICE_COUNT, FACES, Combination, Kind

_MAX_BLOCK_LINES = 10


class Sorter:
    """Gives each line its role, going by layout first, then by its words, then by its numbers and place."""

    def __init__(self, reading: Reading, layouts: Layouts, seed: int) -> None:
        self._items = reading.items
        self._layouts = layouts
        self._seeds = {str(seed), str(as_java_int(seed))}
        self._seen: set[Role | Other] = set()
        self._crowded_lines: set[int] = set()
        self._values_are_laid_out = False

    def sort(self, texts: list[Text]) -> None:
        self._crowded_lines = {one.number for one, other in pairwise(texts) if one.number == other.number}
        matches = filter(None, (self._layouts.match(at.text) for at in texts if len(at.text) <= MAX_READ_CHARS))
        whole = {match.role for match in matches if not _is_incomplete(*match)}
        # Then any other numbers are extra whatever they mean, and reading them is the slow part.
        self._values_are_laid_out = whole >= {Role.ROLLED, Role.FREQUENCIES, Role.TOTAL}
        position = 0
        while position < len(texts):
            position += self._take(texts[position], texts[position + 1 : position + _MAX_BLOCK_LINES])

    def _add(self, item: Item) -> None:
        self._items.append(item._replace(laid_out_right=False) if item.at.number in self._crowded_lines else item)
        self._seen.add(item.role)

    @property
    def _report_has_begun(self) -> bool:
        return not self._seen.isdisjoint(Role)

    def _take(self, at: Text, following: list[Text]) -> int:
        """Sort one line, with any following ones that belong to it, and tell how many that were."""
        match = self._layouts.match(at.text) if len(at.text) <= MAX_READ_CHARS else None
        if match and not (
            following and _is_bare_numbers(following[0].text) and _is_incomplete(match.role, match.value)
        ):
            self._add(Item(at, match.role, match.value, laid_out_right=True))
            return 1
        text = plain(at.text)
        if not text:
            self._add(Item(at, Other.BLANK))
            return 1
        if "seed" in text.lower() and self._repeats_seed(text) and len(numbers_in(_ungrouped(text))) < DICE_COUNT:
            self._add(Item(at, Other.SEED))
            return 1
        if parts := self._parts(at, text):
            self._crowded_lines.add(at.number)
            for part in parts[:-1]:
                self._take(part, [])
            return self._take(parts[-1], following)
        if self._values_are_laid_out:
            return self._take_claim(at, text, following) or self._take_other(at, text)
        return (
            self._take_column_of_values(at, text, following)
            or self._take_claim(at, text, following)
            or self._take_values(at, text, following)
            or self._take_other(at, text)
        )

    def _parts(self, at: Text, text: str) -> list[Text]:
        """The pieces of a line that holds a wrong prompt and more, or several report lines. Empty if it is whole."""
        pieces = split_run_on(text)
        if len(pieces) == 2 and label_of(pieces[0]) is Role.TOTAL and not read_phrase(pieces[1]):
            pieces = (text,)
        prompt = None if self._report_has_begun else SOME_PROMPT.match(text)
        if prompt and prompt.end() < len(text):
            pieces = (prompt[0].rstrip(), text[prompt.end() :])
        elif not self._report_has_begun and (echo := re.fullmatch(r"(\d+) ?([A-Za-z]{3}.*\d.*\d.*)", text)):
            pieces = (echo[1], echo[2]) if echo[1] in self._seeds else pieces
        if len(pieces) == 1:
            return []
        return [Text(at.number, at.offset + max(0, at.text.find(piece)), piece) for piece in pieces]

    def _repeats_seed(self, text: str) -> bool:
        return not self._seeds.isdisjoint(re.findall(r"-?\d+", _ungrouped(text)) + re.findall(r"\d+", text))

    def _take_column_of_values(self, at: Text, text: str, following: list[Text]) -> int:
        """Dice or counts printed one to a line, or under a heading."""
        if Role.FREQUENCIES in self._seen and (mentions_combination(text) or read_phrase(text)):
            return 0
        rows = [text, *(plain(line.text) for line in following)]
        label = label_of(text)
        has_heading = not numbers_in(re.sub(r"(?i)\b(?:5|five) dice", "", text))
        if has_heading and label is None:
            return 0
        start = 1 if has_heading else 0
        while has_heading and start < len(rows) and not numbers_in(rows[start]) and not label_of(rows[start]):
            start += 1
        if has_heading and label is Role.TOTAL:
            if start < len(rows) and rows[start].isdecimal():
                self._add(Item(at, Role.TOTAL, read_total(rows[start])))
                return start + 1
            return 0
        if start >= len(rows) or self._layouts.match(rows[start]) or (has_heading and not numbers_in(rows[start])):
            return 0
        end = _end_of_block(
            rows, start, DICE_COUNT if Role.ROLLED not in self._seen and label is not Role.FREQUENCIES else 0
        )
        if end < 2 or label is Role.TOTAL:
            return 0
        return end if self._add_series(at, "\n".join(rows[start:end]), label or label_of(rows[end - 1])) else 0

    def _add_series(self, at: Text, text: str, label: Role | None) -> bool:
        dice, counts = read_series(text, Role.ROLLED), read_series(text, Role.FREQUENCIES)
        could_be_dice = dice is not None and len(dice) == DICE_COUNT
        looks_like_counts = counts and len(counts) == len(FACES) and (sum(counts) == DICE_COUNT or not could_be_dice)
        looks_like_counts = looks_like_counts and (Role.ROLLED in self._seen or not could_be_dice)
        if label is Role.FREQUENCIES or (looks_like_counts and (Role.ROLLED in self._seen or label is None)):
            role, values = Role.FREQUENCIES, counts
        else:
            role, values = Role.ROLLED, dice
        # After the total, a line with numbers is more likely a claim that we cannot read than a second list.
        signs_against = (label is None) + (role in self._seen) + (Role.TOTAL in self._seen)
        if values is None or signs_against > 1:
            return False
        self._add(Item(at, role, values, tentative=True))
        return True

    def _take_claim(self, at: Text, text: str, following: list[Text]) -> int:
        if Role.FREQUENCIES not in self._seen and label_of(text) is Role.FREQUENCIES and "kind" not in text.lower():
            return 0
        phrase = read_phrase(text)
        taken = 1
        if mentions_combination(text):
            # The faces may follow on lines of their own.
            for line in following:
                complete = phrase and not any(_is_incomplete(role_of(claim), claim) for claim in phrase.claims)
                if complete or not _is_bare_numbers(line.text):
                    break
                text, taken = f"{text} {plain(line.text)}", taken + 1
                phrase = read_phrase(text)
        follows_a_claim = not self._seen.isdisjoint((Role.MULTIPLES, Role.STRAIGHTS))
        if phrase is None or (follows_a_claim and phrase.tentative and QUESTION.search(text)):
            return 0
        has_faces = any(claim.faces for claim in phrase.claims)
        if not self._report_has_begun and (phrase.tentative or (following and not has_faces)):
            # A title: "*** YAHTZEE ***", "Lab 3: Yahtzee".
            return 0
        if not phrase.claims:
            self._add(Item(at, Other.REMARK))
        is_free = taken == 1 and not any(claim.kind in SHOWN_KINDS for claim in phrase.claims)
        is_free &= len(phrase.claims) == 1 or not re.search("[a-z][A-Z]", text)
        for claim in phrase.claims:
            self._add(Item(at, role_of(claim), claim, is_free, phrase.tentative))
        return taken

    def _take_values(self, at: Text, text: str, following: list[Text]) -> int:
        """Dice, counts or a total on one line."""
        label, numbers = label_of(text), numbers_in(_ungrouped(text))
        if not numbers or (self._report_has_begun and QUESTION.search(text) and len(numbers) < DICE_COUNT):
            return 0
        # In the total's place, a lone number is the total in any language.
        follows_frequencies = (
            Role.TOTAL not in self._seen
            and len(numbers) == 1
            and next((item.role for item in reversed(self._items) if item.role is not Other.BLANK), None)
            is Role.FREQUENCIES
            and not any(label_of(line.text) is Role.TOTAL for line in following)
        )
        if (
            label is Role.TOTAL
            or (follows_frequencies and numbers[0] > max(FACES))
            or (follows_frequencies and following)
        ):
            total = read_total(text)
            if total:
                self._add(Item(at, Role.TOTAL, total))
            return int(bool(total))
        if label is None and self._repeats_seed(text) and len(numbers) == 1:
            return 0
        return int(self._add_series(at, text, label))

    def _take_other(self, at: Text, text: str) -> int:
        # Among the multiples, "Brelan de 5" is no repeat of the seed 5, so there the line must say what it is.
        could_be_seed = Role.TOTAL not in self._seen or re.search(r"(?i)^-?[\d,]+$|\b(?:entered|input|typed)\b", text)
        if (
            could_be_seed
            and not (self._report_has_begun and QUESTION.search(text))
            and self._repeats_seed(text)
            and len(re.findall(r"\d[\d,]*", text)) == 1
        ):
            self._add(Item(at, Other.SEED))
        else:
            self._add(Item(at, Other.UNKNOWN))
        return 1


def _ungrouped(text: str) -> str:
    """Without the thousands separators that `%,d` prints."""
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)


def _is_bare_numbers(text: str) -> bool:
    return bool(re.fullmatch(r"[\d\s,>'s-]*\d[\d\s,>'s-]*", text[:40]))


def _is_incomplete(role: Role, value: Value) -> bool:
    if not isinstance(value, Combination):
        return len(value) < {Role.ROLLED: DICE_COUNT, Role.FREQUENCIES: len(FACES)}.get(role, 1)
    needed = {Kind.NOTHING: 0, Kind.FULL_HOUSE: 2, Kind.TWO_PAIR: 2, Kind.SHORT_STRAIGHT: 4, Kind.LONG_STRAIGHT: 5}
    return len(value.faces) < needed.get(value.kind, 1)


def _end_of_block(rows: list[str], start: int, bare_limit: int) -> int:
    """Where the rows that continue `rows[start]` end: those of one shape, or the second row of a table."""
    first = numbers_in(rows[start])
    if len(first) > 2:
        is_table = first == tuple(range(1, len(first) + 1)) and start + 1 < len(rows)
        return start + (
            2 if is_table and len(numbers_in(rows[start + 1])) == len(first) and "->" not in rows[start] else 1
        )

    def shape(row: str) -> str:
        return re.sub(r"\b(?:is|are|was|were|st|nd|rd|th)\b|s\b|\s", "", mask_numbers(normalise(row)))

    # The label may stand before the first value alone: "The rolled dice:  1-> 4", then "  2-> 5".
    end = start + 1
    while end < len(rows) and numbers_in(rows[end]) and shape(rows[start]).endswith(shape(rows[end])):
        numbers = numbers_in(rows[end])
        starts_again = len(numbers) == 2 and numbers[0] <= 1 and end - start >= DICE_COUNT
        starts_again &= [numbers_in(row)[0] - first[0] for row in rows[start:end]] == list(range(end - start))
        if len(numbers) != len(first) or starts_again:
            break
        if len(numbers) == 1 and end - start >= (bare_limit or len(FACES)):
            break
        end += 1
    return end
