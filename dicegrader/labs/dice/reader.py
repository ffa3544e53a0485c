"""Taking one run's output apart into the prompt, report lines and everything else. It never sees the right answer."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from dicegrader.labs.dice.cases import as_java_int
from dicegrader.labs.dice.layouts import Layouts, Role, Value, mask_numbers, role_of
from dicegrader.labs.dice.phrases import mentions_combination, normalise, read_phrase
from dicegrader.labs.dice.series import label_of, numbers_in, read_series, read_total, split_run_on
from dicegrader.labs.dice.wording import SHOWN_KINDS
from dicegrader.labs.difference import split_lines
from dicegrader.labs.hands import DICE_COUNT, FACES, Combination, Kind
from dicegrader.records import Ending, Outcome

_MAX_READ_CHARS = 400
_MAX_BLOCK_LINES = 10
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_INVISIBLE = re.compile("[\u200b-\u200d\ufeff\0]")
# A lone carriage return or a mistyped \n is wrong, but what stands on each side of it can still be read.
_FAILED_LINE_BREAK = re.compile(r"\r|(?<![yY])[/\\]n(?![a-z]|/)")
_SOME_PROMPT = re.compile(r"(?i)[^:>?]*\b(?:seed|enter|input|type)\b[^:>?]*?(?:[:?]|(?<!-)>)+\s*")
_QUESTION = re.compile(r"(?i)\?|\by(?:es)?\s*(?:/|or)\s*no?\b|^\W*(?:please )?(?:enter|press|type|hit|choose|select)\b")
_MIGHT_WAIT = re.compile(r"(?i)[:>]$|\b(?:again|another|continue|quit|exit|menu)\b")


class Other(Enum):
    """What a line that is not a report line can be."""

    SEED = auto()
    REMARK = auto()
    """Read, and claims nothing: a denial, say."""
    QUESTION = auto()
    CUT_OFF = auto()
    BLANK = auto()
    UNKNOWN = auto()


class Text(NamedTuple):
    """A line, or the part of one that starts `offset` characters in."""

    number: int
    offset: int
    text: str


class Item(NamedTuple):
    at: Text
    role: Role | Other
    value: Value | None = None
    laid_out_right: bool = False
    tentative: bool = False
    """Loosely read, so that it yields to a plainer item of its role."""


@dataclass
class Reading:
    lines: list[str]
    prompt_is_right: bool = False
    items: list[Item] = field(default_factory=list)
    unanswered: Text | None = None
    """A last prompt that no input was left for. It is not among the items, nor is what followed it."""

    def having(self, role: Role | Other) -> list[Item]:
        return [item for item in self.items if item.role is role]

    @property
    def has_report(self) -> bool:
        return any(isinstance(item.role, Role) for item in self.items)


def read_output(outcome: Outcome, seed: int, layouts: Layouts) -> Reading:
    output = outcome.stdout.decode("utf-8", "replace")
    reading = Reading(split_lines(output))
    texts = _after_prompt(reading, layouts.wording.prompt, seed)
    banner = 0 if reading.prompt_is_right else _banner_length(texts, layouts.wording.prompt)
    reading.items += [Item(at, Other.UNKNOWN) for at in texts[:banner]]
    _Sorter(reading, layouts, seed).sort(texts[banner:])
    _settle_tentative_claims(reading)
    _set_aside_last_prompt(reading, layouts.wording.prompt, outcome.ending)
    if outcome.ending is not Ending.FINISHED and not output.rstrip(" ").endswith("\n"):
        _excuse_cut_off_line(reading, layouts, outcome.ending)
    return reading


def _plain(text: str) -> str:
    """The text as a person would read it on a terminal."""
    return " ".join(_INVISIBLE.sub("", _COLOUR_CODE.sub("", text[:_MAX_READ_CHARS])).split())


def _after_prompt(reading: Reading, prompt: str, seed: int) -> list[Text]:
    """The lines without the prompt and the echoed seed. On a pipe, the report can start on the prompt's own line."""
    texts = []
    for number, line in enumerate(reading.lines, 1):
        offset = 0
        for failed_break in (*_FAILED_LINE_BREAK.finditer(line), None):
            end = failed_break.start() if failed_break else len(line)
            texts.append(Text(number, offset, line[offset:end]))
            offset = failed_break.end() if failed_break else end
    if texts and (texts[0].text.startswith(prompt) or texts[0].text == prompt.rstrip()):
        reading.prompt_is_right = True
        texts[0] = Text(1, len(prompt), texts[0].text[len(prompt) :])
        if not texts[0].text and prompt:
            del texts[0]
        if texts and texts[0].text in (str(seed), str(as_java_int(seed))):
            del texts[0]
    return texts


def _banner_length(texts: list[Text], prompt: str) -> int:
    """How many lines come before the prompt. The seed was not read yet, so whatever they say reports nothing."""
    wanted = prompt.strip().lower()
    exact = (index for index, at in enumerate(texts) if wanted and wanted in at.text.lower())
    similar = (index for index, at in enumerate(texts) if _SOME_PROMPT.match(_plain(at.text)))
    for index in (next(exact, None), next(similar, None)):
        # A prompt with no report after it is a last question instead.
        if index is not None and sum(len(re.findall(r"\d", at.text)) for at in texts[index:]) > 2 * DICE_COUNT:
            return index
    return 0


