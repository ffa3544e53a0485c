"""Open texts: a line, a word or a character."""

from __future__ import annotations

import re
import string
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import Literal

from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import NumberSlot
from dicegrader.cases.proposing.patterns import text_matching
from dicegrader.cases.proposing.prompts import in_words, stated_choices
from dicegrader.cases.proposing.rows import rows_template
from dicegrader.cases.proposing.slots import CAPITALS, EMPTY, NEGATIVE, OTHER, ZERO, Option, Slot
from dicegrader.cases.template_syntax import escaped
from dicegrader.cases.templates import NUMBER, drawn

WORDS = ("apple", "fig", "level", "banana", "sky", "quiz", "noon", "a", "umbrella", "jazz", "oxen", "rhythm")
NAMES = ("Alice", "Bob", "Carol", "Dave", "Eve", "Mallory")
_FEW = 4
_TOKEN = re.compile(r'\\[nt"\\]|(?:(?<![\w.)])-)?[0-9]+(?:\.[0-9]+(?![0-9]*\.[0-9]))?|[A-Za-z]+|.', re.DOTALL)
_NAMED = re.compile(r"name|player|owner|author|student|person|customer|title|city|team|holder|member")
_WORDY = re.compile(r"sentence|line|text|phrase|message|paragraph")
_PARTNERS = {"y": "n", "yes": "no", "true": "false", "n": "y", "no": "yes", "false": "true"}
_ANY_CHARACTERS = "aeiobcxzAEBXZ0159 .,!?-"
_EVERY_LETTER = ("the quick brown fox jumps over the lazy dog", string.ascii_lowercase)
_MOST_SHAPES, _LONGEST = 10, 120
_UNUSUAL, _TRUSTED = 1.2, 6
_CALENDAR = re.compile(r"(?i)day|month|hour|min|sec")

Extent = Literal["line", "word", "character"]


