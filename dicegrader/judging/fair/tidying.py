"""Undoing, across a program's runs, what would make a plain cut of each line mislead."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise

from dicegrader.judging.fair.tokens import Token, TokenKind, Tokens, phrase_of, tokens_of
from dicegrader.judging.lines import Line

Text = list[tuple[Line, Tokens]]

# A literal word that is among the input's words this often, where it stands, is that word and not wording.
_BORROWED_SHARE = 0.75
_BY_HAND = re.compile(r"[0-9],[0-9]|[0-9]\)")
_WITH_A_COMMA = re.compile(r"-?[0-9]+,[0-9]+")


def tidied(texts: list[Text], typed: Sequence[set[object]], computed: Sequence[set[object]]) -> list[Text]:
    """For each run, the words that were `typed`, or that the reference has `computed`, could be values although the
    program also spells them."""
    texts = _with_menus_whole([_without_margin(text) for text in texts])
    borrowed = _borrowed_words(texts, typed, computed)
    return (
        [[(line, _with_borrowed(tokens, borrowed)) for line, tokens in text] for text in texts] if borrowed else texts
    )


class Spelling:
    """How one of the reference's runs parts its values. It settles what a student's line leaves open."""

    def __init__(self, lines: Sequence[Tokens]) -> None:
        runs = ([line[at] for at in run] for line in lines for run in _letters(line))
        self._apart = {_joined(run): run for run in runs if not _joined(run).isdigit()}
        self._together = {
            _joined([token])
            for line in lines
            for token in line
            if len(token.text) > (3 if token.kind is TokenKind.NUMBER else 1) and not token.words
        } - self._apart.keys()
        numbers = [token.magnitude for line in lines for token in line if token.magnitude is not None]
        self._numbers, self._neighbours = {round(number, 1) for number in numbers}, set(pairwise(numbers))

    def applied_to(self, text: Text) -> Text:
        """`H T T` as `HTT` where the reference has that, and the other way round."""
        text = [
            (line, self._rejoined(line.text, tokens) if _BY_HAND.search(line.text) else tokens) for line, tokens in text
        ]
        return [(line, self._respaced(tokens) if self._apart or _letters(tokens) else tokens) for line, tokens in text]

    def _rejoined(self, text: str, tokens: Tokens) -> Tokens:
        """`24,50` and `(5.00)`, put together by hand, as the numbers that the reference has."""
        changed = list(tokens)
        for at in reversed(range(len(tokens) - 2)):
            parts = [token.text for token in tokens[at : at + 3]]
            first, middle, last = (token.magnitude for token in tokens[at : at + 3])
            if _WITH_A_COMMA.fullmatch(spelled := "".join(parts)) and (first, last) not in self._neighbours:
                plain = spelled.replace(",", ".") * (spelled in text)
            else:
                plain = f"-{tokens[at + 1].key}" * (parts[::2] == ["(", ")"] and bool(middle and not self._has(middle)))
            if plain and self._has(float(plain)):
                changed[at : at + 3] = [replace(token, text=spelled) for token in tokens_of(plain)[:1]]
        return tuple(changed)

    def _has(self, number: float) -> bool:
        return any(round(number + step, 1) in self._numbers for step in (-0.01, 0.01))

    def _respaced(self, tokens: Tokens) -> Tokens:
        changed = list(tokens)
        for run in reversed(_letters(tokens)):
            letters = [tokens[at] for at in run]
            if _joined(letters) in self._together:
                changed[run[0] : run[-1] + 1] = tokens_of("".join(token.text for token in letters))
        return tuple(part for token in changed for part in self._apart.get(_joined([token]), (token,)))


@lru_cache(maxsize=256)
def _letters(tokens: Tokens) -> list[list[int]]:
    """The places of each run of single characters."""
    singles = {at for at, token in enumerate(tokens) if len(token.text) == 1 and token.text.isalnum()}
    if len(singles) < 2:
        return []
    places = (at for at, token in enumerate(tokens) if token.key is not None)
    runs = (list(run) for is_single, run in groupby(places, singles.__contains__) if is_single)
    return [run for run in runs if len(run) > 1]


def _joined(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens).casefold().replace(".", "")


def _without_margin(text: Text) -> Text:
    """A picture that is indented as a whole is the same picture."""
    firsts = [tokens[0] for _, tokens in text if tokens[0].drawing]
    drawn = {token.text for token in firsts if token.kind is TokenKind.PICTURE and not token.is_literal}
    margin = min((len(each) - len(each.lstrip()) for each in drawn), default=0)
    return (
        [
            (
                line,
                (Token(TokenKind.PICTURE, tokens[0].text[margin:], tokens[0].text[margin:]),)
                if tokens[0].text in drawn
                else tokens,
            )
            for line, tokens in text
        ]
        if margin
        else text
    )


def _with_menus_whole(texts: list[Text]) -> list[Text]:
    """A menu or a legend is one phrase, so that its `3) Balance` is not confused with `Balance: 3`."""
    in_runs = [{line.text for line, _ in text} for text in texts if text]
    menus = {}
    for line, tokens in max(texts, key=len) if len(in_runs) > 1 else ():
        parts = [token for token in tokens if token.kind is not TokenKind.BREAK]
        is_listing = len(parts) > 3 or (len(parts) > 1 and parts[0].kind is TokenKind.NUMBER)
        is_typed = all(token.words or token.is_literal for token in parts)
        if is_listing and is_typed and all(line.text in each for each in in_runs):
            menus[line.text] = (Token(TokenKind.PHRASE, line.text.strip(), (line.text.strip(),)),)
    return [[(line, menus.get(line.text, tokens)) for line, tokens in text] for text in texts] if menus else texts


@lru_cache(maxsize=4096)
def _words(tokens: Tokens) -> list[tuple[str, str, object]]:
    """Each word of a phrase, its key as a value, and what tells its place: its phrase and the one before."""
    return [
        (word, word.casefold().replace(".", ""), _place(tokens, at, word))
        for at, token in enumerate(tokens)
        if token.words and not _is_a_menu(token)
        for word in token.text.split(" ")
    ]


def _is_a_menu(token: Token) -> bool:
    return " " in token.words[0]


def _place(tokens: Tokens, at: int, word: str) -> object:
    return tokens[at - 1].words if at else None, tokens[at].key, word


def _borrowed_words(
    texts: Sequence[Text], typed: Sequence[set[object]], computed: Sequence[set[object]]
) -> set[object]:
    borrowable = [one | other for one, other in zip(typed, computed, strict=True)]
    seen: Counter[object] = Counter()
    borrowed: Counter[object] = Counter()
    always = set(borrowable[0]).intersection(*borrowable) if borrowable else set()
    for lines, words, values in zip(texts, borrowable, computed, strict=True):
        for line, tokens in lines:
            for word, key, place in _words(tokens):
                seen[place] += 1
                # The label in `Total: 5` is no echo of the command "total".
                is_a_label = f"{word}:" in line.text or f"{word} =" in line.text
                if key in (values if is_a_label else words):
                    is_alone = any(token.text == word for token in tokens) and f"{word}:" not in line.text
                    borrowed[place] += is_alone or key not in always
    return {place for place, count in borrowed.items() if count >= _BORROWED_SHARE * seen[place]}


def _with_borrowed(tokens: Tokens, borrowed: Collection[object]) -> Tokens:
    if not any(place in borrowed for *_, place in _words(tokens)):
        return tokens
    changed: list[Token] = []
    for at, token in enumerate(tokens):
        words = token.text.split(" ") if token.words else []
        for is_value, run in groupby(words, lambda word, at=at: _place(tokens, at, word) in borrowed):  # type: ignore[misc]
            own = list(run)
            changed += tokens_of(" ".join(own)) if is_value else [phrase_of(*own)]
        changed += [token] * (not words)
    return tuple(changed)
