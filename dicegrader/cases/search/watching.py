"""A copy of the reference that tells what it does, through Watch.java. Text is only added, and no line moves."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from dicegrader.cases.search.features import MOST_SITES, Site, Use
from dicegrader.java.literals import value_of
from dicegrader.java.tree import COMPARISONS, LOOPS, METHODS, SEQUENCES, Node
from dicegrader.jvm.runtime import PACKAGE
from dicegrader.mutation.code import DECIMAL, WHOLE, Code
from dicegrader.mutation.guards import Insertion, around, inserted

_CONSTANT_PLACES = frozenset({"switch_label", "annotation"})
_MAY_LEAVE = re.compile(r"\b(?:return|break|continue|throw|exit|parse\w+|valueOf|substring|charAt)\b|\]")
_COMPARING = frozenset({"equals", "equalsIgnoreCase", "contentEquals", "compareTo", "compareToIgnoreCase"})
_LOOKING_UP = frozenset({"contains", "containsKey", "get", "getOrDefault", "indexOf", "lastIndexOf"})
_SEARCHING = frozenset({"startsWith", "endsWith", "split", "replace", "useDelimiter"})
_MATCHING = frozenset({"matches", "replaceAll", "replaceFirst", "matcher"})
_ROUNDING = {"round": 0.5, "rint": 0.5, "floor": 0.0, "ceil": 0.0}
_WRITERS = re.compile(
    r"PrintWriter|FileWriter|FileOutputStream|PrintStream|Formatter|write|writeString|newBufferedWriter"
)
_READERS = re.compile(r"FileInputStream|FileReader|readAllLines|readString|readAllBytes|lines|newBufferedReader")
_CATCHES_ALL = re.compile(r"catch\s*\(\s*(?:Exception|RuntimeException|Throwable)\s+(\w+)")
_PARSABLE = {"Integer": "7", "Long": "7", "Double": "7", "Float": "7", "LocalDate": "2024-02-29", "LocalTime": "09:30"}
_ENTRIES_OF_A_TABLE = 60


class Watched:
    """`left_out` has the files and lines where only statements are watched, since more did not compile there."""

    def __init__(self, code: Code, left_out: Collection[tuple[str, int]] = ()) -> None:
        self._code, self._left_out = code, left_out
        self.sites: dict[int, Site] = {}
        self._leaders: dict[Node, int] = {}
        self._insertions: dict[str, list[Insertion]] = defaultdict(list)
        for node in code.nodes:
            if len(self.sites) < MOST_SITES - 100:
                self._watch(node)

    @property
    def texts(self) -> dict[str, str]:
        texts = {}
        for path, root in self._code.roots.items():
            start = next((each.end for each in root.children if each.kind == "package_declaration"), 0)
            heading = (start, 0, f"import static {PACKAGE}.Watch.*; ")
            texts[path] = inserted(root.source.text, [heading, *self._insertions[path]])
        return texts

    def leader_of(self, node: Node) -> int | None:
        """The site that a run passes on its way to a node. None outside all statements."""
        return next((self._leaders[each] for each in node.upwards() if each in self._leaders), None)

    def _site(self, node: Node, use: Use, labels: tuple[str, ...] = ()) -> int:
        self.sites[len(self.sites) + 1] = Site(node, use, labels)
        return len(self.sites)

    def _wrap(self, node: Node, opening: str, closing: str = ")", *, outside: int = 0) -> None:
        """Of two pairs around one node, the earlier stays outside, unless the later is further `outside`."""
        turn = len(self._insertions[node.source.path]) / 1e6 - outside / 10
        (start, first, _), (end, last, _) = around(node.start, node.end, opening, closing)
        self._insertions[node.source.path] += [(start, first + turn, opening), (end, last - turn, closing)]

    def _watch(self, node: Node) -> None:
        if node.kind in SEQUENCES:
            self._watch_sequence(node)
        elif node.parent_kind not in SEQUENCES and node.is_statement and node.kind != ";":
            self._leaders[node] = site = self._site(node, Use.STATEMENT)
            self._wrap(node, f"{{ {_passing(node)}({site}); ", " }")
        elif node.parent_kind == "switch_rule" and node.kind != "switch_label":
            self._leaders[node] = site = self._site(node, Use.STATEMENT)
            self._wrap(node, f"{{ $reach({site}); {'yield ' * (node.kind == 'expression_statement')}", " }")
        line = node.source.text.count("\n", 0, node.start) + 1 if self._left_out else 0
        if node.children and (node.source.path, line) not in self._left_out and not _is_unwatched(node):
            self._watch_expression(node)
        if node.kind != "parenthesized_expression" and (node.source.path, line) not in self._left_out:
            self._watch_test(node)

    def _watch_sequence(self, sequence: Node) -> None:
        site, may_have_left = 0, True
        for statement in sequence.statements:
            if may_have_left:
                call = "$reach" if site else _passing(sequence)
                site = self._site(statement, Use.STATEMENT)
                self._insertions[sequence.source.path].append(
                    (statement.start, 0, f"{call}({site}); {self._row(statement)}")
                )
            self._leaders[statement] = site
            may_have_left = statement.kind in LOOPS or bool(_MAY_LEAVE.search(statement.text))

    def _row(self, statement: Node) -> str:
        """A branch inside a loop over a table is a rule for each of its entries."""
        loop = statement.parent and statement.parent.within(frozenset({"enhanced_for_statement"}))
        if not loop or statement.parent is loop["body"] or self._left_out:
            return ""
        source = loop["value"].get("object") or loop["value"]
        is_table = self._is_table(source) or (
            source.text in self._code.classes and loop["value"].text.endswith("values()")
        )
        return (
            f"$row({self._site(statement, Use.TABLE)}, {loop['name'].text}); "
            if is_table and loop["name"].text != "_"
            else ""
        )

    def _watch_test(self, node: Node) -> None:
        outer = next(each for each in node.upwards() if each.parent_kind not in _PASSING_ON or each.role == "condition")
        is_condition = outer.role == "condition" and outer.parent_kind != "switch_expression"
        is_test = is_condition or bool(
            outer.parent and outer.parent.operator in ("&&", "||") and outer.role != "operator"
        )
        is_plain = node.operator not in ("&&", "||") and node.kind not in ("unary_expression", "true", "false")
        if not (is_test or node.operator in COMPARISONS) or not is_plain or node.role == "operator":
            return
        if node.get("name") and node.kind == "instanceof_expression":
            return
        if _is_unwatched(node) or re.search(r"hasNext|readLine", node.text):
            return
        compared = [node["left"], node["right"]] if node.operator in ("==", "!=") else []
        if node.kind == "method_invocation" and node["name"].text in (*_COMPARING, "startsWith"):
            compared = [*node.arguments, *filter(None, [node.get("object")])]
        is_choice = any(map(_is_constant, compared)) and not any(each.bare.operator for each in compared)
        is_branch = bool(node.within(frozenset({"if_statement"})))
        use = Use.TEST if not (is_choice and is_branch) else Use.MISMATCH if node.operator == "!=" else Use.MATCH
        self._wrap(node, f"$test({self._site(node, use)}, ", outside=1)

    def _watch_expression(self, node: Node) -> None:
        kind = node.kind
        if node.operator:
            self._watch_operation(node, node.operator, node["left"], node["right"])
        elif kind == "method_invocation":
            self._watch_call(node, node["name"].text, node.get("object"))
        elif kind == "object_creation_expression" and node.arguments:
            self._watch_files(node, node["type"].text.rpartition(".")[2])
        elif kind == "expression_statement" and node.is_statement and (step := node.children[0]).get("operator"):
            if (
                step["operator"].kind in ("*=", "+=")
                and self._code.type_of(step) in WHOLE
                and step["left"].kind == "identifier"
            ):
                site = self._site(step, Use.ARITHMETIC)
                self._wrap(node, f"{{ $left({site}, {step['left'].text}); ", " }")
                self._wrap(step["right"], f"$right({site}, '{step['operator'].kind[0]}', ")
        elif kind == "catch_clause" and (caught := _CATCHES_ALL.match(node.text)):
            if not re.search(r"\b(throw|return \S|next)", node["body"].text):
                self._insertions[node.source.path].append((node["body"].start + 1, -1, f"$swallowed({caught[1]}); "))
        elif kind == "throw_statement":
            self._wrap(node.children[0], "$meant(")
        elif kind == "switch_expression":
            labels = (each for rule in node["body"].children for each in rule.children if each.kind == "switch_label")
            site = self._site(node, Use.CHOICE, tuple(_spelled(value) for each in labels for value in each.children))
            self._wrap(node["condition"].children[0], f"$right({site}, 'v', ")
        elif kind == "array_access" and not node.is_written and self._is_table(node["array"]):
            self._wrap(node["index"], f"$index({self._site(node, Use.TABLE)}, 1 + (", f"), {_ENTRIES_OF_A_TABLE}) - 1")
        elif kind == "cast_expression" and node["type"].text in WHOLE and self._code.type_of(node["value"]) in DECIMAL:
            self._wrap(node["value"], f"$rounded({self._site(node, Use.ARITHMETIC)}, 0, ")
        if (
            kind in LOOPS
            and (condition := node.get("condition"))
            and not re.search("^true$|instanceof", condition.bare.text)
        ):
            self._wrap(condition.bare, "$loop(", outside=2)

    def _watch_operation(self, node: Node, operator: str, left: Node, right: Node) -> None:
        constants = sum(map(_is_constant, (left, right)))
        if constants == 2 or "null_literal" in (left.kind, right.kind):
            return
        if operator in ("==", "!="):
            self._watch_pair(left, right, self._site(node, Use.CHOICE if constants else Use.SAME))
        elif operator in COMPARISONS:
            is_limit = constants and not (node.role == "condition" and node.parent_kind == "for_statement")
            self._watch_pair(left, right, self._site(node, Use.BOUNDARY if is_limit else Use.ORDER))
        elif operator == "-" and not constants and self._code.type_of(node) in WHOLE:
            self._watch_pair(left, right, self._site(node, Use.ORDER))
        elif self._code.type_of(node) in WHOLE and (operator in "*/%" or (operator == "+" and not constants)):
            self._watch_pair(left, right, self._site(node, Use.ARITHMETIC), operator.replace("%", "/"))

    def _watch_pair(self, left: Node, right: Node, site: int, use: str = "c") -> None:
        self.sites[site] = replace(self.sites[site], constants=(_is_constant(left), _is_constant(right)))
        self._wrap(left, f"$left({site}, ")
        self._wrap(right, f"$right({site}, '{use}', ")

    def _watch_call(self, call: Node, name: str, target: Node | None) -> None:
        if name in ("exists", "isFile", "canRead", "isReadable", "isRegularFile") and not self._code.own_methods(call):
            self._wrap(call, "$exists(")
        if not target or not call.arguments or call.arguments[0].kind in ("lambda_expression", "method_reference"):
            return
        first = call.arguments[0]
        if target.text == "Math" and name in _ROUNDING and self._code.type_of(first) == "double":
            self._wrap(first, f"$rounded({self._site(call, Use.ARITHMETIC)}, {_ROUNDING[name]}, ")
        elif (
            (parsable := _PARSABLE.get(target.text.rpartition(".")[2]))
            and re.fullmatch("parse.*|valueOf", name)
            and len(call.arguments) == 1
        ):
            self._wrap(first, f"$right({self._site(call, Use.PARSE, (f't{parsable}',))}, 'p', ")
        elif target.text.endswith("Files"):
            self._watch_files(call, name)
        elif target.text in ("Math", "Objects") and name in ("min", "max", "equals"):
            is_limit = name != "equals" and any(map(_is_constant, call.arguments))
            self._watch_pair(first, call.arguments[-1], self._site(call, Use.CLAMP if is_limit else Use.ORDER))
        elif target.kind == "super" or (
            re.fullmatch(r"([a-z]+\.)*[A-Z]\w*[a-z]\w*", target.text) and not self._code.variable(target)
        ):
            if name == "valueOf" and (enum := self._code.classes.get(target.text)):
                labels = tuple(
                    "t" + each["name"].text for each in enum["body"].children if each.kind == "enum_constant"
                )
                self._wrap(first, f"$right({self._site(call, Use.CHOICE, labels)}, 'v', ")
        elif name in _COMPARING:
            is_choice = _is_constant(target) or _is_constant(first)
            self._watch_pair(target, first, self._site(call, Use.CHOICE if is_choice else Use.SAME))
        elif name in _LOOKING_UP and self._is_table(target):
            if name != "get" or "List" not in (self._code.type_of(target) or ""):
                self._watch_pair(target, first, self._site(call, Use.TABLE), "t")
        elif name in (*_LOOKING_UP, *_SEARCHING, *_MATCHING) and (name != "get" or self._code.type_of(first) != "int"):
            self._watch_pair(target, first, self._site(call, Use.PATTERN if name in _MATCHING else Use.PART))

    def _watch_files(self, node: Node, name: str) -> None:
        first = node.arguments[0]
        if name == "FileReader" and len(node.arguments) == 1:
            self._insertions[node.source.path] += [
                (node.start, 1 << 31, "/*"),
                (node["arguments"].start, 0, "*/$reader"),
            ]
        elif name == "Scanner" or _READERS.fullmatch(name) or _WRITERS.fullmatch(name):
            self._wrap(
                first, "$scanned(" if name == "Scanner" else "$filled(" if _READERS.fullmatch(name) else "$written("
            )

    def _is_table(self, node: Node) -> bool:
        """Whether it holds what the author typed, and not what the input gave."""
        if (
            node.kind == "identifier"
            and len(re.findall(rf"\b{re.escape(node.text)}\.(?:put|add)\([\"'0-9]", node.source.text)) > 2
        ):
            return True
        variable = self._code.variable(node)
        value = variable and variable.declarator.get("value")
        if not variable or not value:
            return _is_constant(node) or node.text.startswith(("List.of(", "Set.of(", 'Arrays.asList("'))
        is_listed = value.kind in ("array_initializer", "string_literal") or re.search(
            r"\.(of|asList)\w*\(|\{", value.text
        )
        return _is_constant(node) or bool(is_listed and all(map(_is_constant, _leaves(value))) and len(value.text) > 8)


_PASSING_ON = ("parenthesized_expression", "unary_expression")


def _passing(body: Node) -> str:
    return "$turn" if body.parent_kind in LOOPS else "$reach"


def _is_unwatched(node: Node) -> bool:
    method = node.within(METHODS)
    return bool(node.within(_CONSTANT_PLACES) or (method and method["name"].text == "hashCode"))


def _is_constant(node: Node) -> bool:
    node = node.bare
    if node.kind in ("unary_expression", "binary_expression"):
        return all(_is_constant(each) for each in node.children if each.role != "operator")
    return node.kind.endswith("literal") or bool(re.fullmatch(r"(\w+\.)*[A-Z][A-Z0-9_]+", node.text))


def _leaves(value: Node) -> Iterator[Node]:
    holders = ("array_initializer", "argument_list")
    return (each for each in value.walk() if each.parent_kind in holders and each.kind == "identifier")


def _spelled(label: Node) -> str:
    if label.kind in ("string_literal", "character_literal"):
        return ("t" if label.kind == "string_literal" else "c") + value_of(label.text)
    return ("n" if re.fullmatch(r"-?[0-9]+", label.text) else "t") + label.text
