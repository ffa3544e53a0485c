"""A small class's results, for the tests of the pages."""

from dataclasses import replace

from dicegrader.model.results import (
    ClassResults,
    Criterion,
    CriterionResult,
    Diagnosis,
    Edit,
    Example,
    GroupResult,
    Override,
    Repair,
    ReviewItem,
    SubmissionResult,
    Wording,
)
from dicegrader.model.submissions import SourceFile

CRITERIA = (Criterion("total", 90, "The sum"), Criterion("format", 10, "The layout"), Criterion("bonus", 10, "", True))
SOURCE = (
    'public class Dice {\r\n  /* a "new"\r\n     class */\r\n\tString url = "http://x\\"y"; int n = 6; // if\r\n}\r\n'
)
WRONG_BOUND = Diagnosis("wrong-bound", "Uses nextInt(5).", ("total",))
EXAMPLE = Example(
    "32",
    "Enter seed:\nThe dice totaled 18\nFull house\n",
    "Enter seed:\nThe dice\u00a0totaled 16 \t\nFull house\nBye\x1b\n",
    "The total is wrong.",
    "java.lang.ArithmeticException\n    at Dice.main(Dice.java:2)",
    "echo 32 | java Dice",
)


def student(key, total=90, example=EXAMPLE, **fields):
    wrong = total < 90
    criteria = {
        "total": CriterionResult(total, 90, int(wrong), example if wrong else None),
        "format": CriterionResult(10, 10, 0),
        "bonus": CriterionResult(10, 10, 0),
    }
    groups = {"Full house": GroupResult(4, int(wrong)), "Nothing": GroupResult(4, 0), "Never run": GroupResult(0, 0)}
    graded = SubmissionResult(key, score=total + 20, cases=8, criteria=criteria, groups=groups)
    return replace(graded, **{"sources": (SourceFile("Dice.java", SOURCE),), **fields})


def unreadable(wording, face):
    line = wording.format(face=face)
    return ReviewItem("unreadable-line", "Unreadable.", line, "7", wording, Wording("three_of_a_kind", wording))


def ungraded(key, status, score, **fields):
    return SubmissionResult(key, status=status, score=score, review=(ReviewItem(status, "It did not run."),), **fields)


def results_of(students, **fields):
    return ClassResults("dice", "17", "landlock", CRITERIA, tuple(students), **fields)


CLASS = (
    student("s1", name="Stud\u00e9nt A", late=True),
    student("s2", 85),
    student("s3", 5),
    student("s4", 5, replace(EXAMPLE, input="33"), review=(unreadable('"Trips" {face}', 1),)),
    student("s5", 30, diagnoses=(WRONG_BOUND,), review=(unreadable("Trio {face}", 2),)),
    student("s6", 30, diagnoses=(WRONG_BOUND,), review=(unreadable("Trio {face}", 3),)),
    student("s7", 40, diagnoses=(Diagnosis("pattern", "Only two pair.", ("total",)),)),
    student(
        "s8",
        40,
        diagnoses=(Diagnosis("pattern", "Only 1s.", ("total",)),),
        score=100,
        override=Override(100, "Agreed.", 60),
    ),
    ungraded(
        "s9",
        "compile_error",
        0,
        compiler_output="Dice.java:4: error: ';' expected",
        sources=(SourceFile("Dice.java", SOURCE),),
        repair=Repair((Edit("Dice.java", 4, "int n = 6", "int n = 6;", "a semicolon is missing", "add `;`"),), 110),
    ),
    ungraded("s10", "grader_error", None),
)
