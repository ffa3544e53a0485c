"""Cases that are chosen by reach and catch, and the audit of what is left."""

import json

import pytest

from tests.dicegrader.programs import grade, lab_file, lost, main_of, write_class
from tests.support import dicegrader

TAX = main_of("""
    System.out.print("Income: ");
    int income = new Scanner(System.in).nextInt();
    int tax = income / 10;
    if (3 * income + 1 > 150004) {
        tax += 700;
    }
    System.out.println("Tax: " + tax);
""")
SURCHARGE = next(at for at, line in enumerate(TAX.split("\n"), 1) if "700" in line)


def tax_lab(folder, cases):
    (folder / "Main.java").write_text(TAX)
    return lab_file(folder, f'format = 2\nreference = "Main.java"\n[[cases]]\ncount = 30\n{cases}')


def audit(lab, *options):
    done = dicegrader("audit", "--lab", lab, "--format", "json", *options)
    assert done.returncode in (0, 1), done.stderr
    return done.returncode, json.loads(done.stdout)


def test_a_boundary_that_no_literal_spells_is_among_thirty_cases_of_a_million(tmp_path):
    lab = tax_lab(tmp_path, 'stdin = "${1..1000000}"')
    programs = {
        "right": TAX.replace("3 * income + 1 > 150004", "income > 50001"),
        "wrong": TAX.replace("> 15", ">= 15"),
    }
    results = grade(tmp_path, {name: {"Main.java": text} for name, text in programs.items()}, "--lab", lab)
    assert (lost(results["right"]), lost(results["wrong"])) == (set(), {"values"})
    assert results["wrong"]["criteria"]["values"]["example"]["input"] == "50001"
    status, found = audit(lab)
    assert (status, found["holes"], found["is_spared"]) == (0, [], True)


def test_a_line_that_never_runs_is_told_everywhere_and_its_example_closes_it(tmp_path):
    lab = tax_lab(tmp_path, 'stdin = "${1..100}"')
    done = dicegrader("grade", write_class(tmp_path / "class", {"a": {"Main.java": TAX}}), "--lab", lab, cwd=tmp_path)
    assert sum("hole" in line for line in done.stderr.splitlines()) == 1
    page = (tmp_path / "results" / "report.html").read_text().partition('id="tested"')[2]
    for shown in ("${1..100}", "30 cases", "Tax: ", f"Main.java:{SURCHARGE}"):
        assert shown in page
    assert "hole" not in (tmp_path / "results" / "feedback" / "a.txt").read_text()
    status, found = audit(lab)
    (hole,) = (each for each in found["holes"] if each["kind"] == "unreached")
    assert (status, hole["file"], hole["line"]) == (1, "Main.java", SURCHARGE)
    lab = tax_lab(tmp_path, f'stdin = "${{1..100}}"\nexamples = [{hole["example"]}]')
    assert {each["kind"] for each in audit(lab)[1]["holes"]} <= {"uncaught"}


def test_a_mistake_that_no_case_catches_is_a_hole_and_so_is_a_starter_that_scores(tmp_path):
    lab = tax_lab(tmp_path, 'stdin = "${20|90000}"')
    status, found = audit(lab, "--starter", tmp_path / "Main.java")
    assert (status, found["starter_score"], found["reached"]) == (1, 100, found["branches"])
    assert {(each["kind"], each["line"]) for each in found["holes"]} >= {("uncaught", SURCHARGE - 1), ("starter", 1)}


def test_a_change_that_makes_no_difference_is_no_hole(tmp_path):
    (tmp_path / "M.java").write_text("class M { static int larger(int a, int b) { return a > b ? a : b; } }")
    lab = lab_file(tmp_path, 'format = 2\nreference = "M.java"\n[[cases]]\ncall = "M.larger(${1..9}, ${1..9})"')
    status, found = audit(lab)
    assert (status, found["no_difference"], found["caught"]) == (0, 1, found["mistakes"])


def test_a_call_that_only_javac_can_read_is_watched_too(tmp_path):
    (tmp_path / "M.java").write_text("class M { static int f(int a) { if (a > 500) return 0; return a; } }")
    call = "int sum = 0; for (int i = 0; i < 2; i++) { sum += M.f(${1..9} + i); } sum"
    lab = lab_file(tmp_path, f'format = 2\nreference = "M.java"\n[[cases]]\ncall = "{call}"')
    _, found = audit(lab)
    assert (found["reached"], found["branches"]) == (2, 3)


@pytest.mark.parametrize(("lab", "cause"), [("dice", "nothing to audit"), ("absent.toml", "There is no lab")])
def test_what_cannot_be_audited_is_an_error_and_no_verdict(lab, cause):
    done = dicegrader("audit", "--lab", lab)
    assert (done.returncode, cause in done.stderr) == (2, True)
