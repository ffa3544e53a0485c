"""Patching a class to call our stand-ins. No instruction changes length, so offsets and stack maps stay valid."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Mapping

from dicegrader.java.classfile import (
    ACC_FINAL,
    CLASS,
    GETSTATIC,
    INVOKESPECIAL,
    INVOKESTATIC,
    METHOD_REF,
    NAME_AND_TYPE,
    NEW,
    POOL_COUNT_OFFSET,
    UTF8,
    ClassFile,
    ClassFileError,
    Member,
    Reference,
)

_INITIALIZER = "dicegrader$initialize"
_HANDLE_OF_STATIC_METHOD = 6
_MAX_POOL_COUNT = _MAX_TEXT_BYTES = 0xFFFF
_SUPERCLASS_AFTER_POOL = 4
_STRING = "Ljava/lang/String;"
_FORMAT = f"{_STRING}[Ljava/lang/Object;"
_CONSOLE = "java/io/Console"
_RANDOM, _PINNED_RANDOM = "java/util/Random", "dicegrader/runtime/PinnedRandom"
SCANNER = "java/util/Scanner"
# No stand-in can extend ThreadLocalRandom or Scanner, so these classes are renamed.
_PINNED_NAMES = dict.fromkeys(("java/util/concurrent/ThreadLocalRandom", "java/security/SecureRandom"), _PINNED_RANDOM)
_QUICK_NAMES = {SCANNER: "dicegrader/runtime/QuickScanner"}


def _stand_ins(ours: str, owner: str, *signatures: str, static: bool = False) -> dict[Reference, Reference]:
    """A stand-in is static, so it takes the receiver of an instance method as its first argument."""
    receiver = "" if static else f"L{owner};"
    return {
        Reference(owner, name, f"({rest}"): Reference(f"dicegrader/runtime/{ours}", name, f"({receiver}{rest}")
        for name, rest in (signature.split("(") for signature in signatures)
    }


_FOR_A_REAL_SCANNER = {
    **_stand_ins("Scanners", SCANNER, "nextInt()I", "nextLong()J", "nextDouble()D", "nextFloat()F"),
    **_stand_ins("Scanners", SCANNER, f"next(){_STRING}", f"nextLine(){_STRING}", "nextBoolean()Z"),
    **_stand_ins("Scanners", SCANNER, *(f"hasNext{kind}()Z" for kind in ("", "Line", "Int", "Long", "Double"))),
}
_SCANNED = ("java/io/InputStream", "java/lang/String", "java/io/File", "java/nio/file/Path", "java/lang/Readable")
QUICK_SCANNER_MEMBERS = frozenset(
    {
        *_FOR_A_REAL_SCANNER,
        *(Reference(SCANNER, "<init>", f"(L{source};)V") for source in _SCANNED),
        Reference(SCANNER, "close", "()V"),
        Reference(SCANNER, "toString", f"(){_STRING}"),
    }
)
_FOR_ANY_RUN = {
    **_stand_ins("Consoles", "java/lang/IO", f"readln(){_STRING}", f"readln({_STRING}){_STRING}", static=True),
    **_stand_ins("Consoles", "java/lang/System", f"console()L{_CONSOLE};", static=True),
    **_stand_ins("Consoles", _CONSOLE, f"readLine(){_STRING}", f"readLine({_FORMAT}){_STRING}", "isTerminal()Z"),
    **_stand_ins("Consoles", _CONSOLE, "readPassword()[C", f"readPassword({_FORMAT})[C", "flush()V"),
    **_stand_ins("Consoles", _CONSOLE, f"printf({_FORMAT})L{_CONSOLE};", f"format({_FORMAT})L{_CONSOLE};"),
    **_stand_ins("Consoles", _CONSOLE, "writer()Ljava/io/PrintWriter;", "reader()Ljava/io/Reader;"),
    **_stand_ins("Consoles", _CONSOLE, "charset()Ljava/nio/charset/Charset;"),
    **_stand_ins("Clock", "java/lang/System", "nanoTime()J", "currentTimeMillis()J", static=True),
}
_FOR_A_WARM_RUN = {
    **_FOR_ANY_RUN,
    # There is no Security Manager from JDK 24 on, so this is the only way to keep an exit from ending the runner.
    **_stand_ins("Hooks", "java/lang/System", "exit(I)V", static=True),
    **_stand_ins("Hooks", "java/lang/Runtime", "exit(I)V", "halt(I)V"),
    **_stand_ins("Hooks", "java/lang/Runtime", "addShutdownHook(Ljava/lang/Thread;)V"),
    **_stand_ins("Hooks", "java/lang/Runtime", "removeShutdownHook(Ljava/lang/Thread;)Z"),
}
_FOR_PINNING = {
    **_stand_ins("Pins", "java/lang/Math", "random()D", static=True),
    **_stand_ins("Pins", "java/lang/StrictMath", "random()D", static=True),
    **_stand_ins("Pins", "java/util/Collections", "shuffle(Ljava/util/List;)V", static=True),
}
_BUILDER, _NUMBER_FORMAT = "java/lang/StringBuilder", "java/text/NumberFormat"
_APPENDED = (_STRING, "Ljava/lang/Object;", "Ljava/lang/CharSequence;", "Z")
_OF_NUMBERS = _stand_ins("Formats", _NUMBER_FORMAT, *(f"format({each}){_STRING}" for each in ("D", "J", _APPENDED[1])))
_FOR_TRACING = {
    **_stand_ins("Origins", _BUILDER, f"toString(){_STRING}", *(f"append({each})L{_BUILDER};" for each in _APPENDED)),
    **_stand_ins("Origins", "java/lang/String", f"concat({_STRING}){_STRING}"),
    **_stand_ins("Formats", "java/lang/String", f"formatted([Ljava/lang/Object;){_STRING}"),
    **_stand_ins("Formats", "java/lang/String", f"format({_FORMAT}){_STRING}", static=True),
    **_stand_ins("Formats", "java/lang/String", f"format(Ljava/util/Locale;{_FORMAT}){_STRING}", static=True),
    **_OF_NUMBERS,
    **{theirs._replace(owner="java/text/DecimalFormat"): ours for theirs, ours in _OF_NUMBERS.items()},
}
_FUNCTION, _COLLECTOR = "Ljava/util/function/Function;", "Ljava/util/stream/Collector;"
_FOR_REORDERING = _stand_ins(
    "HashOrder",
    "java/util/stream/Collectors",
    f"toSet(){_COLLECTOR}",
    f"groupingBy({_FUNCTION}){_COLLECTOR}",
    f"groupingBy({_FUNCTION}{_COLLECTOR}){_COLLECTOR}",
    f"toMap({_FUNCTION * 2}){_COLLECTOR}",
    f"toMap({_FUNCTION * 2}Ljava/util/function/BinaryOperator;){_COLLECTOR}",
    static=True,
)
_REORDERED = {f"java/util/Hash{kind}": f"dicegrader/runtime/HashOrder$Of{kind}" for kind in ("Map", "Set")}
_SLEEPS = ("sleep(J)V", "sleep(JI)V", "sleep(Ljava/time/Duration;)V")
_FOR_SKIPPING_PAUSES = {
    **_stand_ins("Clock", "java/lang/Thread", *_SLEEPS, static=True),
    **_stand_ins("Clock", "java/util/concurrent/TimeUnit", "sleep(J)V"),
}
_FILE_OUTPUT, _DESCRIPTOR = "java/io/FileOutputStream", "java/io/FileDescriptor"
# From the start of `new`, past `dup`, to `getstatic`, the constructor's call, and the end.
_TO_FIELD, _TO_CONSTRUCTOR, _OPENING_BYTES = 4, 7, 10


def openings_in(method: Member) -> Iterator[range]:
    """The bytes of each `new FileOutputStream(FileDescriptor.out)`, which RawOutput.java makes in a warm run."""
    uses = {offset: (opcode, reference) for offset, opcode, reference in method.uses if reference}
    for offset, (opcode, made) in uses.items():
        if (
            (opcode, made.owner) == (NEW, _FILE_OUTPUT)
            and uses.get(offset + _TO_FIELD) == (GETSTATIC, (_DESCRIPTOR, "out", f"L{_DESCRIPTOR};"))
            and uses.get(offset + _TO_CONSTRUCTOR) == (INVOKESPECIAL, (_FILE_OUTPUT, "<init>", f"(L{_DESCRIPTOR};)V"))
        ):
            yield range(offset, offset + _OPENING_BYTES)


def has_hash_tables(compiled: ClassFile) -> bool:
    return any(each.owner in _REORDERED or each in _FOR_REORDERING for each in compiled.references)


def rewrite_class(
    compiled: ClassFile,
    *,
    warm: bool,
    pinned: bool = False,
    traced: bool = False,
    reordered: bool = False,
    resettable: bool = False,
    skips_pauses: bool = True,
    quick_scanner: bool = False,
) -> bytes:
    """The class with calls sent to our stand-ins and, if `resettable`, an initializer that can be called again."""
    stand_ins = (_FOR_A_WARM_RUN if warm else _FOR_ANY_RUN) | (_FOR_PINNING if pinned else {})
    stand_ins |= (_FOR_TRACING if traced else {}) | (_FOR_REORDERING if reordered else {})
    stand_ins |= {} if quick_scanner else _FOR_A_REAL_SCANNER
    stand_ins |= _FOR_SKIPPING_PAUSES if skips_pauses else {}
    if skips_pauses and compiled.superclass == "java/lang/Thread" and all(m.name != "sleep" for m in compiled.methods):
        stand_ins |= _stand_ins("Clock", compiled.name, *_SLEEPS, static=True)
    patched = bytearray(compiled.data)
    pool = _AddedConstants(compiled.pool_count)

    # A subclass with a `next` of its own is a generator of its own, and must go on calling Random's constructor.
    pins_random = pinned and not (compiled.superclass == _RANDOM and "next" in compiled.texts.values())
    subclasses = ({_RANDOM: _PINNED_RANDOM} if pins_random else {}) | (_REORDERED if reordered else {})
    if superclass := subclasses.get(compiled.superclass):
        struct.pack_into(">H", patched, compiled.pool_end + _SUPERCLASS_AFTER_POOL, pool.class_named(superclass))

    calls = [(use, INVOKESTATIC) for method in compiled.methods for use in method.uses]
    handles = [(use, _HANDLE_OF_STATIC_METHOD) for use in compiled.method_handles]
    for (offset, opcode, reference), static_form in calls + handles:
        if reference in stand_ins:
            struct.pack_into(">BH", patched, offset, static_form, pool.method(*stand_ins[reference]))
        elif reference and (subclass := subclasses.get(reference.owner)):
            if opcode == NEW:
                struct.pack_into(">H", patched, offset + 1, pool.class_named(subclass))
            elif reference.name == "<init>":
                struct.pack_into(">H", patched, offset + 1, pool.method(subclass, *reference[1:]))

    for span in (each for method in compiled.methods if warm for each in openings_in(method)):
        stand_in = pool.method("dicegrader/runtime/RawOutput", "open", f"()L{_FILE_OUTPUT};")
        # The padding is zeros, and 0 is the instruction that does nothing.
        struct.pack_into(f">BH{len(span) - 3}x", patched, span.start, INVOKESTATIC, stand_in)

    if resettable:
        for field in compiled.fields:
            if field.is_static and not field.is_constant:
                struct.pack_into(">H", patched, field.offset, field.access & ~ACC_FINAL)
        for method in compiled.methods:
            if method.name == "<clinit>":
                struct.pack_into(">H", patched, method.offset + 2, pool.text(_INITIALIZER))

    struct.pack_into(">H", patched, POOL_COUNT_OFFSET, compiled.pool_count + len(pool.indexes))
    patched[compiled.pool_end : compiled.pool_end] = b"".join(pool.indexes)
    _rename(patched, compiled, (_PINNED_NAMES if pinned else {}) | (_QUICK_NAMES if quick_scanner else {}))
    return bytes(patched)


def _rename(patched: bytearray, compiled: ClassFile, names: Mapping[str, str]) -> None:
    """Wherever the classes are named. This moves all that follows, so it comes last."""
    named = (offset for offset, text in compiled.texts.items() if any(name in text for name in names))
    for offset in sorted(named, reverse=True):
        end = offset + 2 + int.from_bytes(patched[offset : offset + 2], "big")
        text = bytes(patched[offset + 2 : end])
        for theirs, ours in names.items():
            text = re.sub(rf"{theirs}\b".encode(), ours.encode(), text)
        if len(text) > _MAX_TEXT_BYTES:
            raise ClassFileError("a name is too long")
        patched[offset:end] = struct.pack(">H", len(text)) + text


class _AddedConstants:
    def __init__(self, first_index: int) -> None:
        self._first_index = first_index
        self.indexes: dict[bytes, int] = {}

    def _add(self, constant: bytes) -> int:
        index = self.indexes.setdefault(constant, self._first_index + len(self.indexes))
        if index >= _MAX_POOL_COUNT:
            raise ClassFileError("the constant pool is full")
        return index

    def text(self, ascii_text: str) -> int:
        return self._add(struct.pack(">BH", UTF8, len(ascii_text)) + ascii_text.encode())

    def class_named(self, name: str) -> int:
        return self._add(struct.pack(">BH", CLASS, self.text(name)))

    def method(self, owner: str, name: str, descriptor: str) -> int:
        owner_index = self.class_named(owner)
        name_and_type = self._add(struct.pack(">BHH", NAME_AND_TYPE, self.text(name), self.text(descriptor)))
        return self._add(struct.pack(">BHH", METHOD_REF, owner_index, name_and_type))
