"""Templates of Java for a value of any usual type."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from dicegrader.cases.proposing.names import Names
from dicegrader.cases.proposing.number_slots import CountSlot, NumberSlot
from dicegrader.cases.proposing.shapes import WORDS
from dicegrader.cases.proposing.signatures import Api, Signature, name_of
from dicegrader.cases.proposing.slots import NULL, Slot, Variant
from dicegrader.cases.proposing.text_slots import TextSlot
from dicegrader.java.tree import Node

_NUMBERS = {
    **dict.fromkeys(("int", "Integer", "Number", "Comparable"), ("{}", 2**31 - 1)),
    **dict.fromkeys(("long", "Long"), ("{}L", 10**15)),
    **dict.fromkeys(("double", "Double"), ("{}", 10**9)),
    **dict.fromkeys(("float", "Float"), ("{}f", 10**6)),
    **dict.fromkeys(("short", "Short"), ('Short.valueOf("{}")', 2**15 - 1)),
    **dict.fromkeys(("byte", "Byte"), ('Byte.valueOf("{}")', 127)),
    "BigInteger": ('new java.math.BigInteger("{}")', 10**15),
    "BigDecimal": ('new java.math.BigDecimal("{}")', 10**9),
}
_DATE = "${1950..2030}, ${1..12}, ${1..28}"
_READY_MADE = {
    **dict.fromkeys(("boolean", "Boolean"), "${true|false}"),
    "LocalDate": f"java.time.LocalDate.of({_DATE})",
    "LocalDateTime": f"java.time.LocalDateTime.of({_DATE}, ${{0..23}}, ${{0..59}})",
    "LocalTime": "java.time.LocalTime.of(${0..23}, ${0..59})",
    "DayOfWeek": "java.time.DayOfWeek.of(${1..7})",
    "Month": "java.time.Month.of(${1..12})",
    "Random": "new Random(${1..100000})",
    "Scanner": "new Scanner(System.in)",
}
_FROM_TEXT = {
    **dict.fromkeys(("String", "CharSequence", "Object"), '"{}"'),
    "StringBuilder": 'new StringBuilder("{}")',
    "File": 'new File("{}")',
    "Path": 'java.nio.file.Path.of("{}")',
}
_COLLECTIONS = {
    **dict.fromkeys(("List", "Collection", "Iterable"), "ArrayList"),
    **dict.fromkeys(("Queue", "Deque"), "LinkedList"),
    **dict.fromkeys(("Set", "HashSet"), "LinkedHashSet"),
    "SortedSet": "TreeSet",
    **{name: name for name in ("ArrayList", "LinkedList", "ArrayDeque", "TreeSet", "LinkedHashSet", "PriorityQueue")},
}
_MAPS = {"Map": "TreeMap", "SortedMap": "TreeMap", "TreeMap": "TreeMap", "HashMap": "HashMap"}
_DEEPEST, _MOST_KINDS = 3, 8
_Slot = TypeVar("_Slot", bound=Slot)


class NoValue(Exception):
    """Of a type that cannot be made up, such as a lambda's."""


