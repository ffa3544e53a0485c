"""Where a Java source's loops are."""

from __future__ import annotations

import re
from functools import lru_cache

from dicegrader.source.syntax import captures

_QUERY = "[(for_statement) (enhanced_for_statement) (while_statement) (do_statement)] @loop"


@lru_cache(maxsize=8)
def loops_in(text: str) -> list[range]:
    """The lines of each, counted from 1."""
    text = re.sub(r"\r\n?", "\n", text)
    return [
        range(text.count("\n", 0, found.start()) + 1, text.count("\n", 0, found.end()) + 2)
        for loop in set(captures(_QUERY, text)["loop"])
        for found in re.finditer(re.escape(loop), text)
    ]
