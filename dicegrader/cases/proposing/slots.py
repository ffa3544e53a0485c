"""An input whose range or form is still open. A search learns of it, and then one of its options is fitted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from dicegrader.cases.proposing.names import Names
from dicegrader.cases.template_syntax import escaped
from dicegrader.cases.templates import Answers, Question, Text, drawn

NEGATIVE, ZERO, EMPTY, LARGE, CAPITALS, NULL = (
    "negative numbers",
    "zero",
    "empty input",
    "large numbers",
    "capital letters",
    "null",
)
OTHER, END_OF_INPUT = "input of another form", "input that ends early"
END = "\3"
"""The answer that ends a file, as in Conversation.java."""
_MOST_GOOD = 40


@dataclass(eq=False)
class Option:
    sources: tuple[str, ...]
    names: Names
    handicap: float = 0
    """By how much it must do better than the plainest option."""
    is_all: bool = False
    """Whether nothing but its own texts is meant, as with a menu's choices."""

    @cached_property
    def templates(self) -> list[Text]:
        return [self.names.parse(each) for each in self.sources]

    @property
    def can_be_written(self) -> bool:
        """Not if a text of the reference's in it would be read as part of a placeholder."""
        try:
            return bool(self.templates)
        except ValueError:
            return False

    def alternative_for(self, answer: str) -> str | None:
        pairs = zip(self.sources, self.templates, strict=True)
        return next((source for source, template in pairs if re.fullmatch(template.pattern, answer)), None)


@dataclass
class Lessons:
    """What the reference has been seen to compare a slot's answers with."""

    keys: dict[str, None] = field(default_factory=dict)
    limits: dict[str, None] = field(default_factory=dict)
    letters: dict[str, None] = field(default_factory=dict)
    lengths: dict[str, None] = field(default_factory=dict)
    parts: dict[str, None] = field(default_factory=dict)
    patterns: dict[str, None] = field(default_factory=dict)


class Slot(Question):
    """`about` is all that names it: its variable, and its prompt."""

    inner = ()
    longest = 20

    def __init__(self, names: Names, hint: str, about: str = "", *, is_java: bool = False) -> None:
        self.names, self.hint, self.about, self.is_java = names, hint, about, is_java
        self.name = names.add(hint, self)
        self.lessons = Lessons()
        self.good: list[str] = []
        """Answers from runs that ended well."""
        self.fitted: Option | None = None
        self.is_exploring = True
        """Whether it still gives other answers than its fitted option's."""
        self.is_fixed = False
        self._options: list[Option] = []
        self._oddities: dict[str, tuple[str, ...]] = {}

    @property
    def source(self) -> str:
        return f"${{{self.name}}}"

    @property
    def sources(self) -> Sequence[str]:
        return [self.names.either(self.hint, (self.fitted or self.options[0]).sources)]

    @property
    def pattern(self) -> str:
        return ".*"

    @property
    def options(self) -> list[Option]:
        """The plainest first."""
        if not self._options:
            distinct = {each.sources: each for each in reversed(self._offered())}
            self._options = [each for each in reversed(distinct.values()) if each.can_be_written]
        return self._options

    @property
    def inner_slots(self) -> Sequence[Slot]:
        """Those that its fitted option uses."""
        return ()

    def option(self, *sources: str, handicap: float = 0, is_all: bool = False) -> Option:
        return Option(sources, self.names, handicap, is_all)

    def reconsider(self) -> None:
        """After new lessons."""
        self._options, self._oddities = [], {}

    def fit(self, option: Option) -> None:
        self.fitted, self._oddities = option, {}

    def fix(self, answer: str) -> None:
        self.fit(self.option(escaped(answer), is_all=True))
        self.is_fixed = True

    def remember(self, answer: str) -> None:
        if answer not in self.good and not self.oddities(answer):
            self.good = [*self.good[-_MOST_GOOD:], answer]

    def filled(self, answers: Answers) -> str:
        return answers.to(self)

    def fresh(self, random: Random) -> str:
        chance = random.random()
        if self.fitted and (self.is_fixed or not self.is_exploring or chance < 0.9):
            return drawn(random.choice(self.fitted.templates), random)
        if self.good and (chance < 0.55 or not self.is_exploring):
            return random.choice(self.good)
        if self.is_exploring and chance > 0.85 and (wild := self.accepted(self._wild(random))) is not None:
            return wild
        return drawn(random.choice(self.options[int(len(self.options) * random.random() ** 2)].templates), random)

    def changed(self, answer: str, random: Random) -> str:
        if self.is_fixed or answer == END or random.random() < 0.25:
            return self.fresh(random)
        near = self.accepted(self._wild(random) if random.random() < 0.2 else self._near(answer, random))
        return answer if near is None else near

    def oddities(self, answer: str) -> tuple[str, ...]:
        if answer not in self._oddities:
            is_other = self.is_fixed and self.fitted and answer not in self.fitted.sources
            self._oddities[answer] = () if answer == END else (OTHER,) if is_other else self._odd(answer)
        return self._oddities[answer]

    def odd_versions(self, answer: str) -> Sequence[str]:
        """Those that a handout may not cover, and that a student may forget."""
        return ()

    def _offered(self) -> list[Option]:
        raise NotImplementedError

    def _wild(self, random: Random) -> str:
        """An answer that no option need give."""
        raise NotImplementedError

    def _near(self, answer: str, random: Random) -> str:
        raise NotImplementedError

    def _odd(self, answer: str) -> tuple[str, ...]:
        raise NotImplementedError


class Variant(Question):
    """A template that a search now and then replaces by another. Only the usual one is written down."""

    inner = ()
    longest = 200
    pattern = ".*"

    def __init__(self, names: Names, usual: str, other: str, oddity: str = "") -> None:
        self._templates = {"": names.parse(usual), "#": names.parse(other)}
        self._oddity, self.sources = oddity, [usual]
        self.source = f"${{{names.add('value', self)}}}"

    def filled(self, answers: Answers) -> str:
        return self._templates.get(answers.to(self), self._templates[""]).filled(answers)

    def fresh(self, random: Random) -> str:
        return "#" * (not self._oddity and random.random() < 0.3)

    def changed(self, answer: str, random: Random) -> str:
        return "" if answer else "#"

    def oddities(self, answer: str) -> tuple[str, ...]:
        return (self._oddity,) if answer and self._oddity else ()

    def size_of(self, answer: str) -> int:
        return 8 * len(answer)

    def plainer(self, answer: str) -> Sequence[str]:
        return [""] if answer else []
