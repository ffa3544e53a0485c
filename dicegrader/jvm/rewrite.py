"""Patching a class to call our stand-ins. No instruction changes length, so offsets and stack maps stay valid."""

from __future__ import annotations

import struct

from dicegrader.jvm.classfile import (
    ACC_FINAL,
    CLASS,
    INVOKESTATIC,
    METHOD_REF,
    NAME_AND_TYPE,
    POOL_COUNT_OFFSET,
    UTF8,
    ClassFile,
    ClassFileError,
    Reference,
)

_INITIALIZER = "dicegrader$initialize"
_HANDLE_OF_STATIC_METHOD = 6
_MAX_POOL_COUNT = 0xFFFF
_STRING = "Ljava/lang/String;"


def _stand_ins(ours: str, owner: str, *signatures: str, static: bool = False) -> dict[Reference, Reference]:
    """A stand-in is static, so it takes the receiver of an instance method as its first argument."""
    receiver = "" if static else f"L{owner};"
    return {
        Reference(owner, name, f"({rest}"): Reference(f"dicegrader/runtime/{ours}", name, f"({receiver}{rest}")
        for name, rest in (signature.split("(") for signature in signatures)
    }


_FOR_ANY_RUN = {
    **_stand_ins("Scanners", "java/util/Scanner", "nextInt()I", "nextLong()J", "nextDouble()D", "nextFloat()F"),
    **_stand_ins("Scanners", "java/util/Scanner", f"next(){_STRING}", f"nextLine(){_STRING}", "nextBoolean()Z"),
    **_stand_ins(
        "Scanners", "java/util/Scanner", *(f"hasNext{kind}()Z" for kind in ("", "Line", "Int", "Long", "Double"))
    ),
}
_FOR_A_WARM_RUN = {
    **_FOR_ANY_RUN,
    # There is no Security Manager from JDK 24 on, so this is the only way to keep an exit from ending the runner.
    **_stand_ins("Hooks", "java/lang/System", "exit(I)V", static=True),
    **_stand_ins("Hooks", "java/lang/Runtime", "exit(I)V", "halt(I)V"),
    **_stand_ins("Hooks", "java/lang/Runtime", "addShutdownHook(Ljava/lang/Thread;)V"),
    **_stand_ins("Hooks", "java/lang/Runtime", "removeShutdownHook(Ljava/lang/Thread;)Z"),
    **_stand_ins("Hooks", "java/lang/IO", f"readln(){_STRING}", f"readln({_STRING}){_STRING}", static=True),
}


def rewrite_class(compiled: ClassFile, *, warm: bool, resettable: bool = False) -> bytes:
    """The class with calls sent to our stand-ins and, if `resettable`, an initializer that can be called again."""
    stand_ins = _FOR_A_WARM_RUN if warm else _FOR_ANY_RUN
    patched = bytearray(compiled.data)
    pool = _AddedConstants(compiled.pool_count)

    calls = [(use, INVOKESTATIC) for method in compiled.methods for use in method.uses]
    handles = [(use, _HANDLE_OF_STATIC_METHOD) for use in compiled.method_handles]
    for use, static_form in calls + handles:
        if use.reference in stand_ins:
            stand_in = pool.method(*stand_ins[use.reference])
            struct.pack_into(">BH", patched, use.offset, static_form, stand_in)

    if resettable:
        for field in compiled.fields:
            if field.is_static and not field.is_constant:
                struct.pack_into(">H", patched, field.offset, field.access & ~ACC_FINAL)
        for method in compiled.methods:
            if method.name == "<clinit>":
                struct.pack_into(">H", patched, method.offset + 2, pool.text(_INITIALIZER))

    struct.pack_into(">H", patched, POOL_COUNT_OFFSET, compiled.pool_count + len(pool.indexes))
    patched[compiled.pool_end : compiled.pool_end] = b"".join(pool.indexes)
    return bytes(patched)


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

    def method(self, owner: str, name: str, descriptor: str) -> int:
        owner_index = self._add(struct.pack(">BH", CLASS, self.text(owner)))
        name_and_type = self._add(struct.pack(">BHH", NAME_AND_TYPE, self.text(name), self.text(descriptor)))
        return self._add(struct.pack(">BHH", METHOD_REF, owner_index, name_and_type))
