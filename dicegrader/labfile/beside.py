"""What lies beside a reference, and belongs to it."""

from __future__ import annotations

import zipfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from dicegrader.files.reading import decode, read_user_file
from dicegrader.intake import read_submission
from dicegrader.java.needs import needs_of
from dicegrader.java.outline import outline
from dicegrader.jvm.builds import is_unit_test
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import SourceFile

_SAMPLE_SUFFIXES = (".txt", ".csv", ".dat", ".tsv", ".in")
_MOST_SAMPLES, _LARGEST_SAMPLE, _MOST_JARS = 3, 1 << 20, 20


class Surroundings(NamedTuple):
    named: list[Path]
    """The reference, and the sources beside it whose classes it uses. Students write those too."""
    sources: tuple[SourceFile, ...]
    support: list[Path]
    """The data files that it names, and the jars that it imports from."""
    samples: dict[str, str]


def surroundings_of(reference: Path) -> Surroundings:
    named, sources = [reference], _sources_in(reference)
    while reference.is_file() and (more := [each for each in _classes_beside(reference, sources) if each not in named]):
        named += more
        sources += tuple(each for path in more for each in _sources_in(path))
    needs = needs_of(sources)
    folders = (reference, reference.parent) if reference.is_dir() else (reference.parent,)
    # An earlier run may have left its output there.
    wanted = [name for name in needs.file_names if name not in needs.written_names]
    data = {
        folder / name: folder / PurePosixPath(name).parts[0]
        for folder in folders
        for name in wanted
        if (folder / name).is_file()
    }
    others = sorted(
        each
        for each in folders[0].glob("*")
        if each.suffix in _SAMPLE_SUFFIXES and each.name not in needs.written_names
    )
    files = [
        each
        for each in list(data) or others[:1] * needs.opens_files
        if each.is_file() and each.stat().st_size < _LARGEST_SAMPLE
    ]
    samples = {each.name: decode(read_user_file(each, "the data file")).text for each in files[:_MOST_SAMPLES]}
    return Surroundings(named, sources, [*dict.fromkeys(data.values()), *_jars_for(sources, folders)], samples)


def _sources_in(path: Path) -> tuple[SourceFile, ...]:
    submission = read_submission(path)
    if submission.rejection or not submission.sources:
        raise InputError(f"The reference {path} cannot be used: {submission.rejection or 'it has no Java source.'}")
    return submission.sources


def _classes_beside(reference: Path, sources: Sequence[SourceFile]) -> list[Path]:
    outlines = [outline(source.text) for source in sources]
    missing = {word for each in outlines for word in each.words}.difference(*(each.types for each in outlines))
    return sorted(path for path in reference.parent.glob("*.java") if path.stem in missing)


def _jars_for(sources: Sequence[SourceFile], folders: Sequence[Path]) -> list[Path]:
    """Those with a class that the reference names, apart from its unit tests."""
    words = {word for each in sources if not is_unit_test(each) for word in outline(each.text).words}
    jars = sorted(
        {
            each
            for folder in folders
            for pattern in ("*.jar", "lib/*.jar", "libs/*.jar")
            for each in folder.glob(pattern)
        }
    )
    own = {name for each in sources for name in outline(each.text).types}
    return [each for each in jars[:_MOST_JARS] if _is_needed(each, words - own)]


def _is_needed(jar: Path, words: set[str]) -> bool:
    try:
        with zipfile.ZipFile(jar) as archive:
            classes = [PurePosixPath(name) for name in archive.namelist() if name.endswith(".class")]
    except (zipfile.BadZipFile, OSError):
        return False
    return any(each.stem in words and words.issuperset(each.parent.parts) for each in classes)
