"""Finding someone by an id or a name, however it was typed or saved."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

_Entry = TypeVar("_Entry")

_MOST_NAME_WORDS = 12


def exact_key(key: str) -> str:
    return unicodedata.normalize("NFKC", key).strip().casefold()


def loose_key(key: str) -> str:
    """A number as a spreadsheet may have left it: without leading zeros, or with `.0`."""
    number = re.fullmatch(r"'?([0-9]+)(?:[.,]0{1,2})?", exact_key(key))
    return (number[1].lstrip("0") or "0") if number else exact_key(key)


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. Unlike `\\w`, a word takes in the vowel marks of Indic scripts, and no `_`."""
    kinds = "".join("w" if unicodedata.category(character)[0] in "LMN" else " " for character in text)
    return [word.span() for word in re.finditer("w+", kinds)]


def name_words(name: str) -> list[str]:
    """The words of a name, without case and accents."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    return [letters[start:end] for start, end in word_spans(letters)]


def name_key(name: str) -> str:
    return "".join(name_words(name))


def name_forms(name: str) -> set[str]:
    """The name run together, as Canvas writes it, with the surname at either end."""
    words = name_words(name)
    return {"".join(words[start:] + words[:start]) for start in range(min(len(words), _MOST_NAME_WORDS))}


def are_unlike(name: str, other: str) -> bool:
    """Whether both are names, and neither has a word of the other's."""
    ours, theirs = name_words(name), name_words(other)
    shared = any(word in "".join(theirs) for word in ours) or any(word in "".join(ours) for word in theirs)
    return bool(ours and theirs) and not shared


class Index(Generic[_Entry]):
    def __init__(self, entries: Iterable[_Entry], keys_of: Callable[[_Entry], Iterable[str]]) -> None:
        self._entries: dict[str, list[_Entry]] = {}
        for entry in entries:
            for key in set(keys_of(entry)) - {""}:
                self._entries.setdefault(key, []).append(entry)

    def find(self, *keys: str) -> list[_Entry]:
        return list(dict.fromkeys(entry for key in keys for entry in self._entries.get(key, ())))
