"""Where a program was when a limit stopped it, from the samples that Whereabouts.java takes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from dicegrader.java.loops import loops_in
from dicegrader.jvm.traces import frame_lines
from dicegrader.model.submissions import SourceFile

SAMPLE = re.compile(rb"\0at ([^\n]*)\n")
_FRAME = re.compile(r"([^ /]+)/([^ /]+)/(\d+)")
_SHOWN_FRAME = re.compile(r"(?m)^ +at ([^ (]+)\.([^ .(]+)\(.*:(\d+)\)$")


class _Frame(NamedTuple):
    owner: str
    method: str
    line: int


def place_of(stderr: bytes, sources: Mapping[str, SourceFile], late_share: float) -> str:
    """The student's frames. The innermost is at the head of the loop that the program never left, if there is one.

    Any one sample depends on chance, so this is what the last `late_share` of them have in common.
    """
    samples = [
        [_Frame(owner, method, int(line)) for owner, method, line in _FRAME.findall(text) if owner in sources]
        for text in (sample.decode(errors="replace") for sample in SAMPLE.findall(stderr))
    ]
    samples = samples[int(len(samples) * (1 - late_share)) :]
    levels = _common_levels(samples)
    frames = [min(level) for level in levels]
    for depth in reversed(range(len(levels))):
        lines = [frame.line for frame in levels[depth]]
        loops = loops_in(sources[frames[depth].owner].text)
        if around := [loop for loop in loops if min(lines) in loop and max(lines) in loop]:
            frames[depth:] = [frames[depth]._replace(line=min(around, key=len).start)]
            break
    return "\n".join(
        shown
        for number, (owner, method, line) in enumerate(reversed(frames))
        for shown in frame_lines(number, owner, method, f"{sources[owner].path}:{line}")
    )


def passes_through(place: str, other: str) -> bool:
    """Whether `place` is in the innermost method of `other`, or in one that is called from there."""
    method = re.search(r"(?m)^ +at [^(]+\(", other)
    return bool(method and method[0] in place)


def is_in_loop_of(place: str, other: str, sources: Mapping[str, SourceFile]) -> bool:
    """Whether `place` is inside the innermost loop that `other` is in."""
    for stuck in _shown_frames(other, sources):
        if around := [loop for loop in loops_in(sources[stuck.owner].text) if stuck.line in loop]:
            loop = min(around, key=len)
            return any(frame[:2] == stuck[:2] and frame.line in loop for frame in _shown_frames(place, sources))
    return False


def _shown_frames(trace: str, sources: Mapping[str, SourceFile]) -> list[_Frame]:
    return [_Frame(owner, method, int(line)) for owner, method, line in _SHOWN_FRAME.findall(trace) if owner in sources]


def _common_levels(samples: Sequence[Sequence[_Frame]]) -> list[set[_Frame]]:
    """The frames seen at each depth, for as long as all the samples are in the same call."""
    levels = []
    for level in takewhile(lambda level: len({frame[:2] for frame in level}) == 1, zip(*samples, strict=False)):
        levels.append(set(level))
        if len(levels[-1]) > 1:
            break
    return levels
