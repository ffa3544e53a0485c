"""Reading a multiples or straight line in a student's own words. What is not clear is left unread."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from dicegrader.parts.dice.hands import DICE_COUNT, Combination, HandKind, best_multiple


class Phrase(NamedTuple):
    """What a line claims. With no claims, it only denies something ("No straight.")."""

    claims: tuple[Combination, ...]
    """A claim lacks some faces, or all, where the line does."""
    tentative: bool = False
    """It counts only where no plainer claim does, since it may be a remark: "No pairs", "Thanks for 5 Yahtzees"."""


NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six")
_DIGITS = {
    **{word: str(digit) for digit, word in enumerate(NUMBER_WORDS)},
    **{word + "s": f"{digit}s" for digit, word in enumerate(NUMBER_WORDS)},
    **{"sixes": "6s", "aces": "1s", "deuces": "2s", "treys": "3s"},
}
# Words that add nothing to a claim. A line with no faces must consist of these, or "Welcome to Yahtzee" would be one.
_FILLER = frozenset(
    """
    a alas all also an and any are at bad best better bonus but combination combinations combo congrats congratulations
    contains detected dice die exists extra credit for found got great hand has have here highest in is it its just
    luck lucky made match multiple multiples nice of on only or outcome point points present pts really result results
    roll rolled s score sorry special that thats the there theres these this time too true type unfortunately ve was we
    were well with woo wow yay yes you your youve
    """.split()  # noqa: SIM905
)

_OF_A_KIND = r"(?:of ?(?:a|1|the same)? ?kind|o ?a ?k|alike|of the same|(?:dice )?the same|matching|identical|equal)"
_SIZE = r"(?:long|large|big|major|full|lg|short|small|little|minor|sm)"
_STRAIGHT_WORD = r"(?:stra?i?[gh]{1,2}th?s?|straits?|strai?ghts?)"
_RUN_WORD = r"(?:runs?|sequences?|in a row|consecutive)"
_STRAIGHT = re.compile(rf"\b(?:{_SIZE} ?)?(?:[45] (?:dice |die )?)?(?:{_STRAIGHT_WORD}|{_RUN_WORD})\b")
_FULL_HOUSE = re.compile(r"\bfull ?house\b|\b(?:full )?boat\b|(?<=s )full of\b")
_TWO_PAIR = re.compile(
    r"\b(?:2 ?|double )pairs?\b|\b2 (?:sets of 2|doubles|2 of a kinds?)\b|\bpairs\b(?=\D*\d\D+\d)"
    r"|\b2 of a kind twice\b|\b(?:each|both)(?: [a-z]+){0,2} twice\b|\btwice each\b"
)
_COUNT_PHRASES = (
    (re.compile(rf"\b([1-5]) ?{_OF_A_KIND}\b"), r" #\1 "),
    (
        re.compile(
            r"\b(?:ya[h]?t[h]?z(?:ee|e|y)|yacht|quintuple[ts]*|quints|all (?:5 )?(?:dice )?(?:are )?the same)\b"
        ),
        " #5 ",
    ),
    (re.compile(r"\b(?:quads?|quadruple[ts]*)\b"), " #4 "),
    (re.compile(r"\b(?:tripp?le[ts]*|trips|set of(?= \ds))\b"), " #3 "),
    (re.compile(r"\b(?:(?:1 ?|single )?pair|doubles?)\b"), " #2 "),
    (re.compile(r"^([^#]*)\ball (?:5 )?(?:(?:the )?dice )?(?:are |were |show |showing )?(?=\ds?\W*$)"), r"\1 #5 "),
    (re.compile(r"\btwice\b"), " #2 "),
    (
        re.compile(r"(?<!#)\b([2-5]) (?:times|(?:of the |of your )?dice (?:show|showed|showing|are|were)(?= \d))\b"),
        r" #\1 ",
    ),
    (re.compile(r"(?<!#)(?<!\d )\b([2-5]) (?=(?:of |dice |dice showing )?\ds\b)"), r" #\1 "),
)
_NOTHING = re.compile(
    r"\b(?:nothin[g]?(?: (?:of a kind|alike|matches|matched|repeats))?|none(?: (?:of a kind|alike|match\w*|the same))?"
    r"|nada|zilch|nil|bust|junk|chance|singles|high(?:est)? (?:card|die|dice|roll|number|face|value)"
    r"|(?:all|every|each|5)(?: \w+){0,3} (?:different|distinct|unique|once)"
    r"|no(?: [a-z]+){1,4} (?:more than once|twice))\b"
)
_ANY_MULTIPLE = (
    rf"(?:(?:2 )?(?:dice |numbers |faces |values )?(?:are |were )?(?:{_OF_A_KIND}|match\w*)|multiples?|combos?"
    r"|combinations?|duplicates?|repeat\w*|sets?|kinds?|hands?|patterns?|groups?|anything|luck|score)"
)
_PAIRS = r"(?:pairs?|doubles?|2 of a kinds?)"
_DENIABLE = (
    rf"(?:(?:{_SIZE} (?:or {_SIZE} )?)?(?:{_STRAIGHT_WORD}|runs?|sequences?)|full ?house|2 pairs?|{_PAIRS}"
    rf"|[3-5] of a kinds?|yahtzee|triples?|{_ANY_MULTIPLE})"
)
_DENIAL = re.compile(
    rf"\b(?:no|not|never|without|neither|almost|nearly|0(?= [mp])|(?:do|does|did|is|are|was|were)nt)"
    rf"(?: [a-z]+){{0,3}}? {_DENIABLE}"
    rf"(?:(?: ?,| or| nor| /| and no)+(?: a| any)? {_DENIABLE})*\b"
    rf"|\b{_DENIABLE}(?: found)?(?: ?[:?=-])* (?:false|no|none|n / a|null|0|not found)\b(?! ?\w)"
)
_HEDGE = re.compile(rf"\b(?:not|no|false|almost|nearly|maybe|perhaps|probably)\b|\ds? or \d|\b{_SIZE} or {_SIZE}")
_RANGE = re.compile(r"\ds? ?(?:-+>?|to|through|thru|up to|\.\.+) ?\d|\bbetween\b|\b(?:start|begin|from).*\b(?:end|to)")
_STATED_LENGTH = re.compile(
    r"\b([45]) (?:dice|die|in a row|consecutive|long)\b|\b(?:of length|length|of) ([45])\b(?! ?[-,]? ?\d| to| thr)"
)
_POINTS = re.compile(r"\+? ?\d+ (?:extra |bonus )?(?:points?|pts)\b")
_KIND_BY_COUNT = {5: HandKind.FIVE, 4: HandKind.FOUR, 3: HandKind.THREE, 2: HandKind.PAIR}


@lru_cache(maxsize=4096)
def normalise(line: str) -> str:
    """Lower case, digits for number words, `4s` for `4's`, and single spaces between words and signs."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]Of[A])(?=[A-Z])", " ", line).lower()
    text = re.sub("['\u2018\u2019`\"]", "", text).replace("(s)", "s").replace("_", " ")
    text = re.sub("[\u2010-\u2015\u2212]", "-", text).replace("\u00d7", " x ").replace("#", " ")
    # Hyphens, and the spaces that concatenation tends to lose: "1sand 3s", "Fourof a kind".
    text = re.sub(r"(?<=\w)-(?=[a-z])|(?<=\ds)(?=and\b)|(?:(?<=two)|(?<=three)|(?<=four)|(?<=five))(?=of\b)", " ", text)
    words = re.findall(r"\d{1,20}s\b|\d{1,20}|[^\W\d]+|\.\.+|-+>?|\S", text)
    return re.sub(r"\b(\d) s\b", r"\1s", " ".join(_DIGITS.get(word, word) for word in words))


