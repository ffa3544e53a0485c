"""What an own lab's reference does, for `roll` and `hints`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from dicegrader.grading.reference import ReferenceSolution, UnfitReference, describe_failure, open_reference
from dicegrader.grading.workbench import open_workbench
from dicegrader.judging.fair.tokens import Vocabulary
from dicegrader.labfile import LabChoice, refusal
from dicegrader.labs.custom.hints import DEFAULT_SEEDS_IN_A_ROW, hint_rows
from dicegrader.labs.custom.placeholders import parse_text
from dicegrader.labs.custom.plan import Block, Plan
from dicegrader.labs.custom.survey import is_usable
from dicegrader.labs.hints.formats import HintRow
from dicegrader.model.errors import InputError
from dicegrader.model.runs import Case, Outcome
from dicegrader.sandbox.confinement import Confinement
from dicegrader.source.literals import literals_of
from dicegrader.text.difference import whole_output
from dicegrader.text.display import counted

_HINT_SECONDS = 120
_TYPED_SEED = Block("", "", stdin=parse_text("${seed}"))


def print_runs(seeds: Sequence[int], choice: LabChoice, java_home: Path | None, confinement: Confinement) -> None:
    block = _seeded_block(choice) or (choice.plan.blocks[0] if isinstance(choice.plan, Plan) else _TYPED_SEED)
    with open_workbench(java_home, confinement, choice) as workbench, open_reference(workbench, choice) as solution:
        if seeds or block.stdin is None:
            cases = [block.case_for(seed) for seed in seeds] or [block.case_for(None)]
            sys.stdout.write("\n".join(_transcript(case, _usable(case, solution.run_once(case))) for case in cases))
        else:
            _converse(solution, block.case_for(None))


def own_hint_rows(
    choice: LabChoice,
    count: int | None,
    java_home: Path | None,
    confinement: Confinement,
    tell: Callable[[str], object],
) -> list[HintRow]:
    count = count or DEFAULT_SEEDS_IN_A_ROW
    with open_workbench(java_home, confinement, choice) as workbench, open_reference(workbench, choice) as solution:
        if (block := _seeded_block(choice)) is None:
            raise InputError("This lab has no ${seed} in its cases, so it has no table of seeds.")
        first = block.case_for(1)
        _usable(first, solution.run_once(first))
        vocabulary = Vocabulary(literals_of(solution.build.sources))
        rows = hint_rows(block, vocabulary, solution.surveyor(_HINT_SECONDS), count)
    if not all(placeholder.is_seed for placeholder in block.placeholders):
        tell(f"Only the seed varies in this table. For the seed 1, the whole input is: {first.input}")
    if short := [row for row in rows if len(row.seeds) < count]:
        tell(f"{counted(len(short), 'row')} came up fewer than {count:,} times in {short[0].out_of:,} seeds.")
    return rows


def _seeded_block(choice: LabChoice) -> Block | None:
    if choice.plan is None:
        raise refusal(choice.problems)
    if not isinstance(choice.plan, Plan):
        return _TYPED_SEED
    return next((block for block in choice.plan.blocks if any(each.is_seed for each in block.placeholders)), None)


def _usable(case: Case, outcome: Outcome) -> Outcome:
    if not is_usable(case, outcome):
        raise UnfitReference(describe_failure(case, outcome))
    return outcome


def _transcript(case: Case, outcome: Outcome) -> str:
    """The run as a terminal shows it, under a line for whatever else the program was given."""
    shown = outcome.stdout
    for offset, line in reversed(list(zip(outcome.typed_at, case.stdin.splitlines(keepends=True), strict=False))):
        # With no prompt, the output alone is what a script wants.
        shown = shown[:offset] + line * bool(offset) + shown[offset:]
    heading = f"[{case.input}]\n" if case.call or case.arguments or case.files else ""
    return heading + whole_output(outcome._replace(stdout=shown), case.writes)


def _converse(solution: ReferenceSolution, case: Case) -> None:
    """At a terminal, the reference is run again after each line, and shown as far as it then waits."""
    is_terminal = sys.stdin.isatty()
    typed, shown = b"" if is_terminal else sys.stdin.buffer.read().removeprefix(b"\xef\xbb\xbf"), ""
    while True:
        case = replace(
            case, input=typed.decode(errors="replace").strip(), stdin=typed.removesuffix(b"\n") + b"\n" * bool(typed)
        )
        outcome = solution.run_once(case)
        if not is_terminal:
            break
        # A line that is never typed shows where the next one would be taken.
        further = solution.run_once(replace(case, stdin=case.stdin + b"\n"))
        if len(further.typed_at) <= case.stdin.count(b"\n"):
            break
        text = further.stdout[: further.typed_at[-1]].decode(errors="replace")
        print(text.removeprefix(shown), end="", flush=True)
        shown, line = text, sys.stdin.buffer.readline()
        typed, is_terminal = typed + line, bool(line)
    sys.stdout.write(whole_output(_usable(case, outcome), case.writes).removeprefix(shown))
