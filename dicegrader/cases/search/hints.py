"""Better inputs, from the values that the reference compared as it ran."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import islice
from random import Random
from typing import NamedTuple

from dicegrader.cases.search.features import Site, Use
from dicegrader.cases.search.subjects import Found
from dicegrader.cases.templates import Draw

NUMBER_IN_TEXT = re.compile(r"(?:(?<![\w.)])-)?[0-9]+(?:\.[0-9]+)?")
_ANSWERS_FOR_A_PAIR = 3


class Pair(NamedTuple):
    """`have` may have come from the input, and `want` is what it met."""

    site: int
    kind: str
    """`n` for numbers, `c` for characters, `t` for texts."""
    have: str
    want: str


def pairs_in(found: Found, sites: Mapping[int, Site]) -> Iterator[Pair]:
    for entry in filter(None, found.sight.pairs.split("\2")):
        number, left, right = [*entry.split("\1"), "", ""][:3]
        if not number.isdigit() or (site := sites.get(int(number))) is None or not right:
            continue
        for other in site.labels or [left] * bool(left):
            kind = "n" if other[0] == right[0] == "n" else "c" if other[0] == right[0] == "c" else "t"
            ours, theirs = (_plain(each[1:]) if each[0] == "n" else each[1:] for each in (right, other))
            if not site.constants[1]:
                yield Pair(int(number), kind, ours, theirs)
            if not site.labels and not site.constants[0]:
                yield Pair(int(number), kind, theirs, ours)


def hinted(found: Found, pair: Pair, site: Site, random: Random) -> Iterator[Draw]:
    """Plans in which one answer is changed so that the comparison may come out otherwise."""
    answers = found.draw.answers
    places = list(range(len(answers)))
    random.shuffle(places)
    guess = _numbers if pair.kind == "n" else _texts
    for is_direct in (True, False):
        changes = ((at, list(guess(answers[at][1], pair, site, is_direct, random))) for at in places)
        tried = 0
        for at, texts in islice((each for each in changes if each[1]), _ANSWERS_FOR_A_PAIR):
            question, old = answers[at]
            for new in dict.fromkeys(filter(lambda text: text is not None, map(question.accepted, texts))):
                if new is not None and new != old:
                    tried += 1
                    yield Draw((*answers[:at], (question, new), *answers[at + 1 :]), found.draw.pin)
        if tried:
            return


def _plain(number: str) -> str:
    return f"{float(number):.6f}".rstrip("0").rstrip(".") if re.fullmatch(r"[-0-9.E]+", number) else "0"


def _numbers(answer: str, pair: Pair, site: Site, is_direct: bool, random: Random) -> Iterator[str]:
    have, want = Decimal(pair.have), Decimal(pair.want)
    if abs(want) > 10**12:
        return
    found = list(NUMBER_IN_TEXT.finditer(answer)) if answer[:1] != "#" else []
    for number in found if is_direct else random.sample(found, min(1, len(found))):
        old = Decimal(number[0])
        step = Decimal("0.01") if "." in number[0] else 1
        if is_direct:
            news = [want, want + step, want - step] if old == have else []
        else:
            # The compared value may rise with the answer, fall with it, or be a multiple of it.
            news = [old + want - have, old - want + have, *([old * want / have] if have else [])]
        for new in news:
            text = _plain(str(round(new, 2))) if "." in number[0] or is_direct else str(round(new))
            yield answer[: number.start()] + text + answer[number.end() :]
    if is_direct and answer and have == len(answer) != want and 0 <= want < 60 and answer not in ("turn", "end"):
        for size in (int(want), int(want) + 1, max(0, int(want) - 1)):
            yield (answer * 60)[:size]


def _texts(answer: str, pair: Pair, site: Site, is_direct: bool, random: Random) -> Iterator[str]:
    have, want = pair.have, pair.want
    lower = answer.lower()
    starts = [each.start() for each in re.finditer(re.escape(have.lower()), lower)] if have or not answer else []
    if not is_direct or not starts or site.use is Use.PATTERN:
        return
    start = random.choice(starts)
    before, found, after = answer[:start], answer[start : start + len(have)], answer[start + len(have) :]
    # Where the reference has changed the case, so may the one who types.
    wants = (
        [want] if found == have or site.use is Use.PARSE else [want.lower() if found.islower() else want.upper(), want]
    )
    if pair.kind == "c" and site.use in (Use.BOUNDARY, Use.ORDER) and len(want) == 1 and "!" < want < "~":
        wants += [chr(ord(want) + step) for step in (1, -1)]
    if site.use is Use.PART and pair.kind == "t":
        cut = random.randint(0, len(found))
        for part in (f"{want}{found}", f"{found}{want}", f"{found}{want}{found}", f"{want} {found}"):
            yield before + part + after
        yield before + found[:cut] + want + found[cut:] + after
    for each in wants:
        yield before + each + after