@lru_cache(maxsize=4096)
def read_phrase(line: str) -> Phrase | None:
    """What the line says about multiples and straights, or None if that is not clear."""
    text = _POINTS.sub(" ", normalise(line))
    if re.search(r"\bdebug", text):
        return None
    denied = " ; ".join(match[0] for match in _DENIAL.finditer(text))
    text = _DENIAL.sub(" ", text)
    if _HEDGE.search(_NOTHING.sub(" ", text)):
        return None

    multiples_text, straight_text = _separate(text)
    multiple = _read_multiple(multiples_text)
    straight = _read_straight(straight_text) if straight_text else None
    says_nothing = _NOTHING.search(multiples_text) or re.search(
        rf"\b(?:{_ANY_MULTIPLE}|{_PAIRS})\b", _own_denials(denied)
    )
    if multiple is None and says_nothing and not _names_a_multiple(multiples_text):
        return _nothing(multiples_text, denied, straight if re.search(rf"\d|\b{_SIZE}", straight_text) else None)
    if (straight_text and straight is None) or (multiple is None and _names_a_multiple(multiples_text)):
        return None
    claims = tuple(claim for claim in (multiple, straight) if claim)
    words = _STRAIGHT.sub(" ", _mark_counts(_TWO_PAIR.sub(" ", _FULL_HOUSE.sub(" ", text))))
    return Phrase(claims, not _is_filler(words)) if claims or denied else None


