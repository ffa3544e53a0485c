"""The little English that the judge knows. It only ever serves as a veto or a tie-break."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

DENIED = "\u00ac"
"""Put before a word that follows a negation in its clause."""

NEGATIONS = frozenset({"not", "no", "non", "never", "neither", "nor", "cannot", "without"})
VERDICTS = frozenset({"yes", "no", "true", "false"})
COURTESIES = frozenset(
    "again better bye congrat congratulation done good goodbye great job luck next nice oop please sorry thank time "  # noqa: SIM905
    "try well wow".split()
)
CHOOSING = frozenset({"choice", "chose", "chosen", "entered", "picked", "played", "player", "selected", "you", "your"})
_FILLER = frozenset("= a at be by for in is it of on so that the there this to too was with".split())  # noqa: SIM905
_SAME_WORD = {
    **dict.fromkeys(("are", "was", "were"), "is"),
    **dict.fromkeys(("has", "had"), "have"),
    "an": "a",
}
_SYNONYMS = {
    word: group.split()[0]
    for group in (
        "min minimum smallest lowest least shortest",
        "max maximum largest highest biggest greatest longest",
        "sum total",
        "average avg mean",
        "low small little",
        "high big large",
        "higher bigger larger greater up",
        "lower smaller down",
        "yes true",
        "no false",
        "pass passed passing",
        "fail failed failing",
        "win won",
        "lose lost loss",
        "tie draw tied",
    )
    for word in group.split()
}


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """Without case, and without the grammar that follows a number: `1 guess`, `2 guesses`."""
    word = word.casefold()
    if word in _SAME_WORD:
        return _SAME_WORD[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word.endswith(("n't", "n\u2019t"))


def meanings(stems: Iterable[str]) -> frozenset[str]:
    """The words that say something, with one word for each set of synonyms."""
    words = list(stems)
    distinctive = (word for word in words if word.lstrip(DENIED) not in _FILLER and not is_negation(word))
    # "No" and the grade "A" say something where they stand alone.
    return frozenset(_SYNONYMS.get(word, word) for word in (words if len(words) == 1 else distinctive))
