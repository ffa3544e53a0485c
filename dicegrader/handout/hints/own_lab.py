"""The seed hint table of an own lab, with rows named after the reference's own lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from dicegrader.cases.blocks import Block
from dicegrader.cases.outcome_kinds import Kinds, OutcomeKind, whole_text
from dicegrader.cases.reference import RunCases, is_usable
from dicegrader.handout.hints.formats import HintRow
from dicegrader.judging.fair.tokens import TokenKind
from dicegrader.judging.fair.vocabulary import Vocabulary
from dicegrader.judging.lines import lines_of
from dicegrader.model.runs import Outcome

DEFAULT_SEEDS_IN_A_ROW = 5
_BATCH = 32_768
_MOST_SEEDS = 32 * _BATCH
_MOST_SEEDS_FOR_UNSEEN_WORDING = 8 * _BATCH
_BATCH_OF_CALLS = 2_048
_MOST_ROWS = 40
_EXAMPLES = 8
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


def hint_rows(block: Block, vocabulary: Vocabulary, run: RunCases, count: int) -> list[HintRow]:
    """The rarest first. A row is short if its seeds ran out, or the time did."""
    kinds = Kinds(vocabulary)
    seeds: dict[OutcomeKind, list[int]] = {}
    examples: dict[OutcomeKind, list[Outcome]] = {}
    first_runs: dict[int, Outcome] = {}
    size = _BATCH_OF_CALLS if block.call else _BATCH
    for first in range(1, _MOST_SEEDS, size):
        cases = [block.case_for(seed) for seed in range(first, first + size)]
        outcomes = run(cases)
        for seed, case in enumerate(cases, first):
            if case in outcomes and is_usable(case, outcomes[case]):
                kind = kinds.add(outcomes[case])
                if len(seeds.setdefault(kind, [])) < max(count, _EXAMPLES):
                    seeds[kind].append(seed)
                    examples.setdefault(kind, []).append(outcomes[case])
                if first == 1:
                    first_runs[seed] = outcomes[case]
        is_complete = len(seeds) > _MOST_ROWS or all(len(found) >= count for found in seeds.values())
        may_lack_some = kinds.has_a_long_tail() and kinds.may_lack_some() and first < _MOST_SEEDS_FOR_UNSEEN_WORDING
        if len(outcomes) < len(cases) or (is_complete and not may_lack_some):
            break
    total = kinds.counts.total()
    if len(seeds) == 1:
        rows = _rows_by_number(first_runs, count)
    elif len(seeds) > _MOST_ROWS:
        rows = _rows_by_phrase(kinds, seeds, count)
    else:
        usual = frozenset.intersection(*seeds) if seeds else frozenset()
        rows = [
            HintRow(_name(examples[kind][:_EXAMPLES], usual, vocabulary), found[:count], kinds.counts[kind], total)
            for kind, found in seeds.items()
        ]
    return sorted(rows, key=lambda row: (row.rolls, row.name))


def _lines(outcome: Outcome) -> list[str]:
    return [line.text.strip() for line in lines_of(outcome._replace(stdout=whole_text(outcome)))]


def _name(examples: Sequence[Outcome], usual: OutcomeKind, vocabulary: Vocabulary) -> str:
    """The lines that set the kind apart, with `#` for their values."""
    names = []
    for line in _lines(examples[0]):
        tokens = vocabulary.cut(line)
        if any(token.words and token.words not in usual for token in tokens):
            name, rest = "", line
            for token in (
                token for token in tokens if token.kind in (TokenKind.NUMBER, TokenKind.WORD) and not token.is_literal
            ):
                before, _, rest = rest.partition(token.text)
                name += before + "#"
            names.append(" ".join((name + rest).split()))
    return " + ".join(dict.fromkeys(names)) or "None of these"


def _rows_by_phrase(kinds: Kinds, seeds: dict[OutcomeKind, list[int]], count: int) -> list[HintRow]:
    """Where the combinations are too many to list."""
    total = kinds.counts.total()
    rows = []
    for phrase in set().union(*seeds):
        having = [kind for kind in seeds if phrase in kind]
        if len(having) < len(seeds):
            smallest = sorted(seed for kind in having for seed in seeds[kind])[:count]
            rows.append(HintRow(" ".join(phrase), smallest, sum(kinds.counts[kind] for kind in having), total))
    return rows


def _rows_by_number(runs: dict[int, Outcome], count: int) -> list[HintRow]:
    """Where the wording never changes, the rows are the forms of the line that has the fewest."""
    forms: dict[str, dict[str, list[int]]] = {}
    for seed, outcome in runs.items():
        for line in set(_lines(outcome)):
            forms.setdefault(_NUMBER.sub("#", line), {}).setdefault(line, []).append(seed)
    sizes = Counter({shape: len(lines) for shape, lines in forms.items() if 1 < len(lines) <= _MOST_ROWS})
    lines = forms[min(sorted(sizes), key=sizes.__getitem__)] if sizes else {"Any outcome": list(runs)}
    return [HintRow(line, found[:count], len(found), len(runs)) for line, found in lines.items()]
