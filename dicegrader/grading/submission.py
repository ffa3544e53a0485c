"""Grading one submission, from its sources to its result."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dicegrader.grading.choice import best_program
from dicegrader.grading.reproduction import reproduction_command
from dicegrader.grading.shells import Posix, PowerShell
from dicegrader.grading.workbench import Workbench
from dicegrader.judging.lab import Lab
from dicegrader.judging.scorer import Judgement
from dicegrader.jvm.builds import Builds, find_builds
from dicegrader.jvm.compiler import TooHardToCompile
from dicegrader.jvm.equipping import equipped_programs, with_support
from dicegrader.jvm.program import Program, find_programs, why_nothing_starts
from dicegrader.model.errors import GraderError
from dicegrader.model.results import ReviewItem, Status, SubmissionResult
from dicegrader.model.submissions import SourceFile, Submission
from dicegrader.sandbox.process import Cancelled
from dicegrader.text.difference import quote
from dicegrader.text.display import listed

_MAX_NAMES_LISTED = 8


class Assessment(NamedTuple):
    """A result, with the program that earned it and its marks by case if one ran."""

    result: SubmissionResult
    program: Program | None = None
    judgement: Judgement | None = None


@dataclass(frozen=True)
class Grader:
    workbench: Workbench
    lab: Lab
    quick: bool = False
    strict: bool = False

    def assess(self, submission: Submission) -> Assessment:
        """The result, without the student's identity. A fault of ours gives a null score, not an exception."""
        try:
            assessment = self._assess(submission)
        except TooHardToCompile as reason:
            assessment = _ungraded("rejected", str(reason))
        except (Cancelled, OSError):
            # A full disk would fail everyone after this one too, so it ends the run.
            raise
        except Exception as error:
            self.workbench.wait_for_probe()
            cause = str(error) if isinstance(error, GraderError) else f"{type(error).__name__}: {error}"
            assessment = _ungraded("grader_error", f"The grader failed, through no fault of the student. {cause}")
        files = tuple(source.path for source in submission.sources)
        notes = (*submission.notes, *assessment.result.notes)
        return assessment._replace(result=replace(assessment.result, files=files, notes=notes))

    def _assess(self, submission: Submission) -> Assessment:
        if submission.rejection:
            return _ungraded("rejected", submission.rejection)
        if not submission.sources:
            others = f" There is only {_listed(submission.other_files)}." if submission.other_files else ""
            return _ungraded("no_source", f"No Java source file was handed in.{others}")
        host, compiler, setup = self.workbench.host, self.workbench.compiler, self.lab.setup
        sources = with_support(submission.sources, setup) if setup else submission.sources
        found = find_builds(compiler, sources, private=set(sources) - set(submission.sources))
        if setup:
            cases = self.lab.cases(False)
            built = [each for build in found.builds for each in equipped_programs(host, compiler, build, setup, cases)]
            programs = [program for program in built if program.entry or program.launch.calls]
        else:
            built = programs = [each for build in found.builds for each in find_programs(host, build, self.lab.call)]
        if not programs:
            if found.compiler_output:
                return _compile_error(found)
            if built and (call := next(filter(None, built[0].refusals), None)):
                reason = "; ".join(" ".join(line.split()) for line in built[0].refusals[call].splitlines())
                return _ungraded("no_main", f"None of the lab's calls compiles with this code. {quote(call)}: {reason}")
            return _ungraded("no_main", why_nothing_starts(found.builds[0] if found.builds else None, self.lab.call))
        program, judgement = best_program(self.workbench, programs, self.lab, self.quick, self.strict)
        if found.compiler_output and not judgement.attempts_lab and not judgement.heeds_input:
            return _compile_error(found)
        return Assessment(self._graded(program, programs, judgement, found), program, judgement)

    def _graded(
        self, program: Program, programs: Sequence[Program], judgement: Judgement, found: Builds
    ) -> SubmissionResult:
        build = program.build
        notes, review = [], list(judgement.review)
        entries = list(dict.fromkeys(other.entry for other in programs if other.entry))
        if len(entries) > 1:
            what = f"a {self.lab.call.method}" if self.lab.call else "a main"
            notes.append(f"Several classes have {what} method ({_listed(entries)}). {program.entry} does the lab best.")
        if build.copies:
            notes.append(f"Left out, as other versions or as parts of another project: {_paths(build.copies)}.")
        if overruled := [each for each in build.copies if self._is_support(each)]:
            message = f"The student's own classes ran in place of the lab's {_paths(overruled)}."
            review.append(ReviewItem("files-left-out", message))
        if build.tests:
            notes.append(f"Left out, as unit tests: {_paths(build.tests)}.")
        if build.broken:
            notes.append(f"Left out, for not compiling: {_paths(build.broken)}.")
            if any(judgement.criteria[each.name].failed for each in self.lab.criteria if not each.extra_credit):
                message = f"The work may be in a file that does not compile: {_paths(build.broken)}."
                review.append(ReviewItem("files-left-out", message))
        criteria = dict(judgement.criteria)
        for name, result in criteria.items():
            if example := result.example:
                posix, windows = (
                    reproduction_command(program, self.lab, judgement.shown[name], shell)
                    for shell in (Posix(), PowerShell())
                )
                example = replace(example, reproduce=posix, reproduce_in_powershell=windows)
                criteria[name] = replace(result, example=example)
        return SubmissionResult(
            score=judgement.score,
            cases=len(judgement.marks),
            exact=judgement.exact,
            criteria=criteria,
            diagnoses=judgement.diagnoses,
            notes=(*notes, *judgement.notes),
            instructor_notes=judgement.instructor_notes,
            review=tuple(review),
            groups=judgement.groups,
            compiler_output=found.compiler_output if build.broken else "",
        )

    def _is_support(self, source: SourceFile) -> bool:
        return self.lab.setup is not None and any(source.path == each.path for each in self.lab.setup.sources)


def _ungraded(status: Status, message: str, compiler_output: str = "") -> Assessment:
    score = None if status in ("rejected", "grader_error") else 0.0
    review = (ReviewItem(status, message),)
    return Assessment(
        SubmissionResult(status=status, score=score, notes=(message,), review=review, compiler_output=compiler_output)
    )


def _compile_error(found: Builds) -> Assessment:
    first_error = found.compiler_output.partition("\n")[0]
    return _ungraded("compile_error", f"The program does not compile: {first_error}", found.compiler_output)


def _paths(sources: Iterable[SourceFile]) -> str:
    return _listed([source.path for source in sources])


def _listed(names: Sequence[str]) -> str:
    return listed(names, _MAX_NAMES_LISTED)
