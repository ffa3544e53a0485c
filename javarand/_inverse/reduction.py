"""Lattice basis reduction by Lenstra, Lenstra and Lovász's method, in integers alone."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

# Lovász's constant. The nearer to 1, the shorter the rows.
_SWAP_BELOW_PERCENT = 99


def reduced(basis: Sequence[Sequence[int]]) -> tuple[list[list[int]], list[int]]:
    """Short, nearly orthogonal rows that span the same lattice, and the multiples of them that sum to `basis[0]`."""
    rows = [list(row) for row in basis]
    multiples = [1] + [0] * (len(rows) - 1)
    # `volumes[i]` is the Gram determinant of the first i rows. Gram and Schmidt's coefficient of row j in a later row
    # is a whole number once it is multiplied by `volumes[j + 1]`, and `overlaps` holds those.
    volumes = [1]
    overlaps: list[list[int]] = []

    def take_in(new: int) -> None:
        overlaps.append([])
        for other in range(new + 1):
            product = sum(map(mul, rows[new], rows[other]))
            for j in range(other):
                product = (volumes[j + 1] * product - overlaps[new][j] * overlaps[other][j]) // volumes[j]
            (overlaps[new] if other < new else volumes).append(product)

    def shorten(row: int, by: int) -> None:
        if times := (2 * overlaps[row][by] + volumes[by + 1]) // (2 * volumes[by + 1]):
            rows[row] = [own - times * other for own, other in zip(rows[row], rows[by], strict=True)]
            multiples[by] += times * multiples[row]
            for j, overlap in enumerate([*overlaps[by], volumes[by + 1]]):
                overlaps[row][j] -= times * overlap

    def swap_down(row: int, volume: int) -> None:
        overlap = overlaps[row][-1]
        rows[row - 1], rows[row] = rows[row], rows[row - 1]
        multiples[row - 1], multiples[row] = multiples[row], multiples[row - 1]
        overlaps[row - 1], overlaps[row] = overlaps[row][:-1], [*overlaps[row - 1], overlap]
        for later in overlaps[row + 1 :]:
            upper = later[row]
            later[row] = (volumes[row + 1] * later[row - 1] - overlap * upper) // volumes[row]
            later[row - 1] = (volume * upper + overlap * later[row]) // volumes[row + 1]
        volumes[row] = volume

    take_in(0)
    row = 1
    while row < len(rows):
        if row == len(overlaps):
            take_in(row)
        shorten(row, row - 1)
        swapped_volume = (volumes[row - 1] * volumes[row + 1] + overlaps[row][-1] ** 2) // volumes[row]
        if 100 * swapped_volume < _SWAP_BELOW_PERCENT * volumes[row]:
            swap_down(row, swapped_volume)
            row = max(row - 1, 1)
        else:
            for by in reversed(range(row - 1)):
                shorten(row, by)
            row += 1
    return rows, multiples
