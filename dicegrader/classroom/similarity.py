"""Finding the submissions of a graded class that are strikingly like another, of this term or an earlier one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dicegrader.classroom.batch import shown_sources
from dicegrader.grading.rubric import Rubric
from dicegrader.intake import open_class
from dicegrader.jvm.builds import find_builds
from dicegrader.jvm.compiler import TooHardToCompile
from dicegrader.jvm.equipping import equipped_programs, with_support
from dicegrader.jvm.program import find_programs
from dicegrader.lms import DOWNLOAD_READERS
from dicegrader.model.results import ClassResults
from dicegrader.model.submissions import Submission
from dicegrader.source.facts import Facts
from dicegrader.source.likeness import similar_in
from dicegrader.source.profile import profile_of


def check_earlier(paths: Sequence[Path]) -> None:
    """Raises InputError unless each is a class that `grade` could read."""
    for path in paths:
        with open_class(path, DOWNLOAD_READERS):
            pass


def with_similar(results: ClassResults, rubric: Rubric, earlier: Sequence[Path], encoding: str | None) -> ClassResults:
    """With each submission's `similar`, and the sources of the earlier ones that those name."""
    profiles = {each.id: each.profile for each in results.submissions}
    sources = {}
    for name, submission in _earlier_submissions(earlier, encoding):
        while name in profiles:
            name += "'"
        profiles[name], sources[name] = _profile_without_running(rubric, submission), shown_sources(submission)
    similar = similar_in(profiles, earlier=sources.keys())
    submissions = tuple(replace(each, similar=similar.get(each.id, ())) for each in results.submissions)
    named = {likeness.id for each in submissions for likeness in each.similar}
    return replace(results, submissions=submissions, earlier={name: sources[name] for name in sources if name in named})


def _earlier_submissions(paths: Sequence[Path], encoding: str | None) -> Iterator[tuple[str, Submission]]:
    for path in {path.resolve(): path for path in paths}.values():
        with open_class(path, DOWNLOAD_READERS) as classroom:
            for student in classroom.students:
                yield f"{path.resolve().name}/{student.id}", classroom.read(student, encoding)


def _profile_without_running(rubric: Rubric, submission: Submission) -> str:
    """Of several programs, the one with the most code stands for the submission."""
    workbench, lab = rubric.grader.workbench, rubric.grader.lab
    host, compiler, setup = workbench.host, workbench.compiler, lab.setup
    programs = []
    with suppress(TooHardToCompile):
        sources = with_support(submission.sources, setup) if setup and submission.sources else submission.sources
        for build in find_builds(compiler, sources).builds[:1]:
            if setup:
                programs = equipped_programs(host, compiler, build, setup, lab.cases(True))
            else:
                programs = find_programs(host, build, lab.call)
    facts = max((Facts(each, setup) for each in programs), key=lambda each: len(each.effective), default=None)
    return profile_of(submission.sources, setup, facts)
