"""The way in: the reference's runs as a standard, and one program's runs compared with it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from dicegrader.java.literals import Literals
from dicegrader.judging.fair.findings import Finding
from dicegrader.judging.fair.key import AnswerKey
from dicegrader.judging.fair.layout import first_difference, first_foreign_line, outlines
from dicegrader.judging.fair.phrasing import PhraseCheck
from dicegrader.judging.fair.returned import is_same_value
from dicegrader.judging.fair.tokens import Vocabulary
from dicegrader.judging.fair.transcript import read_runs
from dicegrader.judging.fair.values import ValueCheck
from dicegrader.model.results import Wording
from dicegrader.model.runs import Case, Ending, Outcome
from dicegrader.text.display import quote

_OUTPUT = ""
"""The name of standard output, among those of the files written."""


class Standard:
    def __init__(self, literals: Literals, runs: Mapping[Case, Outcome], tolerance: float) -> None:
        self.runs, self.tolerance = runs, tolerance
        self._all_words_count = False
        self.keys = self._keys(self.vocabulary_of(literals))
        if self._is_empty:
            for key in self.keys.values():
                key.require_echoes()
        for name, key in self.keys.items():
            if name != _OUTPUT and key.is_empty:
                key.require_echoes()
        if self._is_empty:
            self._all_words_count = True
            self.keys = self._keys(self.vocabulary_of(literals))
            for key in self.keys.values():
                key.require_everything()
        self.vocabulary = self.vocabulary_of(literals)

    @property
    def _is_empty(self) -> bool:
        return all(key.is_empty for key in self.keys.values())

    def vocabulary_of(self, literals: Literals) -> Vocabulary:
        """Where the reference only ever prints its literals, they are the task, and no word is mere wording."""
        return Vocabulary(literals._replace(texts=frozenset()) if self._all_words_count else literals)

    def _keys(self, vocabulary: Vocabulary) -> dict[str, AnswerKey]:
        names = dict.fromkeys(name for case in self.runs if not case.returns for name in (_OUTPUT, *case.writes))
        return {name: AnswerKey(vocabulary, _texts(name, self.runs), self.tolerance) for name in names}

    def outcomes_in(self, case: Case) -> list[object]:
        """What tells the kind of a case."""
        if case.returns:
            value = self.runs[case].stdout
            return [(case.group, value)] if value in (b"true\n", b"false\n") else []
        keys = [key for key in self.keys.values() if case in key.index]
        return [
            outcome
            for key in keys
            for outcome in key.outcomes
            if outcome.is_required and key.index[case] in outcome.pieces
        ]

    @cached_property
    def outlines(self) -> set[str]:
        texts = (text.stdout.decode(errors="replace") for name in self.keys for _, text in _texts(name, self.runs))
        return outlines(texts, self.vocabulary)

    def compare(self, literals: Literals, outcomes: Mapping[Case, Outcome], refused: Collection[Wording]) -> Comparison:
        ran = {case: outcome for case, outcome in outcomes.items() if outcome.ending is not Ending.NOT_CALLED}
        comparison = Comparison(self, self.vocabulary_of(literals), ran, {case: [] for case in outcomes})
        for name, key in self.keys.items():
            comparison.add_text(name, key, refused)
        for case, outcome in ran.items():
            comparison.add_ending(case, outcome)
        return comparison


@dataclass
class Comparison:
    standard: Standard
    vocabulary: Vocabulary
    outcomes: Mapping[Case, Outcome]
    findings: dict[Case, list[Finding]]
    """In the order of the reference's lines."""
    own_words: list[tuple[str, str, str, Case]] = field(default_factory=list)
    """The reference's words, the student's, and a line and a case that have them."""
    attempts: bool = False
    """Whether the program ever gives something that the lab asks for, right or wrong."""

    def add_text(self, name: str, key: AnswerKey, refused: Collection[Wording]) -> None:
        texts = _texts(name, self.outcomes)
        right = dict(_texts(name, self.standard.runs))
        if all(text.stdout == right[case].stdout for case, text in texts):
            self.attempts |= any(text.stdout for _, text in texts) or not any(text.stdout for text in right.values())
            return
        numbers = [key.index[case] for case, _ in texts]
        runs = dict(zip(numbers, read_runs(self.vocabulary, texts, [key.runs[at] for at in numbers]), strict=True))
        values = ValueCheck(key, runs)
        known_right = {key.index[case] for case, text in texts if text.stdout == right[case].stdout}
        phrases = PhraseCheck(key, runs, values.accounted_for, known_right, refused)
        self.attempts |= values.attempts or phrases.attempts
        self.own_words += [(each.ours, each.theirs, each.line, key.runs[each.run].case) for each in phrases.own_words]
        for at, (case, _) in zip(numbers, texts, strict=True):
            found = sorted((*values.findings(at), *phrases.findings(at)), key=lambda finding: finding.place)
            for finding in found:
                # Whatever the statistics make of a program, the reference's own text is right.
                fault = "" if at in known_right else finding.fault
                if fault and name != _OUTPUT:
                    was_written = self.outcomes[case].written[case.writes.index(name)] is not None
                    fault = _in_file(name, fault) if was_written else f"The file {name} was not written."
                if name != _OUTPUT or fault != finding.fault:
                    finding = finding._replace(
                        fault=fault, subject=(name, finding.subject) if name else finding.subject
                    )
                if fault or not finding.is_surplus:
                    self.findings[case].append(finding)

    def add_ending(self, case: Case, outcome: Outcome) -> None:
        """The value that a call returns, or the exception that it is meant to throw."""
        right = self.standard.runs[case]
        wanted, found = (each.stdout.decode(errors="replace").strip() for each in (right, outcome))
        if right.ending is Ending.EXCEPTION:
            wanted, thrown = (each.trace.partition("\n")[0].partition(":")[0] for each in (right, outcome))
            fault = "" if thrown == wanted else f"The call should throw {wanted}."
        elif not case.returns:
            return
        elif not found:
            fault = f"The call returned nothing, and should give {_brief(wanted)}."
        else:
            is_same = is_same_value(wanted, found, self.standard.tolerance)
            fault = "" if is_same else f"The call returned {_brief(found)}, and should give {_brief(wanted)}."
        is_cut = "." in wanted and found.removesuffix(".0") == wanted.partition(".")[0]
        self.findings[case].append(Finding(wanted, case.group, fault, cause="whole-number-division" * is_cut))
        self.attempts |= bool(found) or not fault

    def layout_difference(self, case: Case) -> str | None:
        """How the wording or layout differs. None where a wrong value or a crash has been charged for that already."""
        outcome, right = self.outcomes[case], self.standard.runs[case]
        is_sound = self._is_sound(case)
        if not is_sound and (self._has_sound_cases or outcome.ending.is_limit):
            return None
        for name in (_OUTPUT, *case.writes):
            wanted, found = (_text(name, case, each).stdout.decode(errors="replace") for each in (right, outcome))
            if is_sound:
                difference = first_difference(wanted, found, self.standard.tolerance)
            else:
                whole_lines = found if outcome.ending is Ending.FINISHED else found.rpartition("\n")[0]
                difference = first_foreign_line(whole_lines, self.vocabulary, self.standard.outlines)
            if difference:
                return _in_file(name, difference) if name != _OUTPUT else difference
        return ""

    def ends_well(self, case: Case, outcome: Outcome) -> bool:
        return outcome.ending is Ending.FINISHED or outcome.ending is self.standard.runs[case].ending

    def _is_sound(self, case: Case) -> bool:
        return self.ends_well(case, self.outcomes[case]) and not any(finding.fault for finding in self.findings[case])

    @cached_property
    def _has_sound_cases(self) -> bool:
        return any(self._is_sound(case) for case in self.outcomes if not case.returns)


def _texts(name: str, outcomes: Mapping[Case, Outcome]) -> list[tuple[Case, Outcome]]:
    having = (case for case in outcomes if not case.returns and name in (_OUTPUT, *case.writes))
    return [(case, _text(name, case, outcomes[case])) for case in having]


def _text(name: str, case: Case, outcome: Outcome) -> Outcome:
    """A written file, as if it had been printed."""
    return (
        outcome if name == _OUTPUT else Outcome(dict(zip(case.writes, outcome.written, strict=False)).get(name) or b"")
    )


def _in_file(name: str, fault: str) -> str:
    return f"In {name}: {fault.replace('On output line', 'on line', 1)}"


def _brief(value: str) -> str:
    return quote(value)[1:-1]
