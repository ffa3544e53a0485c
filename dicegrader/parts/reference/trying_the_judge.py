"""Whether the judge takes points from the reference with a mistake in it, and leaves them to it in other words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

from dicegrader.cases.choosing import Choice
from dicegrader.cases.search.probe import Probe
from dicegrader.java.editing import spliced
from dicegrader.java.tree import Node
from dicegrader.judging.fair.tokens import tokens_of
from dicegrader.judging.lines import lines_of
from dicegrader.judging.suite import Evidence
from dicegrader.jvm.builds import Build
from dicegrader.jvm.equipping import with_support
from dicegrader.model.audit import Audit, Hole
from dicegrader.model.runs import Case, Ending, Outcome
from dicegrader.model.submissions import SourceFile
from dicegrader.mutation.mutants import Mutant
from dicegrader.mutation.runner import Trial, outcome_of
from dicegrader.parts.reference.suite import ReferenceSuite
from dicegrader.text.display import quote

_MOST_MUTANTS, _FEW_CASES, _MANY_CASES, _REWORDED_CASES = 40, 6, 60, 60
_FUEL = 100_000
_PRINTING = ("print", "println", "printf")
_WORD_OR_CODE = re.compile(r"\\u....|\\.|%[-#+ 0,(\d$.]*[a-zA-Z%]|([a-z]+)|(:)(?= )")


def with_the_judge_tried(audit: Audit, suite: ReferenceSuite, probe: Probe, choice: Choice) -> Audit:
    if not probe.can_watch or all(case.returns for case in choice.runs):
        return audit
    unjudged = list({(each.file, each.line): each for each in _unjudged(suite, probe, choice)}.values())
    lost = _lost_when_reworded(suite, probe, choice.runs)
    holes = (*audit.holes, *unjudged, *filter(None, [lost]))
    return replace(audit, holes=holes, caught=audit.caught - len(unjudged), is_spared=lost is None)


def _unjudged(suite: ReferenceSuite, probe: Probe, choice: Choice) -> Iterator[Hole]:
    """Mistakes that change what is printed, and cost no values."""
    by_input = {(case.group, case.input): case for case in choice.runs if not suite.is_free(case)}
    printing = [
        (mutant, case)
        for mutant, catch in choice.caught.items()
        if (case := by_input.get((catch.found.case.group, catch.found.case.input))) and not case.returns
        if catch.outcome.ending is Ending.FINISHED and choice.runs[case].ending is Ending.FINISHED
    ]
    for mutant, case in printing[:: len(printing) // _MOST_MUTANTS + 1]:
        others = [each for each in by_input.values() if each.group == case.group and each is not case]
        for size in (_FEW_CASES, _MANY_CASES):
            outcomes = _runs_of(mutant, [case, *others[:size]], probe)
            if not suite.keeps_values(Evidence(outcomes, sources=probe.solution.build.sources)):
                break
        else:
            lines = zip_longest(lines_of(choice.runs[case]), lines_of(outcomes[case]))
            ours, theirs = next(((a, b) for a, b in lines if (a and a.text) != (b and b.text)), (None, None))
            if ours and ours.text.strip() and not ours.asks and (not theirs or _keys(ours.text) != _keys(theirs.text)):
                given = f"prints {quote(theirs.text.strip())} for" if theirs else "lacks"
                message = f"The judge takes no values from a program that {given} {quote(ours.text.strip())}."
                yield Hole(mutant.node.source.path, mutant.line, message, "unjudged", case.input)


def _keys(line: str) -> list[object]:
    return [each.key for each in tokens_of(line) if each.key is not None]


def _runs_of(mutant: Mutant, cases: list[Case], probe: Probe) -> dict[Case, Outcome]:
    seen = probe.run_switched([Trial(case, _FUEL, probe.mutants[mutant]) for case in cases])
    return {case: outcome_of(each.record) for case, each in zip(cases, seen, strict=True)}


def _lost_when_reworded(suite: ReferenceSuite, probe: Probe, runs: Mapping[Case, Outcome]) -> Hole | None:
    solution = probe.solution
    own = [SourceFile(path, _reworded(root)) for path, root in probe.code.roots.items()]
    sources = with_support(own, solution.setup)
    compilation = solution.workbench.compiler.compile(sources)
    cases = [case for case in runs if not suite.is_free(case) and not case.returns][:_REWORDED_CASES]
    if compilation.errors or not cases or suite.standard.has_only_words:
        return None
    with solution.runner(solution.programs_in(Build(compilation.classes), cases)[0]) as runner:
        outcomes = runner.run_any_way(cases).outcomes
    marking = suite.check(Evidence(outcomes, sources=sources), False)
    for case, mark in marking.marks.items():
        for name in (
            each.name for each in suite.criteria if each.role == "values" and mark.credits.get(each.name, 1) != 1
        ):
            assert marking.causes
            fault = marking.explain(name, case, next(iter(marking.causes(name, case)))).fault
            file, _, line = fault.site.rpartition(":")
            message = (
                f"A right program loses values for printing {quote((fault.actual_line or '').strip())} in place of "
                f"{quote((fault.expected_line or '').strip())}. Ask for these words, or use `free_lines`."
            )
            return Hole(file or own[0].path, int(line) if line.isdigit() else 1, message, "unspared", case.input)
    return None


def _reworded(root: Node) -> str:
    """Printed words in capitals, `=` after a label, and a blank line after each `println`."""

    def other(found: re.Match[str]) -> str:
        return found[1].upper() if found[1] else " =" if found[2] else found[0]

    splices = []
    for node in root.walk():
        call = node.within(frozenset({"method_invocation"})) if node.kind == "string_literal" else None
        is_compared = node.parent is not None and node.parent.operator in ("==", "!=")
        if call and call["name"].text in _PRINTING and call.text.startswith("System.out."):
            splices += [node.becomes(_WORD_OR_CODE.sub(other, node.text))] * (not is_compared)
        if (
            node.kind == "expression_statement"
            and node.parent_kind == "block"
            and node.text.startswith("System.out.println(")
        ):
            splices.append(node.becomes(" System.out.println();")._replace(start=node.end))
    return spliced(root.source.text, splices)
