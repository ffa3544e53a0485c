"""Open numbers, and open counts of what is repeated."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from random import Random

from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.prompts import in_words, stated_choices, stated_range, usual_range
from dicegrader.cases.proposing.slots import EMPTY, LARGE, NEGATIVE, OTHER, ZERO, Option, Slot
from dicegrader.cases.templates import NUMBER, NUMBER_TO_ITS_END

_LADDER = (
    (20,),
    (100,),
    (6,),
    (20, 1000),
    (1000,),
    (100, 10_000),
    (10_000,),
    (10_000, 200_000),
    (100, 10_000, 1_000_000),
)
_TINY = ([(0, 9)], [(1, 3)], [(0, 2)], [(0, 1)])
_STILL_USUAL = {(1, 28): 31}
_WILD = (0, 0, -1, -1, 1, 2, 10, 100, 1000)
_NOT_A_NUMBER = "abc"
_STEP, _STATED, _SIGNED = 0.06, 2.5, 4.0
_FAR_BEYOND, _NEVER_LARGE = 50, 2000


class NumberSlot(Slot):
    """`largest` is what its type can hold."""

    pattern = NUMBER_TO_ITS_END
    is_an_item = False

    def __init__(
        self,
        names: Names,
        hint: str,
        about: str = "",
        *,
        is_java: bool = False,
        is_decimal: bool = False,
        largest: int = 2**31 - 1,
    ) -> None:
        super().__init__(names, hint, about, is_java=is_java)
        self.is_decimal, self._largest = is_decimal, largest
        self.is_seed = bool(re.search(r"\bseed\b", f"{in_words(hint)} {about[-40:].lower()}")) and not is_decimal
        self._stated = stated_range(about)
        self._usual = self._stated or usual_range(hint, about)

    @property
    def top(self) -> Decimal:
        """The largest that its fitted option gives."""
        return max(
            map(Decimal, NUMBER.findall(" ".join((self.fitted or self.options[0]).sources).replace("..", " "))),
            default=Decimal(20),
        )

    @property
    def is_unbounded(self) -> bool:
        return not (self._usual or self.lessons.limits or (self.fitted and self.fitted.is_all)) and self.top > 9

    def _between(self, low: object, high: object) -> tuple[str, ...]:
        whole = f"${{{low}..{high}}}"
        if not self.is_decimal:
            return (whole,)
        # A person types whole numbers too where a decimal is read.
        return f"${{{low}.0..{high}.0}}", whole + ".0" * self.is_java

    def _offered(self) -> list[Option]:
        if self.is_seed:
            return [self.option("${seed}" if self._largest > 2**31 and not self.is_java else "${1..1000000}")]
        choices = [each for each in stated_choices(self.about) if NUMBER.fullmatch(each)]
        is_a_menu = len(choices) > 1 and len(set(choices) & self.lessons.keys.keys()) > len(choices) // 2
        first = [self.option(*choices, handicap=-_SIGNED * 2 * is_a_menu, is_all=True)] if len(choices) > 1 else []
        first += [self.option(*self._between(*self._usual))] if self._usual else []
        is_calendar = bool(self._usual and self._usual[1] in (12, 23, 28, 59) and not self._stated)
        start = 3 * _STATED if is_calendar else _STATED if first and (self._stated or choices) else 0.5 + bool(first)
        # The items of a list should now and then be alike.
        ladder = _LADDER if self.is_an_item else (_LADDER[1], _LADDER[0], *_LADDER[2:])
        ranges = [[(1, top) for top in tops] for tops in ladder if tops[-1] <= self._largest]
        limits = sorted({int(Decimal(each)) for each in self.lessons.limits if 1 < abs(Decimal(each)) < 10**9})
        for limit in (each for each in limits[:1] + limits[-1:] if each > 1):
            ranges += [[(1, limit)], [(1, _round_above(limit * 1.3))]]
        ranges += [[(limits[0], limits[-1])], [(limits[0], _round_above(limits[-1] * 1.3))]] if len(limits) > 1 else []
        ranges += [[(1, 12)], *_TINY]
        options = [
            self.option(
                *(it for each in own for it in self._between(*each)),
                handicap=(start if at or first else 0)
                + _STEP * at
                + (own in _TINY) * (1 + 3 * (own[0][0] == 0 and not self._usual)),
            )
            for at, own in enumerate(ranges)
            if own[-1][0] < own[-1][1] <= self._largest
        ]
        keys = [it for each in sorted(self.lessons.keys, key=Decimal) if (it := self.accepted(each))]
        # One key alone is the first of two choices, or a number that ends the input.
        keys += [str(3 - int(keys[0]))] if keys in (["1"], ["2"]) and not self.is_java else []
        if len(keys) > 1:
            options.insert(0, self.option(*keys, handicap=start - 0.7 if first else 0.3, is_all=True))
        if self.is_decimal:
            options.append(
                self.option(
                    "${0.01..0.99}", handicap=-0.1 if re.search("(?i)prob|fraction", self.hint) else start + 0.5
                )
            )
        signed = [self.option(*self._between(-top, top), handicap=_SIGNED) for top in (5, 100)]
        return [*first, *options, *signed]

    def accepted(self, answer: str) -> str | None:
        if answer == _NOT_A_NUMBER and not self.is_java:
            return answer
        if not NUMBER.fullmatch(answer) or abs(number := Decimal(answer)) > self._largest:
            return None
        if not self.is_decimal or number == int(number):
            return str(int(number)) + ".0" * (self.is_decimal and self.is_java)
        return (
            f"{round(number, 2).normalize():f}" if round(number, 2) != int(number) else self.accepted(str(int(number)))
        )

    def size_of(self, answer: str) -> int:
        # A 1 hides too many mistakes to be the plainest number.
        return 3 + max(0, len(answer) - 2) + (answer in ("1", "1.0") or answer[:1] == "-")

    def plainer(self, answer: str) -> Sequence[str]:
        if not self.oddities(answer):
            return ()
        random = Random(answer)
        usual = (each for each in (self.fresh(random) for _ in range(6)) if not self.oddities(each))
        others = (
            self.accepted(each) for each in (answer.lstrip("-"), "3", *(["-1"] * (NEGATIVE in self.oddities(answer))))
        )
        return [*dict.fromkeys((*usual, *filter(None, others)))][:4]

    def odd_versions(self, answer: str) -> Sequence[str]:
        return [each for each in map(self.accepted, (f"-{answer}", "0")) if each]

    def _wild(self, random: Random) -> str:
        if random.random() < 0.06:
            return _NOT_A_NUMBER
        size = 10 ** (random.random() * (12 if self._largest > 2**31 else 7))
        known = [*_WILD, *self.lessons.keys, *self.lessons.limits, *self.names.numbers]
        return str(random.choice((random.choice(known), round(size), -random.randint(1, 50))))

    def _near(self, answer: str, random: Random) -> str:
        if not NUMBER.fullmatch(answer):
            return self.fresh(random)
        old = Decimal(answer)
        step = Decimal(random.choice((1, 1, 2, 5, 10, "0.5", "0.25")))
        return f"{random.choice((old + step, old - step, old + step, old * 2, old * 10, old / 2, -old)):f}"

    def _odd(self, answer: str) -> tuple[str, ...]:
        if not NUMBER.fullmatch(answer):
            return (OTHER,)
        if self.is_seed and int(answer) > 0:
            return ()
        number, usual, fitted = Decimal(answer), self._usual, self.fitted
        if fitted and fitted.is_all:
            return () if answer in fitted.sources else (OTHER,)
        lows = [
            Decimal(each)
            for source in (fitted.sources if fitted else ())
            for each in re.findall(r"\{(-?[0-9]+)", source)
        ]
        is_usual = usual and (not fitted or self.top == usual[1])
        lowest = min([*lows, *([Decimal(usual[0])] if usual and is_usual else [])], default=Decimal(1))
        if number <= 0 and number < lowest and not lowest < 0:
            return (NEGATIVE,) if number < 0 else (ZERO,)
        if usual and is_usual and not usual[0] <= number <= _STILL_USUAL.get(usual, usual[1]) and usual[1] > 3:
            return (OTHER,)
        return (
            (LARGE,) if abs(number) > (max(Decimal(_NEVER_LARGE), _FAR_BEYOND * self.top) if fitted else 10**6) else ()
        )


class CountSlot(Slot):
    """How often something is repeated. With `may_be_none`, 0 is as usual as any other count."""

    pattern = "[0-9]+"
    most = 40

    def __init__(self, names: Names, hint: str, *, may_be_none: bool = False, usual: int = 6) -> None:
        super().__init__(names, hint)
        self._least, self._usual = int(not may_be_none), usual

    def _offered(self) -> list[Option]:
        ranges = (
            (self._least, self._usual),
            (2, self._usual + 1),
            (self._least, 2 * self._usual),
            (3, self._usual + 2),
        )
        options = [
            self.option(f"${{{low}..{high}}}", handicap=0.6 * bool(at) + _STEP * at)
            for at, (low, high) in enumerate(ranges)
        ]
        options += [self.option("${0..1}", handicap=0.8)] * (not self._least)
        sizes = [*self.lessons.keys, *self.lessons.limits, "2", "3"] if self._least else []
        return [
            *options,
            *(self.option(each, handicap=2, is_all=True) for each in sizes if self.accepted(each) == each),
        ]

    def accepted(self, answer: str) -> str | None:
        return answer if answer.isdigit() and answer.isascii() and int(answer) <= self.most else None

    def size_of(self, answer: str) -> int:
        return 0

    def odd_versions(self, answer: str) -> Sequence[str]:
        return ["0", "1"]

    def _wild(self, random: Random) -> str:
        return str(random.choice((0, 0, 1, 2, random.randint(3, 12))))

    def _near(self, answer: str, random: Random) -> str:
        return str(max(0, int(answer) + random.choice((-1, 1, 1, 2))))

    def _odd(self, answer: str) -> tuple[str, ...]:
        if answer == "0" and self._least:
            return (EMPTY,)
        return (OTHER,) if self.fitted and self.fitted.is_all and answer not in self.fitted.sources else ()


def _round_above(number: float) -> int:
    unit = int(10 ** (len(str(int(number))) - 1))
    return -(-int(number) // unit) * unit
