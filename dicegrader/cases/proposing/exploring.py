"""Finding inputs that take the reference to its end.

It is offered more lines than it could want, and those that it takes are the input. Small whole numbers pass for
decimals, words, seeds and counts alike, so their true kinds can be learned afterwards.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from dicegrader.cases.proposing.drafts import ARGUMENTS, SMALL, STDIN, Draft, Field, Trials, printed
from dicegrader.cases.survey import is_usable
from dicegrader.model.runs import Outcome
from javarand import Random

_OFFERED_LINES, _LONG_INPUT, _TELLING_INPUT = 40, 14, 6
_ROWS_IN_A_FILE, _WIDEST_ROW = 6, 5
_FIRST_TRIES, _LATER_TRIES, _ROUNDS = 40, 400, 4
_MOST_BLOCKS = 4
_LARGEST_SECRET = 1000

Found = dict[Draft, Outcome]


def explore(trials: Trials, files: Sequence[str]) -> Found:
    """Inputs without placeholders on which the reference ends well. Each has a made-up content for `files`."""
    needs, random = trials.needs, Random(0)
    numbers = sorted(int(number) for number in trials.literals.numbers)
    sentinels = [str(each) for number in (0, 1, *numbers) for each in (number, -number, number + 1)]
    choices = [word for word in trials.words if word in needs.choices] + [*files] * (not needs.file_names)
    found: Found = {}
    for attempt in range(_ROUNDS):
        # Unusual values can send a program into an endless loop, so they wait until the usual ones have not sufficed.
        pools = [choices, sentinels, [""], trials.words] if attempt else [choices]
        tries = _LATER_TRIES if attempt or choices else _FIRST_TRIES
        drafts = [_offer(trials, files, random, [pool for pool in pools if pool]) for _ in range(tries)]
        cases = [draft.cases(str(attempt), 1)[0] for draft in drafts]
        outcomes = trials.outcomes(cases)
        wants_more = False
        for draft, case in zip(drafts, cases, strict=True):
            if outcome := outcomes.get(case):
                wants_more |= len(outcome.typed_at) >= _OFFERED_LINES
                if is_usable(case, outcome):
                    found[draft.cut_to(len(outcome.typed_at))] = outcome
        if found and (attempt or not wants_more):
            break
    # Any word ends a loop on `hasNextInt`, and is no sentinel.
    stray = set(trials.words).difference(needs.choices)
    endless = [draft for draft in found if draft.lines >= _OFFERED_LINES]
    if endless and all(
        draft.lines >= _OFFERED_LINES or draft.fields[-1].text in stray for draft in found if draft.lines
    ):
        shorter = [draft.cut_to(lines) for draft in endless[:_FIRST_TRIES] for lines in (1, 3, 4, 6)]
        found = {draft: outcome for draft, (outcome,) in trials.run(shorter, 1).items() if outcome}
    return found


def most_telling(trials: Trials, found: Found) -> list[Draft]:
    """A few of different lengths, which between them bring out the most of the reference's wording."""
    left = [draft for draft in found if draft.lines <= _LONG_INPUT] or list(found)
    wording = {draft: trials.wording(found[draft]) for draft in left}
    chosen: list[Draft] = []

    def merit(draft: Draft) -> tuple[int, ...]:
        unseen = wording[draft].difference(*map(wording.__getitem__, chosen))
        unusual = sum(field.text not in SMALL[1:] for field in draft.fields)
        different_lines = len(set(found[draft].stdout.splitlines()))
        files_named = len({field.text for field in draft.fields} & {field.channel for field in draft.fields})
        return (
            files_named,
            len(unseen),
            -abs(draft.lines - _TELLING_INPUT),
            -len(draft.fields),
            -unusual,
            different_lines,
        )

    while left and len(chosen) < _MOST_BLOCKS:
        chosen.append(max(left, key=merit))
        left = [draft for draft in left if draft.lines != chosen[-1].lines or (draft.lines > 1 and merit(draft)[1])]
    return chosen


