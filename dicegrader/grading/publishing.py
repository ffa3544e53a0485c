"""From a graded class and the instructor's decisions to every report in the `--out` folder."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dicegrader.decisions.applying import decided, improbable_scores
from dicegrader.decisions.record import Decision, of_lab
from dicegrader.files.atomic import as_bytes
from dicegrader.grading.keeping import replace_reports
from dicegrader.grading.out_folder import FEEDBACK_FOLDER, OutFolder, digest
from dicegrader.grading.rewording import reworded
from dicegrader.grading.saved_run import SavedRun, published_results
from dicegrader.lms.feedback_zip import LAYOUTS_WITH_UPLOAD, feedback_zip
from dicegrader.model.results import ClassResults
from dicegrader.model.submissions import Student
from dicegrader.report.feedback import feedback_file_names, feedback_text
from dicegrader.report.grades_csv import grades_csv
from dicegrader.report.html import report_html
from dicegrader.report.results_json import results_json
from dicegrader.text.display import counted

REPORTS = ("results.json", "grades.csv", "report.html", "gradebook.csv", "feedback.zip")

_MOODLE_ORDER = (
    "In Moodle, upload the grades (gradebook.csv) first, and feedback.zip after them. Uploading feedback updates each "
    "grade's record, and Moodle skips the rows of a worksheet that is older. To upload grades again later, tick "
    '"Allow updating records that have been modified more recently".'
)


class Published(NamedTuple):
    results: ClassResults
    notes: list[str]
    """What the instructor should be told."""


def report_names(students: Sequence[Student], layout: str, has_gradebook: bool) -> list[str]:
    feedback = feedback_file_names([student.id for student in students]).values()
    unwritten = {"gradebook.csv": not has_gradebook, "feedback.zip": layout not in LAYOUTS_WITH_UPLOAD}
    return [*(name for name in REPORTS if not unwritten.get(name)), *(f"{FEEDBACK_FOLDER}/{name}" for name in feedback)]


def publish(run: SavedRun, decisions: Sequence[Decision], out: OutFolder, *, only_news: bool = False) -> Published:
    """With `only_news`, reports that already have these scores are left as they are, with any edits."""
    notes: list[str] = []
    decisions = of_lab(decisions, run.results.lab)
    results = decided(reworded(run, decisions, out, notes.append), decisions)
    notes += [*improbable_scores(results), *_on_lateness(results, run.layout)]

    feedback = {result.id: feedback_text(result, results) for result in results.submissions}
    file_names = feedback_file_names(list(feedback))
    reports = {f"{FEEDBACK_FOLDER}/{file_names[id]}": as_bytes(text) for id, text in feedback.items()}
    reports["grades.csv"] = grades_csv(results)
    if gradebook := run.gradebook(out):
        filled = gradebook.fill(results)
        reports["gradebook.csv"] = filled.content
        notes += filled.warnings
    if upload := feedback_zip(run.layout, run.students, feedback):
        reports["feedback.zip"] = upload
        notes += [_MOODLE_ORDER] * (run.layout == "moodle")
    reports["report.html"] = report_html(results, decisions)
    # Last, so that a script which waits for it finds the others complete.
    reports["results.json"] = results_json(results)
    if only_news and (published := published_results(out)) and _gist(published) == _gist(results):
        return Published(results, notes)
    subjects = (digest((run.lab_digest, each.id, each.work)) for each in results.submissions)
    return Published(results, [*notes, *replace_reports(out, reports, subjects)])


def _gist(results: ClassResults) -> object:
    # The first release, which noted no `work`, settled nothing.
    return [(each.id, each.work, each.score, each.override, each.work and each.review) for each in results.submissions]


def _on_lateness(results: ClassResults, layout: str) -> list[str]:
    if not (results.policy.late_points or results.policy.late_percent):
        return []
    if penalised := sum(each.late_penalty > 0 for each in results.submissions):
        return [
            f"Warning: the lab's late penalty was taken from {counted(penalised, 'score')}. If the course has a late "
            "policy in Canvas, Canvas will take its own as well: use only one of the two."
        ]
    unknown = "The lab has a late penalty, but only Canvas's download shows who was late, so nobody was charged."
    return [unknown] * (layout != "canvas")
