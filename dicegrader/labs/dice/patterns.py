"""Describing which rolls fail, where a short description is exactly true."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial

from dicegrader.labs.dice.cases import INT_LIMIT, seed_of
from dicegrader.labs.dice.hands import DICE_COUNT, FACES, HINT_ROWS, Dice, best_straight, hint_row
from dicegrader.model.runs import Case

_MAX_NAMED = 3
_ROW_NAMES = dict(
    zip(
        HINT_ROWS,
        (
            "five of a kind",
            "four of a kind",
            "a full house",
            "three of a kind",
            "two pair",
            "two of a kind",
            "a long straight",
            "a short straight with no pair",
            "a short straight with a pair",
            "nothing",
        ),
        strict=True,
    )
)
_REPEAT_NAMES = {2: "a pair is", 3: "the triple is", 4: "the four are", 5: "the five are"}


def describe_pattern(failing: Collection[Case], dice: Mapping[Case, Dice]) -> str | None:
    """Such as "only two pair, and only when a pair is 1s". `dice` holds every case that ran."""
    if not failing or len(failing) == len(dice):
        return None
    if all(seed_of(case) >= INT_LIMIT for case in failing):
        every = all(case in failing for case in dice if seed_of(case) >= INT_LIMIT)
        return f"only seeds of {INT_LIMIT} and more" + ("" if every else ", though not all of them")
    rows = {hint_row(dice[case]) for case in failing}
    failed = {dice[case] for case in failing}
    passed = {rolled for case, rolled in dice.items() if case not in failing}
    passed_in_rows = {rolled for rolled in passed if hint_row(rolled) in rows}
    only = f"only {_listed(rows)}"
    if not passed_in_rows and len(rows) > len(HINT_ROWS) / 2:
        return f"every roll except {_listed(set(map(hint_row, passed)))}"
    if not passed_in_rows:
        return f"{only}, and every such roll"
    for condition, holds in _conditions():
        if all(map(holds, failed)):
            if len(rows) > 1 and not any(map(holds, passed)):
                return f"only when {condition}"
            if not any(map(holds, passed_in_rows)):
                return f"{only}, and only when {condition}"
    hands = {tuple(sorted(rolled)) for rolled in failed}
    if len(hands) <= _MAX_NAMED and not any(tuple(sorted(rolled)) in hands for rolled in passed):
        return "only the dice " + " or ".join(" ".join(map(str, hand)) for hand in sorted(hands)) + ", in any order"
    return f"{only}, though not every such roll" if len(rows) <= _MAX_NAMED else None


def _listed(rows: Collection[str]) -> str:
    *others, last = (_ROW_NAMES[row] for row in HINT_ROWS if row in rows)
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