@lru_cache(maxsize=4096)
def mentions_combination(line: str) -> bool:
    text = normalise(line)
    return bool(_STRAIGHT.search(text)) or _names_a_multiple(text)


def _own_denials(denied: str) -> str:
    """Without the denials of one higher kind ("no 3 of a kind"), which do not say that there is nothing."""
    return re.sub(r"\b[3-5] of a kinds?|\b2 pairs?", " ", denied)


def _nothing(text: str, denied: str, straight: Combination | None) -> Phrase:
    only_pairs_denied = not _NOTHING.search(text) and not re.search(rf"\b{_ANY_MULTIPLE}\b", re.sub(_PAIRS, "", denied))
    has_other_words = not _is_filler(_NOTHING.sub(" ", text)) or bool(re.search(r"\b(?:other|more|further)\b", denied))
    nothing = Combination(HandKind.NOTHING)
    return Phrase((nothing, straight) if straight else (nothing,), only_pairs_denied or has_other_words)


def _is_filler(text: str) -> bool:
    return _FILLER.issuperset(re.findall(r"[^\W\d]+", text))


def _mark_counts(text: str) -> str:
    """With `#3` for each way of saying that a face came up three times, and so on."""
    for pattern, marker in _COUNT_PHRASES:
        text = pattern.sub(marker, text)
    return text


def _names_a_multiple(text: str) -> bool:
    return bool(_FULL_HOUSE.search(text) or _TWO_PAIR.search(text)) or "#" in _mark_counts(text)


def _separate(text: str) -> tuple[str, str]:
    """The part of a line that is about multiples, and the part that is about a straight."""
    straight = _STRAIGHT.search(text)
    if not straight:
        return text, ""
    before, after = text[: straight.start()], text[straight.start() :]
    if _names_a_multiple(before) or _NOTHING.search(before):
        return before, after
    patterns = (_FULL_HOUSE, _TWO_PAIR, _NOTHING, *(pattern for pattern, _ in _COUNT_PHRASES))
    cut = min(
        (found.start() for pattern in patterns if (found := pattern.search(text, straight.end()))), default=len(text)
    )
    return text[cut:], text[:cut]