class TextSlot(Slot):
    """`literals` are the reference's short texts. In Java, an answer is as it stands between its quotes."""

    def __init__(
        self, names: Names, hint: str, about: str, extent: Extent, literals: Sequence[str], *, is_java: bool = False
    ) -> None:
        super().__init__(names, hint, about, is_java=is_java)
        self._extent, self.pads = extent, False
        self._literals = [each for text in literals if (each := self.accepted(text))]
        self._known = {word.lower() for each in literals for word in re.findall("[A-Za-z]+", each)}
        self.samples: list[str] = []
        """Answers whose form it should offer."""
        self.may_hold_decimals = False
        self.field_names: Mapping[int, str] = {}
        """Of the variables that the reference parses a split line into."""
        self.rows: Sequence[str] = ()
        """What it would be given by the data file beside the reference."""
        self.columns: Sequence[Sequence[str]] = ()
        """Words from that file, for a slot that is typed."""
        self._numbers: dict[tuple[str, int], NumberSlot] = {}
        self._classes: set[str] | None = None

    @property
    def inner_slots(self) -> Sequence[Slot]:
        sources = " ".join(self.fitted.sources) if self.fitted else ""
        return [each for each in self._numbers.values() if re.search(rf"\{{{each.name}\b", sources)]

    def fit(self, option: Option) -> None:
        super().fit(option)
        self._classes = None
        # A date or a time is written with two digits, which a student may count on.
        self.pads = len(self.inner_slots) > 1 and all(
            _CALENDAR.search(each.hint) or "year" in each.hint for each in self.inner_slots
        )

    def _pool(self, hint: str, words: Sequence[str]) -> str:
        return self.names.piece(hint, [self.names.one_of(hint, words)])

    def _offered(self) -> list[Option]:
        keys = [it for each in self.lessons.keys if (it := self.accepted(each))]
        partner = _PARTNERS.get(keys[0].lower(), "") if len(keys) == 1 else ""
        keys += [partner.upper() if keys[0].isupper() else partner] if partner else []
        stated = [each for each in stated_choices(self.about) if self.accepted(each) == each]
        # As the reference spells them, if it has them.
        stated = [
            next((key for key in keys if key.lower() == each.lower() and each not in keys), each) for each in stated
        ]
        is_stated = len(stated) > 1 and (not keys or not set(keys).isdisjoint(stated))
        listed = [self.option(*map(escaped, stated), handicap=-1.5, is_all=True)] * is_stated
        listed += [self.option(*map(escaped, keys), handicap=-0.2 - bool(partner), is_all=True)] * (len(keys) > 1)
        letters = [it for each in sorted(self.lessons.letters) if (it := self.accepted(each))]
        letter = self._pool("letter", letters) if len(letters) > 1 else ""
        if self._extent == "character":
            alphabets = ("a-z", "a-e", "A-Z", "0-9", "a-zA-Z0-9")
            listed += [self.option(*map(escaped, letters), handicap=-0.1, is_all=True)] * bool(letter)
            return [
                *listed,
                *(self.option(f"${{[{each}]}}", handicap=0.6 * bool(at)) for at, each in enumerate(alphabets)),
            ]
        options = [*listed, *self._free_texts()]
        if like_the_rows := rows_template(self.rows, self.names):
            options.append(self.option(like_the_rows, handicap=-2 * _TRUSTED, is_all=True))
        for column in (each for each in self.columns if all(self.accepted(it) == it for it in each)):
            options.append(self.option(self.names.one_of(self.hint, column), handicap=0.5, is_all=True))
        commands = [each for each in self.samples if "".join(_TOKEN.findall(each)[:1]) in self.lessons.keys]
        # Among three commands or more, anything else is a mistake in typing.
        is_a_menu = len(keys) > 2 and not self.is_java and len({_TOKEN.findall(each)[0] for each in commands}) > 2
        if shapes := list(dict.fromkeys(map(self._shape, commands if is_a_menu else self.samples)))[:_MOST_SHAPES]:
            options.append(self.option(*shapes, handicap=-_TRUSTED if is_a_menu else 0.8, is_all=True))
            options += [
                self.option(each, handicap=0.7, is_all=True) for each in shapes[:4] if len(shapes) > 1 and "$" in each
            ]
        if letter:
            options.append(self.option(*map(escaped, letters), handicap=0.5, is_all=True))
        sizes = ["1..10", *[each for each in self.lessons.lengths if each != "0"][:2], "6"]
        for at, item in enumerate(filter(None, (letter, "[a-c]", "[a-z]", "[A-Z]", "[0-9]", "[a-zA-Z0-9]"))):
            options += [
                self.option(f"${{{item} * {size}}}", handicap=_UNUSUAL + 0.2 * at + (size != sizes[0]))
                for size in sizes[: 4 if at == 0 or item == "[0-9]" else 1]
            ]
        if letter:
            mixed = self.names.piece("character", [f"${{{letter}}}", "${[a-z]}"])
            options.append(self.option(f"${{{mixed} * 1..12}}", handicap=_UNUSUAL + 0.4))
        return options

    def _free_texts(self) -> Iterator[Option]:
        words = " ".join((in_words(self.hint), self.about.lower()[-60:]))
        is_named, is_wordy = bool(_NAMED.search(words)), bool(_WORDY.search(words)) and self._extent == "line"
        word, name = self._pool("word", WORDS), self._pool("name", NAMES)
        few = self._pool("name", NAMES[: _FEW - 1]) if is_named else self._pool("word", WORDS[:_FEW])
        yield self.option(f"${{{name}}}", handicap=0 if is_named else 0.7)
        yield self.option(f"${{{word}}}", handicap=0.6 if is_named or is_wordy else 0)
        yield self.option(f"${{{few}}}", handicap=0.7)
        if self._extent == "line":
            yield self.option(f"${{{word} * 1..6 sep ' '}}", handicap=0 if is_wordy and not is_named else 0.8)
            yield self.option(f"${{{name}}} ${{{name}}}", handicap=0.9)
            yield self.option(f"${{{name}}}${{,|}} ${{{word} * 1..5 sep ' '}}${{.|!|?}}", handicap=1)
        parts = [
            each
            for each in map(self.accepted, self.lessons.parts)
            if each and not re.search(r"[\w|}']", each.replace("\\n", ""))
        ]
        for part in parts[:2]:
            for item in (self._number("list", 0, "").name, word):
                yield self.option(f"${{{item} * 1..6 sep '{part}'}}", handicap=1)

    def _number(self, shape: str, place: int, seen: str) -> NumberSlot:
        if (shape, place) not in self._numbers:
            hint = self.hint if shape == "0" else self.field_names.get(place, "number")
            self._numbers[shape, place] = InnerNumber(self, hint, self.about if shape == "0" else "", seen)
        return self._numbers[shape, place]

    def _shape(self, answer: str) -> str:
        """With its numbers and stock words left open."""
        if answer in self.lessons.keys:
            return escaped(answer)
        tokens = _TOKEN.findall(answer)
        outline = "".join(
            "0" if NUMBER.fullmatch(each) else "a" if each in (*WORDS, *NAMES) else each for each in tokens
        )
        shape = ""
        for at, token in enumerate(tokens):
            if NUMBER.fullmatch(token):
                shape += self._number(outline, _field_of(tokens, at), token).source
            elif token in (*WORDS, *NAMES) and token not in self._literals:
                shape += (
                    f"${{{self._pool('word', WORDS[:_FEW]) if token in WORDS else self._pool('name', NAMES[:_FEW])}}}"
                )
            elif token.isalpha() and token.isascii() and token.lower() not in self._known and token.isupper():
                shape += f"${{[A-Z] * {len(token)}}}" if not self.lessons.letters else token
            else:
                shape += token
        return re.sub(r"\$\{(?!\w+\}|\[A-Z\] \* \d+\})", "$${", shape)

    def accepted(self, answer: str) -> str | None:
        if self.pads and re.fullmatch(r"[0-9]+([-/:.][0-9]+)+", answer):
            answer = re.sub(r"\b(?=[0-9]\b)", "0", answer)
        if self.is_java:
            answer = answer.replace("\n", "\\n").replace("\t", "\\t")
        elif "\t" in answer and self._extent == "line":
            return answer if answer.replace("\t", "").isprintable() else None
        is_broken = self.is_java and not re.fullmatch(r'(?:[^"\\]|\\[nt"\\])*', answer)
        if (
            is_broken
            or len(answer) > _LONGEST
            or not answer.isprintable()
            or (self.is_fixed and answer not in self.sources)
        ):
            return None
        if self._extent == "character":
            return answer if len(answer) == 1 and answer != "'" else None
        return answer if self._extent == "line" or (answer and " " not in answer) else None

    def size_of(self, answer: str) -> int:
        tokens = _TOKEN.findall(answer)
        # A command is no plain name for a thing.
        return (
            1
            + 6 * (not answer)
            + sum(map(self._token_size, tokens))
            + 2 * sum(each in self.lessons.keys for each in tokens[1:])
        )

    def _token_size(self, token: str) -> int:
        if token in self.lessons.keys or token in self._literals:
            return 2 + (not token.isalnum() and token != " ")
        if NUMBER.fullmatch(token):
            return 4 + len(token) // 3 + (token[0] == "-")
        is_word = (token in WORDS and token != "a") or token in NAMES
        return 3 if is_word else 1 if token == " " else 4 + len(token)

    def plainer(self, answer: str) -> Sequence[str]:
        tokens, usual = _TOKEN.findall(answer), _TOKEN.findall(self.fresh(Random(answer)))
        texts = (
            [self.fresh(Random(answer)), WORDS[0], answer.lower(), *list(self.lessons.keys)[:3]]
            if self.oddities(answer)
            else []
        )
        for at, token in enumerate(tokens[:12]):
            before, after = "".join(tokens[:at]), "".join(tokens[at + 1 :])
            others = (
                [WORDS[at % _FEW], "7"]
                if token.isalnum() or NUMBER.fullmatch(token)
                else [" ", token + WORDS[1], WORDS[1] + token]
            )
            shorter = [token[1:], token[:-1]] if self._token_size(token) > 5 else []
            texts += [before + each + after for each in ("", *usual[at : at + 1], *others, *shorter)]
            texts += [before + "".join(tokens[at + 2 :]), before]
        cost = len(self.oddities(answer)), self.size_of(answer)
        allowed = (each for each in map(self.accepted, dict.fromkeys(texts)) if each is not None)
        return [each for each in allowed if (len(self.oddities(each)), self.size_of(each)) < cost][:16]

    def longer(self, answer: str) -> Sequence[str]:
        fields = [each for size in (1, 2, 3) for each in product(("7", WORDS[0]), repeat=size)]
        texts = (part.join((answer, *each)) for part in list(self.lessons.parts)[:2] or [" "] for each in fields)
        formatted = [each for each in self._literals if re.fullmatch(r"[0-9][-0-9:T]{4,}", each)]
        return [each for each in map(self.accepted, (*formatted, *texts)) if each]

    def odd_versions(self, answer: str) -> Sequence[str]:
        negative = re.sub(r"(?<![\w.-])(?=[1-9][0-9.]*$)", "-", answer)
        texts = (answer.upper(), answer.capitalize(), answer.lower(), negative, "", f"{answer}, 42 {answer}!")
        return [each for each in map(self.accepted, dict.fromkeys(texts)) if each is not None and each != answer]

    def _any_token(self, random: Random) -> str:
        lessons = self.lessons
        pools = [WORDS, NAMES, _ANY_CHARACTERS, [str(random.randint(1, 12))], [str(random.randint(1, 2100))]]
        pools += filter(None, (self._literals, list(lessons.keys), list(lessons.letters), list(lessons.parts)))
        return random.choice(random.choice(pools))

    def _wild(self, random: Random) -> str:
        if self.lessons.patterns and random.random() < 0.5:
            return text_matching(random.choice(list(self.lessons.patterns)), random)
        if self._extent == "character" or random.random() < 0.3:
            return random.choice((self._any_token(random), self._any_token(random), ""))
        if random.random() < 0.05:
            return random.choice(_EVERY_LETTER)
        separator = random.choice([*self.lessons.parts, *self.lessons.parts, " "])
        share_of_words = random.choice((0, 0.3, 0.5))
        fields = [
            self._any_token(random) if random.random() < share_of_words else str(random.randint(1, 12))
            for _ in range(random.choice((2, 2, 3, 3, 4, 5, 6)))
        ]
        command = [random.choice(list(self.lessons.keys))] if self.lessons.keys and random.random() < 0.6 else []
        return separator.join([*command, *fields[: random.randint(1, 3) if command else None]])

    def _near(self, answer: str, random: Random) -> str:
        if self._extent == "character":
            return self._wild(random)
        units = _TOKEN.findall(answer) if random.random() < 0.6 else list(answer)
        at = random.randint(0, len(units))
        before, own, after = "".join(units[:at]), "".join(units[at : at + 1]), "".join(units[at + 1 :])
        new, separator = self._any_token(random), random.choice([*self.lessons.parts, " "])
        changes = (
            new,
            new,
            own + new,
            "",
            own * 2,
            own.swapcase(),
            own + separator + new,
            random.choice(units or [""]),
        )
        wholes = (answer.upper(), answer.capitalize(), answer + answer[::-1], answer + separator + answer)
        return before + random.choice(changes) + after if random.random() < 0.85 else random.choice(wholes)

    def _odd(self, answer: str) -> tuple[str, ...]:
        fitted = self.fitted
        if answer in self.lessons.keys:
            return ()
        if not answer:
            return (EMPTY,)
        if self.accepted(answer) != answer:
            # From before its form was known, and so further off than one wrong field.
            return (OTHER,) * 4
        is_own = bool(fitted and fitted.is_all and fitted.alternative_for(answer))
        if fitted and fitted.is_all and not is_own:
            is_recased = any(map(fitted.alternative_for, (answer.lower(), answer.upper())))
            return (CAPITALS,) if is_recased else (OTHER,) * (1 + self._is_ragged(answer))
        if fitted and is_own and (own := self._numbers_in(fitted, answer)):
            return tuple(way for slot, number in own for way in slot.oddities(number))
        ways = []
        numbers = (
            [each for each in _TOKEN.findall(answer) if NUMBER.fullmatch(each)] if is_own or self.lessons.parts else []
        )
        if not (fitted and any(re.search(r"\{(-|0|\[0)", it) for each in self.inner_slots for it in each.sources)):
            ways += [NEGATIVE] * any(each[0] == "-" for each in numbers) + [ZERO] * ("0" in numbers)
        is_ragged = self._is_ragged(answer)
        if (is_ragged and not is_own and " " not in self.lessons.letters) or answer.casefold() in (
            *map(str.casefold, self.lessons.keys),
        ):
            ways.append(OTHER if is_ragged else CAPITALS)
        elif fitted and not fitted.is_all and (foreign := set(map(_class_of, answer)) - self._own_classes(fitted)):
            ways.append(CAPITALS if foreign == {"A"} else OTHER)
        return tuple(ways)

    def _is_ragged(self, answer: str) -> bool:
        """Whether a field of it is empty."""
        between = "[" + "".join(each for each in ",;:=/" if each in (*self.lessons.parts, *self._literals)) + " ]"
        return self._extent != "character" and bool(re.search(rf"^{between}|{between}$|({between})\1", answer))

    def _numbers_in(self, fitted: Option, answer: str) -> list[tuple[Slot, str]]:
        by_name = {each.name: each for each in self._numbers.values()}
        slots = [
            by_name[name] for name in re.findall(r"\{(\w+)\}", fitted.alternative_for(answer) or "") if name in by_name
        ]
        numbers = [each for each in _TOKEN.findall(answer) if NUMBER.fullmatch(each)]
        return list(zip(slots, numbers, strict=True)) if len(slots) == len(numbers) else []

    def _own_classes(self, fitted: Option) -> set[str]:
        if self._classes is None:
            random = Random(0)
            texts = (drawn(each, random) for each in fitted.templates for _ in range(30))
            self._classes = {_class_of(each) for text in texts for each in text}
        return self._classes


