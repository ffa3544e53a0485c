"""Finding the faulty line of a program, with a repair that is proved on every case."""

from __future__ import annotations

from dicegrader.grading.rubric import Graded, Rubric
from dicegrader.judging.suite import Suite
from dicegrader.jvm.hosting import uses_raw_descriptors
from dicegrader.jvm.program import Program
from dicegrader.model.results import Edit, Repair, SubmissionResult
from dicegrader.model.submissions import Submission
from dicegrader.mutation.budget import Budget
from dicegrader.mutation.runner import Scene, TrialRunner
from dicegrader.parts.reference.suite import ReferenceSuite
from dicegrader.parts.running.grader import SuiteGrader
from dicegrader.repair.bench import Bench
from dicegrader.repair.drafts import draft_of, with_edits
from dicegrader.repair.goal import goal_of
from dicegrader.repair.proof import Prover, marks_of
from dicegrader.repair.search import Search
from dicegrader.repair.slips.mending import mend_slips

_MOST_CHARACTERS = 100_000


def find_repair(rubric: Rubric, submission: Submission, graded: Graded) -> Repair | None:
    """`graded` is what the rubric makes of the submission as it was handed in."""
    if sum(len(source.text) for source in submission.sources) > _MOST_CHARACTERS:
        return None
    result, budget = graded.result, Budget()
    for place, (grader, own) in enumerate(zip(rubric.graders, graded.parts, strict=False)):
        if not isinstance(grader, SuiteGrader):
            continue
        goal = goal_of(grader.suite, submission, result)
        if result.status == "graded" and not any(result.criteria[name].failed for name in goal.wanted):
            continue
        if result.status == "graded" and isinstance(grader.suite, ReferenceSuite) and grader.suite.checkers:
            # The search steers by the reference's output, which is then only one of the right ones.
            continue
        prover = Prover(rubric, place, submission, result, marks_of(own), goal)
        with TrialRunner(grader.workbench.host, _scene_of(grader.suite), budget) as runner:
            repair = _search(Bench(grader, runner, budget), prover, own.program)
        if repair or result.status != "graded":
            return repair
    return None


def repair_by(
    edits: tuple[Edit, ...], rubric: Rubric, submission: Submission, result: SubmissionResult
) -> Repair | None:
    """What edits that were found earlier earn now, if they still help."""
    edited = rubric.grade(with_edits(submission, edits)).result
    helps = edited.status == "graded" and (result.status != "graded" or (edited.score or 0) > (result.score or 0))
    return Repair.of(edits, edited) if helps else None


def _scene_of(suite: Suite) -> Scene:
    return Scene(suite.limits, suite.cases(False), lambda case: 4 * len(suite.expected(case)) + 4096)


def _search(bench: Bench, prover: Prover, program: Program | None) -> Repair | None:
    sources = prover.submission.sources
    if not program or program.build.broken or any(program.refusals):
        mended = mend_slips(bench, prover.goal, sources)
        if mended and (repair := prover.prove(mended).repair):
            return repair
    if not program or uses_raw_descriptors(list(program.hosted.values())):
        return None
    draft = draft_of(source for source in sources if source in program.build.sources)
    return Search(bench, prover.goal, prover, program.entry).run(draft, prover.marks)
