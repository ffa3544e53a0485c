"""The origins of what is printed. Recording them must not change it."""

import subprocess

import pytest

from dicegrader.jvm.workbench import open_workbench
from dicegrader.model.origins import Origins
from tests.dicegrader.jvm.equipped import case_of, runner_for, switch
from tests.support import jdk_of_release

MEMBERS = """static int seven = 7; static String typed = new String("fig");
static class Noisy { public String toString() { System.out.print("!"); return "n" + seven; } }"""
# For each: what it does, and the marks of what that prints.
PRINTS = {
    "literal": ('System.out.print("Lab 3");', "Lllll"),
    "joined": ('System.out.print("A " + seven + typed + "\\u00e9");', "PlccccLl"),
    "printf": ('System.out.printf(Locale.FRANCE, "%2$s:%1$4.1f%%", seven / 2.0, "b");', "PLLNnnL"),
    "built": ('String s = ""; for (int i = 0; i < 2; i++) s += i + ","; System.out.print(s);', "cLcL"),
    "reversed": ('System.out.print(new StringBuilder().append("ab").reverse());', "cc"),
    "formatted": ('System.out.print("$" + new java.text.DecimalFormat("0%").format(seven));', "PNnnn"),
    "own-toString": ('System.out.printf("<%s>", new Noisy());', "?????"),
    "writer": ('var out = new PrintWriter(System.out); out.print("ab"); out.flush();', "??"),
    "bad-format": (
        'try { System.out.printf("a%d", 1.5); } catch (RuntimeException e) { System.out.print("E"); }',
        "?L",
    ),
    "identity": ('System.out.print(typed + ""); System.out.print(typed == "fig");', "cccLllll"),
}


@pytest.mark.parametrize("release", [11, 25])
def test_marks_are_the_same_warm_and_fresh_and_the_output_is_javas(release, tmp_path):
    jdk = jdk_of_release(release)
    source = switch({name: code for name, (code, _) in PRINTS.items()}, MEMBERS)
    cases = {name: case_of(name) for name in PRINTS}
    with (
        open_workbench(jdk.home, "required") as workbench,
        runner_for(workbench, source, list(cases.values())) as runner,
    ):
        warm = runner.run(list(cases.values()), warm=True).outcomes
        fresh = {case: runner.run_once(case) for case in cases.values()}
    assert warm == fresh
    marks = {name: Origins(warm[case].origins).marks(0, len(warm[case].stdout)) for name, case in cases.items()}
    assert marks == {name: expected for name, (_, expected) in PRINTS.items()}
    printf = Origins(warm[cases["printf"]].origins)
    line = next(at for at, text in enumerate(source.split("\n"), 1) if "%2$s" in text)
    assert (printf.number_at(3), printf.site_before(0)) == (3.5, f"Main.java:{line}")

    every = " ".join(f"{{ {code} }}" for code, _ in PRINTS.values())
    (tmp_path / "Main.java").write_text(switch({"all": every}, MEMBERS))
    plain = subprocess.check_output(
        [jdk.java, "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", tmp_path / "Main.java", "all"]
    )
    assert plain == b"".join(warm[case].stdout for case in cases.values())


@pytest.mark.parametrize("garbage", [b"", b"\xff\n9 number x\n99999999999 site \n", b"LLL\n0 draws\n"])
def test_a_damaged_record_is_read_as_unknown(garbage):
    origins = Origins(garbage)
    assert (origins.marks(5, 7), origins.number_at(9), origins.site_before(5)) == ("??", None, "")
