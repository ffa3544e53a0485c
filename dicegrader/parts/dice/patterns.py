"""Describing which rolls fail, where a short description is exactly true."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial

from dicegrader.model.runs import Case
from dicegrader.parts.dice.cases import INT_LIMIT, seed_of
from dicegrader.parts.dice.hands import DICE_COUNT, FACES, HINT_ROWS, Dice, best_straight, hint_row

_MAX_NAMED = 3
_FIVE, _FOUR, _FULL_HOUSE, _THREE, _TWO_PAIR, _PAIR, _LONG, _SHORT, _SHORT_WITH_PAIR, _NOTHING = HINT_ROWS
# Each follows "a roll with". Those for several rows come first, since they read more easily than a list does.
_ROW_NAMES = {
    (_LONG, _SHORT, _NOTHING): "five different faces",
    (_LONG, _SHORT, _SHORT_WITH_PAIR): "a straight",
    (_PAIR, _SHORT_WITH_PAIR): "exactly one pair",
    (_SHORT, _SHORT_WITH_PAIR): "a short straight",
    (_FIVE,): "five of a kind",
    (_FOUR,): "four of a kind",
    (_FULL_HOUSE,): "a full house",
    (_THREE,): "three of a kind",
    (_TWO_PAIR,): "two pair",
    (_PAIR,): "one pair (without a straight)",
    (_LONG,): "a long straight",
    (_SHORT,): "a short straight (without a pair)",
    (_SHORT_WITH_PAIR,): "a short straight (with a pair)",
    (_NOTHING,): "neither a pair nor a straight",
}
_REPEAT_NAMES = {2: "a pair is", 3: "the triple is", 4: "the four are", 5: "the five are"}


def describe_pattern(failing: Collection[Case], dice: Mapping[Case, Dice]) -> str | None:
    """Such as "for every roll with two pair, and for no other". `dice` holds every case that ran."""
    if not failing or len(failing) == len(dice):
        return None
    if all(seed_of(case) >= INT_LIMIT for case in failing):
        every = all(case in failing for case in dice if seed_of(case) >= INT_LIMIT)
        return f"for {'all' if every else 'some'} seeds of {INT_LIMIT} or more"
    rows = {hint_row(dice[case]) for case in failing}
    failed = {dice[case] for case in failing}
    passed = {rolled for case, rolled in dice.items() if case not in failing}
    passed_in_rows = {rolled for rolled in passed if hint_row(rolled) in rows}
    every_roll = f"for every roll with {_listed(rows)}"
    if not passed_in_rows and len(rows) > len(HINT_ROWS) / 2:
        return f"for every roll except those with {_listed(set(map(hint_row, passed)))}"
    if not passed_in_rows:
        return f"{every_roll}, and for no other"
    for condition, holds in _conditions():
        if all(map(holds, failed)):
            if len(rows) > 1 and not any(map(holds, passed)):
                return f"whenever {condition}, and only then"
            if not any(map(holds, passed_in_rows)):
                return f"{every_roll} in which {condition}, and for no other"
    hands = {tuple(sorted(rolled)) for rolled in failed}
    if len(hands) <= _MAX_NAMED and not any(tuple(sorted(rolled)) in hands for rolled in passed):
        return (
            "only when the dice are "
            + " or ".join(" ".join(map(str, hand)) for hand in sorted(hands))
            + ", in any order"
        )
    return f"for some rolls with {_listed(rows)}" if len(rows) <= _MAX_NAMED else None


def _listed(rows: Collection[str]) -> str:
    left, names = set(rows), []
    for covered, name in _ROW_NAMES.items():
        if left.issuperset(covered):
            left.difference_update(covered)
            names.append(name)
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def _conditions() -> Iterator[tuple[str, Callable[[Dice], bool]]]:
    for length in (4, 5):
        for lowest in range(1, len(FACES) - length + 2):
            run = tuple(range(lowest, lowest + length))
            yield f"the straight is {' '.join(map(str, run))}", partial(_has_straight, run)
    for face in FACES:
        for count, name in _REPEAT_NAMES.items():
            yield f"{name} {face}s", partial(_has_count, face, range(count, count + 1))
    for face in FACES:
        yield f"the repeated face is {face}", partial(_has_count, face, range(2, DICE_COUNT + 1))
        yield f"a {face} is rolled", partial(_has_count, face, range(1, DICE_COUNT + 1))
        yield f"no {face} is rolled", partial(_has_count, face, range(1))
    for index in range(DICE_COUNT):
        yield f"die {index + 1} matches no other", partial(_is_repeated, index, False)
        yield f"die {index + 1} matches another", partial(_is_repeated, index, True)
        for face in FACES:
            yield f"die {index + 1} is a {face}", partial(_shows, index, face)


def _has_straight(run: Dice, dice: Dice) -> bool:
    straight = best_straight(dice)
    return straight is not None and straight.faces == run


def _has_count(face: int, counts: range, dice: Dice) -> bool:
    return dice.count(face) in counts


def _is_repeated(index: int, wanted: bool, dice: Dice) -> bool:
    return (dice.count(dice[index]) > 1) == wanted


def _shows(index: int, face: int, dice: Dice) -> bool:
    return dice[index] == face
