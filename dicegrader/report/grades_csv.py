"""grades.csv: a row for each submission, for a spreadsheet."""

from __future__ import annotations

import csv
import io

from dicegrader.model.results import ClassResults, SubmissionResult
from dicegrader.text.display import format_points, spreadsheet_text


def grades_csv(results: ClassResults) -> bytes:
    names = [criterion.name for criterion in results.criteria]
    text = io.StringIO()
    writer = csv.writer(text)
    titles = ["id", "name", "status", "score", *names, "late", "cases", "diagnoses", "review", "override"]
    writer.writerow(map(spreadsheet_text, titles))
    for result in results.submissions:
        points = (format_points(result.criteria[name].points) if name in result.criteria else "" for name in names)
        cells = [
            result.id,
            result.name or "",
            result.status,
            "" if result.score is None else format_points(result.score),
            *points,
            "late" if result.late else "",
            str(result.cases),
            " ".join(dict.fromkeys(diagnosis.code for diagnosis in result.diagnoses)),
            " ".join(dict.fromkeys(item.reason for item in result.review)),
            _override(result),
        ]
        writer.writerow(map(spreadsheet_text, cells))
    content = text.getvalue()
    # Without the mark, Excel shows accented names wrongly. Scripts are better off without it where it is not needed.
    return content.encode("utf-8" if content.isascii() else "utf-8-sig")


def _override(result: SubmissionResult) -> str:
    override = result.override
    if override is None:
        return ""
    if override.score is None:
        return f"comment: {override.comment}"
    computed = "no score" if override.computed_score is None else format_points(override.computed_score)
    return f"override, was {computed}" + (f": {override.comment}" if override.comment else "")