class _Sorter:
    """Gives each line its role, going by layout first, then by its words, then by its numbers and place."""

    def __init__(self, reading: Reading, layouts: Layouts, seed: int) -> None:
        self._items = reading.items
        self._layouts = layouts
        self._seeds = {str(seed), str(as_java_int(seed))}
        self._seen: set[Role | Other] = set()
        self._crowded_lines = {
            number for number, line in enumerate(reading.lines, 1) if _FAILED_LINE_BREAK.search(line)
        }

    def sort(self, texts: list[Text]) -> None:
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
        match = self._layouts.match(at.text) if len(at.text) <= _MAX_READ_CHARS else None
        if match and not (
            following and _is_bare_numbers(following[0].text) and _is_incomplete(match.role, match.value)
        ):
            self._add(Item(at, match.role, match.value, laid_out_right=True))
            return 1
        text = _plain(at.text)
        if not text:
            self._add(Item(at, Other.BLANK))
            return 1
        if self._repeats_seed(text) and "seed" in text.lower() and len(numbers_in(_ungrouped(text))) < DICE_COUNT:
            self._add(Item(at, Other.SEED))
            return 1
        if parts := self._parts(at, text):
            self._crowded_lines.add(at.number)
            for part in parts[:-1]:
                self._take(part, [])
            return self._take(parts[-1], following)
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
            pieces = [text]
        prompt = None if self._report_has_begun else _SOME_PROMPT.match(text)
        if prompt and prompt.end() < len(text):
            pieces = [prompt[0].rstrip(), text[prompt.end() :]]
        elif not self._report_has_begun and (echo := re.fullmatch(r"(\d+) ?([A-Za-z]{3}.*\d.*\d.*)", text)):
            pieces = [echo[1], echo[2]] if echo[1] in self._seeds else pieces
        if len(pieces) == 1:
            return []
        return [Text(at.number, at.offset + max(0, at.text.find(piece)), piece) for piece in pieces]

    def _repeats_seed(self, text: str) -> bool:
        return not self._seeds.isdisjoint(re.findall(r"-?\d+", _ungrouped(text)) + re.findall(r"\d+", text))

    def _take_column_of_values(self, at: Text, text: str, following: list[Text]) -> int:
        """Dice or counts printed one to a line, or under a heading."""
        if Role.FREQUENCIES in self._seen and (mentions_combination(text) or read_phrase(text)):
            return 0
        rows = [text, *(_plain(line.text) for line in following)]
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
                text, taken = f"{text} {_plain(line.text)}", taken + 1
                phrase = read_phrase(text)
        if phrase is None or (phrase.tentative and _QUESTION.search(text) and not re.search(r"\ds\b", text)):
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
        if not numbers or (self._report_has_begun and _QUESTION.search(text) and len(numbers) < DICE_COUNT):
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
        if self._report_has_begun and _QUESTION.search(text):
            self._add(Item(at, Other.QUESTION))
        elif could_be_seed and self._repeats_seed(text) and len(re.findall(r"\d[\d,]*", text)) == 1:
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
        is_table = first == list(range(1, len(first) + 1)) and start + 1 < len(rows)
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


def _settle_tentative_claims(reading: Reading) -> None:
    """A line such as "No pairs" is the claim where it stands alone, and a mere remark beside a plainer one."""
    plain = {item.role for item in reading.items if not item.tentative}
    with_faces = {item.value.kind for item in reading.items if isinstance(item.value, Combination) and item.value.faces}

    def is_remark(item: Item) -> bool:
        claim = item.value
        if not isinstance(claim, Combination):
            return False
        # "fullHouse = true" beside the full house's own line adds no claim.
        return (item.tentative and item.role in plain) or (not claim.faces and claim.kind in with_faces)

    reading.items = [Item(item.at, Other.REMARK) if is_remark(item) else item for item in reading.items]


def _set_aside_last_prompt(reading: Reading, prompt: str, ending: Ending) -> None:
    def asks(item: Item) -> bool:
        text = _plain(item.at.text)
        waits = item.role is Other.UNKNOWN and ending is not Ending.FINISHED and _MIGHT_WAIT.search(text)
        return item.role is Other.QUESTION or bool(waits) or bool(text and text == prompt.strip())

    items = reading.items
    first_of_role = {
        item.role: index for index, item in reversed(list(enumerate(items))) if isinstance(item.role, Role)
    }
    if not first_of_role:
        return
    # A program that gets no answer may print the report, or a complaint, over and over until it is stopped.
    after_report = range(max(first_of_role.values()) + 1, len(items))
    asked = next((index for index in after_report if asks(items[index])), None)
    if asked is None or (ending is Ending.FINISHED and not all(map(asks, items[asked:]))):
        return
    reading.unanswered = items[asked].at
    while items[asked - 1].role is Other.BLANK:
        asked -= 1
    del items[asked:]


def _excuse_cut_off_line(reading: Reading, layouts: Layouts, ending: Ending) -> None:
    """A line that a crash or a limit cut short is not in a wrong layout."""
    if not reading.items or reading.unanswered:
        return
    last = reading.items[-1]
    if ending is Ending.OUTPUT_LIMIT or layouts.starts_a_line(last.at.text):
        is_report = isinstance(last.role, Role)
        reading.items[-1] = last._replace(laid_out_right=True) if is_report else Item(last.at, Other.CUT_OFF)
