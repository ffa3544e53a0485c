"""The seven boxes of the card, and what a hand scores in each."""

from __future__ import annotations

from functools import lru_cache

BOXES = ("3 of a kind", "4 of a kind", "Full house", "Small straight", "Large straight", "Yahtzee", "Chance")


def box_scores(hand: str) -> tuple[int, ...]:
    """What five digits from 1 to 6 score in each of `BOXES`."""
    return _scores_of_sorted("".join(sorted(hand)))


@lru_cache(maxsize=256)
def _scores_of_sorted(hand: str) -> tuple[int, ...]:
    faces = "".join(dict.fromkeys(hand))
    counts = sorted(map(hand.count, faces))
    total = sum(map(int, hand))
    return (
        total if counts[-1] >= 3 else 0,
        total if counts[-1] >= 4 else 0,
        25 if counts in ([2, 3], [5]) else 0,
        30 if any(run in faces for run in ("1234", "2345", "3456")) else 0,
        40 if faces in ("12345", "23456") else 0,
        50 if counts == [5] else 0,
        total,
    )
