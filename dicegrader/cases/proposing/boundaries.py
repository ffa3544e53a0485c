"""Taking ranges down to zero or below, where the reference has a rule for such numbers.

Without such a rule they are likely to be outside the handout, and a student's answer to them should cost nothing.
A rule may leave no sign in the wording, as with a loan at no interest, so the reference's comparisons are watched.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from dicegrader.cases.proposing.drafts import Draft, Trials, printed
from dicegrader.cases.reference import ReferenceSolution, UnfitReference
from dicegrader.java.editing import Splice, spliced
from dicegrader.java.tree import COMPARISONS, METHODS, Node, parse
from dicegrader.model.runs import Outcome
from dicegrader.model.submissions import SourceFile

_ZERO_OR_ONE = re.compile(r"[01](\.0*)?[dDfFlL]?")
_WATCHER = """
final class %s {
    private static final java.util.Set<String> told = new java.util.HashSet<>();

    static boolean saw(String comparison, boolean result) {
        String turn = "<turn " + comparison + " " + result + ">";
        if (told.add(turn)) System.out.print(turn);
        return result;
    }
}
"""
_TURN = re.compile(r"<turn (\w+ [\d.]+ \w+)>")
_GUARD = "guard"
_NO_NUMBER = re.compile("NaN|Infinity|\u221e")
_POSITIVE_RANGE = re.compile(r"\$\{(?:1|1\.0|0\.5)\.\.(?P<top>\d+(?P<point>\.0)?)\}")
_ZERO, _NEGATIVE = 0, -5
_USUAL_SAMPLES, _SAMPLES = 100, 10


def with_boundaries(
    drafts: list[Draft],
    sources: tuple[SourceFile, ...],
    compiled: Callable[[tuple[SourceFile, ...]], ReferenceSolution],
) -> list[Draft]:
    if any(map(_places, drafts)) and (copies := _watched(sources)) != sources:
        # The copies do not compile if Java needs one of the comparisons to be a constant.
        with suppress(UnfitReference):
            return _lowered(Trials(compiled(copies)), drafts)
    return drafts


def _watched(sources: Sequence[SourceFile]) -> tuple[SourceFile, ...]:
    """Copies that also print which way each comparison with 0 or 1 turns out."""
    copies = []
    for number, source in enumerate(sources):
        watcher = f"Watcher${number}"
        splices = [
            Splice(source.path, at, at, text)
            for node in parse(source).walk()
            if (kind := _kind_of_test(node))
            for at, text in ((node.start, f'{watcher}.saw("{kind} {number}.{node.start}", '), (node.end, ")"))
        ]
        copies.append(replace(source, text=spliced(source.text, splices) + _WATCHER % watcher) if splices else source)
    return tuple(copies)


def _kind_of_test(node: Node) -> str | None:
    """Of a comparison with 0 or 1: whether it tests a method's own variable, or something further from the input."""
    sides = (node["left"].bare, node["right"].bare) if node.operator in COMPARISONS else ()
    tested = [side for side in sides if not _ZERO_OR_ONE.fullmatch(side.text)]
    # Zero is a multiple of everything, which is no rule for zero.
    if len(tested) != 1 or tested[0].operator == "%":
        return None
    inside = method.walk() if (method := node.within(METHODS)) else ()
    variables = {each["name"].text for each in inside if each.kind in ("formal_parameter", "variable_declarator")}
    return _GUARD if tested[0].text in variables else "other"


def _lowered(trials: Trials, drafts: Sequence[Draft]) -> list[Draft]:
    """`trials` run the `_watched` reference."""
    usual = trials.run(drafts, _USUAL_SAMPLES)
    known = {turn for outcomes in usual.values() for turn in _turns(outcomes)}
    probes = {
        (draft, at, low): _with_lows(draft, {at: low}, only=True)
        for draft in drafts
        for at in _places(draft)
        for low in (_ZERO, _NEGATIVE)
    }
    runs = trials.run(probes.values(), _SAMPLES)

    def lows_to_reach(draft: Draft, at: int) -> Iterator[int]:
        seen = set(known)
        for low in (_ZERO, _NEGATIVE):
            if not _copes(outcomes := runs[probes[draft, at, low]], usual[draft]):
                return
            # A turn that few of the runs take has another cause.
            if new := {turn for turn, times in _turns(outcomes).items() if 2 * times > len(outcomes)} - seen:
                yield low
                # `amount > 0` turns at zero already, but its lack may show only below that.
                seen |= {turn for turn in new if not turn.startswith(_GUARD)}

    # The lower number comes last, and so counts.
    lowered = [
        _with_lows(draft, {at: low for at in _places(draft) for low in lows_to_reach(draft, at)}) for draft in drafts
    ]
    together = trials.run((each for each in lowered if each not in usual), _USUAL_SAMPLES)
    return [
        wider if wider in together and _copes(together[wider], usual[draft]) else draft
        for draft, wider in zip(drafts, lowered, strict=True)
    ]


def _turns(outcomes: Sequence[Outcome | None]) -> Counter[str]:
    return Counter(turn for outcome in outcomes if outcome for turn in _TURN.findall(printed(outcome)))


def _copes(outcomes: Sequence[Outcome | None], usual: Sequence[Outcome | None]) -> bool:
    """Whether every run ends well, takes as much input as usual, and has numbers for its answers."""
    lengths = {len(outcome.typed_at) for outcome in usual if outcome}
    return all(each and len(each.typed_at) in lengths and not _NO_NUMBER.search(printed(each)) for each in outcomes)


def _texts(draft: Draft) -> Iterator[str]:
    yield from (field.text for field in draft.fields)
    yield draft.call or ""


def _places(draft: Draft) -> range:
    return range(sum(len(_POSITIVE_RANGE.findall(text)) for text in _texts(draft)))


def _with_lows(draft: Draft, lows: Mapping[int, int], *, only: bool = False) -> Draft:
    """With other lower ends for the positive ranges at those places, or `only` that number in their stead."""
    places = count()

    def lower(found: re.Match[str]) -> str:
        if (at := next(places)) not in lows:
            return found[0]
        low = f"{lows[at]}{found['point'] or ''}"
        return f"${{{low}..{low if only else found['top']}}}"

    *texts, call = (_POSITIVE_RANGE.sub(lower, text) for text in _texts(draft))
    return replace(draft.with_texts(dict(enumerate(texts))), call=call or None)
