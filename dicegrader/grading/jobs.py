"""Checking one submission, and what grading a class shares with that."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from dicegrader.decisions.applying import decided
from dicegrader.grading.pipeline import grade_submission
from dicegrader.grading.rubric import Rubric, prepare_rubric
from dicegrader.grading.settings import Settings as Settings
from dicegrader.grading.workbench import open_workbench
from dicegrader.intake import is_whole_download, read_submission
from dicegrader.labfile import LabChoice, choose_lab
from dicegrader.lms import DOWNLOAD_READERS
from dicegrader.model.errors import InputError
from dicegrader.model.results import ClassResults, SubmissionResult


def check_one(
    path: Path, settings: Settings, tell: Callable[[str], object], choice: LabChoice | None = None
) -> ClassResults:
    submission = read_submission(path, settings.encoding)
    if is_whole_download(submission, DOWNLOAD_READERS):
        raise InputError(f"{path} is an LMS's download of a whole class. Use: dicegrader grade")
    choice = choice or choose_lab(settings.lab, encoding=settings.encoding)
    with open_workbench(settings.java_home, settings.confinement, choice) as workbench:
        rubric = prepare_rubric(workbench, choice, settings.quick, settings.strict, tell)
        result = grade_submission(rubric, submission, repair=settings.repair)
        workbench.wait_for_probe()
    result = replace(result, id=Path(os.path.abspath(path)).name, sources=submission.sources)
    return decided(class_results(rubric, choice, (result,)))


def class_results(rubric: Rubric, choice: LabChoice, submissions: tuple[SubmissionResult, ...]) -> ClassResults:
    grader = rubric.grader
    host = grader.workbench.host
    return ClassResults(
        grader.lab.name,
        host.jdk.version,
        host.sandbox.kind,
        rubric.criteria,
        submissions,
        grader.quick,
        grader.strict,
        input_name="seed" if _takes_only_a_seed(choice) else "input",
        policy=choice.policy,
    )


def _takes_only_a_seed(choice: LabChoice) -> bool:
    if choice.lab:
        return choice.lab.name == "dice"
    from dicegrader.labs.custom.plan import Plan

    return isinstance(choice.plan, Plan) and all(
        [each.is_seed for each in block.placeholders] == [True] and block.case_for(7).input == "7"
        for block in choice.plan.blocks
    )
