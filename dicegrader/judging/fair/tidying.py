"""Undoing, across a program's runs, what would make a plain cut of each line mislead."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from dicegrader.judging.fair.tokens import Kind, Token, tokens_of
from dicegrader.judging.lines import Line

Text = list[tuple[Line, Sequence[Token]]]

# A phrase that is among the input's words this often, where it stands, is that word and not wording.
_BORROWED_SHARE = 0.75


def tidied(texts: list[Text], borrowable: Sequence[Collection[object]]) -> list[Text]:
    """`borrowable` has, for each run, the words that could be values although the program also spells them."""
    texts = _with_menus_whole([_without_margin(text) for text in texts])
    borrowed = _borrowed_phrases(texts, borrowable)
    return (
        [[(line, _with_borrowed(tokens, borrowed)) for line, tokens in text] for text in texts] if borrowed else texts
    )


def respaced(text: Text, expected: Sequence[Sequence[Token]]) -> Text:
    """`H T T` as `HTT` where the reference's lines have that, and the other way round."""
    whole = {
        token.text.casefold()
        for line in expected
        for token in line
        if len(token.text) > (3 if token.kind is Kind.NUMBER else 1) and not token.words
    }
    runs = ([line[at] for at in run] for line in expected for run in _letters(line))
    spaced = {_joined(run): run for run in runs if not _joined(run).isdigit()}
    result: Text = []
    for line, tokens in text:
        changed = list(tokens)
        for run in reversed(_letters(tokens)):
            letters = [tokens[at] for at in run]
            if _joined(letters) in whole and _joined(letters) not in spaced:
                changed[run[0] : run[-1] + 1] = tokens_of("".join(token.text for token in letters))
        if spaced:
            changed = [part for token in changed for part in spaced.get(token.text.casefold(), (token,))]
        result.append((line, changed))
    return result


def _letters(tokens: Sequence[Token]) -> list[list[int]]:
    """The places of each run of single characters."""
    singles = {at for at, token in enumerate(tokens) if len(token.text) == 1 and token.text.isalnum()}
    if len(singles) < 2:
        return []
    places = (at for at, token in enumerate(tokens) if token.kind is not Kind.BREAK)
    runs = (list(run) for is_single, run in groupby(places, singles.__contains__) if is_single)
    return [run for run in runs if len(run) > 1]


def _joined(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens).casefold()


def _without_margin(text: Text) -> Text:
    """A picture that is indented as a whole is the same picture."""
    drawn = [tokens[0].text for _, tokens in text if tokens[0].kind is Kind.PICTURE and not tokens[0].is_literal]
    margin = min((len(each) - len(each.lstrip()) for each in drawn), default=0)
    return (
        [
            (
                line,
                [Token(Kind.PICTURE, tokens[0].text[margin:], tokens[0].text[margin:])]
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
        parts = [token for token in tokens if token.kind is not Kind.BREAK]
        is_listing = len(parts) > 3 or (len(parts) > 1 and parts[0].kind is Kind.NUMBER)
        is_typed = all(token.words or token.is_literal for token in parts)
        if is_listing and is_typed and all(line.text in each for each in in_runs):
            menus[line.text] = [Token(Kind.PHRASE, line.text.strip(), (line.text.strip(),))]
    return [[(line, menus.get(line.text, tokens)) for line, tokens in text] for text in texts] if menus else texts


def _single_words(tokens: Sequence[Token]) -> Iterator[tuple[int, object]]:
    """Each phrase of one word, and what tells its place: the phrase before it."""
    for at, token in enumerate(tokens):
        if len(token.words) == 1:
            yield at, (tokens[at - 1].words if at else None, token.key)


def _borrowed_phrases(texts: Sequence[Text], borrowable: Sequence[Collection[object]]) -> set[object]:
    seen: Counter[object] = Counter()
    borrowed: Counter[object] = Counter()
    always = set(borrowable[0]).intersection(*borrowable) if borrowable else set()
    for lines, words in zip(texts, borrowable, strict=True):
        for line, tokens in lines:
            for at, place in _single_words(tokens):
                word = tokens[at].text
                is_label = word.casefold() in always and f"{word}:" in line.text
                seen[place] += 1
                borrowed[place] += word.casefold() in words and not is_label
    return {place for place, count in borrowed.items() if count >= _BORROWED_SHARE * seen[place]}


def _with_borrowed(tokens: Sequence[Token], borrowed: Collection[object]) -> Sequence[Token]:
    changed = list(tokens)
    for at, place in _single_words(tokens):
        if place in borrowed:
            changed[at] = Token(Kind.WORD, tokens[at].text, tokens[at].text.casefold())
    return changed
