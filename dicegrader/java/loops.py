"""Where a Java source's loops are."""

from __future__ import annotations

import re
from functools import lru_cache

from dicegrader.java.tree import matches

_QUERY = "[(for_statement) (enhanced_for_statement) (while_statement) (do_statement)] @loop"


@lru_cache(maxsize=8)
def loops_in(text: str) -> list[range]:
    """The lines of each, counted from 1."""
    loops = matches(_QUERY, re.sub(r"\r\n?", "\n", text))["loop"]
    return [range(loop.start_point[0] + 1, loop.end_point[0] + 2) for loop in loops]
