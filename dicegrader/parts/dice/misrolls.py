"""Naming the mistake behind wrong dice, by replaying Java's generator the way each known mistake would use it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from dicegrader.model.results import Diagnosis
from dicegrader.parts.dice.cases import as_java_int
from dicegrader.parts.dice.hands import DICE_COUNT, Dice, roll
from javarand import Random

# With fewer seeds than this, a wrong explanation could fit by chance.
_MIN_SEEDS = 6
_RIGHT_CALL = "Each die is nextInt(6) + 1."
_CAST_TO_INT = Diagnosis(
    "int-seed",
    "The seed is cut down to an int before it reaches Random, so seeds above 2147483647 roll the wrong dice. "
    "Keep it in a long.",
)

_Roller = Callable[[int], Dice]


def explain_dice(printed: Mapping[int, Dice]) -> list[Diagnosis]:
    """The mistakes that produce exactly the dice printed for every seed. Empty if none does."""
    if len(printed) < _MIN_SEEDS:
        return []
    if len(set(printed.values())) == 1:
        message = "The dice are the same for every seed. Pass the seed that was read to new Random(seed)."
        return [Diagnosis("ignores-seed", message)]
    for diagnoses, roller in _suspects():
        if diagnoses and all(roller(seed) == dice for seed, dice in printed.items()):
            return diagnoses
        if all(roller(as_java_int(seed)) == dice for seed, dice in printed.items()):
            return [*diagnoses, _CAST_TO_INT]
    return []


def _suspects() -> Iterator[tuple[list[Diagnosis], _Roller]]:
    yield [], roll
    no_plus_one = Diagnosis("missing-plus-one", f"The + 1 is missing, so the faces start at 0. {_RIGHT_CALL}")
    yield [no_plus_one], partial(_draws, 6, 0, 0, 1)
    for bound in (5, 7, 4, 8, 9, 10, 12, 20):
        message = f"The dice come from nextInt({bound}), which has {bound} outcomes. {_RIGHT_CALL}"
        yield [Diagnosis("wrong-bound", message)], partial(_draws, bound, 1, 0, 1)
        yield [Diagnosis("wrong-bound", message), no_plus_one], partial(_draws, bound, 0, 0, 1)

    once = "Make one Random before the loop, and use it for all five dice."
    message = f"A new Random(seed) is made for each die, so all five show the same face. {once}"
    yield [Diagnosis("new-random-each-roll", message)], partial(_reseeded, 0, 0)
    for first in (0, 1):
        message = f"A new Random is made for each die, from the seed plus the die's number. {once}"
        yield [Diagnosis("new-random-each-roll", message)], partial(_reseeded, first, 1)

    for skipped in range(1, 2 * DICE_COUNT + 1):
        draws = "One number is" if skipped == 1 else f"{skipped} numbers are"
        message = f"{draws} drawn before the first die. Draw five times in all; index 0 of an array needs no roll."
        yield [Diagnosis("skipped-draw", message)], partial(_draws, 6, 1, skipped, 1)
    for skipped in (0, 1):
        message = (
            "Two numbers are drawn for each die and only one is shown. Call nextInt once a die, and keep the value."
        )
        yield [Diagnosis("skipped-draw", message)], partial(_draws, 6, 1, skipped, 2)

    message = f"The dice come from nextDouble(), which gives other numbers for the same seed. {_RIGHT_CALL}"
    yield [Diagnosis("wrong-method", message)], _scaled_doubles
    message = f"The dice come from nextInt() % 6, which gives other numbers for the same seed. {_RIGHT_CALL}"
    yield [Diagnosis("wrong-method", message)], _remainders
    message = (
        "The dice are right, but are sorted before they are printed. Print them in the order that they were rolled."
    )
    yield [Diagnosis("sorted-dice", message)], lambda seed: tuple(sorted(roll(seed)))


def _draws(bound: int, plus: int, skipped: int, stride: int, seed: int) -> Dice:
    generator = Random(seed)
    return tuple([generator.nextInt(bound) + plus for _ in range(skipped + stride * DICE_COUNT)][skipped::stride])


def _reseeded(first: int, step: int, seed: int) -> Dice:
    # Java's long wraps, and only the low 48 bits of a seed count.
    return tuple(Random((seed + first + step * die) % 2**48).nextInt(6) + 1 for die in range(DICE_COUNT))


def _scaled_doubles(seed: int) -> Dice:
    generator = Random(seed)
    return tuple(int(generator.nextDouble() * 6) + 1 for _ in range(DICE_COUNT))


def _remainders(seed: int) -> Dice:
    generator = Random(seed)
    return tuple(abs(generator.nextInt()) % 6 + 1 for _ in range(DICE_COUNT))
