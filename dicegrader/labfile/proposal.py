"""`init --reference`: from a reference solution to a lab file that has been seen to run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from dicegrader.cases.proposing.boundaries import with_boundaries
from dicegrader.cases.proposing.calls import proposed_calls
from dicegrader.cases.proposing.drafts import Draft, Trials, printed
from dicegrader.cases.proposing.exploring import (
    explore,
    guessing_game,
    most_telling,
    with_written_files,
    without_idle_parts,
)
from dicegrader.cases.proposing.widening import prompts, widen
from dicegrader.cases.reference import Reference, ReferenceSolution, UnfitReference, describe_failure
from dicegrader.grading.preparation import prepare_lab
from dicegrader.intake import read_submission
from dicegrader.java.needs import needs_of
from dicegrader.java.outline import outline
from dicegrader.jvm.compiler import TooHardToCompile
from dicegrader.jvm.program import find_programs, program_of
from dicegrader.jvm.workbench import Workbench, open_workbench
from dicegrader.labfile import read_lab
from dicegrader.labfile.building import OWN_LAB_LIMITS
from dicegrader.labfile.places import Problem
from dicegrader.labfile.proposal_text import lab_text
from dicegrader.labfile.starter import require_free
from dicegrader.labfile.support import read_support
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import SourceFile
from dicegrader.sandbox.confinement import Confinement

_SAMPLES = 20
_FILES_NAMED_BY_THE_USER = ("first.txt", "second.txt")


def write_proposal(
    reference: Path, out: Path, java_home: Path | None, confinement: Confinement, tell: Callable[[str], object]
) -> None:
    """Raises InputError, and leaves no file, unless the lab can be prepared."""
    require_free([out])
    submission = read_submission(reference)
    if submission.rejection or not submission.sources:
        raise InputError(
            f"The reference {reference} cannot be used: {submission.rejection or 'it has no Java source.'}"
        )
    with open_workbench(java_home, confinement) as workbench:
        try:
            text = _propose(workbench, reference, submission.sources, out.parent)
        except (UnfitReference, TooHardToCompile) as reason:
            raise InputError(f"The reference {reference} cannot be used: {reason}") from reason
        out.parent.mkdir(parents=True, exist_ok=True)
        # It is tried where it is to stay, since its paths start from there.
        with out.open("x", encoding="utf-8") as file:
            file.write(text)
        try:
            for warning in prepare_lab(workbench, read_lab(str(out.absolute()))).warnings:
                tell(warning)
        except BaseException:
            out.unlink()
            raise


def _propose(workbench: Workbench, reference: Path, sources: tuple[SourceFile, ...], folder: Path) -> str:
    classes, data = _classes_beside(reference, sources), _data_beside(reference, sources)
    support = list(dict.fromkeys((*classes, *data.values())))
    solution = _compiled(workbench, sources, support)
    trials = Trials(solution)
    drafts: list[Draft] = []
    if find_programs(workbench.host, solution.build, None):
        names = (trials.needs.file_names or _FILES_NAMED_BY_THE_USER) if trials.needs.opens_files else ()
        drafts = _cases_of_main(trials, [name for name in names if name not in data and name[0] != "/"])
    if not trials.first_failure and not any(draft.fields for draft in drafts):
        parsed = program_of(solution.build).parsed
        drafts += proposed_calls({name: each for name, each in parsed.items() if not _is_among(name, classes)})
    drafts = with_boundaries(drafts, sources, lambda copies: _compiled(workbench, copies, support))
    runs = trials.run(_named(drafts), _SAMPLES)
    runs = {draft: outcomes for draft, outcomes in runs.items() if 2 * outcomes.count(None) < _SAMPLES}
    if not runs:
        failure = f" For example, {describe_failure(*trials.first_failure)}" if trials.first_failure else ""
        raise UnfitReference(
            "no input was found that it runs on, and no method that can be called. "
            f"Write its cases yourself, starting from `dicegrader init --lab custom`.{failure}"
        )
    texts = {draft: {printed(outcome) for outcome in outcomes if outcome} for draft, outcomes in runs.items()}
    # Beside methods, a `main` that always prints the same is its author's own trial of them.
    demos = [draft for draft in runs if not draft.call and len(texts[draft]) == 1 and any(each.call for each in runs)]
    runs = {draft: outcomes for draft, outcomes in runs.items() if draft not in demos}
    varies = len(set().union(*map(texts.__getitem__, runs))) > 1
    blocks = {draft: list(prompts(draft, next(filter(None, outcomes))).values()) for draft, outcomes in runs.items()}
    return lab_text(folder, reference, support, blocks, varies=varies, skips_main=bool(demos))


def _cases_of_main(trials: Trials, files: Sequence[str]) -> list[Draft]:
    if game := guessing_game(trials):
        return [game]
    examples = with_written_files(trials, most_telling(trials, explore(trials, files)), files)
    return list(dict.fromkeys(widen(trials, without_idle_parts(trials, examples))))


def _named(drafts: Sequence[Draft]) -> list[Draft]:
    """Overloaded methods would give two blocks one name."""
    seen: Counter[str] = Counter()
    named = []
    for draft in drafts:
        name = draft.name[-50:]
        seen[name] += 1
        named.append(replace(draft, name=f"{name} {seen[name]}" if name and seen[name] > 1 else name))
    return named


def _compiled(workbench: Workbench, sources: tuple[SourceFile, ...], support: Sequence[Path]) -> ReferenceSolution:
    problems: list[Problem] = []
    setup, _ = read_support([(path.name, path) for path in support], None, problems)
    if problems:
        raise InputError(problems[0][1])
    return ReferenceSolution(workbench, Reference(sources, "", setup, OWN_LAB_LIMITS))


def _classes_beside(reference: Path, sources: Sequence[SourceFile]) -> list[Path]:
    """The files of the classes that the reference names but does not declare."""
    outlines = [outline(source.text) for source in sources]
    missing = {word for each in outlines for word in each.words}.difference(*(each.types for each in outlines))
    return sorted(path for path in reference.parent.glob("*.java") if path.stem in missing)


def _data_beside(reference: Path, sources: Sequence[SourceFile]) -> dict[str, Path]:
    """For each file that the reference names and that is there, the file or folder that `support` must list."""
    needs = needs_of(sources)
    return {
        name: folder / PurePosixPath(name).parts[0]
        for folder in (reference.parent, reference)
        for name in needs.file_names
        # An earlier run may have left its output there.
        if name not in needs.written_names and (folder / name).is_file()
    }


def _is_among(class_name: str, files: Sequence[Path]) -> bool:
    return class_name.rpartition(".")[2] in {path.stem for path in files}
