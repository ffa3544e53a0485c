"""Finding the sets of a submission's files that compile together, despite backup copies and broken leftovers."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from dicegrader.java.outline import outline
from dicegrader.jvm.compiler import Compilation, CompiledClass, CompileError, Compiler
from dicegrader.model.submissions import SourceFile

_MAX_ALTERNATIVES = 8
_MAX_ERRORS_SHOWN = 10
# A module declaration would only hide classes from one another; nothing that a lab does needs it.
_DECLARATION_FILES = ("module-info.java", "package-info.java")
_TEST_IMPORT = re.compile(r"\bimport\s+(static\s+)?(org\.junit|junit|org\.testng)\.")
_BACKUP_NAME = re.compile(r"(?<![a-z])(copy|backup|bak|old|orig|original|draft|history)(?![a-z])|~", re.IGNORECASE)


@dataclass(frozen=True)
class Build:
    classes: tuple[CompiledClass, ...]
    broken: tuple[SourceFile, ...] = ()
    """Left out because they do not compile."""
    copies: tuple[SourceFile, ...] = ()
    """Left out because they declare a class that another file declares, or need such a file."""
    tests: tuple[SourceFile, ...] = ()
    """Unit tests, left out because they do not compile without their framework."""

    @property
    def sources(self) -> tuple[SourceFile, ...]:
        return tuple(dict.fromkeys(compiled.source for compiled in self.classes))


@dataclass(frozen=True)
class Builds:
    builds: tuple[Build, ...]
    """The likeliest first."""
    compiler_output: str
    """About the files that are in no build, other than unit tests."""


def find_builds(compiler: Compiler, submitted: Sequence[SourceFile], private: Collection[SourceFile] = ()) -> Builds:
    """The compiler's output never quotes the `private` sources, which are the instructor's."""
    sources = [source for source in submitted if source.path.rpartition("/")[2] not in _DECLARATION_FILES]
    if not sources:
        return Builds((), "")
    whole = compiler.compile(sources)
    if not whole.errors:
        return Builds((Build(whole.classes),), "")

    compiled: dict[frozenset[SourceFile], tuple[CompiledClass, ...]] = {}
    never_compiled: set[SourceFile] = set()
    errors: dict[SourceFile | None, list[CompileError]] = {}
    for selection in _selections_without_copies(sources, whole.declared):
        kept = list(selection)
        compilation = compiler.compile(kept) if len(kept) < len(sources) else whole
        while compilation.errors:
            gone = {name.rpartition(".")[2] for source in set(selection) - set(kept) for name in whole.declared[source]}
            for source, own in _own_errors(compilation, gone).items():
                # Beside another project's class of the same name, a file has more errors than its own.
                errors[source] = min(errors.get(source, own), own, key=len)
            if not (kept := _without_failing(kept, compilation)):
                break
            compilation = compiler.compile(kept)
        never_compiled |= set(selection) - set(kept)
        if kept:
            compiled.setdefault(frozenset(kept), compilation.classes)
    never_compiled = never_compiled.difference(*compiled)
    tests = tuple(source for source in sources if source in never_compiled and is_unit_test(source))
    broken = tuple(source for source in sources if source in never_compiled and source not in tests)
    builds = tuple(
        Build(classes, broken, tuple(source for source in sources if source not in kept | never_compiled), tests)
        for kept, classes in compiled.items()
    )
    shown = [error for source, own in errors.items() if source is None or source in broken for error in own]
    return Builds(builds, _describe(shown if shown or builds else whole.errors, private))


def _own_errors(compilation: Compilation, gone: set[str]) -> dict[SourceFile | None, list[CompileError]]:
    """By file, except for files that need one of the classes that are `gone`."""
    errors: dict[SourceFile | None, list[CompileError]] = {}
    for error in compilation.errors:
        errors.setdefault(error.source, []).append(error)
    return {
        source: own for source, own in errors.items() if not (gone and source and gone & outline(source.text).words)
    }


def is_unit_test(source: SourceFile) -> bool:
    return bool(_TEST_IMPORT.search(source.text)) and "Test" in source.text and not outline(source.text).has_main


def _without_failing(sources: list[SourceFile], compilation: Compilation) -> list[SourceFile]:
    failing = {error.source for error in compilation.errors}
    return [] if failing == {None} else [source for source in sources if source not in failing]


def _selections_without_copies(
    sources: Sequence[SourceFile], declared: Mapping[SourceFile, frozenset[str]]
) -> list[tuple[SourceFile, ...]]:
    """For each file that has a rival, that file with its nearest compatible neighbours."""

    def likelihood(source: SourceFile) -> tuple[bool, bool, int, str]:
        stem = source.path.rpartition("/")[2].removesuffix(".java")
        named_after_class = any(name.rpartition(".")[2] == stem for name in declared[source])
        return bool(_BACKUP_NAME.search(source.path)), not named_after_class, source.path.count("/"), source.path

    def distance(source: SourceFile, anchor: SourceFile) -> tuple[bool, int, int]:
        folders = [file.path.split("/")[:-1] for file in (source, anchor)]
        return source != anchor, -len(os.path.commonprefix(folders)), len(folders[0])

    ranked = sorted(sources, key=likelihood)
    rivals = [one for one in ranked if any(declared[one] & declared[other] for other in ranked if other != one)]
    selections: dict[tuple[SourceFile, ...], None] = {}
    for anchor in rivals or ranked[:1]:
        taken: set[str] = set()
        chosen = set()
        for source in sorted(ranked, key=lambda source: distance(source, anchor)):
            if not declared[source] & taken:
                taken |= declared[source]
                chosen.add(source)
        selections[tuple(source for source in sources if source in chosen)] = None
        if len(selections) == _MAX_ALTERNATIVES:
            break
    return list(selections)


def _describe(errors: Sequence[CompileError], private: Collection[SourceFile]) -> str:
    shown = [
        f"error in the lab's own {error.source.path}, which uses your code: {error.message[:2000]}"
        if error.source and error.source in private
        else str(error)
        for error in errors[:_MAX_ERRORS_SHOWN]
    ]
    if len(errors) > _MAX_ERRORS_SHOWN:
        shown.append(f"... and {len(errors) - _MAX_ERRORS_SHOWN} more")
    return "\n".join(shown)
