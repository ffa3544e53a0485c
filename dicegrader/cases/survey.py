"""Choosing a lab's cases from far more runs of the reference, so that its rare outcomes are among them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from dicegrader.cases.blocks import Block, Draw
from dicegrader.cases.draws import Drawer
from dicegrader.cases.outcome_kinds import Kinds, OutcomeKind, whole_text
from dicegrader.judging.fair.vocabulary import Vocabulary
from dicegrader.model.runs import Case, Ending, Outcome

RunCases = Callable[[Sequence[Case]], Mapping[Case, Outcome]]
"""Gives fewer outcomes than cases once the time for surveying is used up."""

_FIRST_RUNS, _MORE_RUNS, _MOST_RUNS = 4_000, 32_000, 256_000
_BATCH = 16_000
# Calls must be compiled, and files written and removed.
_COST_OF_A_CALL, _COST_OF_FILES = 8, 4
_CASES_FOR_A_KIND = 5
_FEW_FORMS = 40
_DIGITS = re.compile(rb"[0-9][0-9.]*")
_UNINTENDED = re.compile(r"java\.lang\.(?:Arithmetic|NullPointer|\w*IndexOutOfBounds|ClassCast|NegativeArraySize)")


class Survey(NamedTuple):
    chosen: list[list[Draw]]
    """For each block, the most telling first."""
    failures: list[tuple[Block, int, int, Case, Outcome]]
    """For each block on which the reference failed: how often, in how many runs, and the first time."""


def is_usable(case: Case, outcome: Outcome) -> bool:
    """A reference may refuse bad input with an exit status or, in a call, with an exception that it throws itself."""
    if outcome.ending is Ending.EXCEPTION:
        return case.call is not None and not outcome.thrown_in and not _UNINTENDED.match(outcome.trace)
    return outcome.ending in (Ending.FINISHED, Ending.EXIT_STATUS)


def survey(blocks: Sequence[Block], vocabulary: Vocabulary, run: RunCases) -> Survey:
    kinds = Kinds(vocabulary)
    pools = [_Pool(block, vocabulary, kinds) for block in blocks]
    has_time = _extend(pools, _FIRST_RUNS, run)
    # Chance has long tails, which need not show in the wording.
    if has_time and not any(pool.mostly_fails for pool in pools):
        has_time = _extend([pool for pool in pools if pool.is_random or kinds.may_lack_some()], _MORE_RUNS, run)
        target = _MORE_RUNS
        while has_time and target < _MOST_RUNS and kinds.has_a_long_tail() and kinds.may_lack_some():
            target += _MORE_RUNS
            has_time = _extend([pool for pool in pools if pool.is_random], target, run)
    failures = [(pool.block, pool.failed, pool.runs, *pool.first_failure) for pool in pools if pool.first_failure]
    return Survey([pool.choose() for pool in pools], failures)


def _extend(pools: Sequence[_Pool], target: int, run: RunCases) -> bool:
    """Run each pool up to the target, and tell whether there was time for it."""
    while True:
        batches = [[(pool, draw, pool.block.case(draw)) for draw in pool.next_draws(target)] for pool in pools]
        entries = [entry for turn in zip_longest(*batches) for entry in turn if entry]
        if not entries:
            return True
        outcomes = run([case for _, _, case in entries])
        for pool, draw, case in entries:
            if case in outcomes:
                pool.add(draw, case, outcomes[case])
        if len(outcomes) < len(entries):
            return False


class _Pool:
    """What has been learned of one block."""

    def __init__(self, block: Block, vocabulary: Vocabulary, kinds: Kinds) -> None:
        self.block, self._kinds = block, kinds
        drawer = Drawer(block)
        self._space = drawer.space
        self._ends, self._edges = drawer.ends(), drawer.edges(vocabulary.literals.numbers)[: 2 * block.count]
        self._draws = chain(self._ends, self._edges, drawer.ordinary())
        self._cost = _COST_OF_A_CALL if block.call else _COST_OF_FILES if block.files or block.writes else 1
        self._drawn = self.runs = self.failed = 0
        self._drew = False
        self.first_failure: tuple[Case, Outcome] | None = None
        self._usable: dict[Draw, None] = {}
        self._by_kind: dict[OutcomeKind, list[Draw]] = {}
        self._forms: dict[bytes, dict[bytes, list[Draw]]] = {}

    @property
    def is_random(self) -> bool:
        return self._drew or any(placeholder.is_seed for placeholder in self.block.placeholders)

    @property
    def mostly_fails(self) -> bool:
        return 2 * self.failed > self.runs

    def next_draws(self, target: int) -> list[Draw]:
        special = len(self._ends) + len(self._edges)
        wanted = max(target // self._cost, 2 * self.block.count + special)
        if not self._drew:
            wanted = min(wanted, self._space + special)
        draws = list(islice(self._draws, max(0, min(_BATCH, wanted - self._drawn))))
        self._drawn += len(draws)
        return draws

    def add(self, draw: Draw, case: Case, outcome: Outcome) -> None:
        self.runs += 1
        self._drew |= outcome.drew
        if not is_usable(case, outcome):
            self.failed += 1
            self.first_failure = self.first_failure or (case, outcome)
            return
        if len(self._usable) < 5 * self.block.count + len(self._ends) + len(self._edges):
            self._usable[draw] = None
        of_kind = self._by_kind.setdefault(self._kinds.add(outcome), [])
        if len(of_kind) < 2 * _CASES_FOR_A_KIND:
            of_kind.append(draw)
        # An outcome can also be a number, as in "6 of a kind". Such a line has few forms.
        for line in whole_text(outcome).split(b"\n", 30)[:30] if self.runs <= _MORE_RUNS else ():
            forms = self._forms.setdefault(_DIGITS.sub(b"", line), {})
            if len(forms) <= _FEW_FORMS and len(forms.setdefault(line, [])) < 2 * _CASES_FOR_A_KIND:
                forms[line].append(draw)

    def choose(self) -> list[Draw]:
        count = self.block.count
        chosen: dict[object, Draw] = {}

        def take(draws: Iterator[Draw], up_to: int) -> None:
            for draw in draws:
                if len(chosen) >= up_to:
                    return
                # With no chance in it, one input is one case.
                chosen.setdefault(draw if self._drew else draw.numbers, draw)

        rarest_first = sorted(self._by_kind, key=self._kinds.counts.__getitem__)
        for_each_phrase = {phrase: self._by_kind[kind][0] for kind in reversed(rarest_first) for phrase in kind}
        few = [forms for forms in self._forms.values() if 1 < len(forms) <= _FEW_FORMS]
        rare_forms = sorted((draws for forms in few for draws in forms.values()), key=len)
        by_turns = (
            draw
            for turn in islice(zip_longest(*map(self._by_kind.__getitem__, rarest_first)), _CASES_FOR_A_KIND)
            for draw in turn
            if draw
        )
        take((draw for draw in self._ends if draw in self._usable), len(self._ends))
        take(reversed(for_each_phrase.values()), count)
        take((draw for draw in self._edges if draw in self._usable), len(chosen) + (count - len(chosen)) // 3)
        take(by_turns, len(chosen) + (count - len(chosen)) // 2)
        take(
            (draws[0] for draws in rare_forms if len(draws) < 2 * _CASES_FOR_A_KIND),
            len(chosen) + (count - len(chosen)) // 5,
        )
        edges = set(self._edges)
        take(iter(sorted(self._usable, key=edges.__contains__)), count)
        return list(chosen.values())
