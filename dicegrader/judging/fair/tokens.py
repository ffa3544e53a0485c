"""Cutting a line into values and phrases, by where its characters came from. A phrase is the words of a literal."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from itertools import starmap

from dicegrader.judging.fair.words import stem
from dicegrader.model.origins import FIRST_OF_A_CALL, LITERAL, LITERAL_START, NUMBER, NUMBER_START, OF_A_LITERAL

SIGN = "s"
"""The mark of a punctuation mark that is an answer."""
_PATTERN = r"""
    (?:(?P<minus>(?<![\w)\]-])[-\u2212][$\u00a3\u20ac]?)?
        (?P<digits>%s(?<![0-9]\.)[0-9]+\.[0-9]+(?![0-9]|\.[0-9])(?:[eE][-+]?[0-9]{1,3})?
            |[0-9]+|(?<![\w.])\.[0-9]+|(?:NaN|Infinity)\b)
        (?:(?:['\u2019]?s|st|nd|rd|th)\b)?)
    |(?P<break>\band\b|[,;|()\[\]{}!?]|\.(?![^\W\d])|\ -+\ )
    |(?P<word>(?<!\w)[A-F][-+](?![\w+-])|[^\W\d](?:\.[^\W\d]\b)+|[^\W\d]+(?:['\u2019](?!s\b)[^\W\d]+)?
        |(?<=\ )[<>]=?(?=\ \S)|(?<=\ )[-+<>=]$)(?:['\u2019]s\b)?
    |(?<![*\#])[*\#](?=\ *-?[0-9])
    |(?P<bar>[*\#\u2588\u25a0](?:\ ?[*\#\u2588\u25a0])*)
    |(?P<gap>[:=]|\s\s+|\t)
"""
_PLAIN = re.compile(_PATTERN % "", re.VERBOSE)
_GROUPED = re.compile(_PATTERN % r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|", re.VERBOSE)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_SET_APART = re.compile(f"{NUMBER_START}{NUMBER}*|{SIGN}")
_FORMATTED = re.compile(r"([0-9]+(?:[^\w][0-9]+)*)([eE][-+]?[0-9]{1,3})?")
_MINUS_BEFORE = re.compile(r"(?<![\w)\]-])-[$\u00a3\u20ac]?$")
_ENDINGS = ("", "s", "es", "y", "ies")


class TokenKind(Enum):
    NUMBER = auto()
    WORD = auto()
    """Text that the program read or computed."""
    BAR = auto()
    PICTURE = auto()
    """A whole line of signs."""
    PHRASE = auto()
    BREAK = auto()
    """Punctuation that may end a clause."""
    GAP = auto()
    """Ends a phrase, but not its clause."""


@dataclass(slots=True, eq=False)
class Token:
    """Shared between lines, so never changed. What follows from the key is worked out once, and read many times."""

    kind: TokenKind
    text: str
    key: object
    """What it is compared by: a Decimal, a text without case, or a phrase's stems. None for punctuation."""
    is_literal: bool = False
    """A number that a string literal spells together with words, or a picture that is typed whole."""
    rounding: float = 0
    """How far off a number may be that a format has given an exponent."""
    words: tuple[str, ...] = field(init=False, default=())
    """Of a phrase, which always has some."""
    magnitude: float | None = field(init=False, default=None)
    """Of a number other than NaN and Infinity."""
    places: int = field(init=False, default=0)
    drawing: TokenKind | None = field(init=False, default=None)
    """The kind of a bar or a picture."""

    def __post_init__(self) -> None:
        if isinstance(self.key, tuple):
            self.words = self.key
        elif isinstance(self.key, Decimal):
            self.magnitude, self.places = float(self.key), max(0, -int(self.key.as_tuple().exponent))
        elif self.kind in (TokenKind.BAR, TokenKind.PICTURE):
            self.drawing = self.kind


Tokens = tuple[Token, ...]


def is_rule(text: str) -> bool:
    return not text.strip("-=_~+|. \t\u2500\u2550")


def tokens_of(text: str, groups_digits: bool = False) -> list[Token]:
    """With every word a value."""
    return list(starmap(_token, (_GROUPED if groups_digits else _PLAIN).findall(text)))


# A class prints the same numbers and words over and over.
@lru_cache(maxsize=65536)
def _token(minus: str, digits: str, pause: str, word: str, bar: str, gap: str) -> Token:
    if digits:
        value = Decimal(("-" if minus else "") + digits.replace(",", ""))
        return Token(TokenKind.NUMBER, minus + digits, value if value.is_finite() else str(value))
    if word:
        return Token(TokenKind.WORD, word, word.casefold().replace(".", ""))
    if bar:
        return Token(TokenKind.BAR, bar, "*" * len(bar.replace(" ", "")))
    return Token(TokenKind.BREAK, pause, None) if pause else Token(TokenKind.GAP, gap, None)


@lru_cache(maxsize=4096)
def phrase_of(*words: str) -> Token:
    return Token(TokenKind.PHRASE, " ".join(words), tuple(stem(word.replace(".", "")) for word in words))


def cut_line(text: str, marks: str, groups_digits: bool, value_at: Callable[[int], float | None]) -> Iterator[Token]:
    """`value_at` gives the value that the formatted number at a place in the line had before."""
    if not _LETTER_OR_DIGIT.search(text):
        if text.strip("[](){}<>,:; \t") or SIGN in marks:
            is_typed = len(text) > 2 and marks[0] in OF_A_LITERAL and not marks[1:].strip(LITERAL)
            yield Token(TokenKind.PICTURE, text, text, is_typed or (is_rule(text) and SIGN not in marks))
        return
    pattern, done = _GROUPED if groups_digits else _PLAIN, 0
    for stretch in _SET_APART.finditer(marks):
        start, end = stretch.span()
        if stretch[0] == SIGN:
            token = Token(TokenKind.WORD, text[start], text[start])
        elif not _FORMATTED.search(text, start, end) or (value := value_at(start)) is None:
            continue
        else:
            token = _formatted(text[start:end], -abs(value) if _MINUS_BEFORE.search(text[done:start]) else value)
        yield from _cut_text(text[done:start], marks[done:start], pattern)
        yield token
        done = end
    yield from _cut_text(text[done:], marks[done:], pattern)


def _formatted(text: str, value: float) -> Token:
    """The digits are those that were printed. The value tells their sign, and which mark is the decimal point."""
    digits, exponent = max(_FORMATTED.findall(text), key=lambda found: len(found[0]))
    *wholes, last = re.split(r"\D", digits)
    readings = [Decimal(f"{''.join(wholes)}{point}{last}{exponent}") for point in ("", ".")[: 1 + bool(wholes)]]
    number = min(readings, key=lambda each: abs(float(each) - abs(value) * (100 if "%" in text else 1)))
    rounding = 0.5 * 10.0 ** max(-300, min(300, int(number.as_tuple().exponent))) if exponent and wholes else 0
    return Token(TokenKind.NUMBER, text.strip(), -number if value < 0 else number, rounding=rounding)


def _cut_text(text: str, marks: str, pattern: re.Pattern[str]) -> Iterator[Token]:
    words: list[str] = []
    after_a_number, word_end = False, -1
    for start, end, token, is_wording in _parts(text, marks, pattern):
        starts = marks[word_end : start + 1] if words else ""
        if words and (not is_wording or LITERAL_START in starts or FIRST_OF_A_CALL in starts):
            yield phrase_of(*words)
            words = []
        if is_wording:
            if not words and marks[: start + 1].rstrip(LITERAL).endswith(FIRST_OF_A_CALL):
                # A label belongs to the values of its own call.
                yield _token("", "", ",", "", "", "")
            words.append(token.text)
            word_end, after_a_number = end, False
        elif token.kind is TokenKind.NUMBER:
            after_a_number = True
            if marks[end - 1] not in OF_A_LITERAL or not _has_words(text, marks, end - 1):
                yield token
            # The 1 of "x1" is part of a name.
            elif start != word_end:
                yield replace(token, is_literal=True)
        elif token.kind is not TokenKind.GAP:
            after_a_number &= token.key is None
            yield token
        elif token.text == "=" and after_a_number:
            # In "1 + 2 + 3 = 6" the result has a place of its own, however long the sum.
            yield phrase_of("=")
    if words:
        yield phrase_of(*words)


def _parts(text: str, marks: str, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, Token, bool]]:
    """Each token with its span, and whether it is a word of a literal."""
    for found in pattern.finditer(text):
        token, (start, end) = _token(*found.groups("")), found.span()
        if end == len(text) and found[0] in "-+<>=" and marks[start] == LITERAL:
            # The sign in "Your number >" compares nothing. One that is a literal by itself does.
            continue
        if token.kind is not TokenKind.WORD or marks[start] not in OF_A_LITERAL:
            yield start, end, token, False
            continue
        word = token.text
        joint = len(word) - len(marks[start + 1 : start + len(word)].lstrip(LITERAL))
        if word[joint - 1].islower() and word[joint:][:1].isupper():
            # `"Hello" + name` lacks a space, and is still a greeting and a name.
            yield start, start + joint, _token("", "", "", word[:joint], "", ""), True
            yield start + joint, end, _token("", "", "", word[joint:], "", ""), marks[start + joint] in OF_A_LITERAL
        else:
            # A word that is put together, as a Roman numeral is, is computed.
            yield start, end, token, word[joint:] in _ENDINGS and marks[start + len(word) - 1] in OF_A_LITERAL


def _has_words(text: str, marks: str, at: int) -> bool:
    """Whether the literal in which a character stands has any."""
    start = max(0, len(marks[: at + 1].rstrip(LITERAL)) - 1)
    return any(map(str.isalpha, text[start : len(marks) - len(marks[at + 1 :].lstrip(LITERAL))]))
