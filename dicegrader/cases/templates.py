"""What a lab file's `${...}` stand for. A template is filled in by answering its questions, one after another."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import NamedTuple, Protocol

NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
NUMBER_TO_ITS_END = NUMBER.pattern + "(?![0-9])"
"""It gives no digits back, or a row of numbers would take exponential time to fail."""
LARGEST_LONG = 2**63 - 1
_SEEDS_BEYOND_INT = 0.1


class Question:
    """One thing that an input decides. A search changes the answers, and never the text that they give."""

    counted_by: Question | None = None
    """Where this one is asked once in each turn of a repetition, the question of how many turns there are."""

    def fresh(self, random: Random) -> str:
        return ""

    def changed(self, answer: str, random: Random) -> str:
        return self.fresh(random)

    def accepted(self, answer: str) -> str | None:
        """The answer as this question spells it, or None if it takes no such answer."""
        return None

    def oddities(self, answer: str) -> tuple[str, ...]:
        """The ways in which a handout may not have meant this answer."""
        return ()

    def size_of(self, answer: str) -> int:
        """How hard it is to read."""
        return 1 + len(answer)

    def longer(self, answer: str) -> Sequence[str]:
        """To try where the reference fails on an answer, which may lack a part."""
        return ()

    def plainer(self, answer: str) -> Sequence[str]:
        return ()


Answer = tuple[Question, str]


class Draw(NamedTuple):
    """One input: its answers in the order that they were asked for, and the pin."""

    answers: tuple[Answer, ...]
    pin: int = 0


class Answers:
    """Each question takes the next answer that is planned for it, so a change to one never shifts another's."""

    def __init__(self, planned: Sequence[Answer], otherwise: Callable[[Question], str]) -> None:
        self._planned: dict[Question, list[str]] = {}
        for question, answer in reversed(planned):
            self._planned.setdefault(question, []).append(answer)
        self._otherwise = otherwise
        self.given: list[Answer] = []
        self.named: dict[Named, str] = {}

    def to(self, question: Question) -> str:
        waiting = self._planned.get(question)
        answer = waiting.pop() if waiting else self._otherwise(question)
        self.given.append((question, answer))
        return answer


class Template(Protocol):
    def filled(self, answers: Answers) -> str: ...

    @property
    def inner(self) -> Sequence[Template]: ...

    @property
    def longest(self) -> int:
        """The most characters that it can give."""

    @property
    def pattern(self) -> str:
        """A regular expression for its texts, which takes any number for a range."""


@dataclass(frozen=True, eq=False)
class Placeholder(Question):
    """Stands for a whole number from `low` to `high`: a choice's place, or a decimal without its point."""

    low: int
    high: int
    places: int = 0
    choices: tuple[str, ...] = ()
    is_seed: bool = False
    inner = ()

    @staticmethod
    def among(choices: Sequence[str]) -> Placeholder:
        return Placeholder(0, len(choices) - 1, choices=tuple(choices))

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    @property
    def is_range(self) -> bool:
        return not self.choices and not self.is_seed

    @property
    def longest(self) -> int:
        return max(map(len, self.choices or (self.text(self.low), self.text(self.high))))

    @property
    def pattern(self) -> str:
        return f"(?:{'|'.join(map(re.escape, self.choices))})" if self.choices else NUMBER_TO_ITS_END

    def text(self, number: int) -> str:
        if self.choices:
            return self.choices[number]
        return f"{Decimal(number).scaleb(-self.places):f}" if self.places else str(number)

    def filled(self, answers: Answers) -> str:
        return answers.to(self)

    def fresh(self, random: Random) -> str:
        if self.is_seed and not self.choices:
            # Scattered, because the first draws of neighbouring seeds are much alike.
            is_long = random.random() < _SEEDS_BEYOND_INT
            return str(random.randrange(2**31, 2**48) if is_long else random.randrange(10**7) + 1)
        return self.text(self.low + random.randrange(self.size))

    def changed(self, answer: str, random: Random) -> str:
        if not self.is_range or random.random() < 0.2:
            return self.fresh(random)
        step = random.choice((-1, 1)) * round(self.size ** (random.random() ** 2))
        return self.text(min(self.high, max(self.low, self.number_in(answer) + step)))

    def accepted(self, answer: str) -> str | None:
        if not self.is_range:
            return answer if answer in self.choices else None
        is_inside = NUMBER.fullmatch(answer) and self.low <= self.number_in(answer) <= self.high
        return self.text(self.number_in(answer)) if is_inside else None

    def number_in(self, answer: str) -> int:
        return round(Decimal(answer).scaleb(self.places))


@dataclass(frozen=True, eq=False)
class Text:
    """Fixed texts, with a template between each two."""

    fixed: tuple[str, ...]
    inner: tuple[Template, ...] = ()

    @property
    def longest(self) -> int:
        return sum(map(len, self.fixed)) + sum(each.longest for each in self.inner)

    @property
    def pattern(self) -> str:
        after = (each.pattern + re.escape(text) for each, text in zip(self.inner, self.fixed[1:], strict=True))
        return re.escape(self.fixed[0]) + "".join(after)

    def filled(self, answers: Answers) -> str:
        text = self.fixed[0]
        for at, each in enumerate(self.inner, 1):
            text += each.filled(answers) + self.fixed[at]
        return text


class OneOf:
    def __init__(self, options: Sequence[Template]) -> None:
        self._options = options
        self._which = Placeholder.among([f"#{at}" for at in range(len(options))])
        self.inner = (self._which, *options)
        self.longest = max(each.longest for each in options)

    @property
    def pattern(self) -> str:
        return f"(?:{'|'.join(each.pattern for each in self._options)})"

    def filled(self, answers: Answers) -> str:
        which = answers.to(self._which)
        return self._options[int(which[1:]) if which[0] == "#" else 0].filled(answers)


class Repeat(Question):
    """It is asked before each turn and after the last, which marks the turns for a search to drop or double."""

    def __init__(self, item: Template, count: Template, most: int, separator: str) -> None:
        self._item, self._count, self._most, self._separator = item, count, most, separator
        self.inner = (count, item)
        self.longest = most * (item.longest + len(separator))
        self.counted_by = count if isinstance(count, Question) else None

    @property
    def pattern(self) -> str:
        item = self._item.pattern
        least = self._count.low if isinstance(self._count, Placeholder) and self._count.is_range else 1
        return f"{item}(?:{re.escape(self._separator)}{item}){{{max(0, least - 1)},{max(0, self._most - 1)}}}"

    def filled(self, answers: Answers) -> str:
        turns = []
        for _ in range(min(self._most, int(self._count.filled(answers)))):
            answers.given.append((self, "turn"))
            turns.append(self._item.filled(answers))
        answers.given.append((self, "end"))
        return self._separator.join(turns)


class Named:
    """A value that is drawn once in a case, however often it is used."""

    def __init__(self, value: Template) -> None:
        self.value, self.inner, self.longest = value, (value,), value.longest

    @property
    def pattern(self) -> str:
        return self.value.pattern

    def filled(self, answers: Answers) -> str:
        if self not in answers.named:
            answers.named[self] = self.value.filled(answers)
        return answers.named[self]


def walk(template: Template) -> Iterator[Template]:
    yield template
    for each in template.inner:
        yield from walk(each)


def drawn(template: Template, random: Random) -> str:
    return template.filled(Answers((), lambda question: question.fresh(random)))
