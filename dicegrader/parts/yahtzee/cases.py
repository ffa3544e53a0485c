"""The seeded cases, in groups that each hold one trap and, `mixed` apart, none of the others.

Outside `unsorted_dice` the dice are in ascending order, outside `assignment` no two hands compete for a box, and so
on. Seven copies of one hand score the sum of all its boxes, so 252 such cases check every hand in every box.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, cycle
from typing import TypeVar

from dicegrader.judging.suite import interleave
from dicegrader.model.runs import Case
from dicegrader.parts.yahtzee.boxes import BOXES, box_scores
from dicegrader.parts.yahtzee.solver import best_total
from javarand import Random

_T = TypeVar("_T")

_SEED = 161
_QUICK_CASES_PER_GROUP = 20
_BOXES_BY_DEMAND = tuple(
    map(
        BOXES.index,
        ("Yahtzee", "Large straight", "Small straight", "Full house", "4 of a kind", "3 of a kind", "Chance"),
    )
)

_ALL = ["".join(dice) for dice in combinations_with_replacement("123456", 5)]


def _with_counts(*counts: int) -> list[str]:
    return [hand for hand in _ALL if sorted(map(hand.count, set(hand))) == sorted(counts)]


_FIVES = _with_counts(5)
_FOURS = _with_counts(4, 1)
_THREES = _with_counts(3, 1, 1)
_TWO_PAIRS = _with_counts(2, 2, 1)
# These sum to more than the full house's 25, so where they belong depends on the other hands.
_RICH_HOUSES = [hand for hand in _with_counts(3, 2) if sum(map(int, hand)) > 25]
_HOUSES = [hand for hand in _with_counts(3, 2) if hand not in _RICH_HOUSES]
_LARGE = ["12345", "23456"]
# With the repeat at an end the four faces are neighbours once sorted, which even a naive check finds.
_SMALL = ["11234", "12344", "22345", "23455", "33456", "34566"]
_SMALL_WITH_INNER_REPEAT = ["12234", "12334", "23345", "23445", "34456", "34556"]
_SMALL_WITH_GAP = ["12346", "13456"]
_STRAIGHT_IF_WRAPPED = ["12356", "12456"]
_NEAR_STRAIGHTS = [hand for hand in _ALL if len(set(hand)) >= 4 and not box_scores(hand)[BOXES.index("Small straight")]]
_PLAIN = (_FOURS, _THREES, _TWO_PAIRS, _HOUSES, _RICH_HOUSES, _LARGE, _SMALL)


class _Dealer:
    """Deals the seven hands of a case. Its methods share one generator, so their order is part of the seed."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def pick(self, items: Sequence[_T]) -> _T:
        return items[self._random.nextInt(len(items))]

    def shuffled(self, items: Sequence[_T]) -> list[_T]:
        result = list(items)
        self._random.shuffle(result)
        return result

    def plain(self) -> list[str]:
        return self._uncontested([], (_FIVES, _LARGE, _SMALL, _HOUSES, _FOURS, _THREES))

    def contested(self, greedy: Callable[[Sequence[str]], int]) -> list[str]:
        while True:
            hands = [self.pick(self.pick(_PLAIN)) for _ in range(5)]
            hands += [self.pick(_RICH_HOUSES), self.pick(self.pick((_FIVES, _TWO_PAIRS)))]
            hands = self.shuffled(hands)
            if greedy(hands) < best_total(hands):
                return hands

    def five_alike(self) -> list[str]:
        # Up to 44444 the sum is under 25, so the second of these belongs in the full house.
        both = [self.pick(_FIVES[:4]), self.pick(_FIVES[:4])]
        return self._uncontested(both, (_LARGE, _SMALL, _FOURS, _THREES))

    def repeated_die(self) -> list[str]:
        return self._uncontested([self.pick(_SMALL_WITH_INNER_REPEAT)], (_FIVES, _LARGE, _HOUSES, _FOURS, _THREES))

    def gap(self) -> list[str]:
        others = (_FIVES, _HOUSES, _FOURS, _THREES)
        if self._random.nextInt(2):
            return self._uncontested([], others, _STRAIGHT_IF_WRAPPED)
        return self._uncontested([self.pick(_SMALL_WITH_GAP)], others, _NEAR_STRAIGHTS)

    def unsorted(self) -> list[str]:
        needed = [self.pick(_LARGE), self.pick(_HOUSES)]
        return [self._out_of_order(hand) for hand in self._uncontested(needed, (_FIVES, _SMALL, _FOURS, _THREES))]

    def mixed(self) -> list[str]:
        # Kinds are drawn twice over, so that a case often has several hands of one kind.
        kinds = (*_PLAIN, _FIVES, _FIVES, _SMALL_WITH_INNER_REPEAT, _SMALL_WITH_GAP, _NEAR_STRAIGHTS)
        chosen = [self.pick(kinds) for _ in BOXES]
        hands = [self.pick(self.pick(chosen)) for _ in BOXES]
        return hands if self._random.nextInt(4) else [self._out_of_order(hand) for hand in hands]

    def _uncontested(
        self, needed: list[str], optional: Sequence[Sequence[str]], fillers: Sequence[str] = _TWO_PAIRS
    ) -> list[str]:
        """Each hand has a best box to itself, and copies of one hand that only fits chance fill the card."""
        hands = needed + [self.pick(kind) for kind in optional if self._random.nextInt(3)]
        return self.shuffled(hands + [self.pick(fillers)] * (len(BOXES) - len(hands)))

    def _out_of_order(self, hand: str) -> str:
        dice = hand
        while dice == hand and hand not in _FIVES:
            dice = "".join(self.shuffled(hand))
        return dice


