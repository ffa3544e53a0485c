"""`init --reference`: from a reference solution to a lab file that has been seen to run, and audited."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from dicegrader.cases.proposing.proposal import propose
from dicegrader.cases.reference import Reference, ReferenceSolution, UnfitReference
from dicegrader.grading.preparation import prepare_lab
from dicegrader.jvm.compiler import TooHardToCompile
from dicegrader.jvm.workbench import open_workbench
from dicegrader.labfile import read_lab
from dicegrader.labfile.beside import surroundings_of
from dicegrader.labfile.building import OWN_LAB_LIMITS
from dicegrader.labfile.places import Problem
from dicegrader.labfile.proposal_text import lab_text
from dicegrader.labfile.starter import require_free
from dicegrader.labfile.support import read_support
from dicegrader.model.audit import Audit
from dicegrader.model.errors import InputError
from dicegrader.sandbox.confinement import Confinement


def write_proposal(
    reference: Path, out: Path, java_home: Path | None, confinement: Confinement, tell: Callable[[str], object]
) -> Audit:
    """Raises InputError, and leaves no file, unless the lab can be prepared."""
    require_free([out])
    found = surroundings_of(reference)
    problems: list[Problem] = []
    setup, _ = read_support([(path.name, path) for path in found.support], None, problems)
    if problems:
        raise InputError(problems[0][1])
    with open_workbench(java_home, confinement, setup.jars) as workbench:
        try:
            solution = ReferenceSolution(workbench, Reference(found.sources, "", setup, OWN_LAB_LIMITS))
            proposal = propose(solution, found.samples, lambda step: tell(f"{step}..."))
        except (UnfitReference, TooHardToCompile) as reason:
            raise InputError(f"The reference {reference} cannot be used: {reason}") from reason
        out.parent.mkdir(parents=True, exist_ok=True)
        # It is tried where it is to stay, since its paths start from there.
        with out.open("x", encoding="utf-8") as file:
            file.write(lab_text(out.parent, found, proposal))
        try:
            tell("Preparing the lab, and auditing it...")
            prepared = prepare_lab(
                workbench, read_lab(str(out)), lambda _, blocks: proposal.further.get(blocks[0].program, ())
            )
        except BaseException:
            out.unlink()
            raise
    for warning in prepared.warnings:
        tell(warning)
    assert prepared.audit
    return prepared.audit
