"""The code that a program can run, from where the lab starts it, and how values pass between its methods."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from dicegrader.java.bytecode import Step, Value
from dicegrader.java.callbacks import callbacks
from dicegrader.java.classfile import ACC_ENUM, ACC_PRIVATE, ACC_SYNTHETIC, ClassFile, Reference
from dicegrader.java.hierarchy import Declared, Hierarchy
from dicegrader.java.tracing import Trace, trace
from dicegrader.model.submissions import SourceFile

CALLS = ("call", "virtual call")
_VIRTUAL_HANDLES = (5, 9)
_SHOWS_A_RESULT = Reference("java/lang/Object", "toString", "()Ljava/lang/String;")


@dataclass(eq=False)
class Method:
    declared: Declared
    source: SourceFile
    trace: Trace
    is_students: bool
    is_called_from_outside: bool = False
    """By the lab or a library, with arguments that we do not see."""


def lines_of(source: SourceFile) -> list[str]:
    """As javac counts them."""
    return re.split(r"\r\n|\r|\n", source.text)


@dataclass(frozen=True)
class CompiledCode:
    """A program's classes, and where the lab starts it."""

    classes: Collection[ClassFile]
    sources: Mapping[str, SourceFile]
    """By the name of each class, with dots."""
    support: Collection[str]
    """The paths of the sources that the lab gives."""
    entry_class: str
    entry_method: str
    callers: Sequence[ClassFile]
    """The classes that make the lab's calls."""


def reach_of(program: CompiledCode) -> Reach:
    reach = Reach(program, frozenset()).explore()
    never_set = reach.fields_never_set()
    return Reach(program, never_set).explore() if never_set else reach


