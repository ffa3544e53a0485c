"""From the judge's findings to the records that a student is told of."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from difflib import get_close_matches

from dicegrader.judging.difference import ending_fault, exception_in
from dicegrader.judging.fair.comparison import CALL
from dicegrader.judging.fair.findings import Finding
from dicegrader.judging.fair.transcript import Piece
from dicegrader.judging.lines import Line, lines_of
from dicegrader.judging.showing import without_noise
from dicegrader.judging.suite import Explanation
from dicegrader.model.origins import Origins
from dicegrader.model.results import Fault
from dicegrader.model.runs import Case, Ending, Outcome

_MAX_VALUE_CHARS = 60
_MAX_COMPARED = 200
_SENTENCE_ENDS = re.compile(r"^(?:The|is the) | (?:is|are|=)$")


def cause_of(finding: Finding) -> Hashable:
    return finding.subject, finding.is_outcome and finding.kind != "missing" and finding.name, finding.kind == "surplus"


def explanation_of(finding: Finding, case: Case, right: Outcome, outcome: Outcome) -> Explanation:
    assert finding.kind
    if finding.name == CALL and not finding.wanted:
        return _of_a_call(case, right, outcome)
    kind, wanted, found = finding.kind, finding.wanted, finding.found
    if kind == "no-file":
        return Explanation(Fault(kind, file=finding.file))
    ours, theirs = ([line for line in _lines(finding.file, case, each) if not line.asks] for each in (right, outcome))
    due, line = wanted.line if wanted else None, found.line if found else None
    if wanted and not line:
        kind = "misplaced" if any(_is_in(wanted.token.text, each.text) for each in theirs) else kind
        line = _line_like(wanted.line, theirs, ours)
    elif line and not due:
        due = _line_like(line, ours, theirs)
    # A phrase may be a scrap of a sentence, and a picture is its line.
    has_values = kind == "refused" or not (
        finding.is_outcome or any(each and each.token.drawing for each in (wanted, found))
    )
    expected, actual = (each.token.text[:_MAX_VALUE_CHARS] if each and has_values else "" for each in (wanted, found))
    end = line.start + len(line.text.rstrip().encode()) - 1 if line and not finding.file else -1
    fault = Fault(
        kind,
        "" if finding.is_outcome else _SENTENCE_ENDS.sub("", finding.name),
        finding.name if kind == "refused" else without_noise(expected),
        actual,
        without_noise(due.text) if due else None,
        line.text if line else None,
        Origins(outcome.origins).site_before(end),
        finding.file,
    )
    return Explanation(fault, _gist(finding))


def _lines(file: str, case: Case, outcome: Outcome) -> list[Line]:
    return lines_of(Outcome(outcome.written[case.writes.index(file)] or b"") if file else outcome)


def _line_like(line: Line, others: Sequence[Line], own: Sequence[Line]) -> Line | None:
    """The one of the other text that seems to be meant for it. One that both texts have is not."""
    shared = {each.text for each in own}
    left = {each.text[-_MAX_COMPARED:]: each for each in others[:_MAX_COMPARED] if each.text not in shared}
    return next((left[text] for text in get_close_matches(line.text[-_MAX_COMPARED:], left, 1)), None)


def _is_in(text: str, output: str) -> bool:
    return bool(re.search(rf"(?i)(?<![\w.-]){re.escape(text)}(?!\w|\.[0-9])", output))


def _gist(finding: Finding) -> Hashable:
    wanted, found = finding.wanted, finding.found
    if finding.is_outcome or not found:
        return finding.name, finding.kind == "surplus"
    return _error(wanted, found)


def _error(wanted: Piece | None, found: Piece) -> Hashable:
    """Roughly, so that the number of decimal places does not matter."""
    if wanted and wanted.token.places and wanted.token.magnitude is not None and found.token.magnitude is not None:
        return f"{found.token.magnitude - wanted.token.magnitude:.1g}"
    return found.token.key if found.token.magnitude is None else found.token.magnitude


def _of_a_call(case: Case, right: Outcome, outcome: Outcome) -> Explanation:
    if outcome.ending not in (Ending.FINISHED, Ending.EXCEPTION):
        return Explanation(ending_fault(outcome))
    expected, actual = (_what_a_call_does(case, each) for each in (right, outcome))
    fault = Fault("wrong", expected_line=without_noise(expected), actual_line=actual)
    return Explanation(fault, without_noise(actual))


def _what_a_call_does(case: Case, outcome: Outcome) -> str:
    if thrown := exception_in(outcome):
        return f"throws {thrown}"
    if not case.returns:
        return "throws nothing"
    return f"returns {outcome.stdout.decode(errors='replace').strip() or 'nothing'}"
