"""Cutting a line into values and phrases. A phrase is wording that the program's own string literals spell."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby, pairwise, starmap

from dicegrader.java.literals import Literals
from dicegrader.judging.fair.words import stem

_MAX_LINE_CHARS = 20_000
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_PATTERN = r"""
    (?:(?P<minus>(?<![\w)\]-])[-\u2212][$\u00a3\u20ac]?)?
        (?P<digits>%s[0-9]+\.[0-9]+(?:[eE][-+]?[0-9]{1,3})?|[0-9]+|(?<![\w.])\.[0-9]+|(?:NaN|Infinity)\b)
        (?:(?:['\u2019]?s|st|nd|rd|th)\b)?)
    |(?P<break>\band\b|[,;|()\[\]{}!?]|\.(?![^\W\d])|\ -+\ )
    |(?P<word>(?<!\w)[A-F][-+](?![\w+-])|[^\W\d]+(?:['\u2019](?!s\b)[^\W\d]+)?|(?<=\ )[<>]=?(?=\ \S))(?:['\u2019]s\b)?
    |(?<![*\#])[*\#](?=\ *-?[0-9])
    |(?P<bar>[*\#\u2588\u25a0](?:\ ?[*\#\u2588\u25a0])*)
    |(?P<gap>[:=]|\s\s+|\t)
"""
_PLAIN = re.compile(_PATTERN % "", re.VERBOSE)
_GROUPED = re.compile(_PATTERN % r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|", re.VERBOSE)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_GLUED = re.compile(r"[^\W\dA-Z_][^\W\da-z_]")
_SUFFIXES = ("s", "es", "st", "nd", "rd", "th")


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
    """A number that a string literal spells together with the word beside it, or a picture that is typed whole."""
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


def visible(text: str) -> str:
    return _COLOUR_CODE.sub("", text[:_MAX_LINE_CHARS]).rstrip()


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
        return Token(TokenKind.WORD, word, word.casefold())
    if bar:
        return Token(TokenKind.BAR, bar, "*" * len(bar.replace(" ", "")))
    return Token(TokenKind.BREAK, pause, None) if pause else Token(TokenKind.GAP, gap, None)


@lru_cache(maxsize=4096)
def _phrase(text: str, stems: tuple[str, ...]) -> Token:
    return Token(TokenKind.PHRASE, text, stems)


class Vocabulary:
    """The phrases of one program."""

    def __init__(self, literals: Literals) -> None:
        self.literals = literals
        self._cut: dict[str, Tokens] = {}
        self._beside_numbers: set[tuple[object, object]] = set()
        phrases: set[tuple[str, ...]] = set()
        self._lines = {line.rstrip() for text in literals.texts for line in visible(text).splitlines()}
        for line in self._lines:
            tokens = tokens_of(line, literals.groups_digits)
            spelled = [token.key for token in tokens if token.key is not None]
            self._beside_numbers.update(pairwise(spelled))
            for is_word, run in groupby(tokens, lambda token: token.kind is TokenKind.WORD):
                words = tuple(stem(token.text) for token in run) if is_word else ()
                # In `face + "s and " + ...` the first letter ends up on the number.
                phrases.update((words, words[1:] if words[:1] and words[0] in _SUFFIXES else ()))
        self._spelled = {key for pair in self._beside_numbers for key in pair}
        self._names = {name for line in self._lines for name in re.findall(r"[^\W\d]+[0-9]+", line)}
        self._arrow_prompts = [line[-20:] for line in self._lines if re.search(r"\w\W*>$", line)]
        self.phrases = frozenset(phrases - {()})
        self._by_first_word: dict[str, list[tuple[str, ...]]] = {}
        for phrase in sorted(self.phrases, key=len, reverse=True):
            self._by_first_word.setdefault(phrase[0], []).append(phrase)
        self._last_words = {phrase[-1] for phrase in self.phrases if len(phrase[-1]) >= 3}

    def cut(self, line: str) -> Tokens:
        if line not in self._cut:
            self._cut[line] = tuple(self._tokens(visible(line)))
        return self._cut[line]

    def _tokens(self, text: str) -> Iterator[Token]:
        if text and not _LETTER_OR_DIGIT.search(text):
            if text.strip("[](){}<>,:; \t"):
                yield Token(TokenKind.PICTURE, text, text, is_rule(text) or (len(text) > 2 and text in self._lines))
            return
        for prompt in self._arrow_prompts:
            # The sign in "Your number > " compares nothing.
            text = text.replace(prompt, prompt.rstrip(">") + ":")
        tokens = tokens_of(text, self.literals.groups_digits)
        if _GLUED.search(text):
            tokens = [part for token in tokens for part in self._unglued(token)]
        # In Python 3.11 a member of an Enum is slow to look up, and this loop sees every token of a class.
        number, word, gap = TokenKind.NUMBER, TokenKind.WORD, TokenKind.GAP
        resume_at, after_a_number = 0, False
        for at, token in enumerate(tokens):
            if at < resume_at:
                continue
            if token.kind is number:
                after_a_number = True
                if token.key not in self._spelled or not self._is_literal(tokens, at):
                    yield token
                # The 1 of "x1" is part of a name.
                elif not (at and f"{tokens[at - 1].text}{token.text}" in self._names):
                    yield replace(token, is_literal=True)
            elif token.kind is gap:
                if token.text == "=" and after_a_number:
                    # In "1 + 2 + 3 = 6" the result has a place of its own, however long the sum.
                    yield _phrase("=", ("=",))
            else:
                after_a_number &= token.key is None
                phrase = self._phrase_at(tokens, at) if token.kind is word else None
                resume_at = at + len(phrase.words) if phrase else 0
                yield phrase or token

    def _phrase_at(self, tokens: Sequence[Token], at: int) -> Token | None:
        """The longest that starts there."""
        word = TokenKind.WORD
        for phrase in self._by_first_word.get(stem(tokens[at].text), ()):
            texts = [token.text for token in tokens[at : at + len(phrase)] if token.kind is word]
            if tuple(map(stem, texts)) == phrase:
                return _phrase(" ".join(texts), phrase)
        return None

    def _is_literal(self, tokens: Sequence[Token], at: int) -> bool:
        before = next((token.key for token in reversed(tokens[max(0, at - 2) : at]) if token.key is not None), None)
        after = next((token.key for token in tokens[at + 1 : at + 3] if token.key is not None), None)
        return (before, tokens[at].key) in self._beside_numbers or (tokens[at].key, after) in self._beside_numbers

    def _unglued(self, token: Token) -> Sequence[Token]:
        """`"Hello" + name` lacks a space, and is still a greeting and a name."""
        if token.kind is TokenKind.WORD and stem(token.text) not in self._by_first_word:
            for cut in range(3, min(len(token.text), 20)):
                start, rest = token.text[:cut], token.text[cut:]
                if rest[0].isupper() and start[-1].islower() and stem(start) in self._last_words:
                    return [Token(TokenKind.WORD, text, text.casefold()) for text in (start, rest)]
        return (token,)
