"""The command. The tables of cases call its entry point, and the rest run it as a user does."""

import os
import re
import signal
import subprocess

import pytest

from javarand._cli import main
from tests.support import command, jdk_of_release, run_command


def javarand(*arguments, **options):
    return run_command("javarand", *arguments, **options)


@pytest.fixture
def call_main(monkeypatch, capsys):
    def call(arguments):
        monkeypatch.setattr("sys.argv", ["javarand", *arguments.split()])
        with pytest.raises(SystemExit) as caught:
            main()
        return subprocess.CompletedProcess(arguments, caught.value.code, *capsys.readouterr())

    return call


def assert_one_message(done, status, message):
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert len(re.findall("^Error: ", done.stderr, re.MULTILINE)) == 1


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        ("draw 9142 nextInt(6) --count 5", ["3", "4", "5", "1", "1"]),
        ("draw -1 nextInt()", ["1155099827"]),
        ("draw --count 1 -9223372036854775808 nextInt()", ["-1155484576"]),
        ("draw 42 nextFloat()", ["0.7275637"]),
        ("draw 42 nextBoolean() --count 2", ["true", "false"]),
        ("draw 42 nextDouble(-1e308,1e308)", ["4.551273600657361E307"]),
        ("draw 42 ints(5,0,8) --java 11", ["5", "0", "5", "0", "2"]),
        ("draw 42 ints(0,8) --count 3", ["5", "7", "1"]),
        ("draw 42 nextBytes(5)", ["[53, -99, 65, -70, -9]"]),
        ("draw 42 shuffle(10)", ["[4, 6, 2, 1, 7, 9, 8, 5, 3, 0]"]),
        ("draw 42 nextInt --skip 1", ["234785527"]),
        ("find --bound 6 4 5 5 1 2 --start 310374318", ["310374318"]),
        ("find --bound 1073741825 117392763 102948884", ["42"]),
        ("find --bound 1 0 --count 3", ["0", "1", "2"]),
        ("recover nextInt -1170105035 234785527", ["42"]),
        ("recover nextLong() -4962768465676381896", ["0"]),
        ("recover nextDouble 0.7275636800328681", ["42"]),
    ],
)
def test_output(arguments, lines, call_main):
    done = call_main(arguments)
    assert (done.returncode, done.stdout.splitlines(), done.stderr) == (0, lines, "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("draw 9223372036854775808 nextInt()", "is not a Java long"),
        ("draw 1.5 nextInt()", "the seed must be a whole number"),
        ("draw seven nextInt()", "'seven' is not a number"),
        ("draw 1 nextint(6)", "Did you mean nextInt?"),
        ("draw 1 nextInt(6", "is not a call"),
        ("draw 1 nextInt(1,2,3)", "takes 0, 1 or 2 arguments"),
        ("draw 1 nextInt(1.5)", "bound must be an integer"),
        ("draw 1 nextInt(0)", "IllegalArgumentException: bound must be positive"),
        ("draw 1 nextInt(1,7) --java 8", "added in Java 17"),
        ("draw 1 nextInt() --java 12", "java must be 8, 11, 17, 21 or 25"),
        ("draw 1 nextInt() --cuont 3", "No such option: --cuont"),
        ("find --bound 6 -1", "never -1"),
        ("find --bound 6 1 2 6", "0 to 5, never 6"),
        ("recover nextInt 1", "two numbers"),
        ("crosscheck --java-home no-such-folder", "is not a JDK"),
    ],
)
def test_bad_input(arguments, message, call_main):
    assert_one_message(call_main(arguments), 2, message)


def test_no_seed_is_status_1(call_main):
    done = call_main("find --bound 6" + " 5" * 40)
    # On a busy machine, a line of progress comes first.
    said = re.sub(r"(?m)^Tried .* Ctrl-C stops\.\n", "", done.stderr)
    assert (done.returncode, done.stdout, said) == (1, "", "No seed starts with these values.\n")


def start(*arguments):
    return subprocess.Popen(
        [command("javarand"), *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts background jobs, and so perhaps these tests, with interrupts ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize("arguments", [("draw", 42, "nextInt(6)"), ("find", "--bound", 6, 2)])
def test_a_closed_pipe_is_quiet(arguments):
    with start(*arguments, "--count", 10**12) as process:
        assert process.stdout.readline().strip().isdigit()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_a_long_search_shows_progress_and_can_be_stopped():
    with start("find", "--bound", 7, *[6] * 25) as process:
        shown = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert re.fullmatch(r"Tried \S+ of \S+; at most .* left\. Ctrl-C stops\.\n", shown)
        assert re.fullmatch(r"Stopped\. To go on from here, add --start [1-9]\d+\n", process.stderr.read())
        assert process.wait() == 130


@pytest.mark.parametrize("release", [25, 8, 11, 17, 21])
def test_crosscheck_finds_no_difference(release):
    # Other random scripts than the recorded ones.
    done = javarand("crosscheck", "--java-home", jdk_of_release(release).home, "--rounds", 5, "--seed", release)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert re.search(r"^nextInt\(bound\) +28  same$", done.stdout, re.MULTILINE)
    assert bool(re.search(r"^equiDoubles +\d+  not in this release$", done.stdout, re.MULTILINE)) == (release < 25)
    assert re.search(r"No difference in \d{3} scripts", done.stdout)


def with_startup_code(folder, code):
    (folder / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


def test_crosscheck_catches_a_generator_that_never_redraws(tmp_path):
    broken = "import javarand._core.generator\njavarand._core.generator.redraw_limit = lambda count, bits: 1 << bits\n"
    home = jdk_of_release(11).home
    done = javarand("crosscheck", "--java-home", home, "--rounds", 0, env=with_startup_code(tmp_path, broken))
    assert done.returncode == 1
    assert re.search(r"^nextInt\(bound\) +\d+  DIFFERENT", done.stdout, re.MULTILINE)
    assert "Java    117392763 102948884 662969970\n    port    488689305 " in done.stdout
    assert re.search(r"^nextDouble\(\) +\d+  same$", done.stdout, re.MULTILINE)


def test_crosscheck_without_jpype(tmp_path):
    env = with_startup_code(tmp_path, "import sys\nsys.modules['jpype'] = None\n")
    arguments = ("crosscheck", "--java-home", jdk_of_release(11).home, "--rounds", 0)
    assert_one_message(javarand(*arguments, env=env), 3, "extra `jvm`. Get it with `pip install")
    # Told to follow another release, the port differs from this JDK, which shows that the JDK was asked.
    done = javarand(*arguments, "--subprocess", "--java", 8, env=env)
    assert (done.returncode, re.findall(r"^(\w+) +\d+  DIFFERENT", done.stdout, re.MULTILINE)) == (1, ["doubles"])


def test_a_jvm_that_will_not_start_is_status_3():
    done = javarand("crosscheck", "--java-home", jdk_of_release(17).home, env={"JAVA_TOOL_OPTIONS": "-Xnonsense"})
    assert_one_message(done, 3, "-Xnonsense")
