import gzip
import io
import os
import stat
import tarfile
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegrader.intake import open_class, read_submission
from dicegrader.lms import DOWNLOAD_READERS
from dicegrader.model.errors import InputError
from tests.dicegrader.intake.builders import program, read_class, tarred, texts, write_folder, write_zip, zipped

MB = 2**20
DICE = program("one")


def nested(depth):
    content = zipped({"Dice.java": DICE})
    for _ in range(depth - 1):
        content = zipped({"a.zip": content})
    return content


def bomb(name, megabytes):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("Dice.java", DICE)
        with archive.open(name, "w") as member:
            for _ in range(megabytes):
                member.write(bytes(MB))
    return content.getvalue()


PAST_A_LIMIT = {
    "nested deeper than the limit of 5": lambda: nested(6),
    "nested deeper than the limit of 64": lambda: zipped({"a/" * 20_000 + "Dice.java": DICE}),
    "limit of 1 MB for a source": lambda: bomb("Big.java", 100),
    "limit of 250 MB": lambda: bomb("zeros.bin", 251),
    "limit of 5 MB": lambda: zipped({f"A{n}.java": f"{n}" + " " * (MB - 1) for n in range(6)}),
    "limit of 500 source": lambda: zipped({f"A{n}.java": "" for n in range(501)}),
    "limit of 10,000 files": lambda: zipped({f"{n}.png": "" for n in range(10_001)}, zipfile.ZIP_STORED),
    "list is over the limit": lambda: zipped({f"{n}" + "x" * 60_000: "" for n in range(72)}),
}


