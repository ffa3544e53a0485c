"""Judging one case: which report lines are right, for the seed's dice and for the dice that were printed."""

from __future__ import annotations

from typing import NamedTuple

from dicegrader.judging.lines import Line
from dicegrader.model.runs import Ending
from dicegrader.parts.dice.hands import (
    DICE_COUNT,
    Combination,
    Dice,
    HandKind,
    best_multiple,
    best_straight,
    frequencies,
)
from dicegrader.parts.dice.items import Item, Other, Reading
from dicegrader.parts.dice.layouts import Role, Value, mask_numbers


class KnownLines(NamedTuple):
    """What a program's hands without a straight tell about its unreadable lines, by their shape."""

    remarks: frozenset[str] = frozenset()
    """Printed beside a readable multiples line, so neither a multiple nor a straight: "Thanks for playing"."""
    multiples: frozenset[str] = frozenset()


class FormatFault(NamedTuple):
    problem: str
    """`prompt`, `layout`, `order` or `extra`."""
    item: Item | None = None


class Verdict(NamedTuple):
    has_report: bool
    right: frozenset[Role]
    right_for_printed: frozenset[Role]
    present: frozenset[Role]
    well_formatted: bool
    finishes: bool
    unanswered: bool
    multiples: frozenset[Combination]
    unreadable: tuple[tuple[Role, str], ...]
    remarks: frozenset[str]


class JudgedCase(NamedTuple):
    verdict: Verdict
    printed: Dice | None
    """The five dice that the program says it rolled."""
    answers: dict[Role, list[Item]]
    fault: FormatFault | None


def shape_of(line: str) -> str:
    return mask_numbers(line.strip()[:200])


def right_value(role: Role, dice: Dice) -> Value | None:
    if role is Role.ROLLED:
        return dice
    if role is Role.FREQUENCIES:
        return frequencies(dice)
    if role is Role.TOTAL:
        return (sum(dice),)
    return best_multiple(dice) if role is Role.MULTIPLES else best_straight(dice)


def judge_case(reading: Reading, ending: Ending, dice: Dice, known: KnownLines) -> JudgedCase:
    answers = {role: _answers(reading, role, dice) for role in Role}
    rolled = answers[Role.ROLLED][0].value if answers[Role.ROLLED] else None
    printed = rolled if rolled and not isinstance(rolled, Combination) and len(rolled) == DICE_COUNT else None
    has_straight = bool(best_straight(printed or dice))
    unreadable = _unreadable_lines(reading, answers, has_straight, known)

    def right_roles(for_dice: Dice | None) -> frozenset[Role]:
        if for_dice is None or not reading.has_report:
            return frozenset()
        return frozenset(role for role in Role if role not in unreadable and _is_right(role, answers[role], for_dice))

    fault = _format_fault(reading, answers, list(unreadable.values()))
    is_plain_hand = not has_straight and answers[Role.MULTIPLES]
    right = right_roles(dice)
    verdict = Verdict(
        has_report=reading.has_report,
        right=right,
        right_for_printed=right if printed == dice else right_roles(printed),
        present=frozenset(role for role in Role if answers[role]),
        well_formatted=fault is None,
        finishes=reading.has_report and ending is Ending.FINISHED and reading.unanswered is None,
        unanswered=reading.unanswered is not None,
        multiples=frozenset(item.value for item in answers[Role.MULTIPLES] if isinstance(item.value, Combination)),
        unreadable=tuple((role, at.text.strip()[:200]) for role, at in unreadable.items()),
        remarks=frozenset(shape_of(item.at.text) for item in reading.having(Other.UNKNOWN)[-8:] if is_plain_hand),
    )
    return JudgedCase(verdict, printed, answers, fault)


def _answers(reading: Reading, role: Role, dice: Dice) -> list[Item]:
    """The items that are the program's answer. Any others of the role are extra lines."""
    items = reading.having(role)
    if role >= Role.MULTIPLES:
        distinct = {item.value: item for item in reversed(items)}
        # One claim made twice is an extra line. Among conflicting claims, repeats are part of that one mistake.
        return items if len(distinct) > 1 else list(distinct.values())
    candidates = (
        [item for item in items if item.laid_out_right] or [item for item in items if not item.tentative] or items
    )
    if len(candidates) > 1 and candidates[-1].value == right_value(role, dice) != candidates[0].value:
        # Printed inside the loop that builds it: the last line is the answer.
        return candidates[-1:]
    return candidates[:1]


def _is_right(role: Role, answers: list[Item], dice: Dice) -> bool:
    claims = {item.value for item in answers}
    wanted = right_value(role, dice)
    if role is Role.STRAIGHTS:
        # "Large straight" names the straight well enough; faces, where given, must be the right ones.
        return (
            claims <= {wanted, Combination(wanted.kind)} and bool(claims)
            if isinstance(wanted, Combination)
            else not claims
        )
    if not claims and wanted == Combination(HandKind.NOTHING):
        return best_straight(dice) is not None
    return claims == {wanted}


def _unreadable_lines(
    reading: Reading, answers: dict[Role, list[Item]], has_straight: bool, known: KnownLines
) -> dict[Role, Line]:
    """The unknown lines that stand where a missing multiples or straight line belongs."""
    head = [item.at for role in (Role.ROLLED, Role.FREQUENCIES, Role.TOTAL) for item in answers[role]]
    if not head:
        return {}
    unknown = [
        item.at
        for item in reading.having(Other.UNKNOWN)
        if item.at > max(head) and shape_of(item.at.text) not in known.remarks
    ]
    multiples, straights = answers[Role.MULTIPLES], answers[Role.STRAIGHTS]
    found = {}
    if unknown and not multiples and not (straights and straights[0].at < unknown[0]):
        # With a straight the nothing line may be left out, so a lone unknown line could be either.
        could_be_straight = has_straight and not straights and len(unknown) == 1
        if not could_be_straight or shape_of(unknown[0].text) in known.multiples:
            found[Role.MULTIPLES] = unknown.pop(0)
    if unknown and has_straight and not straights:
        found[Role.STRAIGHTS] = unknown[-1]
    return found


def _format_fault(reading: Reading, answers: dict[Role, list[Item]], unreadable: list[Line]) -> FormatFault | None:
    if not reading.prompt_is_right:
        return FormatFault("prompt")
    seed_was_repeated = False
    latest = Role.ROLLED
    for item in reading.items:
        if item.role is Other.SEED and not seed_was_repeated:
            seed_was_repeated = True
        elif item.role is Other.CUT_OFF or item.at in unreadable:
            continue
        elif not isinstance(item.role, Role) or item not in answers[item.role]:
            return FormatFault("extra", item)
        elif not item.laid_out_right and not _lacks_its_faces(item):
            return FormatFault("layout", item)
        elif item.role < latest:
            return FormatFault("order", item)
        else:
            latest = item.role
    return None


def _lacks_its_faces(item: Item) -> bool:
    """A bare "Full house" has already cost its content criterion, and is not charged again."""
    claim = item.value
    return (
        item.role is Role.MULTIPLES
        and isinstance(claim, Combination)
        and claim.kind in (HandKind.PAIR, HandKind.FULL_HOUSE)
        and not claim.faces
    )
