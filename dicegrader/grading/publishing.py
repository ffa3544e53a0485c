"""Writing a run's reports into the `--out` folder."""

from __future__ import annotations

from dicegrader.files.atomic import replacing, write_atomically
from dicegrader.grading.out_folder import FEEDBACK_FOLDER, OutFolder
from dicegrader.intake import Classroom
from dicegrader.lms.feedback_zip import feedback_zip
from dicegrader.model.results import ClassResults
from dicegrader.report.feedback import feedback_file_names, feedback_text
from dicegrader.report.grades_csv import grades_csv
from dicegrader.report.html import write_html
from dicegrader.report.results_json import write_results

REPORTS = ("results.json", "grades.csv", "report.html", "gradebook.csv", "feedback.zip")


def publish(results: ClassResults, out: OutFolder, classroom: Classroom, gradebook: bytes | None) -> list[str]:
    """Write every report, and return what the instructor should be told about it."""
    feedback = {result.id: feedback_text(result, results) for result in results.submissions}
    file_names = feedback_file_names(list(feedback))
    files: dict[str, bytes | str] = {f"{FEEDBACK_FOLDER}/{file_names[id]}": text for id, text in feedback.items()}
    files["grades.csv"] = grades_csv(results)
    if gradebook is not None:
        files["gradebook.csv"] = gradebook
    if upload := feedback_zip(classroom.layout, classroom.students, feedback):
        files["feedback.zip"] = upload

    removed = out.keep_only([*files, "report.html", "results.json"])
    for name, content in files.items():
        write_atomically(out.path / name, content)
    with replacing(out.path / "report.html") as file:
        write_html(results, file)
    # Last, so that a script which waits for it finds the others complete.
    with replacing(out.path / "results.json") as file:
        write_results(results, file)
    return [f"An earlier run's {name} was removed, since it no longer matches." for name in removed if name in REPORTS]
