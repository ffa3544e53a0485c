"""Open texts: a line, a word or a character."""

from __future__ import annotations

import re
import string
from collections.abc import Sequence
from itertools import product
from random import Random
from typing import Literal

from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.patterns import text_matching
from dicegrader.cases.proposing.shapes import CALENDAR, DATE, FEW, NAMES, TIME, TOKEN, WORDS, Shapes
from dicegrader.cases.proposing.slots import CAPITALS, EMPTY, NEGATIVE, OTHER, ZERO, Option, Slot
from dicegrader.cases.proposing.text_options import options_for
from dicegrader.cases.templates import NUMBER, drawn

_ANY_CHARACTERS = "aeiobcxzAEBXZ0159 .,!?-"
_EVERY_LETTER = ("the quick brown fox jumps over the lazy dog", string.ascii_lowercase)
_LONGEST = 120
_NO_MOMENT = re.compile(r"[0-9]{3}:|:[0-9]{3}|[-:]-[0-9]|,-[0-9]+:|\b(?!19|20)[0-9]{3,}-[0-9]+-")

Extent = Literal["line", "word", "character"]


class TextSlot(Slot):
    """`literals` are the reference's short texts. In Java, an answer is as it stands between its quotes."""

    def __init__(
        self, names: Names, hint: str, about: str, extent: Extent, literals: Sequence[str], *, is_java: bool = False
    ) -> None:
        super().__init__(names, hint, about, is_java=is_java)
        self.extent, self.pads = extent, False
        self._has_times = any(re.fullmatch(TIME, each) for each in literals)
        self.literals = [each for text in literals if (each := self.accepted(text))]
        self.shapes = Shapes(self, self.literals)
        self.sized_by: tuple[NumberSlot, str] | None = None
        """For a row of a grid: the number that says how long it is, and its template with `WIDTH` for that."""
        self.rows: Sequence[str] = ()
        """What it would be given by the data file beside the reference."""
        self.columns: Sequence[Sequence[str]] = ()
        """Words from that file, for a slot that is typed."""
        self._classes: set[str] | None = None

    @property
    def inner_slots(self) -> Sequence[Slot]:
        return self.shapes.numbers_of(self.fitted) if self.fitted else ()

    def fit(self, option: Option) -> None:
        super().fit(option)
        self._classes = None
        # A date or a time is written with two digits, which a student may count on.
        self.pads = len(self.inner_slots) > 1 and all(
            CALENDAR.search(each.hint) or "year" in each.hint for each in self.inner_slots
        )

    def _offered(self) -> list[Option]:
        return options_for(self)

    def accepted(self, answer: str) -> str | None:
        if self._has_times:
            answer = re.sub(r"(?<![0-9:])([0-9]{1,2}):([0-9]{1,2})(?![0-9:])", _as_a_time, answer)
        if self.pads and re.fullmatch(r"[0-9]+([-/:.][0-9]+)+", answer):
            answer = re.sub(r"\b(?=[0-9]\b)", "0", answer)
        if self.is_java:
            answer = answer.replace("\n", "\\n").replace("\t", "\\t")
        elif "\t" in answer and self.extent == "line":
            return answer if answer.replace("\t", "").isprintable() else None
        is_broken = self.is_java and not re.fullmatch(r'(?:[^"\\]|\\[nt"\\])*', answer)
        if (
            is_broken
            or len(answer) > _LONGEST
            or not answer.isprintable()
            or (self.is_fixed and answer not in self.sources)
        ):
            return None
        if self.extent == "character":
            return answer if len(answer) == 1 and answer != "'" else None
        return answer if self.extent == "line" or (answer and " " not in answer) else None

    def size_of(self, answer: str) -> int:
        tokens = TOKEN.findall(answer)
        # A command is no plain name for a thing.
        return (
            1
            + 6 * (not answer)
            + sum(map(self._token_size, tokens))
            + 2 * sum(each in self.lessons.keys for each in tokens[1:])
        )

    def _token_size(self, token: str) -> int:
        if token in self.lessons.keys or (token in self.literals and not token[0].isdigit()):
            return 2 + (not token.isalnum() and token != " ")
        if NUMBER.fullmatch(token):
            return 4 + len(token) // 3 + (token[0] == "-")
        if re.fullmatch(f"{DATE}|{TIME}", token):
            return 5
        is_word = (token in WORDS and token != "a") or token in NAMES
        return 3 if is_word else 1 if token == " " else 4 + len(token)

    def plainer(self, answer: str) -> Sequence[str]:
        tokens, usual = TOKEN.findall(answer), TOKEN.findall(self.fresh(Random(answer)))
        texts = (
            [self.fresh(Random(answer)), WORDS[0], answer.lower(), *list(self.lessons.keys)[:3]]
            if self.oddities(answer)
            else []
        )
        for at, token in enumerate(tokens[:12]):
            before, after = "".join(tokens[:at]), "".join(tokens[at + 1 :])
            others = (
                [WORDS[at % FEW], "7"]
                if token.isalnum() or NUMBER.fullmatch(token)
                else [" ", token + WORDS[1], WORDS[1] + token]
            )
            shorter = [token[1:], token[:-1]] if self._token_size(token) > 5 else []
            texts += [before + each + after for each in ("", *usual[at : at + 1], *others, *shorter)]
            texts += [before + "".join(tokens[at + 2 :]), before]
        cost = len(self.oddities(answer)), self.size_of(answer)
        allowed = (each for each in map(self.accepted, dict.fromkeys(texts)) if each is not None)
        return [each for each in allowed if (len(self.oddities(each)), self.size_of(each)) < cost][:16]

    def longer(self, answer: str) -> Sequence[str]:
        fields = [each for size in (1, 2, 3) for each in product(("7", WORDS[0]), repeat=size)]
        texts = (part.join((answer, *each)) for part in list(self.lessons.parts)[:2] or [" "] for each in fields)
        formatted = [each for each in self.literals if re.fullmatch(r"[0-9][-0-9:T]{4,}", each)]
        return [each for each in map(self.accepted, (*formatted, *texts)) if each]

    def odd_versions(self, answer: str) -> Sequence[str]:
        negative = re.sub(r"(?<![\w.-])(?=[1-9][0-9.]*$)", "-", answer)
        texts = (answer.upper(), answer.capitalize(), answer.lower(), negative, "", f"{answer}, 42 {answer}!")
        return [each for each in map(self.accepted, dict.fromkeys(texts)) if each is not None and each != answer]

    def _any_token(self, random: Random) -> str:
        lessons = self.lessons
        pools = [WORDS, NAMES, _ANY_CHARACTERS, [str(random.randint(1, 12))], [str(random.randint(1, 2100))]]
        pools += filter(None, (self.literals, list(lessons.keys), list(lessons.letters), list(lessons.parts)))
        return random.choice(random.choice(pools))

    def _wild(self, random: Random) -> str:
        if self.lessons.patterns and random.random() < 0.5:
            return text_matching(random.choice(list(self.lessons.patterns)), random)
        if self.extent == "character" or random.random() < 0.3:
            return random.choice((self._any_token(random), self._any_token(random), ""))
        if random.random() < 0.05:
            return random.choice(_EVERY_LETTER)
        separator = random.choice([*self.lessons.parts, *self.lessons.parts, " "])
        share_of_words = random.choice((0, 0.3, 0.5))
        fields = [
            self._any_token(random) if random.random() < share_of_words else str(random.randint(1, 12))
            for _ in range(random.choice((2, 2, 3, 3, 4, 5, 6)))
        ]
        command = [random.choice(list(self.lessons.keys))] if self.lessons.keys and random.random() < 0.6 else []
        return separator.join([*command, *fields[: random.randint(1, 3) if command else None]])

    def _near(self, answer: str, random: Random) -> str:
        if self.extent == "character":
            return self._wild(random)
        units = TOKEN.findall(answer) if random.random() < 0.6 else list(answer)
        at = random.randint(0, len(units))
        before, own, after = "".join(units[:at]), "".join(units[at : at + 1]), "".join(units[at + 1 :])
        new, separator = self._any_token(random), random.choice([*self.lessons.parts, " "])
        if self.fitted and random.random() < 0.3:
            new = "".join(TOKEN.findall(self.fresh(random))[at : at + 1])
        changes = (
            new,
            new,
            own + new,
            "",
            own * 2,
            own.swapcase(),
            own + separator + new,
            random.choice(units or [""]),
        )
        wholes = (answer.upper(), answer.capitalize(), answer + answer[::-1], answer + separator + answer)
        return before + random.choice(changes) + after if random.random() < 0.85 else random.choice(wholes)

    def _odd(self, answer: str) -> tuple[str, ...]:
        fitted = self.fitted
        if answer in self.lessons.keys:
            return ()
        if not answer:
            return (EMPTY,)
        if self.accepted(answer) != answer:
            # From before its form was known, and so further off than one wrong field.
            return (OTHER,) * 4
        if (
            _NO_MOMENT.search(answer)
            and (self._has_times or ":" not in answer)
            and any(re.search(f"{DATE}|{TIME}", each) for each in self.literals)
        ):
            return (OTHER,)
        is_own = bool(fitted and fitted.is_all and fitted.alternative_for(answer))
        if fitted and fitted.is_all and not is_own:
            is_recased = any(map(fitted.alternative_for, (answer.lower(), answer.upper())))
            return (CAPITALS,) if is_recased else (OTHER,) * (1 + self._is_ragged(answer))
        if fitted and is_own and (own := self.shapes.numbers_in(fitted, answer)):
            return tuple(way for slot, number in own for way in slot.oddities(number))
        ways = []
        numbers = (
            [each for each in TOKEN.findall(answer) if NUMBER.fullmatch(each)] if is_own or self.lessons.parts else []
        )
        if not (fitted and any(re.search(r"\{(-|0|\[0)", it) for each in self.inner_slots for it in each.sources)):
            ways += [NEGATIVE] * any(each[0] == "-" for each in numbers) + [ZERO] * ("0" in numbers)
        is_ragged = self._is_ragged(answer)
        if (is_ragged and not is_own and " " not in self.lessons.letters) or answer.casefold() in (
            *map(str.casefold, self.lessons.keys),
        ):
            ways.append(OTHER if is_ragged else CAPITALS)
        elif fitted and not fitted.is_all and (foreign := set(map(_class_of, answer)) - self._own_classes(fitted)):
            ways.append(CAPITALS if foreign == {"A"} else OTHER)
        return tuple(ways)

    def _is_ragged(self, answer: str) -> bool:
        """Whether a field of it is empty."""
        between = "[" + "".join(each for each in ",;:=/" if each in (*self.lessons.parts, *self.literals)) + " ]"
        return self.extent != "character" and bool(re.search(rf"^{between}|{between}$|({between})\1", answer))

    def _own_classes(self, fitted: Option) -> set[str]:
        if self._classes is None:
            random = Random(0)
            texts = (drawn(each, random) for each in fitted.templates for _ in range(30))
            self._classes = {_class_of(each) for text in texts for each in text}
        return self._classes


def _as_a_time(found: re.Match[str]) -> str:
    return f"{int(found[1]) % 24:02}:{int(found[2]) % 60:02}"


def _class_of(character: str) -> str:
    return "a" if character.islower() else "A" if character.isupper() else "0" if character.isdigit() else character
