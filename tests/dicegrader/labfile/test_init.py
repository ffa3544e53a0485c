"""`dicegrader init --reference`, and the format of the worked example."""

import re

import pytest
import tomli

from tests.dicegrader.programs import grade
from tests.support import dicegrader

MAIN = """
import java.io.*;
import java.util.*;
public class Lab {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        %s
    }
}
"""
WHOLE, DECIMAL, WORDS = r"\$\{-?\d+\.\.\d+\}", r"\$\{-?\d+\.\d\.\.\d+\.\d\}", r"\$\{[A-Za-z][\w |]+\}"


def propose(folder, body):
    (folder / "Lab.java").write_text(MAIN % body)
    done = dicegrader("init", "--reference", "Lab.java", cwd=folder)
    assert done.returncode == 0, done.stderr
    return tomli.loads((folder / "lab.toml").read_text())


def test_each_read_gets_a_placeholder_of_its_kind_and_a_sentinel_stays(tmp_path):
    lab = propose(
        tmp_path,
        """
        String name = in.next();
        double factor = in.next().equals("x2") ? 2 : 1, total = in.nextDouble();
        for (int n = in.nextInt(); n != -1; n = in.nextInt()) total += n;
        System.out.println(name.length() + " " + factor * total);
        """,
    )
    for block in lab["cases"]:
        assert re.fullmatch(rf"{WORDS}\n.*x2.*\n{DECIMAL}\n({WHOLE}\n)*-1\n", block["stdin"])
    assert len({block["stdin"].count("\n") for block in lab["cases"]}) > 1


def test_a_file_beside_the_reference_is_support_unless_the_reference_writes_it(tmp_path):
    (tmp_path / "rate.txt").write_text("3\n")
    (tmp_path / "out.txt").write_text("left by an earlier run\n")
    lab = propose(
        tmp_path,
        """
        try (PrintWriter out = new PrintWriter("out.txt")) {
            out.println(new Scanner(new File("rate.txt")).nextInt() * Integer.parseInt(args[0]));
        }
        """,
    )
    (block,) = lab["cases"]
    assert (lab["support"], block["writes"]) == (["rate.txt"], ["out.txt"])
    assert re.fullmatch(WHOLE, *block["args"])


def test_a_package_with_no_main_gets_calls_and_a_path_from_the_lab_file(tmp_path):
    source = tmp_path / 'my "solution"' / "logic" / "Gates.java"
    source.parent.mkdir(parents=True)
    source.write_text("package logic; public class Gates { public static boolean not(boolean a) { return !a; } }")
    out = tmp_path / "labs" / "gates.toml"
    assert dicegrader("init", "--reference", source.parent.parent, "--out", out).returncode == 0
    assert tomli.loads(out.read_text()) == {
        "format": 2,
        "reference": '../my "solution"',
        "cases": [{"name": "Gates.not", "call": "Gates.not(${true|false})"}],
    }


@pytest.mark.parametrize(
    ("body", "cause"),
    [(None, "Lab.java"), ("int x = 1", "does not compile"), ("System.out.println(System.nanoTime());", "varies")],
)
def test_an_unfit_reference_is_refused_and_leaves_no_file(tmp_path, body, cause):
    if body:
        (tmp_path / "Lab.java").write_text(MAIN % body)
    done = dicegrader("init", "--reference", "Lab.java", cwd=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr
    assert not (tmp_path / "lab.toml").exists()


def test_the_worked_example_is_of_format_2_and_is_not_overwritten(tmp_path):
    dicegrader("init", "--lab", "custom", cwd=tmp_path)
    text = (tmp_path / "lab.toml").read_text()
    assert tomli.loads(text)["format"] == 2
    assert "already exists" in dicegrader("init", "--reference", "Deal.java", cwd=tmp_path).stderr
    assert (tmp_path / "lab.toml").read_text() == text


def test_a_range_reaches_zero_or_below_only_where_the_reference_has_a_rule_for_that(tmp_path):
    lab = propose(
        tmp_path,
        """
        double rate = in.nextDouble() / 100, parts = in.nextDouble(), year = in.nextInt(), fee = in.nextInt();
        double growth = rate == 0 ? 10 : (Math.pow(1 + rate, 10) - 1) / rate;
        double bonus = parts == 0 ? 1 : 2, leap = year % 400 == 0 ? 1 : 0;
        System.out.println(growth + " " + bonus / parts + " " + (year + leap) + " " + (fee < 0 ? 0 : fee));
        """,
    )
    (block,) = lab["cases"]
    assert re.findall(r"\{(.*)\.\.", block["stdin"]) == ["0.0", "1.0", "1", "-5"]


def test_a_class_is_marked_on_its_values_at_a_boundary_and_not_on_the_wording_of_to_string(tmp_path):
    source = """public class Purse {
        private int coins = 30;
        public void pay(int price) { %s coins -= price; }
        public String toString() { return %s + coins; }
    }"""
    guard = "if (price > 0)"
    (tmp_path / "Purse.java").write_text(source % (guard, '"Coins: "'))
    assert dicegrader("init", "--reference", "Purse.java", cwd=tmp_path).returncode == 0
    students = {"reworded": (guard, '"left = "'), "unguarded": ("", '"Coins: "')}
    programs = {name: {"Purse.java": source % parts} for name, parts in students.items()}
    results = grade(tmp_path, programs, "--lab", tmp_path / "lab.toml", "--no-repair")
    is_full = {name: result["criteria"]["values"]["points"] == 85 for name, result in results.items()}
    assert is_full == {"reworded": True, "unguarded": False}


def test_a_method_that_only_prints_shows_what_the_others_did_and_a_demonstration_is_left_out(tmp_path):
    (tmp_path / "Lamp.java").write_text("""public class Lamp {
        private int level = 3;
        public void dim() { level--; System.out.println("click"); }
        public void show() { System.out.println("level " + level); }
        public static void main(String[] args) { new Lamp().show(); }
    }""")
    assert dicegrader("init", "--reference", "Lamp.java", cwd=tmp_path).returncode == 0
    calls = [block["call"] for block in tomli.loads((tmp_path / "lab.toml").read_text())["cases"]]
    assert calls == ["Lamp it = new Lamp(); it.dim(); it.show();", "Lamp it = new Lamp(); it.show();"]
