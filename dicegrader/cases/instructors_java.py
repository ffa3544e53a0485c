"""Compiling a generator or a checker, with the driver that calls it."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.resources import files

from dicegrader.jvm.builds import Build
from dicegrader.jvm.equipping import equipped_programs
from dicegrader.jvm.program import Program
from dicegrader.jvm.workbench import Workbench
from dicegrader.model.runs import Case, Setup
from dicegrader.model.submissions import SourceFile


class UnfitJava(Exception):
    """The message follows "the generator", or "the checker"."""


def driven(
    workbench: Workbench, driver: str, source: SourceFile, beside: Sequence[SourceFile], setup: Setup
) -> tuple[Program, str]:
    """The driver as a program, and the name of the class in `source` that it is to call."""
    text = (files("dicegrader.jvm") / "java" / "lab" / f"{driver}.java").read_text("utf-8")
    sources = [
        *(each for each in beside if each.text != source.text),
        source,
        SourceFile(f"<grader>/{driver}.java", text),
    ]
    compilation = workbench.compiler.compile(sources)
    if compilation.errors:
        raise UnfitJava("does not compile.\n" + "\n".join(map(str, compilation.errors[:5])))
    own = [each.name for each in compilation.classes if each.source == source and "$" not in each.name]
    if not own:
        raise UnfitJava("has no class in it.")
    stem = source.path.removesuffix(".java").rpartition("/")[2]
    name = next((each for each in own if each.rpartition(".")[2] == stem), own[0])
    given = Setup(data=setup.data, jars=setup.jars)
    programs = equipped_programs(
        workbench.host, workbench.compiler, Build(compilation.classes), given, [Case("", "", 0)]
    )
    return next(each for each in programs if each.entry == f"Dicegrader{driver}"), name
