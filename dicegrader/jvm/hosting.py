"""Deciding from a program's classes how cheaply the warm runner can give each case a fresh start."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from dicegrader.jvm.classfile import (
    ACC_ENUM,
    ACC_FINAL,
    ACC_INTERFACE,
    ACC_SYNTHETIC,
    GETSTATIC,
    NEW,
    PUTSTATIC,
    ClassFile,
    Member,
)

# A program that names one of these gets a thread of its own for each case, and more of the JVM is put back after it.
_PROCESS_WIDE_CLASSES = (
    "java/lang/Thread",
    "java/lang/InheritableThreadLocal",
    "java/lang/reflect/",
    "java/util/concurrent/",
    "java/util/Timer",
    "java/util/TimeZone",
    "java/awt/",
    "javax/",
)
_PROCESS_WIDE_METHODS = frozenset({"setProperty", "setProperties", "clearProperty", "getProperties", "addShutdownHook"})
# These could see that a class was rewritten, or keep state that is tied to the class itself.
_REFLECTIVE_CLASSES = ("java/lang/reflect/", "java/lang/ClassValue", "java/lang/invoke/VarHandle")
_REFLECTIVE_METHODS = frozenset({("java/lang/Class", "forName"), ("java/lang/invoke/MethodHandles", "lookup")})
# Calls whose timing no program can observe, so that an initializer made of them may run earlier than Java would run it.
_QUIET_CALLS = frozenset(
    {
        ("java/lang/Class", "desiredAssertionStatus"),
        ("java/lang/Enum", "<init>"),
        ("java/lang/StringBuilder", "<init>"),
        ("java/util/ArrayList", "<init>"),
        ("java/util/HashMap", "<init>"),
        ("java/util/Random", "<init>"),
    }
)


@dataclass(frozen=True)
class Hosting:
    reuse_classes: bool
    """Otherwise each case loads the classes anew, which is always sound and several times slower."""
    classes_to_reset: tuple[str, ...]
    """With reuse: the classes whose static fields are zeroed and whose initializers run again, in this order."""
    isolate_threads: bool


def uses_raw_descriptors(classes: Sequence[ClassFile]) -> bool:
    """Whether the program can go around `System.in` and `System.out`, which only a real process can serve."""
    return any(
        any(owner == "java/io/FileDescriptor" or name == "inheritedChannel" for owner, name, _ in compiled.references)
        or any(text.startswith(("/dev/stdin", "/dev/stdout", "/dev/fd/")) for text in compiled.strings)
        for compiled in classes
    )


def plan_hosting(classes: Sequence[ClassFile], main_class: str) -> Hosting:
    """How to host the student's classes. `main_class`, with slashes, is where every case starts, if one is."""
    named = {name for compiled in classes for name in compiled.classes_named}
    calls = {(owner, name) for compiled in classes for owner, name, _ in compiled.references}
    isolate = any(name.startswith(_PROCESS_WIDE_CLASSES) for name in named) or any(
        name in _PROCESS_WIDE_METHODS for _, name in calls
    )
    reflective = any(name.startswith(_REFLECTIVE_CLASSES) for name in named) or calls & _REFLECTIVE_METHODS
    stateful = [compiled for compiled in classes if _has_state(compiled) and not _is_frozen(compiled)]
    if reflective or not all(_can_reset(compiled, main_class) for compiled in stateful):
        return Hosting(False, (), isolate)
    # The main class goes last, because its initializer alone may use the others.
    stateful.sort(key=lambda compiled: compiled.name == main_class)
    return Hosting(True, tuple(compiled.name for compiled in stateful), isolate)


def _has_state(compiled: ClassFile) -> bool:
    return any(field.is_static and not field.is_constant for field in compiled.fields) or any(
        method.name == "<clinit>" for method in compiled.methods
    )


def _is_frozen(compiled: ClassFile) -> bool:
    """Whether the class's state can never change once it is made: javac's switch tables, and plain enums."""
    if compiled.access & ACC_SYNTHETIC:
        return all(field.name.startswith(("$SwitchMap$", "$assertionsDisabled")) for field in compiled.fields)
    if not compiled.access & ACC_ENUM:
        return False
    immutable_types = {*"ZBCSIJFD", "Ljava/lang/String;", f"L{compiled.name};"}
    setup = ("<clinit>", "<init>", "$values")
    return all(
        field.access & ACC_FINAL and (field.descriptor in immutable_types or field.access & ACC_SYNTHETIC)
        for field in compiled.fields
    ) and all(_is_quiet(method, compiled, setup) for method in compiled.methods if method.name in setup)


def _can_reset(compiled: ClassFile, main_class: str) -> bool:
    if compiled.access & (ACC_ENUM | ACC_INTERFACE):
        return False
    # Java initializes the main class just before main, as the runner does. Others wait until they are first used.
    return compiled.name == main_class or all(
        _is_quiet(method, compiled, ()) for method in compiled.methods if method.name == "<clinit>"
    )


def _is_quiet(method: Member, compiled: ClassFile, own_methods: tuple[str, ...]) -> bool:
    """Whether the method touches only its own class's fields, and calls nothing that could be observed."""
    own_fields = {field.name for field in compiled.fields}
    for _, opcode, reference in method.uses:
        if reference is None:
            return False
        if opcode == NEW:
            continue
        is_own = reference.owner == compiled.name
        if opcode in (GETSTATIC, PUTSTATIC) or not reference.descriptor.startswith("("):
            quiet = is_own and reference.name in own_fields
        else:
            quiet = (is_own and reference.name in own_methods) or (reference.owner, reference.name) in _QUIET_CALLS
        if not quiet:
            return False
    return True
