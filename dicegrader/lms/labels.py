"""What a name in a download, such as `aone Ann One 0040001`, says about each row of a gradebook. Internal."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dicegrader.lms.sheet import Enrolment, Sheet
from dicegrader.tables.lookup import Index, are_unlike, exact_key, loose_key, name_forms, name_key, word_spans

# No name or key has more words, and a hostile label must not cost the square of its length.
_LONGEST_RUN = 12
# Shorter numbers are also those of labs, teams and years, and shorter words are the `van` and `de` of names.
_FEWEST_DIGITS = 5
_FEWEST_LETTERS = 4
# `ann.one.2` is not the login `ann.one`, nor `aone@example.edu` the login `example`.
_CONTINUES_KEY = re.compile(r"[._-][0-9]{1,2}(?![^\W_]|[.-][0-9])")
_DOMAIN = re.compile(r"(?<=[^\W_])@(?:[^\W_]+[.-])*[^\W_]+")

Words = frozenset[int]
"""By their places in the label."""


class Reading(NamedTuple):
    """A row that a label may stand for."""

    row: Enrolment
    explained: Words
    """The label's words that are this row's name or keys."""
    has_name: bool
    has_key: bool
    has_own_key: bool
    is_enough: bool
    """Whether the row may be taken if no other is in question."""
    other_keys: tuple[str, ...]
    """What looks like a login or a number in the label, and is not this row's."""


@dataclass(frozen=True)
class _Label:
    text: str
    spans: list[tuple[int, int]]

    def written(self, words: Collection[int]) -> str:
        return self.text[self.spans[min(words)][0] : self.spans[max(words)][1]]

    def runs(self) -> Iterator[Words]:
        count = len(self.spans)
        for first in range(count):
            yield from (frozenset(range(first, end)) for end in range(first + 1, min(first + _LONGEST_RUN, count) + 1))

    def in_domain(self, word: int) -> bool:
        return any(found.start() <= self.spans[word][0] < found.end() for found in _DOMAIN.finditer(self.text))

    def login_around(self, word: int) -> list[str]:
        """The parts of a login such as `ann_2` that the word is in, where spaces set that apart from a name."""
        chunks = re.finditer(r"(?<!\S)[^\W_]+(?:[._-][^\W_]+)+(?!\S)", self.text) if " " in self.text else ()
        around = (each[0] for each in chunks if each.start() <= self.spans[word][0] < each.end() and each[0].islower())
        is_a_number = self.written([word]).isdigit() and len(self.written([word])) > 2
        return [] if is_a_number else re.split(r"[._-]", next(around, ""))

    def may_be_key(self, run: Words) -> bool:
        return not self.in_domain(min(run)) and not _CONTINUES_KEY.match(self.text, self.spans[max(run)][1])

    def looks_like_key(self, run: Words, others: Collection[int]) -> bool:
        """Whether it cannot be part of a name that has the `others` for its words."""
        key = self.written(run)
        if key.isdigit():
            return len(key) >= _FEWEST_DIGITS
        if "@" in key or self.text.startswith("@", self.spans[max(run)][1]):
            return True
        if len(key) < _FEWEST_LETTERS:
            return False
        stands_out = key.islower() and any(not self.written([word]).islower() for word in others)
        return stands_out or any(map(str.isdigit, key))


def _label(text: str) -> _Label:
    text = unicodedata.normalize("NFKC", text)
    return _Label(text, word_spans(text))


class LabelReader:
    def __init__(self, sheet: Sheet, labels: Collection[str]) -> None:
        """`labels` are those of the whole class. A word that most of them have, such as `lab7`, is nobody's."""
        self._names = Index(sheet.enrolments, lambda row: name_forms(row.name))
        self._own = Index(sheet.enrolments, lambda row: [loose_key(row.own_key)])
        self._exact = Index(sheet.enrolments, lambda row: map(exact_key, row.school_keys))
        self._loose = Index(
            sheet.enrolments,
            lambda row: [loose_key(part) for key in row.school_keys for part in (key, key.partition("@")[0])],
        )
        uses = Counter(word for text in set(labels) for word in set(map(name_key, _words_of(_label(text)))))
        self._common = {word for word, count in uses.items() if count > 1 and 2 * count > len(set(labels))}

    def readings(self, text: str, keys: Iterable[str], *, with_own_keys: bool) -> list[Reading]:
        """The rows that fit best: each of the others explains only a part of what one of these does.

        `keys` are known to be keys, and count as further words.
        """
        label = _label(text)
        names: dict[Enrolment, list[Words]] = {}
        school: dict[Enrolment, list[Words]] = {}
        own: dict[Enrolment, list[Words]] = {}
        for run in label.runs():
            written = label.written(run)
            keyed = label.may_be_key(run)
            for runs, rows in (
                (names, self._names.find(name_key(written))),
                (school, self._rows_with(written) if keyed else []),
                (own, self._own.find(loose_key(written)) if keyed and with_own_keys else []),
            ):
                for row in rows:
                    runs.setdefault(row, []).append(run)
        given: dict[Enrolment, set[int]] = {}
        for place, key in enumerate(keys, len(label.spans)):
            for row in self._rows_with(key):
                given.setdefault(row, set()).add(place)
        found = [
            self._reading(label, row, names.get(row, []), school.get(row, []), own.get(row, []), given.get(row, set()))
            for row in {**names, **school, **given}
        ]
        serious = [reading for reading in found if reading.has_name or reading.has_key]
        explanations = {reading.explained for reading in serious}
        return [each for each in serious if not any(each.explained < other for other in explanations)]

    def _rows_with(self, key: str) -> list[Enrolment]:
        return self._exact.find(exact_key(key)) or self._loose.find(loose_key(key))

    def _reading(
        self, label: _Label, row: Enrolment, names: list[Words], school: list[Words], own: list[Words], given: set[int]
    ) -> Reading:
        keyed = frozenset(given).union(*school, *own)
        # A label has the name once. In `Ann One - ann.one`, the second is a login, and not her namesake's name.
        name = max(names, key=lambda run: (len(run | keyed), len(run)), default=frozenset())
        explained = name | keyed
        distinctive = [word for word, text in enumerate(_words_of(label)) if name_key(text) not in self._common]
        rest = [word for word in distinctive if word not in explained and not label.in_domain(word)]
        other_keys = [word for word in rest if label.looks_like_key(frozenset([word]), name)]
        # These may be the rest of someone else's name.
        strangers = [word for word in rest if word not in other_keys and not label.written([word]).isdigit()]
        if name:
            has_key = bool(keyed - name)
            is_enough = has_key or not strangers
        else:
            is_only_word = len(school) == 1 and all(label.written([word]).isdigit() for word in rest)
            has_key = bool(given) or any(
                label.looks_like_key(run, strangers) or (is_only_word and label.written(run).islower())
                for run in school
                if not run.isdisjoint(distinctive)
            )
            is_enough = bool(given) or not _is_another_name([label.written([word]) for word in strangers], row.name)
        others = tuple(label.written([word]) for word in other_keys)
        if any(row in self._rows_with(part) for word in rest for part in label.login_around(word)):
            # `ann.smith` is not the login `ann`.
            has_key = is_enough = False
        return Reading(row, explained, bool(name), has_key, any(run - name for run in own), is_enough, others)


def _is_another_name(words: list[str], name: str) -> bool:
    """A name in another script may be the same one."""
    written = " ".join(words)
    return len(words) > 1 and name_key(written).isascii() == name_key(name).isascii() and are_unlike(written, name)


def _words_of(label: _Label) -> list[str]:
    return [label.text[start:end] for start, end in label.spans]
