"""The templates that a text may be given, each with how much it must gain to be worth its oddness."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dicegrader.cases.proposing.prompts import in_words, stated_choices
from dicegrader.cases.proposing.rows import rows_template
from dicegrader.cases.proposing.shapes import FEW, NAMES, TOKEN, UNUSUAL, WORDS, pool
from dicegrader.cases.proposing.slots import Option
from dicegrader.cases.template_syntax import escaped

if TYPE_CHECKING:
    from dicegrader.cases.proposing.text_slots import TextSlot

_NAMED = re.compile(r"name|player|owner|author|student|person|customer|title|city|team|holder|member")
_WORDY = re.compile(r"sentence|line|text|phrase|message|paragraph")
_PARTNERS = {"y": "n", "yes": "no", "true": "false", "n": "y", "no": "yes", "false": "true"}
_MOST_SHAPES, _TRUSTED = 10, 6


def options_for(slot: TextSlot) -> list[Option]:
    if slot.sized_by:
        return [slot.option(slot.sized_by[1].replace("WIDTH", slot.sized_by[0].sources[0]), is_all=True)]
    keys = [it for each in slot.lessons.keys if (it := slot.accepted(each))]
    partner = _PARTNERS.get(keys[0].lower(), "") if len(keys) == 1 else ""
    keys += [partner.upper() if keys[0].isupper() else partner] if partner else []
    stated = [each for each in stated_choices(slot.about) if slot.accepted(each) == each]
    # As the reference spells them, if it has them.
    stated = [next((key for key in keys if key.lower() == each.lower() and each not in keys), each) for each in stated]
    is_stated = len(stated) > 1 and (not keys or not set(keys).isdisjoint(stated))
    listed = [slot.option(*map(escaped, stated), handicap=-1.5, is_all=True)] * is_stated
    listed += [slot.option(*map(escaped, keys), handicap=-0.2 - bool(partner), is_all=True)] * (len(keys) > 1)
    letters = [it for each in sorted(slot.lessons.letters) if (it := slot.accepted(each))]
    letter = pool(slot.names, "letter", letters) if len(letters) > 1 else ""
    if slot.extent == "character":
        alphabets = ("a-z", "a-e", "A-Z", "0-9", "a-zA-Z0-9")
        listed += [slot.option(*map(escaped, letters), handicap=-0.1, is_all=True)] * bool(letter)
        return [
            *listed,
            *(slot.option(f"${{[{each}]}}", handicap=0.6 * bool(at)) for at, each in enumerate(alphabets)),
        ]
    options = [*listed, *_free_texts(slot)]
    if like_the_rows := rows_template(slot.rows, slot.names):
        options.append(slot.option(like_the_rows, handicap=-2 * _TRUSTED, is_all=True))
    for column in (each for each in slot.columns if all(slot.accepted(it) == it for it in each)):
        options.append(slot.option(slot.names.one_of(slot.hint, column), handicap=0.5, is_all=True))
    commands = [each for each in slot.shapes.samples if "".join(TOKEN.findall(each)[:1]) in slot.lessons.keys]
    # Among three commands or more, anything else is a mistake in typing.
    is_a_menu = len(keys) > 2 and not slot.is_java and len({TOKEN.findall(each)[0] for each in commands}) > 2
    if shapes := list(
        dict.fromkeys(map(slot.shapes.shape_of, slot.shapes.plainest(commands if is_a_menu else slot.shapes.samples)))
    )[:_MOST_SHAPES]:
        options.append(slot.option(*shapes, handicap=-_TRUSTED if is_a_menu else 0.8, is_all=True))
        options += [
            slot.option(each, handicap=0.7, is_all=True) for each in shapes[:4] if len(shapes) > 1 and "$" in each
        ]
    if letter:
        options.append(slot.option(*map(escaped, letters), handicap=0.5, is_all=True))
    sizes = ["1..10", *[each for each in slot.lessons.lengths if each != "0"][:2], "6"]
    for at, item in enumerate(filter(None, (letter, "[a-c]", "[a-z]", "[A-Z]", "[0-9]", "[a-zA-Z0-9]"))):
        options += [
            slot.option(f"${{{item} * {size}}}", handicap=UNUSUAL + 0.2 * at + (size != sizes[0]))
            for size in sizes[: 4 if at == 0 or item == "[0-9]" else 1]
        ]
    if letter:
        mixed = slot.names.piece("character", [f"${{{letter}}}", "${[a-z]}"])
        options.append(slot.option(f"${{{mixed} * 1..12}}", handicap=UNUSUAL + 0.4))
    return options


def _free_texts(slot: TextSlot) -> Iterator[Option]:
    words = " ".join((in_words(slot.hint), slot.about.lower()[-60:]))
    is_named, is_wordy = bool(_NAMED.search(words)), bool(_WORDY.search(words)) and slot.extent == "line"
    word, name = pool(slot.names, "word", WORDS), pool(slot.names, "name", NAMES)
    few = pool(slot.names, "name", NAMES[: FEW - 1]) if is_named else pool(slot.names, "word", WORDS[:FEW])
    yield slot.option(f"${{{name}}}", handicap=0 if is_named else 0.7)
    yield slot.option(f"${{{word}}}", handicap=0.6 if is_named or is_wordy else 0)
    yield slot.option(f"${{{few}}}", handicap=0.7)
    if slot.extent == "line":
        yield slot.option(f"${{{word} * 1..6 sep ' '}}", handicap=0 if is_wordy and not is_named else 0.8)
        yield slot.option(f"${{{name}}} ${{{name}}}", handicap=0.9)
        yield slot.option(f"${{{name}}}${{,|}} ${{{word} * 1..5 sep ' '}}${{.|!|?}}", handicap=1)
    parts = [
        each
        for each in map(slot.accepted, slot.lessons.parts)
        if each and not re.search(r"[\w|}']", each.replace("\\n", ""))
    ]
    for part in parts[:2]:
        for item in (slot.shapes.number("list", 0, "").name, word):
            yield slot.option(f"${{{item} * 1..6 sep '{part}'}}", handicap=1)