class Reach:
    """A virtual call reaches the method in each fitting class that the program makes an object of."""

    def __init__(self, program: CompiledCode, never_set: Collection[Reference]) -> None:
        self.program, self._never_set = program, never_set
        self.hierarchy = Hierarchy(program.classes)
        self.sources = {name.replace(".", "/"): source for name, source in program.sources.items()}
        self.students_classes = {name for name, source in self.sources.items() if source.path not in program.support}
        self.methods: dict[Reference, Method] = {}
        self.callees: defaultdict[Step, set[Method]] = defaultdict(set)
        self.outside_calls: dict[Step, Reference] = {}
        """Those of libraries, and of an enum's `values` and `valueOf`."""
        self.initialized: set[str] = set()
        self._unread: list[Method] = []
        self._made: set[str] = set()
        self._virtual: dict[tuple[Reference, Step | None], None] = {}
        # Of the lab's own calls, which are too many to trace.
        self._lab_uses: set[Reference] = set()
        self._passes: defaultdict[Step, set[Step]] = defaultdict(set)
        self._origins: dict[Value, Value] = {}

    def explore(self) -> Reach:
        self._start()
        while self._unread:
            while self._unread:
                self._read(self._unread.pop())
                if not self._unread:
                    self._dispatch()
            self._link()
            self._call_back()
        self._link()
        return self

    def steps(self) -> Iterator[Step]:
        return (step for method in self.methods.values() for step in method.trace.steps)

    def origins(self, value: Value) -> Value:
        """What made the value, looking through parameters, results and fields."""
        if value not in self._origins:
            found, seen, waiting = set(), set(value), list(value)
            while waiting:
                step = waiting.pop()
                passed = self._passes.get(step) or {step}
                if step in passed:
                    found.add(step)
                waiting += passed - seen
                seen |= passed
            self._origins[value] = frozenset(found)
        return self._origins[value]

    def handed_out(self) -> Iterator[Value]:
        """The values that the lab or a library gets other than as arguments."""
        read_by_the_lab = set(map(self._field, self._lab_uses))
        for method in self.methods.values():
            for step in method.trace.steps:
                if step.op == "return" and method.is_called_from_outside:
                    yield from step.inputs
                elif step.op == "put" and (field := self._field(step.operand)) in (None, *read_by_the_lab):
                    yield from step.inputs if field is None else step.inputs[-1:]

    def fields_never_set(self) -> set[Reference]:
        """Of those that a test reads, the ones that stay 0 or false."""
        tested = (each for step in self.steps() if step.op == "if" for value in step.inputs for each in value)
        fields = {self._field(each.operand) for each in tested if each.op == "get"}
        for step in self.steps() if fields else ():
            if step.op == "put" and any((each.op, each.operand) != ("constant", 0) for each in step.inputs[-1]):
                fields.discard(self._field(step.operand))
        return set(filter(None, fields - set(map(self._field, self._lab_uses))))

    def _field(self, reference: Reference) -> Reference | None:
        found = self.hierarchy.find(reference)
        return found.reference if found else None

    def _start(self) -> None:
        entry, name = self.program.entry_class.replace(".", "/"), self.program.entry_method
        for descriptor in ("([Ljava/lang/String;)V", "()V") if name == "main" else ("([Ljava/lang/String;)I",):
            if found := self.hierarchy.find(Reference(entry, name, descriptor)):
                self._initialize(entry)
                self._enter(found, None)
                if not found.member.is_static:
                    self._use(Reference(entry, "<init>", "()V"), None, is_virtual=False)
                break
        for caller in self.program.callers:
            self._lab_uses |= {*caller.references, _SHOWS_A_RESULT}
        for reference in self._lab_uses - {_SHOWS_A_RESULT}:
            found = self.hierarchy.find(reference)
            is_bound = reference.name == "<init>" or (found is not None and found.member.is_static)
            self._use(reference, None, is_virtual=not is_bound)
        self._dispatch()

    def _read(self, method: Method) -> None:
        consumed = {each for step in method.trace.steps for value in step.inputs for each in value}
        for step in method.trace.steps:
            if step.op in CALLS:
                self._use(step.operand, step, is_virtual=step.op == "virtual call")
            elif step.op == "lambda" and step in consumed:
                handle = step.operand.handle
                self._use(handle.reference, step, is_virtual=handle.opcode in _VIRTUAL_HANDLES)
            elif step.op == "new":
                self._made.add(step.operand)
            elif step.op in ("get", "put") and (field := self._field(step.operand)):
                self._initialize(field.owner)

    def _use(self, reference: Reference, step: Step | None, is_virtual: bool) -> None:
        self._initialize(reference.owner)
        if reference.name == "<init>" and (step is None or step.op == "lambda"):
            self._made.add(reference.owner)
        found = self.hierarchy.find(reference)
        if step and (found is None or _is_of_every_enum(found)):
            self.outside_calls[step] = reference
        if is_virtual and not (found and found.member.access & ACC_PRIVATE):
            self._virtual[reference, step] = None
        elif found:
            self._enter(found, step)

    def _dispatch(self) -> None:
        for name in self._made & self.hierarchy.classes.keys():
            lineage = self.hierarchy.lineage(name)
            # We do not know what a library's type inherits from.
            may_be_any = self.hierarchy.library_ancestors(name) != ["java/lang/Object"]
            for reference, step in self._virtual:
                is_unknown = may_be_any and reference.owner not in self.hierarchy.classes
                if reference.owner in lineage or (is_unknown and not reference.owner.startswith("java/lang/String")):
                    self._enter(self.hierarchy.find(reference._replace(owner=name)), step)

    def _initialize(self, name: str) -> None:
        if name in self.hierarchy.classes and name not in self.initialized:
            self.initialized.add(name)
            compiled = self.hierarchy.classes[name]
            self._initialize(compiled.superclass)
            # A synthetic class only holds the tables for switching on an enum.
            for member in () if compiled.access & ACC_SYNTHETIC else compiled.methods:
                if member.name == "<clinit>":
                    self._enter(Declared(compiled, member), None)

    def _enter(self, declared: Declared | None, caller: Step | None) -> None:
        if declared is None or not declared.member.code_at or _is_of_every_enum(declared):
            return
        reference = declared.reference
        if reference not in self.methods:
            traced = trace(*declared, lambda field: bool(self._never_set) and self._field(field) in self._never_set)
            is_students = reference.owner in self.students_classes
            self.methods[reference] = Method(declared, self.sources[reference.owner], traced, is_students)
            self._unread.append(self.methods[reference])
        method = self.methods[reference]
        method.is_called_from_outside |= caller is None or caller.op == "lambda"
        if caller:
            self.callees[caller].add(method)

    def _link(self) -> None:
        """Note what each parameter, call and read of a field passes on. One that passes on itself is also unknown."""
        passes = self._passes = defaultdict(set)
        self._origins = {}
        results: defaultdict[Method, set[Step]] = defaultdict(set)
        stored: defaultdict[Reference | None, set[Step]] = defaultdict(set)
        for method in self.methods.values():
            for step in method.trace.steps:
                if step.op == "return":
                    results[method].update(*step.inputs)
                elif step.op == "put" and (field := self._field(step.operand)):
                    stored[field] |= step.inputs[-1]
            for parameter in method.trace.parameters if method.is_called_from_outside else ():
                passes[parameter].add(parameter)
        for step in self.steps():
            if step.op == "get":
                passes[step] = stored[self._field(step.operand)]
            for callee in self.callees.get(step, ()):
                for parameter, argument in zip(callee.trace.parameters, step.inputs, strict=False):
                    passes[parameter] |= argument
                if step.op != "lambda":
                    passes[step] |= results[callee] | ({step} if step in self.outside_calls else set())

    def _call_back(self) -> None:
        library_calls = {*self.outside_calls.values(), *self._lab_uses}
        possible = [each for name in self._made for each in callbacks(name, self.hierarchy, library_calls)]
        if possible:
            escaped = set(self._escaped_classes())
            for reference in possible:
                if reference.owner in escaped:
                    self._enter(self.hierarchy.find(reference), None)

    def _escaped_classes(self) -> Iterable[str]:
        values = [*self.handed_out(), *(step.inputs[-1] for step in self.steps() if step.op == "set element")]
        for step, reference in self.outside_calls.items():
            values += step.inputs[reference.name == "<init>" :]
        made_here = {step.operand for step in self.steps() if step.op == "new"}
        handed = {each.operand for value in values for each in self.origins(value) if each.op == "new"}
        return handed | (self._made - made_here) | {each.owner for each in self._lab_uses}


def _is_of_every_enum(declared: Declared) -> bool:
    owner, member = declared
    return bool(owner.access & ACC_ENUM) and (member.name, member.descriptor) in (
        ("values", f"()[L{owner.name};"),
        ("$values", f"()[L{owner.name};"),
        ("valueOf", f"(Ljava/lang/String;)L{owner.name};"),
    )
