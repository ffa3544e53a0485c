"""The labs that have been graded into a results folder, and which of them a run goes on with."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Literal

from dicegrader.classroom.lab_identity import Kinship, LabRecord, kinship
from dicegrader.classroom.options import Options
from dicegrader.classroom.out_folder import OutFolder
from dicegrader.classroom.saved_run import SavedRun, export_file, load_run
from dicegrader.decisions.record import Decision, is_same_name, of_lab, read_decisions
from dicegrader.files.atomic import write_atomically
from dicegrader.files.records import as_json, from_json
from dicegrader.labfile import BUILT_IN, read_lab
from dicegrader.model.errors import InputError
from dicegrader.text.display import counted, printable


@dataclass(frozen=True)
class _File:
    labs: tuple[LabRecord, ...]
    format: Literal[1] = 1


class LabHistory:
    def __init__(self, out: OutFolder) -> None:
        self._out, self._decisions = out, read_decisions(out.path)
        graded = _graded_labs(out)
        self.last = graded[0] if graded else None
        self._labs = graded
        for name in dict.fromkeys(each.lab for each in self._decisions):
            if not any(is_same_name(name, lab.name) for lab in self._labs):
                works = {each.student or "": each.work or "" for each in of_lab(self._decisions, name)}
                self._labs.append(LabRecord(name, name if name in BUILT_IN else None, works=works))

    def lab_to_grade(self) -> str:
        """For a run that names none."""
        if self.last is None:
            return "dice"
        lab = self.last.options.lab
        if lab is None or not (lab in BUILT_IN or Path(lab).exists()):
            missing = f", whose file is no longer at {lab}" if lab else ""
            raise InputError(f'{self._out.path} holds the results of the lab "{self.last.name}"{missing}. Give --lab.')
        return lab

    def recognise(
        self, lab: LabRecord, read_works: Callable[[], Mapping[str, str]], *, is_named: bool, is_new: bool | None
    ) -> LabRecord | None:
        """The earlier lab that this one is. `is_named` and `is_new` are what the user has said."""
        if is_new:
            return None
        namesakes_first = sorted(self._labs, key=lambda each: not is_same_name(each.name, lab.name))
        found = [(each, kinship(each, lab, read_works)) for each in namesakes_first]
        if same := next((each for each, kin in found if kin is Kinship.SAME), None):
            return same
        unsure = [each for each, kin in found if kin is Kinship.UNSURE]
        if is_new is False:
            return unsure[0] if unsure else self.last
        with_decisions = (each for each in unsure if of_lab(self._decisions, each.name))
        if at_stake := next(with_decisions, None) if is_named else self.last:
            decisions = counted(len(of_lab(self._decisions, at_stake.name)), "decision")
            raise InputError(
                f'The lab has changed so much that it may no longer be "{at_stake.name}", for which {self._out.path} '
                f"holds results and {decisions}. Nothing was graded. If it is that lab, corrected, add --same-lab. "
                "If it is another, give another --out, or add --new-lab."
            )
        return None

    def begin(self, lab: LabRecord) -> None:
        """So that a first run which is interrupted goes on with the same lab."""
        if not self._labs:
            self._save([lab])

    def decisions_after(
        self, earlier: LabRecord | None, lab: LabRecord, decisions: Sequence[Decision]
    ) -> list[Decision]:
        """Those of `earlier` under the name of `lab`, which any other lab's give up."""
        new_names = self._new_names(earlier, lab)

        def moved(decision: Decision) -> Decision:
            is_ours = earlier and is_same_name(decision.lab, earlier.name)
            if is_ours and earlier and earlier.points != lab.points and decision.has_points and not decision.out_of:
                decision = decision.changed(out_of=earlier.points)
            name = next((new for old, new in new_names.items() if is_same_name(old, decision.lab)), decision.lab)
            return decision.changed(lab=printable(name))

        return list(map(moved, decisions))

    def end(self, earlier: LabRecord | None, lab: LabRecord) -> None:
        new_names = self._new_names(earlier, lab)
        others = [replace(each, name=new_names.get(each.name, each.name)) for each in self._labs if each is not earlier]
        self._save([replace(lab, works=(earlier.works if earlier else {}) | lab.works), *others])

    def _new_names(self, earlier: LabRecord | None, lab: LabRecord) -> dict[str, str]:
        names = {earlier.name: lab.name} if earlier else {}
        for other in self._labs:
            if other is not earlier and is_same_name(other.name, lab.name):
                candidates = (f"{other.name} (earlier {number})" for number in count(1))
                names[other.name] = next(name for name in candidates if all(name != each.name for each in self._labs))
        return names

    def _save(self, labs: Sequence[LabRecord]) -> None:
        folder = Path(os.path.abspath(self._out.path))
        placed = (replace(each, options=each.options.from_anywhere(), folder=folder) for each in labs)
        write_atomically(_path(self._out), as_json(_File(tuple(placed))))


def _graded_labs(out: OutFolder) -> list[LabRecord]:
    """The latest first."""
    with suppress(OSError, ValueError):
        here = Path(os.path.abspath(out.path))
        labs = from_json(_File, _path(out).read_bytes()).labs
        return [replace(each, options=each.options.after_move(each.folder or here, here)) for each in labs]
    run = load_run(out)
    return [_record_in(run, out)] if run else []


def _record_in(run: SavedRun, out: OutFolder) -> LabRecord:
    """For a folder of an earlier release, which kept no history."""
    results, settings = run.results, run.settings
    criteria = read_lab(results.lab).criteria if results.lab in BUILT_IN else ()
    usual, found = ([(each.name, each.points) for each in own] for own in (criteria, results.criteria))
    is_built_in = usual and dict(usual).keys() <= dict(found).keys()
    options = Options(results.lab if usual == found else None, results.quick, results.strict)
    if settings:
        jdk = settings.java_home if settings.java_home and settings.java_home.exists() else None
        options = replace(options, lab=settings.lab, repair=settings.repair, encoding=settings.encoding, java_home=jdk)
    if run.gradebook_column is not None:
        options = replace(options, gradebook=export_file(out), column=run.gradebook_column or None)
    kind = results.lab if is_built_in else "custom"
    return LabRecord(
        results.lab, kind, run.lab_digest, points=results.base_points, works=results.works, options=options
    )


def _path(out: OutFolder) -> Path:
    return out.state / "labs.json"
