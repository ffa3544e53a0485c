"""A build together with one way to start it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dicegrader.jvm.builds import Build
from dicegrader.jvm.classfile import ACC_ABSTRACT, ACC_PRIVATE, ACC_PUBLIC, ClassFile, Member, parse_class
from dicegrader.jvm.host import Host
from dicegrader.jvm.runtime import PACKAGE
from dicegrader.model.runs import MethodCall

_FIRST_RELEASE_WITH_INSTANCE_MAIN = 25
_WITH_ARGUMENTS, _WITHOUT_ARGUMENTS = "([Ljava/lang/String;)V", "()V"
_CALL_DRIVER = "CallDriver"


@dataclass(frozen=True, eq=False)
class Program:
    build: Build
    parsed: Mapping[str, ClassFile]
    """The student's classes by name, with dots."""
    entry: str
    """The student's class that has the `main`, or the lab's method."""
    main_class: str
    arguments: tuple[str, ...] = ()
    driver: bytes | None = None
    """Our own main class, in labs that call a method."""

    @property
    def classes(self) -> dict[str, bytes]:
        """All that a JVM needs to run it."""
        driver = {self.main_class: self.driver} if self.driver else {}
        return {name: compiled.data for name, compiled in self.parsed.items()} | driver

    @property
    def source_paths(self) -> dict[str, str]:
        """For each class, the file that it came from."""
        return {compiled.name: compiled.source.path for compiled in self.build.classes}


def find_programs(host: Host, build: Build, call: MethodCall | None) -> list[Program]:
    """Every class of the build that `java` would start, or that has the lab's method."""
    parsed = {compiled.name: parse_class(compiled.data) for compiled in build.classes}
    if call is None:
        return [Program(build, parsed, name, name) for name in parsed if _can_start(name, parsed, host.jdk.release)]
    driver = host.runtime.class_bytes(_CALL_DRIVER)
    entries = [name for name, compiled in parsed.items() if _has_lab_method(compiled, call)]
    entries.sort(key=lambda name: name.rpartition(".")[2] != call.class_name)
    return [Program(build, parsed, name, f"{PACKAGE}.{_CALL_DRIVER}", (name, call.method), driver) for name in entries]


def why_nothing_starts(build: Build | None, call: MethodCall | None) -> str:
    """A sentence for a build in which `find_programs` found nothing."""
    if call:
        return (
            f"No class has the method `public int {call.method}(String[])` and a constructor without arguments. "
            f"The lab calls it in the class {call.class_name}."
        )
    parsed = {compiled.name: parse_class(compiled.data) for compiled in build.classes} if build else {}
    message = "No class has the method `public static void main(String[] args)`."
    for name in parsed:
        if _can_start(name, parsed, _FIRST_RELEASE_WITH_INSTANCE_MAIN):
            return f"{message} The `main` in {name} starts only on JDK {_FIRST_RELEASE_WITH_INSTANCE_MAIN} or later."
    return message


def _can_start(name: str, parsed: Mapping[str, ClassFile], release: int) -> bool:
    if release < _FIRST_RELEASE_WITH_INSTANCE_MAIN:
        return any(
            main.descriptor == _WITH_ARGUMENTS and main.is_static and main.access & ACC_PUBLIC
            for main in _mains(parsed[name])
        )
    # An inherited static main is the superclass's program, but an inherited instance main runs on this class.
    inherited = [main for ancestor in _ancestors(name, parsed) for main in _mains(ancestor) if not main.is_static]
    return any(main.is_static or _can_construct(parsed[name]) for main in (*_mains(parsed[name]), *inherited))


def _mains(compiled: ClassFile) -> list[Member]:
    return [
        method
        for method in compiled.methods
        if method.name == "main"
        and method.descriptor in (_WITH_ARGUMENTS, _WITHOUT_ARGUMENTS)
        and not method.access & ACC_PRIVATE
    ]


def _ancestors(name: str, parsed: Mapping[str, ClassFile]) -> Iterator[ClassFile]:
    while (name := parsed[name].superclass.replace("/", ".")) in parsed:
        yield parsed[name]


def _can_construct(compiled: ClassFile) -> bool:
    return not compiled.access & ACC_ABSTRACT and any(
        method.name == "<init>" and method.descriptor == _WITHOUT_ARGUMENTS and not method.access & ACC_PRIVATE
        for method in compiled.methods
    )


def _has_lab_method(compiled: ClassFile, call: MethodCall) -> bool:
    return any(
        method.name == call.method
        and method.descriptor == "([Ljava/lang/String;)I"
        and (method.is_static or _can_construct(compiled))
        for method in compiled.methods
    )
