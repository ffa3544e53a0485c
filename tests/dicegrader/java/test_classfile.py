import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegrader.java.classfile import ClassFileError, parse_class
from dicegrader.jvm.hosting import plan_hosting
from dicegrader.jvm.rewrite import rewrite_class
from tests.support import CORPUS, default_jdk

SAMPLES = [path.read_bytes() for path in sorted(CORPUS.rglob("*.class"))]
AWKWARD_INSTRUCTIONS = """
class Awkward {
    static long wide = 1L << 40;
    static void run(int n) {
        n += 1000;
        switch (n) { case 1: case 2: case 3: System.exit(1); }
        switch (n) { case 10: case 1000: case 100000: Runtime.getRuntime().halt(2); }
        int[][] grid = new int[2][3];
        Runnable lambda = () -> { };
        lambda.run();
        wide += Math.abs(2.5);
    }
}
"""


def test_uses_are_the_ones_that_javap_lists(tmp_path):
    jdk = default_jdk()
    (tmp_path / "Awkward.java").write_text(AWKWARD_INSTRUCTIONS)
    subprocess.run([jdk.javac, "Awkward.java"], cwd=tmp_path, check=True)
    listing = subprocess.run([jdk.home / "bin/javap", "-c", "-p", "Awkward.class"], cwd=tmp_path, capture_output=True)
    listed = re.findall(r'// (?:Field|Method|InterfaceMethod) (?:\S+\.)?"?([\w<>]+)"?:', listing.stdout.decode())
    parsed = parse_class((tmp_path / "Awkward.class").read_bytes())
    assert [use.reference.name for method in parsed.methods for use in method.uses if use.reference] == listed
    assert "halt" in listed


@st.composite
def damaged_classes(draw):
    data = bytearray(draw(st.sampled_from(SAMPLES)))
    for _ in range(draw(st.integers(0, 4))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 255))
    return bytes(data[: draw(st.just(len(data)) | st.integers(0, len(data)))])


@settings(max_examples=500)
@given(damaged_classes() | st.binary().map(b"\xca\xfe\xba\xbe".__add__))
def test_any_bytes_give_a_class_or_our_error(data):
    try:
        parsed = parse_class(data)
        plan_hosting([parsed], parsed.name)
        rewritten = rewrite_class(parsed, warm=True, resettable=True)
    except ClassFileError:
        return
    assert len(rewritten) >= len(data)


def test_other_files_are_refused():
    with pytest.raises(ClassFileError):
        parse_class(b"public class Dice {}")