def _read_multiple(text: str) -> Combination | None:
    named = HandKind.FULL_HOUSE if _FULL_HOUSE.search(text) else HandKind.TWO_PAIR if _TWO_PAIR.search(text) else None
    marked = _mark_counts(_TWO_PAIR.sub(" ", _FULL_HOUSE.sub(" ", text)))
    if named is HandKind.TWO_PAIR:
        marked = re.sub(r"\b2 x (?=\d)|(?<=[\ds]) x 2\b", " ", marked)
    if named is None and "#" not in marked:
        return _read_product(text)
    # Kickers and sums are not the faces: "3 of a kind with 5s, total 18".
    tokens = re.findall(r"#\d|\b\ds\b|\b\d+\b", marked)
    if any(token.endswith("s") for token in tokens):
        tokens = [token for token in tokens if not token.isdigit()]
    counts = [int(token[1]) for token in tokens if token[0] == "#"]
    faces = [int(digit) for token in tokens if token[0] != "#" for digit in _faces_in(token)]
    if counts == [1]:
        return Combination(HandKind.NOTHING)
    if not faces and (not _is_filler(marked) or text.endswith(":")):
        return None

    kind = named or _kind_of(counts, faces)
    if kind is None:
        return None
    if len(faces) == DICE_COUNT and (listed := best_multiple(tuple(faces))).kind is kind:
        return listed
    if kind is HandKind.FULL_HOUSE:
        return _full_house(counts, faces)
    distinct = sorted(set(faces), reverse=True)
    if kind is HandKind.TWO_PAIR:
        return Combination(kind, tuple(distinct)) if len(distinct) <= 2 and set(counts) <= {2} else None
    if len(distinct) == 2 and len(faces) == 2 and str(counts[0]) in tokens:
        # The count said once more, with no plural to tell them apart: "Yahtzee: 5 x 1".
        distinct.remove(counts[0])
    return Combination(kind, tuple(distinct)) if len(distinct) <= 1 else None


def _faces_in(token: str) -> str:
    digits = token.rstrip("s")
    return digits if len(digits) == 1 or (len(digits) <= DICE_COUNT and len(set(digits)) < len(digits)) else ""


def _kind_of(counts: list[int], faces: list[int]) -> HandKind | None:
    if sorted(counts) == [2, 3]:
        return HandKind.FULL_HOUSE
    if counts == [2, 2] and len(set(faces)) == 2:
        return HandKind.TWO_PAIR
    return _KIND_BY_COUNT.get(counts[0]) if len(set(counts)) == 1 else None


def _full_house(counts: list[int], faces: list[int]) -> Combination | None:
    if not counts and len(faces) == 4 and sorted(faces[::2]) == [2, 3]:
        counts, faces = faces[::2], faces[1::2]
    if len(faces) > 2:
        return None
    # With no counts, poker's order holds: the triple is named first.
    return Combination(HandKind.FULL_HOUSE, tuple(reversed(faces) if counts[:1] == [2] else faces))


def _read_product(text: str) -> Combination | None:
    """`3 x 5` for three 5s: the count comes first."""
    product = re.fullmatch(r"(\D*)([2-5]) x (\d)s?\W*", text)
    if product and _is_filler(product[1]):
        return Combination(_KIND_BY_COUNT[int(product[2])], (int(product[3]),))
    return None


def _read_straight(text: str) -> Combination | None:
    size = re.search(rf"\b{_SIZE}", text)
    stated = _STATED_LENGTH.search(text)
    length = int(stated[1] or stated[2]) if stated else None
    if size and length is None:
        length = 4 if size[0] in ("short", "small", "little", "minor", "sm") else 5
    says_straight = bool(re.search(_STRAIGHT_WORD, text))
    rest = _STATED_LENGTH.sub(" ", text)
    faces = _straight_faces(rest, length or 5)
    if not faces and (not _is_filler(re.sub(rf"\b{_SIZE}\b", " ", _STRAIGHT.sub(" ", rest))) or text.endswith(":")):
        return None
    if len(faces) not in (0, 4, 5):
        return None
    if length is None:
        if not faces and not says_straight:
            return None
        # Poker's "straight" is five in a row.
        length = len(faces) or 5
    return Combination(HandKind.LONG_STRAIGHT if length == 5 else HandKind.SHORT_STRAIGHT, faces)


def _straight_faces(text: str, length: int) -> tuple[int, ...]:
    digits = [int(digit) for number in re.findall(r"\d+", text) if len(number) != 2 for digit in number]
    if len(digits) == 2 and _RANGE.search(text):
        return tuple(range(min(digits), max(digits) + 1))
    if len(digits) == 1 and re.search(r"\b(?:start\w*|begin\w*|from|low\w*)\b", text):
        return tuple(range(digits[0], digits[0] + length))
    if len(digits) == 1 and re.search(r"\b(?:end\w*|to|high\w*)\b", text):
        return tuple(range(digits[0] - length + 1, digits[0] + 1))
    return tuple(sorted(set(digits)))
