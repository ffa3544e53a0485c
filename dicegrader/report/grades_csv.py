"""grades.csv: a row for each submission, for a spreadsheet."""

from __future__ import annotations

import csv
import io

from dicegrader.model.results import ClassResults, Override, SubmissionResult
from dicegrader.text.display import format_points, signed_points, spreadsheet_text


def grades_csv(results: ClassResults) -> bytes:
    names = [criterion.name for criterion in results.criteria]
    text = io.StringIO()
    writer = csv.writer(text)
    titles = [
        "id",
        "name",
        "status",
        "score",
        *names,
        "late",
        "cases",
        "diagnoses",
        "review",
        "override",
        "late_penalty",
    ]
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
            format_points(result.late_penalty) if result.late_penalty else "",
        ]
        writer.writerow(map(spreadsheet_text, cells))
    content = text.getvalue()
    # Without the mark, Excel shows accented names wrongly. Scripts are better off without it where it is not needed.
    return content.encode("utf-8" if content.isascii() else "utf-8-sig")


def _override(result: SubmissionResult) -> str:
    override = result.override or Override(None, "", None)
    steps = ["override"] * (override.score is not None)
    if result.mended_less is not None:
        steps.append(f"as mended less {format_points(result.mended_less)}")
    if override.adjust is not None:
        steps.append(f"adjusted by {signed_points(override.adjust)}")
    if not steps:
        return f"comment: {override.comment}" if override.comment else ""
    computed = "no score" if result.computed_score is None else format_points(result.computed_score)
    return f"{', '.join(steps)}, was {computed}" + (f": {override.comment}" if override.comment else "")
