"""The way in: the reference's runs as a standard, and one program's runs compared with it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from dicegrader.java.literals import Literals
from dicegrader.judging.difference import exception_in
from dicegrader.judging.fair.findings import Doubt, Finding
from dicegrader.judging.fair.key import AnswerKey
from dicegrader.judging.fair.layout import first_foreign_line, layout_difference, outlines
from dicegrader.judging.fair.phrasing import PhraseCheck
from dicegrader.judging.fair.returned import has_the_same_parts, is_same_value, largest_in
from dicegrader.judging.fair.transcript import read_runs
from dicegrader.judging.fair.values import ValueCheck
from dicegrader.judging.fair.vocabulary import Vocabulary
from dicegrader.model.results import Fault, FaultKind, Wording
from dicegrader.model.runs import Case, Ending, Outcome

CALL = "call"
"""The subject of what a call returns or throws."""
_OUTPUT = ""
"""The name of standard output, among those of the files written."""


class Standard:
    def __init__(self, literals: Literals, runs: Mapping[Case, Outcome], tolerance: float) -> None:
        self.runs, self.tolerance = runs, tolerance
        self._all_words_count = False
        self.keys = self._keys(self.vocabulary_of(literals))
        for fallback in (AnswerKey.require_echoes, AnswerKey.require_messages):
            for key in self.keys.values() if self._is_empty else ():
                fallback(key)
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
    def has_only_words(self) -> bool:
        return self._all_words_count

    @property
    def _is_empty(self) -> bool:
        return all(key.is_empty for key in self.keys.values())

    def vocabulary_of(self, literals: Literals) -> Vocabulary:
        """Where the reference only ever prints its literals, they are the task, and no word is mere wording."""
        return Vocabulary(literals, all_computed=self._all_words_count)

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
        return outlines((text for name in self.keys for _, text in _texts(name, self.runs)), self.vocabulary)

    @cached_property
    def largest(self) -> dict[str, float]:
        """For each block, the most that its calls return."""
        largest: dict[str, float] = {}
        for case in (case for case in self.runs if case.returns):
            value = largest_in(self.runs[case].stdout.decode(errors="replace"))
            largest[case.group] = max(value, largest.get(case.group, 0))
        return largest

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
    doubts: list[tuple[Doubt, Case]] = field(default_factory=list)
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
        self.doubts += [(each, key.runs[each.run].case) for each in (*phrases.own_words, *values.doubts())]
        for at, (case, _) in zip(numbers, texts, strict=True):
            found = sorted((*values.findings(at), *phrases.findings(at)), key=lambda finding: finding.place)
            is_unwritten = name != _OUTPUT and self.outcomes[case].written[case.writes.index(name)] is None
            for finding in found:
                if name != _OUTPUT:
                    kind = "no-file" if is_unwritten and finding.kind else finding.kind
                    finding = finding._replace(kind=kind, subject=(name, finding.subject), file=name)
                # Whatever the statistics make of a program, the reference's own text is right.
                if at not in known_right:
                    self.findings[case].append(finding)
                elif finding.kind != "surplus":
                    self.findings[case].append(finding._replace(kind=None))

    def add_ending(self, case: Case, outcome: Outcome) -> None:
        """The value that a call returns, or the exception that it is meant to throw."""
        standard, right = self.standard, self.standard.runs[case]
        wanted, found = (each.stdout.decode(errors="replace").strip() for each in (right, outcome))
        if right.ending is Ending.EXCEPTION:
            is_right = exception_in(right) == exception_in(outcome)
        elif case.call and not self.ends_well(case, outcome):
            is_right = False
            self.findings[case] = [each._replace(kind=each.kind or "ending") for each in self.findings[case]]
        elif case.returns:
            is_right = is_same_value(wanted, found, standard.tolerance, standard.largest[case.group])
        else:
            return
        is_moved = case.returns and not is_right and bool(found) and has_the_same_parts(wanted, found)
        kind: FaultKind | None = None if is_right else "out-of-order" if is_moved else "wrong"
        line = exception_in(right) or wanted
        self.findings[case].append(Finding(line, (CALL, case.group), kind, name=CALL, is_objection=is_moved))
        self.attempts |= bool(found) or is_right

    def layout_difference(self, case: Case, is_shown: bool = False) -> Fault | bool:
        """How the wording or layout differs. True if it does not, and False where the case has no say on that."""
        outcome, right = self.outcomes[case], self.standard.runs[case]
        is_sound = self._is_sound(case)
        # A wrong value or a crash has been charged for already.
        if not is_sound and (self._has_sound_cases or outcome.ending.is_limit):
            return False
        for name in (_OUTPUT, *case.writes):
            ours, theirs = _text(name, case, right), _text(name, case, outcome)
            if is_sound:
                difference = layout_difference(ours, theirs, self.standard.tolerance, is_shown)
            else:
                difference = first_foreign_line(ours, theirs, self.vocabulary, self.standard.outlines)
            if difference:
                return replace(difference, file=name)
        return True

    def ends_well(self, case: Case, outcome: Outcome) -> bool:
        """A program may refuse its input with an exit status. A method may not."""
        exits = outcome.ending is Ending.EXIT_STATUS and not case.call
        return exits or outcome.ending in (Ending.FINISHED, self.standard.runs[case].ending)

    def _is_sound(self, case: Case) -> bool:
        # Refused words are still other words, so that a refusal gives no points for format.
        is_right = all(finding.kind in (None, "refused") for finding in self.findings[case])
        return is_right and self.ends_well(case, self.outcomes[case])

    @cached_property
    def _has_sound_cases(self) -> bool:
        return any(self._is_sound(case) for case in self.outcomes if not case.returns)


def _texts(name: str, outcomes: Mapping[Case, Outcome]) -> list[tuple[Case, Outcome]]:
    having = (case for case in outcomes if not case.returns and name in (_OUTPUT, *case.writes))
    return [(case, _text(name, case, outcomes[case])) for case in having]


def _text(name: str, case: Case, outcome: Outcome) -> Outcome:
    """A written file, as if it had been printed."""
    if name == _OUTPUT:
        return outcome
    content = dict(zip(case.writes, outcome.written, strict=False)).get(name)
    return Outcome(content or b"", typed_at=(0,) * len(outcome.typed_at))
