"""The highest total for seven hands, exactly."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dicegrader.parts.yahtzee.boxes import BOXES, box_scores
from dicegrader.parts.yahtzee.reading import Hands, read_hands


class Entry(NamedTuple):
    """A line of the card."""

    box: str
    hand: str
    points: int


def best_score(hands: Hands) -> int:
    """The highest total when seven hands go one each into the seven boxes of Yahtzee's lower section.

    A hand is five digits or five ints; one string may hold all seven. Malformed hands raise `ValueError`.

    >>> best_score(["66666", "66666", "66655", "12345", "12345", "66666", "66666"])
    235
    """
    return best_total(read_hands(hands))


def best_card(hands: Hands) -> tuple[Entry, ...]:
    """A card that reaches `best_score(hands)`: a `(box, hand, points)` named tuple for each box, in the card's order.

    >>> best_card("11223 11223 11223 11223 11223 11223 66554")[-1]
    Entry(box='Chance', hand='66554', points=26)
    """
    checked = read_hands(hands)
    totals = _best_totals(checked)
    filled = max(totals[-1], key=totals[-1].__getitem__)
    placed: dict[int, Entry] = {}
    spare = []
    for index, hand in reversed(list(enumerate(checked))):
        before, total = totals[index], totals[index + 1][filled]
        for box, points in enumerate(box_scores(hand)):
            if points and filled >> box & 1 and before.get(filled ^ 1 << box) == total - points:
                placed[box] = Entry(BOXES[box], hand, points)
                filled ^= 1 << box
                break
        else:
            spare.append(hand)
    # A spare hand scores nothing in any box that is left, or the total would not be the best.
    return tuple(placed.get(box) or Entry(name, spare.pop(), 0) for box, name in enumerate(BOXES))


def best_total(hands: Sequence[str]) -> int:
    """`best_score` for hands that are known to be well formed."""
    return max(_best_totals(hands)[-1].values())


def card_lines(card: Sequence[Entry]) -> list[str]:
    """A card as aligned text."""
    return [f"{entry.box:<14}  {entry.hand}  {entry.points:>2}" for entry in card]


def _best_totals(hands: Sequence[str]) -> list[dict[int, int]]:
    """Before the first hand and after each: the best total for every set of scoring boxes, as a bit mask."""
    totals = [{0: 0}]
    for hand in hands:
        after = dict(totals[-1])
        for box, points in enumerate(box_scores(hand)):
            if points:
                bit = 1 << box
                for filled, total in totals[-1].items():
                    if not filled & bit and total + points > after.get(filled | bit, 0):
                        after[filled | bit] = total + points
        totals.append(after)
    return totals
