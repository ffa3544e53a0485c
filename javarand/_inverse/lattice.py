"""Listing the states whose next states lie in given intervals, as the lattice points in a box.

A state and its successors satisfy *relations*: sums with whole coefficients that are a known constant plus some
number of *turns* of 2**48. Basis reduction finds as many relations as there are states, all with small coefficients,
so that within the box each can make only a few numbers of turns. Choosing them all determines the state.

The choices form a tree. A branch is cut when some whole-number combination of its relations asks for a larger sum
than any point of the box gives. Floating point only proposes that combination. It is checked in integers, so rounding
can cost time but never a state.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from javarand._arrays.seeds import States
from javarand._core.lcg import PERIOD, jump
from javarand._inverse.reduction import reduced

# Whole numbers, held as doubles because NumPy multiplies those matrices many times faster. A relation is scaled to
# reach `_REACH` over the box, and a combination takes at most `_MOST_TIMES` of each of at most 32 relations, so every
# sum stays below 2**53 and is exact.
_Wholes = NDArray[np.float64]
_REACH = 2**28
_MOST_TIMES = 2**18
_USUAL_TIMES = 2**13

_BRANCHES_AT_ONCE = 1 << 10
_TRIES_TO_CUT = 4
# How far a point is moved towards the cube, in multiples of its distance. Overshooting finds a cut in fewer tries.
_STRIDE = 2.0
# OpenBLAS shares a larger product among threads, which on a busy machine made the search four times slower.
_MOST_MULTIPLICATIONS = 1 << 18


class _Choices(NamedTuple):
    """For each number of turns that a relation can make, its scaled sum and what it adds to the state."""

    sums: _Wholes
    shares: States


class StateLattice:
    """For boxes of one shape: an interval of `widths[i]` states, an even number, for the state after i steps."""

    def __init__(self, widths: Sequence[int]) -> None:
        self._halves = [width // 2 for width in widths]
        multipliers, self._increments = zip(*map(jump, range(len(widths))), strict=True)
        # The first relation makes as many turns as the state is large. Each other one ties a successor to the state.
        basis = [[0] * len(widths) for _ in widths]
        basis[0][0] = PERIOD * self._halves[0]
        for steps in range(1, len(widths)):
            basis[steps][0], basis[steps][steps] = -multipliers[steps] * self._halves[0], self._halves[steps]
        # Each coefficient is weighted by its interval, which makes the box the cube from -1 to 1.
        weighted, self._state_per_turn = reduced(basis)
        self._relations = [[term // half for term, half in zip(row, self._halves, strict=True)] for row in weighted]
        self._reaches = [sum(map(abs, row)) for row in weighted]
        scaled = [[term * _REACH // reach for term in row] for row, reach in zip(weighted, self._reaches, strict=True)]
        self._levels = [_Level(np.array(scaled[:count], np.float64)) for count in range(1, len(scaled) + 1)]

    def candidates(self, corner: Sequence[int]) -> Iterator[tuple[States, float]]:
        """Every state of the box that starts at `corner`, among a few others, with bits above the 48th left over.

        They come in no order, in batches of a few milliseconds' work, each with the part of the whole that it settles.
        """
        centre = [low + half - added for low, half, added in zip(corner, self._halves, self._increments, strict=True)]
        choices = []
        for relation, reach, per_turn in zip(self._relations, self._reaches, self._state_per_turn, strict=True):
            middle = sum(map(mul, relation, centre))
            turns = range(-((reach - middle) // PERIOD), (middle + reach) // PERIOD + 1)
            sums = np.array([(each * PERIOD - middle) * _REACH // reach for each in turns], np.float64)
            choices.append(_Choices(sums, np.array([each * per_turn % PERIOD for each in turns], np.uint64)))
        return self._descend(choices, np.empty((0, 1)), np.zeros(1, np.uint64), 1.0)

    def _descend(
        self, choices: list[_Choices], sums: _Wholes, states: States, part: float
    ) -> Iterator[tuple[States, float]]:
        """Below the branches that each have a column of `sums`, with a row for each relation that is chosen."""
        level, choice = self._levels[len(sums)], choices[len(sums)]
        parents, chosen = level.branches(sums, choice.sums)
        states = states[parents] + choice.shares[chosen]
        if len(sums) + 1 == len(choices):
            yield states, part
            return
        sums = np.vstack([sums.take(parents, axis=1), choice.sums[chosen]])
        kept = level.uncut(sums)
        yield states[:0], 0.0 if len(kept) else part
        for start in range(0, len(kept), _BRANCHES_AT_ONCE):
            batch = kept[start : start + _BRANCHES_AT_ONCE]
            yield from self._descend(choices, sums.take(batch, axis=1), states[batch], part * len(batch) / len(kept))


class _Level:
    """The first so many relations, as the scaled rows of a matrix."""

    def __init__(self, relations: _Wholes) -> None:
        self._transposed = relations.T.copy()
        self._inverse = np.linalg.pinv(relations).astype(np.float64)
        self._to_times = self._inverse.T * (_REACH * _USUAL_TIMES)
        # Scaling rounded each term and each sum by less than 1.
        self._slack = len(relations) * (relations.shape[1] + 1) * _MOST_TIMES
        # The combination that leaves only what the last relation adds to the others bounds its choices most closely.
        times = self._inverse.T @ self._inverse[:, -1]
        self._newest = np.rint(times * (_MOST_TIMES / np.abs(times).max()))
        self._newest_reach = np.abs(self._transposed @ self._newest).sum() + self._slack

    def branches(self, sums: _Wholes, choices: _Wholes) -> tuple[NDArray[np.intp], ...]:
        """The columns of `sums` and the `choices` for the last relation that may go together."""
        combined = np.add.outer(np.einsum("i,ij", self._newest[:-1], sums), self._newest[-1] * choices)
        return np.nonzero(np.abs(combined) <= self._newest_reach)

    def uncut(self, sums: _Wholes) -> NDArray[np.intp]:
        """The columns of `sums` that a point of the cube may give."""
        kept = np.arange(sums.shape[1])
        # Of the points that give these sums, the one nearest the centre, which is then moved towards the cube. If it
        # cannot get there, the direction in which it sticks out is the combination that proves so.
        points = _product(self._inverse, sums)
        for _ in range(_TRIES_TO_CUT):
            excess = points - points.clip(-1, 1)
            times = np.rint(_product(self._to_times, excess)).clip(-_MOST_TIMES, _MOST_TIMES)
            combined = _product(self._transposed, times)
            possible = np.flatnonzero((times * sums).sum(axis=0) <= np.abs(combined).sum(axis=0) + self._slack)
            points += _STRIDE * (combined / (_REACH * _USUAL_TIMES) - excess)
            kept, sums, points = kept[possible], sums.take(possible, axis=1), points.take(possible, axis=1)
        return kept


def _product(matrix: NDArray[np.float64], columns: NDArray[np.float64]) -> NDArray[np.float64]:
    result, width = np.empty((len(matrix), columns.shape[1])), _MOST_MULTIPLICATIONS // matrix.size
    for start in range(0, columns.shape[1], width):
        np.matmul(matrix, columns[:, start : start + width], out=result[:, start : start + width])
    return result