class Arguments:
    """With `ties_sizes`, all the arrays of one call have the same length."""

    def __init__(self, api: Api, names: Names, literals: Sequence[str], *, ties_sizes: bool) -> None:
        self._api, self._names, self._literals, self._ties_sizes = api, names, literals, ties_sizes
        self._slots: dict[object, Slot] = {}
        self._sizes: dict[object, str] = {}
        self._making: list[Node] = []
        self._compares_texts = any(".equals(" in each.text for each in api.code.roots.values())

    def for_parameters(self, method: Signature) -> list[str]:
        # An object's `name` is the same thing in all its methods. A function's `n` is its own.
        scope = method.node if method.is_static else None
        values = []
        for kind, name in method.parameters:
            value = self.value(self.resolved(kind, method), name, scope)
            if re.search(rf"\b{name} [!=]= null|isNull\({name}\)", method.node.text) and method.name != "equals":
                value = Variant(self._names, value, "null", NULL).source
            values.append(value)
        return values

    def resolved(self, kind: str, method: Signature) -> str:
        """With a class in place of each type variable."""
        for holder in (method.node, method.owner):
            for name, chosen in self.type_arguments(holder).items():
                kind = re.sub(rf"\b{name}\b", chosen, kind)
        kind = re.sub(
            r"(?<![\w.])[A-Z]\w*",
            lambda name: name_of(owner) if (owner := self._api.classes.get(name[0])) else name[0],
            kind,
        )
        return re.sub(r"\? (?:extends|super) |@\w+ |\b(?:[a-z]+\.)+", "", kind).replace("?", "String")

    def type_arguments(self, declaration: Node) -> dict[str, str]:
        listed = declaration.get("type_parameters")
        chosen = {}
        for parameter in listed.children if listed else ():
            name, *bound = re.findall(r"\w+", parameter.text)
            is_bounded = bound and bound[1] not in ("Comparable", "Number")
            chosen[name] = bound[1] if is_bounded else "Integer" if bound or name == "V" else "String"
        return chosen

    def type_name(self, owner: Node) -> str:
        chosen = ", ".join(self.type_arguments(owner).values())
        return name_of(owner) + f"<{chosen}>" * bool(chosen)

    def value(self, kind: str, hint: str, scope: object, depth: int = 0) -> str:
        name, _, rest = kind.partition("<")
        name, inner = name.rpartition(".")[2], _split(rest[:-1])
        if kind.endswith("[]"):
            return f"new {re.sub('<.*>', '', kind)} {self._elements(kind[:-2], hint, scope, depth)}"
        if owner := self._api.classes.get(name):
            return self.instance(owner)
        if name in _NUMBERS:
            form, largest = _NUMBERS[name]
            is_decimal = name.lower() in ("double", "float", "bigdecimal")
            number = self._slot(
                hint,
                name.lower()[:3],
                scope,
                lambda: NumberSlot(self._names, hint, is_java=True, is_decimal=is_decimal, largest=largest),
            )
            assert isinstance(number, NumberSlot)
            number.is_an_item |= depth > 0
            return form.format(number.source)
        if name in _FROM_TEXT or name in ("char", "Character"):
            return self._text(name, hint, scope)
        if name in _COLLECTIONS:
            item = self._names.piece(hint, [self.value(inner[0] if inner else "String", hint, scope, depth + 1)])
            listing = f"List.<{inner[0]}>of" if inner and inner[0].endswith("[]") else "List.of"
            return f"new {_COLLECTIONS[name]}<>({listing}(${{{item} * {self._size(hint, scope, depth)} sep ', '}}))"
        if name in _MAPS and len(inner) == 2:
            return self._map(_MAPS[name], inner, hint, scope, depth)
        if name == "Predicate" and inner:
            wanted = self.value(inner[0], hint, scope, depth + 1)
            return f"java.util.function.Predicate.<{inner[0]}>isEqual({wanted})${{|.negate()}}"
        if name in ("Function", "UnaryOperator") and len(set(inner)) == 1:
            return f"java.util.function.{name}.identity()"
        if name in ("BinaryOperator", "BiFunction", "Comparator") and set(inner) in ({"String"}, {"Integer"}):
            order = f"Comparator.<{inner[0]}>${{naturalOrder|reverseOrder}}()"
            return order if name == "Comparator" else f"java.util.function.BinaryOperator.maxBy({order})"
        if name == "Optional" and inner:
            return f"Optional.of({self.value(inner[0], hint, scope, depth)})"
        if name not in _READY_MADE:
            raise NoValue
        return _READY_MADE[name]

    def instance(self, owner: Node) -> str:
        """Of the class, or of any that extends it."""
        if owner.kind == "enum_declaration":
            constants = [each["name"].text for each in owner["body"].children if each.kind == "enum_constant"]
            if constants:
                return f"{name_of(owner)}.{self._names.one_of(name_of(owner).lower(), constants)}"
        if len(self._making) > _DEEPEST or self._making.count(owner) > 1:
            raise NoValue
        self._making.append(owner)
        made = []
        for maker in (each for kind in self._api.kinds_of(owner) for each in self._makers(kind)):
            try:
                made.append(self.making(maker))
            except NoValue:
                continue
        self._making.pop()
        if not made:
            raise NoValue
        return f"${{{self._names.piece(name_of(owner).lower(), made[:_MOST_KINDS])}}}"

    def making(self, maker: Signature, values: Sequence[str] | None = None) -> str:
        listed = ", ".join(self.for_parameters(maker) if values is None else values)
        if maker.returns:
            return f"{name_of(maker.owner) if maker.is_static else self.instance(maker.owner)}.{maker.name}({listed})"
        return f"new {maker.name}{'<>' * bool(maker.owner.get('type_parameters'))}({listed})"

    def _makers(self, owner: Node) -> list[Signature]:
        own = owner["name"].text
        factories = [
            each for each in self._api.methods(owner) if each.is_static and each.returns.partition("<")[0] == own
        ]
        constructors = self._api.constructors(owner)
        if constructors and not any(each.parameters for each in constructors):
            # An empty one may be of no use to anybody, where another class knows how to fill it in.
            others = (
                each for kind in self._api.classes.values() if kind is not owner for each in self._api.methods(kind)
            )
            return [
                each for each in others if each.returns == own and re.match("create|make|new", each.name)
            ] or constructors
        return constructors or factories

    def _slot(self, hint: str, kind: str, scope: object, make: Callable[[], _Slot]) -> Slot:
        if (hint, kind, scope) not in self._slots:
            self._slots[hint, kind, scope] = make()
        return self._slots[hint, kind, scope]

    def _text(self, name: str, hint: str, scope: object) -> str:
        if name not in _FROM_TEXT:
            letter = self._slot(
                hint, "char", scope, lambda: TextSlot(self._names, hint, "", "character", self._literals, is_java=True)
            )
            return f"'{letter.source}'"
        text = self._slot(
            hint, "text", scope, lambda: TextSlot(self._names, hint, "", "line", self._literals, is_java=True)
        )
        source = _FROM_TEXT[name].format(text.source)
        # Equal literals are one object, which hides `==` in place of `equals`.
        return (
            Variant(self._names, source, f"new String({source})").source
            if self._compares_texts and source[0] == '"'
            else source
        )

    def _size(self, hint: str, scope: object, depth: int, *, is_shared: bool = False) -> str:
        key = scope if self._ties_sizes else (hint, scope, depth)
        if key not in self._sizes:
            count = CountSlot(
                self._names,
                "size" if self._ties_sizes else f"{hint}_{'width' if depth else 'size'}",
                usual=4 if depth else 6,
            )
            self._sizes[key] = (
                self._names.let("width" if depth else "n", count.source)
                if is_shared or self._ties_sizes
                else count.name
            )
        return self._sizes[key]

    def _elements(self, kind: str, hint: str, scope: object, depth: int) -> str:
        is_row = kind.endswith("[]")
        item = self._elements(kind[:-2], hint, scope, depth + 1) if is_row else self.value(kind, hint, scope, depth + 1)
        # The rows of a grid are all as long, though not as long as its columns.
        size = self._size(hint, scope, depth, is_shared=depth > 0)
        return f"{{${{{self._names.piece('row' if is_row else hint, [item])} * {size} sep ', '}}}}"

    def _map(self, made: str, kinds: Sequence[str], hint: str, scope: object, depth: int) -> str:
        pools = {
            "String": ['"' + self._names.one_of("key", WORDS[at::4]) + '"' for at in range(4)],
            "Integer": [f"${{{3 * at + 1}..{3 * at + 3}}}" for at in range(4)],
            "Character": [f"'${{[{each}]}}'" for each in ("a-c", "d-f", "g-m", "n-z")],
        }
        keys = pools.get(kinds[0]) or [self.value(kinds[0], hint, scope, depth + 1)]
        entries = [f"{key}, {self.value(kinds[1], hint, scope, depth + 1)}" for key in keys]
        maps = [
            f"new {made if kinds[0] in pools else 'HashMap'}<>(Map.of({', '.join(entries[:size])}))"
            for size in range(1, len(entries) + 1)
        ]
        return f"${{{self._names.piece(hint, maps)}}}"


def _split(listed: str) -> list[str]:
    """At the commas that are in no brackets."""
    parts, depth = [""], 0
    for character in listed:
        depth += (character == "<") - (character == ">")
        parts += [""] * (character == "," and not depth)
        parts[-1] += character * (character != "," or bool(depth))
    return [each.strip() for each in parts if each.strip()]
