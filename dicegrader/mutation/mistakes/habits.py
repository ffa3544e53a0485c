"""The same slip made several times, where mending one place may mend no case."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

from dicegrader.java.tree import METHODS
from dicegrader.mutation.changes import Change
from dicegrader.mutation.code import Code

_SURCHARGE = 1.0
_SURCHARGE_FOR_A_PLACE = 0.05
_DEAREST = 3.9


def repeated_changes(code: Code, changes: Iterable[Change]) -> Iterator[Change]:
    """Every change of one habit within a condition, a statement, a method or a file, made at once."""
    groups: dict[tuple[Hashable, object], list[Change]] = defaultdict(list)
    for change in changes:
        if change.habits and change.cost <= _DEAREST:
            file, start, end, *_ = change.splices[0]
            for region in code.roots[file].covering(start, end).upwards():
                if region.is_statement or region.role == "condition" or region.kind in METHODS or not region.parent:
                    for habit in change.habits:
                        groups[habit, region].append(change)
    for (habit, _), group in groups.items():
        # A habit that is a pair stands for two things that have changed places, and that happens once.
        is_swap = isinstance(habit, frozenset)
        splices = sorted({splice for change in group for splice in change.splices})
        if len(group) < 2 or any(one.end > other.start for one, other in pairwise(splices)):
            continue
        if is_swap and len({splice.text for splice in splices}) == 1:
            continue
        cost = group[0].cost + _SURCHARGE / (1 + (is_swap and len(group) == 2)) + _SURCHARGE_FOR_A_PLACE * len(group)
        brief = "two values change places" if is_swap else " and ".join(sorted({each.brief for each in group})[:2])
        yield Change(cost, group[0].kind, brief, tuple(splices))
