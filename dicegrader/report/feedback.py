"""A student's feedback, as plain text."""

from __future__ import annotations

import hashlib
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Sequence

from dicegrader.model.results import ClassResults, Example, SubmissionResult
from dicegrader.text.display import counted, format_points, printable, student_label

_MAX_SHOWN_LINES = 20
_MAX_SHOWN_LINE_CHARS = 200
_MAX_FILE_NAME_BYTES = 120
_UNSAFE_IN_FILE_NAME = re.compile(r'[/\\:*?"<>|]|^[. ]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)', re.IGNORECASE)


def feedback_text(result: SubmissionResult, results: ClassResults) -> str:
    who = student_label(result.name, result.id)
    title = results.lab if re.search(r"(?i)(?<![a-z])lab(?![a-z])", results.lab) else f"{results.lab} lab"
    heading = [printable(f"{title}: {who}{' (late)' if result.late else ''}"), score_line(result, results)]
    if result.override and result.override.comment:
        heading.append(f"The instructor's comment: {result.override.comment}")
    sections = ["\n".join(heading), _points_table(result, results), remarks(result)]
    shown: dict[tuple[str, str], str] = {}
    for name, criterion in result.criteria.items():
        if example := criterion.example:
            same_as = shown.setdefault((example.input, example.expected), name)
            failure = failure_text(result, name, None if same_as == name else same_as)
            sections.append(f"--- {name} ---\n{failure}")
    return printable("\n\n".join(filter(None, sections)), keep="\n") + "\n"


def score_line(result: SubmissionResult, results: ClassResults) -> str:
    if result.score is None:
        return "No score: this submission could not be graded, and is left to the instructor."
    line = f"Score: {format_points(result.score)} of {format_points(results.base_points)}"
    if results.max_points > results.base_points:
        line += f" ({format_points(results.max_points)} with extra credit)"
    if result.override and result.override.score is not None:
        computed = result.override.computed_score
        gave = "no score" if computed is None else format_points(computed)
        line += f". This is the instructor's override; the grader gave {gave}."
    return line


def remarks(result: SubmissionResult) -> str:
    """The diagnoses, notes and compiler errors."""
    unreadable = [item.message for item in result.review if item.line is not None]
    lists = (
        ("What went wrong:", [diagnosis.message for diagnosis in result.diagnoses]),
        ("Notes:", result.notes),
        ("For the instructor to review:", unreadable),
    )
    sections = ["\n".join([title, *(f"  - {printable(item)}" for item in items)]) for title, items in lists if items]
    if result.compiler_output:
        sections.append(f"The compiler said:\n{textwrap.indent(result.compiler_output, '    ')}")
    return printable("\n\n".join(sections), keep="\n")


def failure_text(result: SubmissionResult, name: str, same_as: str | None = None) -> str:
    """A criterion's first failing case. The outputs are left out if the criterion `same_as` has shown them."""
    criterion = result.criteria[name]
    # Where a criterion has cases of its own, as Yahtzee's do, they are the group of its name.
    cases = result.groups[name].cases if name in result.groups else result.cases
    example = criterion.example
    assert example
    typed = printable(example.input.removesuffix("\n"))
    parts = [
        f"Fails {criterion.failed:,} of {counted(cases, 'case')}. The first has the input {typed}.",
        example.explanation,
    ]
    parts += [f"The whole output is shown under {same_as}."] if same_as else _outputs(example)
    return printable("\n".join(filter(None, parts)), keep="\n")


def _outputs(example: Example) -> list[str]:
    parts = [f"Expected:\n{_block(example.expected)}", f"Your program gave:\n{_block(example.actual)}"]
    if example.trace:
        parts.append(f"It ended with:\n{_block(example.trace)}")
    if example.reproduce:
        parts.append(f"To see it yourself, in the folder with your source:\n    {example.reproduce}")
    return parts


def _block(text: str) -> str:
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else ["(nothing)"]
    shown = [
        line[:_MAX_SHOWN_LINE_CHARS] + "..." * (len(line) > _MAX_SHOWN_LINE_CHARS) for line in lines[:_MAX_SHOWN_LINES]
    ]
    return "\n".join(f"    {line}" for line in shown + ["..."] * (len(lines) > _MAX_SHOWN_LINES))


def _points_table(result: SubmissionResult, results: ClassResults) -> str:
    if not result.criteria:
        return ""
    width = max(map(len, result.criteria))
    rows = []
    for criterion in results.criteria:
        earned = result.criteria[criterion.name]
        points = f"{format_points(earned.points):>5} / {format_points(earned.max):<3}"
        about = ("extra credit: " if criterion.extra_credit else "") + criterion.description
        rows.append(f"  {criterion.name:<{width}} {points} {'FAIL' if earned.failed else 'ok':<4}  {about}".rstrip())
    return "\n".join([*rows, f"{counted(result.cases, 'case')} ran."])


def feedback_file_names(ids: Sequence[str]) -> dict[str, str]:
    """A file name for each id that is safe everywhere, and distinct even where the file system ignores case."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    stems = {
        id: _UNSAFE_IN_FILE_NAME.sub("_", printable(id).encode()[:_MAX_FILE_NAME_BYTES].decode(errors="ignore")) or "_"
        for id in ids
    }
    uses = Counter(map(folded, stems.values()))
    return {
        id: f"{stem}.txt"
        if uses[folded(stem)] == 1
        else f"{stem}-{hashlib.sha256(ascii(id).encode()).hexdigest()[:8]}.txt"
        for id, stem in stems.items()
    }