def without_idle_parts(trials: Trials, drafts: Sequence[Draft]) -> list[Draft]:
    """Without the blank lines, the last values of rows and the files that make no difference to the output."""

    def simpler(draft: Draft) -> Iterator[Draft]:
        files = dict.fromkeys(field.channel for field in draft.fields if field.channel not in (STDIN, ARGUMENTS))
        for unused, width, keeps_blanks in product((*files, None), range(1, _WIDEST_ROW + 1), (False, True)):
            fields, column = [], 0
            for field in draft.fields:
                column += 1
                if field.channel != unused and column <= width and (field.text or keeps_blanks):
                    fields.append(field._replace(end="\n") if column == width else field)
                column *= field.end != "\n"
            yield replace(draft, fields=tuple(fields))

    runs = trials.run((each for draft in drafts for each in simpler(draft)), 1)
    texts = {draft: outcome and printed(outcome) for draft, (outcome,) in runs.items()}
    return [next(each for each in simpler(draft) if texts[each] == texts[draft]) for draft in drafts]


def guessing_game(trials: Trials) -> Draft | None:
    """If the reference reads until it is given a secret number: a few free guesses, and then every number."""
    tops = sorted({int(number) for number in trials.literals.numbers if 2 < number <= _LARGEST_SECRET})
    drafts = []
    for low, top in ((low, top) for top in tops for low in (1, 0)):
        every = list(range(low, top + 1))
        Random(top).shuffle(every)
        drafts.append(Draft(tuple(Field(STDIN, str(guess)) for guess in (*[f"${{{low}..{top}}}"] * 3, *every))))
    for draft, outcomes in trials.run(drafts if trials.needs.draws else (), 60).items():
        if all(outcomes) and len({len(outcome.typed_at) for outcome in outcomes if outcome}) > 3:
            return draft
    return None


def with_written_files(trials: Trials, drafts: Sequence[Draft], names: Sequence[str]) -> list[Draft]:
    """A file is one that the reference writes if it is there after a run that was not given it."""

    def writing(draft: Draft, written: Sequence[str]) -> Draft:
        kept = tuple(field for field in draft.fields if field.channel not in written)
        return replace(draft, fields=kept, writes=tuple(written))

    runs = trials.run((writing(draft, [name]) for draft in drafts for name in names), 1)
    made = {draft for draft, (outcome,) in runs.items() if outcome and outcome.written[0] is not None}
    return [writing(draft, [name for name in names if writing(draft, [name]) in made]) for draft in drafts]


def _offer(trials: Trials, files: Sequence[str], random: Random, pools: Sequence[Sequence[str]]) -> Draft:
    def pick(texts: Sequence[str]) -> str:
        return texts[random.nextInt(len(texts))]

    unusual_share = random.nextInt(4) / 4 if pools else 0
    separator = pick(trials.needs.separators or [" "])
    width = 1 + random.nextInt(_WIDEST_ROW) if trials.needs.separators else 1

    def value() -> str:
        return pick(pools[random.nextInt(len(pools))] if random.nextDouble() < unusual_share else SMALL)

    def rows(channel: str, count: int) -> Iterator[Field]:
        for _ in range(count):
            if channel != STDIN:
                texts = [pick(SMALL) for _ in range(width)]
            elif random.nextDouble() < unusual_share / 2:
                texts = [value()]
            else:
                texts = [value(), *(pick(SMALL) for _ in range(width - 1))]
            yield from (Field(channel, text, separator) for text in texts[:-1])
            yield Field(channel, texts[-1])

    # Arguments may be optional.
    count = trials.needs.argument_count if random.nextInt(4) else 0
    arguments = [Field(ARGUMENTS, value()) for _ in range(count)]
    contents = [field for name in files for field in rows(name, _ROWS_IN_A_FILE)]
    return Draft((*arguments, *contents, *rows(STDIN, _OFFERED_LINES)))