@pytest.mark.parametrize("reason", PAST_A_LIMIT)
def test_past_a_limit_only_the_owner_is_rejected_in_little_memory(tmp_path, reason):
    write_folder(tmp_path, {"one/Dice.java": DICE, "two.zip": PAST_A_LIMIT[reason]()})
    tracemalloc.start()
    try:
        _, submissions = read_class(tmp_path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert reason in submissions["two"].rejection
    assert texts(submissions["one"]) == {"Dice.java": DICE}
    assert peak < 30 * MB


def test_at_the_limits_a_submission_is_read(tmp_path):
    write_folder(tmp_path, {"a.zip": nested(5), "Big.java": " " * MB})
    assert sorted(texts(read_submission(tmp_path)).values()) == [" " * MB, DICE]


def test_an_archive_that_is_too_large_is_rejected(tmp_path):
    with (tmp_path / "a.zip").open("wb") as file:
        file.truncate(100 * MB + 1)
    assert "limit of 100 MB" in read_submission(tmp_path).rejection


def test_a_compressed_tar_stops_at_the_limit(tmp_path):
    write_folder(tmp_path, {"a.tgz": gzip.compress(bytes(MB)) * 5000})
    assert "limit of 250 MB" in read_submission(tmp_path).rejection


def test_damaged_archives_count_towards_the_limit(tmp_path):
    write_folder(tmp_path, {f"{n}.tgz": (gzip.compress(bytes(MB)) * 10)[:-20] for n in range(30)})
    assert "limit of 250 MB" in read_submission(tmp_path).rejection


def test_links_on_disk_are_not_followed(tmp_path):
    root = write_folder(tmp_path, {"one/Dice.java": DICE, "file/": "", "folder/": "", "own/Dice.java": program("own")})
    (root / "file/Dice.java").symlink_to("../one/Dice.java")
    (root / "folder/src").symlink_to(root / "one")
    (root / "own/loop").symlink_to(".")
    (root / "whole").symlink_to("one")
    _, submissions = read_class(root)
    for student in ("file", "folder", "whole"):
        assert submissions[student].sources == ()
        assert "symbolic link" in submissions[student].rejection
    assert texts(submissions["own"]) == {"Dice.java": program("own")}


def test_links_in_archives_are_not_followed(tmp_path):
    target = write_folder(tmp_path / "class", {"one/Dice.java": DICE}) / "one/Dice.java"
    zip_link, tar_link = zipfile.ZipInfo("Dice.java"), tarfile.TarInfo("Dice.java")
    zip_link.external_attr = (stat.S_IFLNK | 0o777) << 16
    tar_link.type, tar_link.linkname = tarfile.SYMTYPE, str(target)
    write_folder(tmp_path / "class", {"two.zip": zipped({zip_link: str(target)}), "three.tgz": tarred({tar_link: ""})})
    _, submissions = read_class(tmp_path / "class")
    assert "symbolic link" in submissions["two"].rejection
    assert "symbolic link" in submissions["three"].rejection


def test_an_entry_cannot_climb_into_a_classmates_work(tmp_path):
    files = {"one/Dice.java": DICE, "two/../one/Dice.java": program("two"), "../one/Dice.java": program("nobody")}
    classroom, submissions = read_class(write_zip(tmp_path / "class.zip", files))
    assert {student: texts(submission) for student, submission in submissions.items()} == {
        "one": {"Dice.java": DICE},
        "two": {"one/Dice.java": program("two")},
    }
    assert classroom.unassigned == ("../one/Dice.java",)


def test_nothing_is_written_whatever_the_entries_are_called(tmp_path):
    hostile = zipped({"../../Up.java": DICE, f"{tmp_path}/Absolute.java": program("two")})
    write_folder(tmp_path, {"class/one/a.zip": hostile, "class/two/Dice.java": DICE})

    def snapshot():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    before = snapshot()
    paths = texts(read_class(tmp_path / "class")[1]["one"])
    assert len(paths) == 2
    assert all(path.startswith("a.zip/") and ".." not in path for path in paths)
    assert snapshot() == before


@pytest.mark.parametrize("name", ["two/Dice.java", "two/work.zip", "two.zip", "two.java"])
def test_a_fifo_does_not_hang(tmp_path, name):
    write_folder(tmp_path, {"one/Dice.java": DICE})
    (tmp_path / name).parent.mkdir(exist_ok=True)
    os.mkfifo(tmp_path / name)
    assert "not an ordinary file" in read_class(tmp_path)[1]["two"].rejection


def test_files_that_vanish_after_the_listing_reject_only_their_owner(tmp_path):
    write_folder(tmp_path, {"one.java": DICE, "two.java": DICE})
    with open_class(tmp_path, DOWNLOAD_READERS) as classroom:
        (tmp_path / "two.java").unlink()
        one, two = map(classroom.read, classroom.students)
    assert texts(one) == {"one.java": DICE}
    assert "cannot be read" in two.rejection


def test_a_large_class_read_from_many_threads_keeps_everyones_work_apart(tmp_path):
    files = {f"student_{n}_{n}0_a.zip": zipped({"Dice.java": program(n)}) for n in range(1200)}
    with (
        open_class(write_zip(tmp_path / "class.zip", files), DOWNLOAD_READERS) as classroom,
        ThreadPoolExecutor(8) as pool,
    ):
        found = dict(zip(classroom.students, pool.map(classroom.read, classroom.students), strict=True))
    assert {s.id: texts(work) for s, work in found.items()} == {
        str(n): {"a.zip/Dice.java": program(n)} for n in range(1200)
    }


ARCHIVES = [
    ("zip", zipped({"p/Dice.java": DICE, "é.zip": zipped({"B.java": DICE}, zipfile.ZIP_STORED)}, zipfile.ZIP_STORED)),
    ("zip", zipped({"p/Dice.java": DICE, "q/Dice.java": DICE})),
    ("tgz", tarred({"p/Dice.java": DICE})),
    ("tar", tarred({"é/Dice.java": DICE}, "")[:3000]),
]


@st.composite
def damaged_archives(draw):
    ending, content = draw(st.sampled_from(ARCHIVES))
    for _ in range(draw(st.integers(1, 4))):
        at, patch = draw(st.integers(0, len(content))), draw(st.binary(max_size=4))
        content = content[:at] + patch + content[at + draw(st.sampled_from([len(patch), 0, 9999])) :]
    return ending, content


@settings(max_examples=200)
@given(damaged_archives())
def test_any_damage_gives_a_submission_or_an_input_error(tmp_path_factory, archive):
    ending, content = archive
    folder = tmp_path_factory.mktemp("class")
    write_folder(folder, {"one/Dice.java": DICE, f"two.{ending}": content})
    _, submissions = read_class(folder)
    assert texts(submissions["one"]) == {"Dice.java": DICE}
    assert not (submissions["two"].rejection and submissions["two"].sources)
    try:
        assert read_class(folder / f"two.{ending}")[1]
    except InputError as error:
        assert f"two.{ending}" in str(error)
