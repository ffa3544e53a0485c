"""The form of a line that the reference parses, with its numbers and words left open."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.slots import Option, Slot
from dicegrader.cases.template_syntax import escaped
from dicegrader.cases.templates import NUMBER

WORDS = ("apple", "fig", "level", "banana", "sky", "quiz", "noon", "a", "umbrella", "jazz", "oxen", "rhythm")
NAMES = ("Alice", "Bob", "Carol", "Dave", "Eve", "Mallory")
FEW, UNUSUAL = 4, 1.2
DATE, TIME = "[0-9]{4}-[0-9]{2}-[0-9]{2}", "(?<![0-9:])[0-9]{2}:[0-9]{2}(?![0-9:])"
TOKEN = re.compile(
    f"{DATE}|{TIME}|" + r'\\[nt"\\]|(?:(?<![\w.)])-)?[0-9]+(?:\.[0-9]+(?![0-9]*\.[0-9]))?|[A-Za-z]+|.', re.DOTALL
)
CALENDAR = re.compile(r"(?i)day|month|hour|min|sec")


class Shapes:
    """Those of one slot."""

    def __init__(self, slot: Slot, literals: Sequence[str]) -> None:
        self.slot, self.literals = slot, literals
        self._known = {word.lower() for each in literals for word in re.findall("[A-Za-z]+", each)}
        self.samples: list[str] = []
        """Answers whose form it should offer."""
        self.may_hold_decimals = self.tells_numbers_from_words = False
        self.field_names: Mapping[int, str] = {}
        """Of the variables that the reference parses a split line into."""
        self._numbers: dict[tuple[str, int], NumberSlot] = {}

    def plainest(self, samples: Sequence[str]) -> list[str]:
        """Where a field may hold a word, a number in it is only an odd name."""
        if self.tells_numbers_from_words:
            return list(samples)
        by_outline: dict[tuple[str, ...], str] = {}
        for sample in sorted(samples, key=lambda each: len(NUMBER.findall(each))):
            outline = (
                "" if NUMBER.fullmatch(each) or each in (*WORDS, *NAMES) else each for each in TOKEN.findall(sample)
            )
            by_outline.setdefault(tuple(outline), sample)
        return [each for each in dict.fromkeys(samples) if each in by_outline.values()]

    def numbers_of(self, option: Option) -> list[NumberSlot]:
        sources = " ".join(option.sources)
        return [each for each in self._numbers.values() if re.search(rf"\{{{each.name}\b", sources)]

    def _padded(self, hint: str, low: int, high: int) -> str:
        tens = (f"${{{start}..{min(high, start + 9)}}}" for start in range(10, high + 1, 10))
        return self.slot.names.either(hint, [f"0${{{low}..9}}", *tens])

    def _moment(self, token: str) -> str:
        """Half of the dates are in one spring, so that two are often weeks apart, and have a leap day between them."""
        if ":" in token:
            return f"{self._padded('hour', 0, 23)}:{self._padded('minute', 0, 59)}"
        day = self._padded("day", 1, 28)
        return self.slot.names.either(
            "date", [f"2024-0${{2..3}}-{day}", f"${{2023..2025}}-{self._padded('month', 1, 12)}-{day}"]
        )

    def number(self, shape: str, place: int, seen: str) -> NumberSlot:
        if (shape, place) not in self._numbers:
            hint = self.slot.hint if shape == "0" else self.field_names.get(place, "number")
            self._numbers[shape, place] = InnerNumber(self, hint, self.slot.about if shape == "0" else "", seen)
        return self._numbers[shape, place]

    def shape_of(self, answer: str) -> str:
        """With its numbers and stock words left open."""
        if answer in self.slot.lessons.keys:
            return escaped(answer)
        tokens = TOKEN.findall(answer)
        outline = "".join(
            "0" if NUMBER.fullmatch(each) else "a" if each in (*WORDS, *NAMES) else each for each in tokens
        )
        shape = ""
        for at, token in enumerate(tokens):
            if NUMBER.fullmatch(token):
                shape += self.number(outline, _field_of(tokens, at), token).source
            elif re.fullmatch(f"{DATE}|{TIME}", token):
                shape += self._moment(token)
            elif token in (*WORDS, *NAMES) and token not in self.literals:
                words = ("word", WORDS[:FEW]) if token in WORDS else ("name", NAMES[:FEW])
                shape += f"${{{pool(self.slot.names, *words)}}}"
            elif token.isalpha() and token.isascii() and token.lower() not in self._known and token.isupper():
                shape += f"${{[A-Z] * {len(token)}}}" if not self.slot.lessons.letters else token
            else:
                shape += token
        return re.sub(r"\$\{(?!\w+\}|\[A-Z\] \* \d+\})", "$${", shape)

    def numbers_in(self, fitted: Option, answer: str) -> list[tuple[Slot, str]]:
        by_name = {each.name: each for each in self._numbers.values()}
        slots = [
            by_name[name] for name in re.findall(r"\{(\w+)\}", fitted.alternative_for(answer) or "") if name in by_name
        ]
        numbers = [each for each in TOKEN.findall(answer) if NUMBER.fullmatch(each)]
        return list(zip(slots, numbers, strict=True)) if len(slots) == len(numbers) else []


class InnerNumber(NumberSlot):
    """A number inside a text, which may be parsed in any way. `seen` is one that has worked."""

    def __init__(self, holder: Shapes, hint: str, about: str, seen: str) -> None:
        super().__init__(holder.slot.names, hint, about)
        self._holder, self._seen = holder, seen
        self.lessons.limits = holder.slot.lessons.limits
        self.good = [seen] * bool(seen)
        self.is_exploring = False

    def _offered(self) -> list[Option]:
        options = [each for each in super()._offered() if not each.is_all or self.about]
        if self._holder.may_hold_decimals:
            options += [
                self.option(f"${{1.0..{top}.0}}", f"${{1..{top}}}", handicap=at - 0.1)
                for at, top in ((0, 20), (0.6, 100), (0.8, 5000))
            ]
        if CALENDAR.search(self.hint) and self._usual and self._holder.slot.hint != self.hint:
            padded = (f"0${{{self._usual[0]}..9}}", f"${{10..{self._usual[1]}}}", f"${{11..{self._usual[1]}}}")
            options.insert(0, self.option(*padded[: 2 + (self._usual[1] > 12)], handicap=-1))
        digits = len(self._seen)
        options += [self.option("${1..12}", handicap=0.4)]
        if self._seen.isdigit() and digits > 1:
            options += [self.option(f"${{[0-9] * {digits}}}", handicap=UNUSUAL + 0.3)]
            options += [self.option(f"${{{10 ** (digits - 1)}..{10**digits - 1}}}", handicap=0.9)] * (digits < 18)
        return [*options, *[self.option(self._seen, handicap=3)] * bool(self._seen)]


def _field_of(tokens: Sequence[str], at: int) -> int:
    return sum(each.isalnum() or bool(NUMBER.fullmatch(each)) for each in tokens[:at])


def pool(names: Names, hint: str, words: Sequence[str]) -> str:
    return names.piece(hint, [names.one_of(hint, words)])