def _fill_each_box_greedily(hands: Sequence[str]) -> int:
    """The best of the greedy methods: the most demanding box first, and on a tie it spends the lowest hand."""
    left = sorted(map(box_scores, hands), key=lambda scores: scores[-1])
    total = 0
    for box in _BOXES_BY_DEMAND:
        points = [scores[box] for scores in left]
        if best := max(points):
            del left[points.index(best)]
            total += best
    return total


def _place_each_hand_greedily(hands: Sequence[str]) -> int:
    free = list(_BOXES_BY_DEMAND)
    total = 0
    for scores in map(box_scores, hands):
        box = max(free, key=scores.__getitem__)
        if scores[box]:
            free.remove(box)
            total += scores[box]
    return total


def _group(
    name: str, size: int, repeated: Sequence[str], deal: Callable[[], list[str]], taken: set[str]
) -> Iterator[Case]:
    """Seven copies of each of `repeated`, which make the clearest examples, and then dealt cases."""
    copies = ([hand] * len(BOXES) for hand in repeated)
    rank = 0
    while rank < size:
        hands = next(copies, None) or deal()
        text = " ".join(hands)
        if text not in taken:
            taken.add(text)
            yield Case(text, name, rank, arguments=tuple(hands))
            rank += 1


@cache
def all_cases() -> tuple[Case, ...]:
    """Every case, groups interleaved."""
    dealer = _Dealer(_SEED)
    greedy_methods = cycle((_fill_each_box_greedily, _place_each_hand_greedily))
    plans: tuple[tuple[str, int, Sequence[str], Callable[[], list[str]]], ...] = (
        ("boxes", 300, [hand for kind in _PLAIN for hand in kind], dealer.plain),
        ("assignment", 160, [], lambda: dealer.contested(next(greedy_methods))),
        ("five_alike", 100, _FIVES, dealer.five_alike),
        ("repeated_die", 100, _SMALL_WITH_INNER_REPEAT, dealer.repeated_die),
        ("gaps", 160, _SMALL_WITH_GAP + _NEAR_STRAIGHTS, dealer.gap),
        ("unsorted_dice", 100, [], dealer.unsorted),
        ("mixed", 160, [], dealer.mixed),
    )
    taken: set[str] = set()
    # Shuffled, so that the quick cases, or those that a slow program reaches, are a fair sample of their group.
    return tuple(interleave([case for plan in plans for case in dealer.shuffled(list(_group(*plan, taken)))]))


def quick_cases() -> tuple[Case, ...]:
    """The start of `all_cases`, the same number from each group."""
    cases = all_cases()
    return cases[: _QUICK_CASES_PER_GROUP * len({case.group for case in cases})]
