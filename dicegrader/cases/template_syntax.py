"""Reading the `${...}` in a lab file's cases."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from dicegrader.cases.templates import LARGEST_LONG, Named, OneOf, Placeholder, Repeat, Template, Text

MOST_TURNS = 10_000
MOST_CHARACTERS = 1_000_000
_MOST_PLACEHOLDERS, _DEEPEST = 20_000, 30
_PLACEHOLDER = re.compile(r"\$\$\{|\$\{(?:([^}]*)\})?")
_RANGE = re.compile(r"(-?[0-9]{1,19}(?:\.[0-9]{1,15})?)\s*\.\.\s*(-?[0-9]{1,19}(?:\.[0-9]{1,15})?)")
_REPETITION = re.compile(r"""(\[.+\]|[^*]+?)\s*\*\s*([\w.]+)(?:\s+sep\s+(?:"(.*)"|'(.*)'))?""", re.DOTALL)
_JAVA_TEXT = re.compile(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'')
_FORMS = "${1..9}, ${0.5..9.5}, ${a|b}, ${[a-z]}, ${seed}, ${1..9 * 2..5}, or a name from `let` or `pieces`"


@dataclass
class Scope:
    """The names of one block. All its texts are read in one scope, so that they share its `let` values."""

    let: Mapping[str, str] = field(default_factory=dict)
    pieces: Mapping[str, Sequence[str]] = field(default_factory=dict)
    ready: dict[str, Template] = field(default_factory=dict)
    """Those that are read already, or stand for what a proposal has yet to work out."""
    _reading: list[str] = field(default_factory=list)
    _placeholders: int = 0

    def parse(self, source: str, *, is_java: bool = False, most: float = MOST_CHARACTERS) -> Text:
        """Raises ValueError, whose message names every bad placeholder."""
        text = self._text(source, is_java)
        if text.longest > most:
            raise ValueError(f"it can give more than the limit of {MOST_CHARACTERS:,} characters in one case")
        return text

    def _text(self, source: str, is_java: bool) -> Text:
        fixed, inner, mistakes = [""], [], []
        position = 0
        for match in _PLACEHOLDER.finditer(source):
            fixed[-1] += source[position : match.start()]
            position = match.end()
            if match[0] == "$${":
                fixed[-1] += "${"
                continue
            is_code = is_java and '"' not in _JAVA_TEXT.sub("", "".join(fixed))
            try:
                inner.append(self._placeholder(match[1], is_code, source[position : position + 1]))
            except ValueError as mistake:
                mistakes.append(f"{match[0][:60]} {mistake}")
            fixed.append("")
        fixed[-1] += source[position:]
        if mistakes:
            raise ValueError("; ".join(list(dict.fromkeys(mistakes))[:5]))
        return Text(tuple(fixed), tuple(inner))

    def _placeholder(self, inside: str | None, is_code: bool, following: str = "") -> Template:
        if inside is None:
            raise ValueError("is not closed. For the characters themselves, write $${")
        self._placeholders += 1
        if self._placeholders > _MOST_PLACEHOLDERS:
            raise ValueError(f"takes the block past the limit of {_MOST_PLACEHOLDERS:,} placeholders")
        if "|" in inside:
            return Placeholder.among(inside.split("|"))
        inside = inside.strip()
        if repetition := _REPETITION.fullmatch(inside):
            item, times, *separators = repetition.groups("")
            count = self._placeholder(f"{times}..{times}" if times.isdigit() else times, False)
            return Repeat(self._placeholder(item, is_code), count, _most_turns(count), "".join(separators))
        if inside in self.ready or inside in self.let or inside in self.pieces:
            template = self._named(inside, is_code)
        elif len(inside) > 2 and inside[0] + inside[-1] == "[]":
            template = Placeholder.among(_letters(inside[1:-1]))
        else:
            template = Placeholder(1, LARGEST_LONG, is_seed=True) if inside == "seed" else _range(inside)
        lone = _lone_placeholder(template)
        is_long = lone and not lone.choices and not lone.places and max(-lone.low, lone.high) >= 2**31
        needs_suffix = is_code and is_long and not re.match(r"[\w.]", following)
        return Text(("", "L"), (template,)) if needs_suffix else template

    def _named(self, name: str, is_code: bool) -> Template:
        if name in self.ready:
            return self.ready[name]
        if name in self._reading or len(self._reading) > _DEEPEST:
            raise ValueError("uses itself" if name in self._reading else "lies too deep in other pieces")
        self._reading.append(name)
        try:
            if name in self.let:
                return self.ready.setdefault(name, Named(self._text(self.let[name], False)))
            options = [self._text(source, is_code) for source in self.pieces[name]]
            return OneOf(options) if len(options) > 1 else options[0]
        except ValueError as mistake:
            raise ValueError(f"has a mistake: {mistake}"[:300]) from mistake
        finally:
            self._reading.pop()


def parse_text(source: str) -> Text:
    return Scope().parse(source)


def escaped(text: str) -> str:
    """As a template that gives just this text."""
    return text.replace("${", "$${")


def _lone_placeholder(template: Template) -> Placeholder | None:
    while isinstance(template, Named) or (isinstance(template, Text) and template.fixed == ("", "")):
        template = template.inner[0]
    return template if isinstance(template, Placeholder) else None


def _most_turns(count: Template) -> int:
    while isinstance(count, Named) or (isinstance(count, Text) and count.fixed == ("", "")):
        count = count.inner[0]
    if isinstance(count, Placeholder):
        ends = count.choices or (count.text(count.low), count.text(count.high))
    else:
        # A proposal's open count says how large it may become.
        ends = ("".join(count.fixed) if isinstance(count, Text) and not count.inner else getattr(count, "most", ""),)
    if not all(re.fullmatch("[0-9]{1,19}", str(end)) for end in ends):
        raise ValueError("must be repeated a whole number of times, from 0 up")
    if (most := max(map(int, ends))) > MOST_TURNS:
        raise ValueError(f"is repeated more than the limit of {MOST_TURNS:,} times")
    return most


def _letters(alphabet: str) -> list[str]:
    letters: list[str] = []
    for first, last, single in re.findall(r"(.)-(.)|(.)", alphabet, re.DOTALL):
        if first > last:
            raise ValueError("runs backwards: the earlier letter comes first")
        letters += [single] if single else map(chr, range(ord(first), ord(last) + 1))
    return letters


def _range(inside: str) -> Placeholder:
    if not (ends := _RANGE.fullmatch(inside)):
        raise ValueError(f"is no placeholder: write {_FORMS}")
    places = max(len(end.partition(".")[2]) for end in ends.groups())
    low, high = (int(Decimal(end).scaleb(places)) for end in ends.groups())
    if low > high:
        raise ValueError("runs backwards: the smaller end comes first")
    if high - low >= LARGEST_LONG:
        raise ValueError("has more values than a long can count")
    return Placeholder(low, high, places)
