"""From one input that works to a block of cases.

Each value becomes the placeholder that does the most while the reference still takes the same number of lines.
So a count, a sentinel and the choice that quits a menu stay as they are.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from dicegrader.cases.proposing.drafts import ARGUMENTS, SMALL, STDIN, Draft, Trials, one_of, printed
from dicegrader.model.runs import Outcome

WORDS = ("Maple", "river", "level", "banana", "Quiz", "sky", "Otto", "elephant")
PHRASES = ("Ada Lovelace", "the quick brown fox", "Never odd or even")
_WHOLE, _DECIMAL, _BEYOND_INT = "7", "2.5", "3000000000"
_SMALL_TOP, _MODEST_MARK, _LARGEST_TOP = 12, 200, 10**7
_FEW_FIELDS = 3
_SAMPLES, _GAMES = 48, 4
_FAILURES_ALLOWED = 0.1
_STATED_RANGE = re.compile(r"(-?\d{1,9}) ?(?:-|\u2013|\.\.|to|and) ?(-?\d{1,9})")


def widen(trials: Trials, examples: Sequence[Draft]) -> list[Draft]:
    probes = [*WORDS, *PHRASES, *trials.words, _WHOLE, _DECIMAL, *[_BEYOND_INT] * trials.needs.is_seeded, *SMALL]
    changed = [draft.with_texts({at: text}) for draft in examples for at in range(len(draft.fields)) for text in probes]
    # With chance in it, two choices may well give the same output once.
    runs = trials.run([*examples, *changed], _GAMES if trials.needs.draws else 1)
    options: dict[Draft, list[list[str]]] = {}
    for draft in examples:
        options[draft] = []
        for at, field in enumerate(draft.fields):
            tried = {text: _joined(runs[draft.with_texts({at: text})]) for text in probes}
            fitting = {text: each for text, each in tried.items() if each and _fits(draft, each)}
            # After another choice from a menu, the same number of lines may be taken for other purposes.
            alike = {text: each for text, each in fitting.items() if _asked(each) == _asked(runs[draft][0])}
            fitting = alike if len(alike.keys() & SMALL) < len(fitting.keys() & SMALL) else fitting
            prompt = prompts(draft, runs[draft][0]).get(at, "")
            options[draft].append([*_placeholders(trials, draft, at, fitting, prompt), field.text])
    for draft in examples:
        if sum("${seed}" in texts for texts in options[draft]) > 1:
            options[draft] = [[text for text in texts if text != "${seed}"] for texts in options[draft]]
    return [_best(trials, draft, options[draft]) for draft in examples]


def prompts(draft: Draft, outcome: Outcome | None) -> dict[int, str]:
    """For each field that starts a typed line, the last line that was printed for it."""
    if outcome is None:
        return {}
    typed = [at for at, field in enumerate(draft.fields) if field.channel == STDIN]
    starts = [at for at in typed if at == typed[0] or draft.fields[at - 1].end == "\n"]
    spans = zip(starts, (0, *outcome.typed_at), outcome.typed_at, strict=False)
    return {at: outcome.stdout[start:end].decode(errors="replace").strip().split("\n")[-1] for at, start, end in spans}


def _joined(outcomes: Sequence[Outcome | None]) -> Outcome | None:
    """The first, with what the others printed after its own output."""
    return outcomes[0] and outcomes[0]._replace(stdout=b"\n".join(each.stdout for each in outcomes if each))


def _asked(outcome: Outcome | None) -> list[bytes]:
    """The unfinished line before each read, without its numbers."""
    return [re.sub(rb"(?s).*\n|[-\d.]", b"", outcome.stdout[:end]) for end in outcome.typed_at] if outcome else []


def _fits(draft: Draft, outcome: Outcome | None) -> bool:
    return outcome is not None and len(outcome.typed_at) == draft.lines


def _placeholders(trials: Trials, draft: Draft, at: int, fitting: dict[str, Outcome], prompt: str) -> list[str]:
    """Those worth trying for a field, the most modest first. `fitting` has the outcome of each probe that suited it."""
    field, needs = draft.fields[at], trials.needs
    if field.text in (*draft.writes, *(each.channel for each in draft.fields)):
        return []
    takes_lines = field.channel == ARGUMENTS or (field.end == "\n" and needs.reads_lines)
    words = [word for word in (*WORDS, *PHRASES * takes_lines) if word in fitting]
    understood = [text for text in fitting if not words or not _only_repeats(fitting, text, words[0])]
    choices = [word for word in trials.words if word in understood and not word.isdigit()]
    digits = [digit for digit in SMALL if digit in understood]
    # The complaint about a word that is no number may repeat it too, but in other wording.
    is_kept = bool(words and digits) and words[0] in printed(fitting[words[0]])
    is_kept = is_kept and trials.wording(fitting[words[0]]) == trials.wording(fitting[digits[0]])
    if is_kept or any(word in understood for word in words) or (words and not digits and not choices):
        some = words if len(draft.fields) <= _FEW_FIELDS else (words * 2)[3 * at % len(words) :][:3]
        return [one_of([*some, *(choice for choice in choices if choice in needs.choices)])]
    if choices and not (field.text.isdigit() and _WHOLE in understood):
        # A command may do nothing in this example, and a lone choice needs something to differ from.
        choices += [word for word in trials.words if word in needs.choices and word in fitting]
        return [one_of(choices + words[:1] * (len(set(choices)) == 1))]
    point = ".0" * (_DECIMAL in understood)
    if digits and (stated := _STATED_RANGE.search(prompt)) and int(stated[1]) < int(stated[2]):
        return [f"${{{stated[1]}{point}..{stated[2]}{point}}}", one_of(digits)] if field.text in digits else []
    if not field.text.isdigit() or _WHOLE not in fitting or not set(fitting).issuperset(SMALL[1:]):
        return [one_of(digits)] if field.text in digits else []
    if needs.is_seeded and not point and (_BEYOND_INT in understood or "seed" in prompt.lower()):
        return ["${seed}" if _BEYOND_INT in fitting else "${1..1000000}", f"${{1..{_SMALL_TOP}}}"]
    marks = sorted(int(number) for number in trials.literals.numbers if _SMALL_TOP / 2 < number <= _LARGEST_TOP)
    modest = [mark for mark in marks if mark <= _MODEST_MARK]
    # Where there are several inputs, a large constant is likely to belong to another one, or to their product.
    picked = modest[-1:] + marks[-1:] if len(draft.fields) == 1 else marks[-1:] + (modest[-1:] or [_SMALL_TOP])
    tops = [_SMALL_TOP, *(_round_number_above(mark) for mark in picked)]
    ranges = [(1, top) for top in tops]
    ranges.insert(1, (1, 2) if point else (-_SMALL_TOP, tops[-1]))
    return [*dict.fromkeys(f"${{{low}{point}..{high}{point}}}" for low, high in ranges), one_of(SMALL)]


def _round_number_above(mark: int) -> int:
    step = max(10, int("5".ljust(len(str(mark)) - 1, "0")))
    return (mark * 11 // 10 // step + 1) * step


def _only_repeats(fitting: dict[str, Outcome], text: str, word: str) -> bool:
    """Whether the output for `text` is that for `word` with the one put for the other, in any order and padding."""
    expected = printed(fitting[word]).replace(word, text)
    return sorted(expected.split()) == sorted(printed(fitting[text]).split())


def _variants(draft: Draft, options: Sequence[Sequence[str]]) -> list[Draft]:
    return [draft.with_texts({at: text}) for at, texts in enumerate(options) for text in texts[:-1]]


def _best(trials: Trials, example: Draft, options: Sequence[Sequence[str]]) -> Draft:
    """Each field's options are compared while the others vary too, since an outcome may take several to bring about."""

    def works(outcomes: Sequence[Outcome | None]) -> bool:
        return sum(not _fits(example, outcome) for outcome in outcomes) <= _FAILURES_ALLOWED * len(outcomes)

    def merit(text: str, outcomes: Sequence[Outcome | None]) -> tuple[int, ...]:
        ended = [outcome for outcome in outcomes if outcome]
        is_brief = max(len(outcome.stdout) for outcome in ended) <= 2 * usual_size + 100
        phrases = frozenset().union(*map(trials.wording, ended))
        return text == "${seed}", is_brief, ".." in text, len(phrases), all(outcomes), "{" in text, "{-" not in text

    base = example.with_texts({at: texts[0] for at, texts in enumerate(options)})
    if not works(usual := trials.run([base], _SAMPLES)[base]):
        # Then as many fields, in order, as can vary together.
        alone = trials.run(_variants(example, options), _SAMPLES)
        growing = [example]
        for at, texts in enumerate(options):
            fit = [text for text in texts[:-1] if works(alone[example.with_texts({at: text})])]
            growing += [growing[-1].with_texts({at: text}) for text in fit[:1]]
        tried = trials.run(reversed(growing), _SAMPLES)
        base, usual = next((pair for pair in tried.items() if works(pair[1])), (example, tried[example]))
    usual_size = max((len(outcome.stdout) for outcome in usual if outcome), default=0)
    runs = trials.run(_variants(base, options), _SAMPLES)
    best = {}
    for at, texts in enumerate(options):
        outcomes = {text: runs[base.with_texts({at: text})] for text in texts[:-1]}
        merits = {text: merit(text, each) for text, each in outcomes.items() if works(each)}
        # Of equals the last, which is the likeliest range.
        best[at] = max(reversed(merits), key=merits.__getitem__, default=base.fields[at].text)
    widest = base.with_texts(best)
    return widest if works(trials.run([widest], _SAMPLES)[widest]) else base
