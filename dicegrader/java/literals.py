"""The text and the numbers that a program's author typed, as against those that it computes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from dicegrader.java.tree import captures
from dicegrader.model.submissions import SourceFile

_QUERY = """
    [(string_literal) (character_literal)] @text
    (enum_constant name: (identifier) @constant)
    [(decimal_integer_literal) (decimal_floating_point_literal)] @number
    [(identifier) (type_identifier)] @name
    (switch_label (string_literal) @unprinted)
    (method_invocation name: (identifier) @asking (#match? @asking "^(equals|startsWith|split|matches)")
        arguments: (argument_list (string_literal) @unprinted))
    (object_creation_expression type: (_) @made (#match? @made "File|Writer|Stream")
        arguments: (argument_list (string_literal) @unprinted))
"""
_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|([0-3]?[0-7]{1,2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "s": " ", "b": "", "f": "", "\n": ""}
_FORMAT_SPECIFIER = re.compile(r"%(?:\d+\$)?[-#+0,(<]*\d*(?:\.\d+)?[a-zA-Z]")
_GROUPS_DIGITS = re.compile(r"%(?:\d+\$)?[-#+ 0(]*,|[#0],[#0]{3}")


class Literals(NamedTuple):
    texts: frozenset[str]
    """With a line break for each format specifier."""
    numbers: frozenset[Decimal]
    groups_digits: bool
    """Whether it can print `1,000`. If not, a comma between digits parts two numbers."""
    unprinted: frozenset[str]
    """The texts that seem to be there for another purpose: to compare input with, or to name a file."""


def literals_of(sources: Iterable[SourceFile]) -> Literals:
    texts, numbers, names = {"true", "false"}, set[Decimal](), set[str]()
    unprinted = {"true", "false"}
    for source in sources:
        found = captures(_QUERY, source.text)
        texts.update(map(value_of, found["text"]))
        texts.update(found["constant"])
        unprinted.update(text[1:-1] for text in found["unprinted"])
        numbers.update(Decimal(literal.rstrip("lLfFdD").replace("_", "")) for literal in found["number"])
        names.update(found["name"])
    groups_digits = any(map(_GROUPS_DIGITS.search, texts)) or not names.isdisjoint(("NumberFormat", "MessageFormat"))
    return Literals(
        frozenset(_FORMAT_SPECIFIER.sub("\n", text) for text in texts),
        frozenset(numbers),
        groups_digits,
        frozenset(unprinted),
    )


def value_of(literal: str) -> str:
    """Of a string or a character, as Java spells it."""
    return _ESCAPE.sub(_unescaped, literal[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    unicode, octal, letter = escape.groups()
    return _ESCAPED.get(letter, letter) if letter else chr(int(unicode, 16) if unicode else int(octal, 8))
