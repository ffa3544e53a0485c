"""The commented lab files that `dicegrader init` writes, with each lab's own defaults filled in."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import tomlkit

from dicegrader.judging.suite import Suite
from dicegrader.model.errors import InputError
from dicegrader.model.runs import Limits
from dicegrader.parts.dice.suite import DEFAULT_CARRIED_ERROR, DiceSuite
from dicegrader.parts.dice.wording import DEFAULT_WORDING
from dicegrader.parts.yahtzee.suite import YahtzeeSuite
from dicegrader.text.display import format_points

_EXAMPLE = Path(__file__).with_name("deal")
_LIMIT_NOTES = {
    "cpu_seconds": "for one case, beside the JVM's start",
    "wall_seconds": "for one case, running or asleep",
    "output_kb": "for one case",
    "heap_mb": "the JVM's -Xmx",
    "budget_cpu_seconds": "for all cases; a slower program is scored on those that ran",
    "budget_wall_seconds": "the same, running or asleep",
}
_ACCEPT = """
# Other wordings that earn full credit. Clear English ones need no entry; report.html offers the lines for the rest.
[accept]
# three_of_a_kind = ["Brelan de {face}"]
# long_straight = ["Grande suite {faces}"]
"""


def starter_files(lab: str) -> tuple[str, dict[str, str]]:
    """The text of the lab file, and the files that belong beside it."""
    if lab == "dice":
        share = "# The share that a line earns when it is right for wrong dice.\n"
        wording = tomlkit.dumps(DEFAULT_WORDING)
        return (
            f"{_heading(lab)}\n{share}carried_error = {DEFAULT_CARRIED_ERROR}\n{_points(DiceSuite())}"
            "\n# What `dicegrader roll` prints. Students must match it, but for the six lines that the handout\n"
            f"# does not show: five, four and three of a kind, two pair, nothing and the long straight.\n"
            f"[wording]\n{wording}{_ACCEPT}{_limits(Limits())}"
        ), {}
    if lab == "yahtzee":
        return _heading(lab) + _points(YahtzeeSuite()) + _limits(YahtzeeSuite().limits), {}
    if lab == "custom":
        text = (_EXAMPLE / "deal.toml").read_text("utf-8") + _limits(Limits())
        return text, {"Deal.java": (_EXAMPLE / "Deal.java").read_text("utf-8")}
    raise InputError(f'There is no starter for "{lab}". Give --lab dice, yahtzee or custom.')


def write_starter(lab: str, path: Path) -> list[Path]:
    """Write a lab file at `path`, and return all that was written. Nothing is overwritten."""
    text, companions = starter_files(lab)
    files = {path: text} | {path.parent / name: content for name, content in companions.items()}
    require_free(files)
    path.parent.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        file.write_text(content, "utf-8")
    return list(files)


def require_free(paths: Iterable[Path]) -> None:
    if taken := next((path for path in paths if path.exists() or path.is_symlink()), None):
        raise InputError(f"{taken} already exists. Move it away, or choose another place with --out.")


def _heading(lab: str) -> str:
    return (
        f"# Settings for the {lab} lab. These are the defaults, so any of them can be left out.\n"
        f'# Grade with: dicegrader grade CLASS --lab THIS_FILE\nformat = 2\nlab = "{lab}"\n'
    )


def _points(suite: Suite) -> str:
    return "\n[points]\n" + "".join(
        f"{each.name} = {format_points(each.points)}  # {'extra credit: ' * each.extra_credit}{each.description}\n"
        for each in suite.criteria
    )


def _limits(limits: Limits) -> str:
    return "\n[limits]\n" + "".join(
        f"# {key} = {format_points(getattr(limits, key))}  # {note}\n" for key, note in _LIMIT_NOTES.items()
    )
