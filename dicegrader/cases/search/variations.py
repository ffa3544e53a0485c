"""Inputs that lie near one that is known."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from dicegrader.cases.templates import NUMBER, Answer, Draw, Question, Repeat

Answers = tuple[Answer, ...]
_A_WORD = "apple"


def varied(draw: Draw, other: Draw, random: Random) -> Draw:
    answers = draw.answers
    if not answers:
        return Draw(())
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        at, chance = random.randrange(len(answers)), random.random()
        question, answer = answers[at]
        if isinstance(question, Repeat) or chance < 0.15:
            answers = _resized(answers, at, random.choice((0, 0, 2, 2, 2, 4, 9)))
        elif chance < 0.3:
            copied = random.choice(answers)[1]
            answers = _with(
                answers, at, question.accepted(copied[::-1] if copied.isalpha() and chance < 0.19 else copied)
            )
        elif chance < 0.37:
            answers = _arranged(answers, question, random)
        elif chance < 0.45:
            answers = answers[:at] + other.answers[random.randint(0, len(other.answers)) :]
        else:
            answers = _with(answers, at, question.changed(answer, random))
        answers = answers or draw.answers
    return Draw(answers, draw.pin if random.random() < 0.8 else 0)


def simpler(draw: Draw) -> Iterator[Draw]:
    """With a turn less, or one answer plainer."""
    answers = draw.answers
    # What is looked up must change together with what it is looked up in.
    texts = [answer for question, answer in answers if question.accepted(_A_WORD)]
    for shared in dict.fromkeys(number for text in texts for number in re.findall(r"\b[0-9]+\b", text)):
        renamed = tuple(
            (question, question.accepted(re.sub(rf"\b{shared}\b", _A_WORD, answer, count=1)) or answer)
            for question, answer in answers
        )
        yield from [Draw(renamed, draw.pin)] * (renamed != answers)
    for at, (question, answer) in enumerate(answers):
        if (shorter := _resized(answers, at, 0)) != answers:
            yield Draw(shorter, draw.pin)
        for plainer in question.plainer(answer):
            yield Draw(_with(answers, at, plainer), draw.pin)


def completed(draw: Draw) -> Iterator[Draw]:
    """With one answer longer, the last first."""
    for at, (question, answer) in reversed(list(enumerate(draw.answers))):
        for longer in question.longer(answer):
            yield Draw(_with(draw.answers, at, longer), draw.pin)


def _with(answers: Answers, at: int, answer: str | None) -> Answers:
    return answers if answer is None else (*answers[:at], (answers[at][0], answer), *answers[at + 1 :])


def _resized(answers: Answers, at: int, times: int) -> Answers:
    """With all from one question up to its next asking left out, or repeated."""
    question = answers[at][0]
    end = next((later for later in range(at + 1, len(answers)) if answers[later][0] is question), None)
    if end is None or (isinstance(question, Repeat) and answers[at][1] == "end"):
        return answers
    resized = answers[:at] + answers[at:end] * times + answers[end:]
    if question.counted_by is None:
        return resized
    counted = max((earlier for earlier in range(at) if answers[earlier][0] is question.counted_by), default=None)
    if counted is None or not answers[counted][1].isdigit():
        return resized
    count = question.counted_by.accepted(str(int(answers[counted][1]) + times - 1))
    return answers if count is None else _with(resized, counted, count)


def _arranged(answers: Answers, question: Question, random: Random) -> Answers:
    """With one question's answers in order, all alike, or the same from both ends."""
    own = [answer for asked, answer in answers if asked is question]
    ordered = sorted(own, key=lambda answer: (float(answer) if NUMBER.fullmatch(answer) else 0, answer))
    mirrored = [own[min(at, len(own) - 1 - at)] for at in range(len(own))]
    orders: Sequence[list[str]] = (ordered, ordered[::-1], own[:1] * len(own), mirrored)
    new = iter(random.choice(orders))
    return tuple((asked, next(new) if asked is question else answer) for asked, answer in answers)
