"""A seeded sample of the corpus's faults. The benchmark runs them all."""

import random

from tests.dicegrader.faults import mended, read_faults, sources_in
from tests.dicegrader.programs import grade, lost


def test_most_are_repaired_and_every_repair_earns_what_it_says(tmp_path):
    everything = read_faults("tuning")
    labs = random.Random(20).sample(sorted({fault.lab for fault in everything} - {"dice"}), 2)
    repaired = []
    for at, lab in enumerate(labs):
        faults = random.Random(at).sample([fault for fault in everything if fault.lab == lab], 5)
        programs = {each.id: each.files for each in faults} | {
            f"{each.id}-right": sources_in(each.folder) for each in faults
        }
        before = grade(tmp_path / f"before-{at}", programs, "--lab", lab, repair=True)
        repairs = {
            each.id: mended(each.files, before[each.id]["repair"]) for each in faults if before[each.id]["repair"]
        }
        after = grade(tmp_path / f"after-{at}", repairs, "--lab", lab)
        assert {name: each["score"] for name, each in after.items()} == {
            name: before[name]["repair"]["score"] for name in after
        }
        repaired += [name for name, each in after.items() if lost(each) - {"format"} <= lost(before[f"{name}-right"])]
    assert len(repaired) >= 8
