"""One submission's result as Gradescope's results.json."""

from __future__ import annotations

from typing import Any

from dicegrader.model.results import ClassResults
from dicegrader.report.feedback import failure_text, graded_repair, remarks, score_lines
from dicegrader.text.display import counted, printable

_NOT_A_GRADE = "This 0 is not your grade: please tell your instructor."
# The top-level output is HTML unless it is told otherwise, and it quotes the student's own text.
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def gradescope_results(results: ClassResults) -> dict[str, Any]:
    (result,) = results.submissions
    if result.score is None:
        return gradescope_failure(" ".join(result.notes), result.status)
    scored = graded_repair(result) or result
    tests = [
        {
            "name": f"{each.name}{' (extra credit)' * each.extra_credit}: {each.description}".removesuffix(": "),
            "score": earned.points,
            # Gradescope adds up the maxima, and extra credit is on top of them.
            "max_score": 0 if each.extra_credit else earned.max,
            "status": "failed" if earned.failed or earned.points < earned.max else "passed",
            "output": failure_text(scored, results, each.name)
            if earned.example
            else f"{counted(scored.cases, 'case')} ran.",
        }
        for each in results.criteria
        if (earned := scored.criteria.get(each.name))
    ]
    return {
        "score": result.score,
        "output": f"{score_lines(result, results)}\n\n{remarks(result, results)}".strip(),
        **_AS_TEXT,
        "tests": tests,
        "extra_data": {"status": result.status, "java": results.java, "sandbox": results.sandbox},
    }


def gradescope_failure(cause: str, status: str = "grader_error") -> dict[str, Any]:
    """Gradescope has no null score, so the 0 comes with its explanation."""
    output = printable(f"Your work could not be graded. {_NOT_A_GRADE}\n\n{cause}", keep="\n")
    return {"score": 0, "output": output, **_AS_TEXT, "extra_data": {"status": status}}
