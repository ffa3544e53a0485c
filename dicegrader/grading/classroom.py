"""Grading a whole class in parallel, without running again what an earlier run has finished."""

from __future__ import annotations

import hashlib
import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dicegrader.grading.fingerprint import grader_fingerprint
from dicegrader.grading.out_folder import OutFolder
from dicegrader.grading.pipeline import grade_submission
from dicegrader.grading.rubric import Rubric
from dicegrader.intake import Classroom
from dicegrader.model.results import SubmissionResult
from dicegrader.model.submissions import SourceFile, Student, Submission

_SHOWN_SOURCE_CHARS = 40_000


def default_jobs() -> int:
    """One more than the CPUs, since jobs take turns at judging. A container may have far fewer than its machine."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cpus = min(cpus, math.ceil(quota / period))
    return cpus + 1


def grade_students(
    rubric: Rubric,
    repair: bool,
    classroom: Classroom,
    encoding: str | None,
    out: OutFolder,
    lab_fingerprint: str,
    jobs: int,
    on_done: Callable[[], object],
) -> tuple[tuple[SubmissionResult, ...], int]:
    """Each student's result in the class's order, and how many were not run because their result was known."""
    grader = rubric.grader
    host = grader.workbench.host
    conditions = repr(
        (grader_fingerprint(), lab_fingerprint, grader.quick, grader.strict, repair, host.jdk, host.sandbox.kind)
    )
    recalled = []

    def grade(student: Student) -> SubmissionResult:
        submission = classroom.read(student, encoding)
        # The id is part of the key, so that what one run does never depends on which of two copies came first.
        key = hashlib.sha256(ascii((conditions, student.id, submission)).encode()).hexdigest()
        result = out.recall(key)
        if result:
            recalled.append(student)
        else:
            result = grade_submission(rubric, submission, repair=repair)
            if result.status != "grader_error":
                out.remember(key, result)
        return replace(result, id=student.id, name=student.name, late=student.late, sources=shown_sources(submission))

    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(grade, student) for student in classroom.students]
            grader.workbench.wait_for_probe()
            for future in as_completed(futures):
                future.result()
                on_done()
        except BaseException:
            host.cancel.set()
            pool.shutdown(cancel_futures=True)
            raise
    return tuple(future.result() for future in futures), len(recalled)


def shown_sources(submission: Submission) -> tuple[SourceFile, ...]:
    """The sources as far as a report holds them, which is what keeps a large class in bounded memory."""
    room = _SHOWN_SOURCE_CHARS
    shown = []
    for source in submission.sources:
        fits = len(source.text) <= room
        shown.append(source if fits else SourceFile(source.path, source.text[:room] + "\n// The rest is not shown.\n"))
        room = max(0, room - len(source.text))
    return tuple(shown)
