"""Failures that may be the grader's doing rather than the program's: a limit, the sandbox, or the lack of a screen."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from dicegrader.judging.scorer import Judgement
from dicegrader.jvm.program import Program
from dicegrader.model.results import Diagnosis, ReviewItem
from dicegrader.model.runs import Case, Outcome

_WINDOW_CLASSES = re.compile(r"javax/swing/J(OptionPane|Frame|Dialog|FileChooser|Window)|java/awt/(Frame|\w*Dialog)")
_DIALOG = Diagnosis(
    "dialog",
    "The program opens a window, as JOptionPane does, and windows cannot be graded. "
    "Read with a Scanner on System.in, and print with System.out.",
)
_DIALOG_FOR_REVIEW = ReviewItem("dialog", "The program opens a window, which cannot be graded. Try it by hand.")
_REFUSED = re.compile(
    "Permission denied|Operation not permitted|Function not implemented|Cannot run program|AccessDeniedException"
    r"|java\.net\.\w+Exception|UnsatisfiedLinkError|InternalError|LineUnavailableException"
)
_MISSING_FILE = re.compile("FileNotFoundException|NoSuchFileException")


def can_open_window(program: Program) -> bool:
    return any(_WINDOW_CLASSES.fullmatch(name) for each in program.hosted.values() for name in each.classes_named)


def with_obstacles(judgement: Judgement, outcomes: Mapping[Case, Outcome], program: Program) -> Judgement:
    failures = [outcomes[case] for case in judgement.to_confirm]
    if any("HeadlessException" in failure.trace for failure in failures) or (
        not judgement.attempts_lab and can_open_window(program)
    ):
        others = (diagnosis for diagnosis in judgement.diagnoses if diagnosis.code != "pattern")
        return replace(judgement, diagnoses=(_DIALOG, *others), review=(_DIALOG_FOR_REVIEW, *judgement.review))
    review = []
    for failure in failures:
        if _REFUSED.search(failure.trace) or (not judgement.score and _MISSING_FILE.search(failure.trace)):
            said = failure.trace.partition("\n")[0]
            review.append(ReviewItem("environment", f"The program may work on the student's machine. Here: {said}"))
            break
    stopped = next((failure for failure in failures if failure.ending.is_limit), None)
    if stopped and (not judgement.score or all(outcome.ending.is_limit for outcome in outcomes.values())):
        review.append(ReviewItem("limit", f"The program {stopped.ending.value}, and so earns little or nothing."))
    return replace(judgement, review=(*judgement.review, *review))