class InnerNumber(NumberSlot):
    """A number inside a text, which may be parsed in any way. `seen` is one that has worked."""

    def __init__(self, holder: TextSlot, hint: str, about: str, seen: str) -> None:
        super().__init__(holder.names, hint, about)
        self._holder, self._seen = holder, seen
        self.lessons.limits = holder.lessons.limits
        self.good = [seen] * bool(seen)
        self.is_exploring = False

    def _offered(self) -> list[Option]:
        options = [each for each in super()._offered() if not each.is_all or self.about]
        if self._holder.may_hold_decimals:
            options += [
                self.option(f"${{1.0..{top}.0}}", f"${{1..{top}}}", handicap=at - 0.1)
                for at, top in ((0, 20), (0.6, 100), (0.8, 5000))
            ]
        if _CALENDAR.search(self.hint) and self._usual and self._holder.hint != self.hint:
            padded = (f"0${{{self._usual[0]}..9}}", f"${{10..{self._usual[1]}}}", f"${{11..{self._usual[1]}}}")
            options.insert(0, self.option(*padded[: 2 + (self._usual[1] > 12)], handicap=-1))
        digits = len(self._seen)
        options += [self.option("${1..12}", handicap=0.4)]
        if self._seen.isdigit() and digits > 1:
            options += [self.option(f"${{[0-9] * {digits}}}", handicap=_UNUSUAL + 0.3)]
            options += [self.option(f"${{{10 ** (digits - 1)}..{10**digits - 1}}}", handicap=0.9)] * (digits < 18)
        return [*options, *[self.option(self._seen, handicap=3)] * bool(self._seen)]


def _field_of(tokens: Sequence[str], at: int) -> int:
    return sum(each.isalnum() or bool(NUMBER.fullmatch(each)) for each in tokens[:at])


def _class_of(character: str) -> str:
    return "a" if character.islower() else "A" if character.isupper() else "0" if character.isdigit() else character
