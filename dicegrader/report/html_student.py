"""One student: the marks beside the name, and the data that the script draws the student's page from."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from pygments.lexers.jvm import JavaLexer
from pygments.token import Comment, Keyword, Name, Number, String

from dicegrader.model.results import ClassResults, Example, Override, SubmissionResult
from dicegrader.report.html_diff import side_by_side
from dicegrader.text.display import counted, format_points

STATUS_NAMES = {
    "compile_error": "Does not compile",
    "no_source": "No source",
    "no_main": "No entry point",
    "rejected": "Rejected",
    "grader_error": "Grader error",
}
_MAX_TEXT_CHARACTERS = 20_000
_JAVA = JavaLexer(stripnl=False, ensurenl=False)
_STYLES = {Comment: "comment", String: "string", Keyword: "keyword", Number: "literal", Name.Class: "type"}


class Badge(NamedTuple):
    text: str
    tone: str
    """A class of the style sheet."""


def display_name(student: SubmissionResult) -> str:
    return student.name or student.id or "(no name)"


def has_full_marks(student: SubmissionResult, results: ClassResults) -> bool:
    """Extra credit does not make up for a lost point, unless the instructor has set the score."""
    if student.score is None or student.score < results.base_points:
        return False
    if student.override and student.override.score is not None:
        return True
    base = (student.criteria.get(each.name) for each in results.criteria if not each.extra_credit)
    return all(result.points >= result.max for result in base if result)


def needs_review(student: SubmissionResult) -> bool:
    return bool(student.review) or student.status != "graded"


def badges(student: SubmissionResult) -> list[Badge]:
    marks = []
    if student.status != "graded":
        marks.append(Badge(STATUS_NAMES[student.status], "bad"))
    elif student.review:
        marks.append(Badge("Review", "warn"))
    if student.late:
        marks.append(Badge("Late", "warn"))
    if student.override:
        marks.append(Badge("Comment" if student.override.score is None else "Override", "info"))
    return marks + [Badge(each.code, "plain") for each in student.diagnoses if each.code != "pattern"]


def views(student: SubmissionResult, results: ClassResults) -> str:
    """The choices of the table's filter that show this student."""
    shown_by = {
        "below": student.score is not None and not has_full_marks(student, results),
        "review": needs_review(student),
        "late": student.late,
        "override": student.override is not None,
        "unscored": student.score is None,
    }
    return " ".join(view for view, shown in shown_by.items() if shown)


def student_page(student: SubmissionResult, results: ClassResults) -> dict[str, object]:
    facts = [student.id] if student.name and student.name != student.id else []
    if student.status == "graded":
        facts.append(f"{counted(student.cases, 'case')} run, {student.exact:,} exact")
    descriptions = {criterion.name: criterion.description for criterion in results.criteria}
    return {
        "name": display_name(student),
        "score": _score(student.score, results),
        "facts": [*facts, ", ".join(student.files)] if student.files else facts,
        "badges": badges(student),
        "override": _override(student.override) if student.override else "",
        "diagnoses": [diagnosis.message for diagnosis in student.diagnoses],
        "notes": student.notes,
        "review": [{"message": item.message, "line": item.line} for item in student.review],
        "compilerOutput": _cut(student.compiler_output),
        "criteria": [
            {
                "name": name,
                "description": descriptions.get(name, ""),
                "points": f"{format_points(result.points)} / {format_points(result.max)}",
                "failed": result.failed,
                "lost": result.points < result.max,
            }
            for name, result in student.criteria.items()
        ],
        "groups": [
            f"{name}: {group.failed:,} of {group.cases:,}" for name, group in student.groups.items() if group.failed
        ],
        "examples": _examples(student),
        "sources": [{"path": source.path, "tokens": _tokens(source.text)} for source in student.sources],
    }


def _tokens(source: str) -> list[tuple[str, str]]:
    """The source in pieces, each with its class in the style sheet."""
    tokens = _JAVA.get_tokens(source.rstrip("\r\n"))
    runs = groupby(
        tokens, lambda token: next((style for kind, style in _STYLES.items() if kind in token[0].split()), "")
    )
    return [(style, "".join(text for _, text in run)) for style, run in runs]


def _score(score: float | None, results: ClassResults) -> str:
    return "No score" if score is None else f"{format_points(score)} / {format_points(results.base_points)}"


def _override(override: Override) -> str:
    if override.score is None:
        return f"Instructor's comment: {override.comment}"
    computed = "none" if override.computed_score is None else format_points(override.computed_score)
    return f"The instructor set this score; the computed score was {computed}. {override.comment}".rstrip()


def _examples(student: SubmissionResult) -> list[dict[str, object]]:
    """One run often fails several criteria, and is shown once for them all."""
    by_run: dict[tuple[str, str, str], dict[str, Example]] = {}
    for name, result in student.criteria.items():
        if example := result.example:
            by_run.setdefault((example.input, example.expected, example.actual), {})[name] = example
    return [
        {
            "criteria": list(examples),
            "input": _cut(text),
            "diff": side_by_side(expected, actual)._asdict(),
            "explanations": _distinct([example.explanation for example in examples.values()]),
            "traces": _distinct([example.trace for example in examples.values()]),
            "commands": _distinct([example.reproduce for example in examples.values()]),
        }
        for (text, expected, actual), examples in by_run.items()
    ]


def _distinct(texts: list[str]) -> list[str]:
    """Without those that add nothing to another."""
    distinct = [text for text in dict.fromkeys(texts) if text]
    return [_cut(text) for text in distinct if not any(text != other and text in other for other in distinct)]


def _cut(text: str) -> str:
    extra = len(text) - _MAX_TEXT_CHARACTERS
    return text if extra <= 0 else f"{text[:_MAX_TEXT_CHARACTERS]}\n[{counted(extra, 'more character')}]"
