"""Eight labs of a term, each with a model-labelled class."""

import json

import pytest

from tests.dicegrader.programs import lost, read_results
from tests.support import CORPUS, dicegrader

LABS = sorted(folder.name for folder in (CORPUS / "term").iterdir() if folder.is_dir())


@pytest.mark.parametrize("name", LABS)
def test_right_programs_keep_their_values_and_wrong_ones_lose_them(tmp_path, name):
    folder = CORPUS / "term" / name
    done = dicegrader("grade", folder / "class", "--lab", folder / "lab.toml", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    results, labels = read_results(tmp_path), json.loads((folder / "labels.json").read_text())
    marked = {
        student: "wrong" if lost(result) - {"format", "finishes"} else "right" for student, result in results.items()
    }
    assert marked == {student: label["values"] for student, label in labels.items()}
    for student, label in labels.items():
        least = 100 if label.get("exact") else 90 if label["values"] == "right" else 0
        assert results[student]["score"] >= least, student
