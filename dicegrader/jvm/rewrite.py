"""Patching a class for the warm runner. No instruction changes length, so offsets and stack maps stay valid."""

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

_HOOKS = "dicegrader/runtime/Hooks"
_INITIALIZER = "dicegrader$initialize"
_HANDLE_OF_STATIC_METHOD = 6
_MAX_POOL_COUNT = 0xFFFF

# There is no Security Manager from JDK 24 on, so calls that would end the runner go to Hooks.java instead.
# The value is the stand-in's descriptor, in which the receiver of an instance method has become the first argument.
_STAND_INS = {
    Reference("java/lang/System", "exit", "(I)V"): "(I)V",
    Reference("java/lang/IO", "readln", "()Ljava/lang/String;"): "()Ljava/lang/String;",
    Reference(
        "java/lang/IO", "readln", "(Ljava/lang/String;)Ljava/lang/String;"
    ): "(Ljava/lang/String;)Ljava/lang/String;",
    **{
        Reference("java/lang/Runtime", name, descriptor): "(Ljava/lang/Runtime;" + descriptor[1:]
        for name, descriptor in (
            ("exit", "(I)V"),
            ("halt", "(I)V"),
            ("addShutdownHook", "(Ljava/lang/Thread;)V"),
            ("removeShutdownHook", "(Ljava/lang/Thread;)Z"),
        )
    },
}


def rewrite_class(compiled: ClassFile, *, resettable: bool) -> bytes:
    """The class with process-wide calls redirected and, if `resettable`, an initializer that can be called again."""
    patched = bytearray(compiled.data)
    pool = _AddedConstants(compiled.pool_count)

    calls = [(use, INVOKESTATIC) for method in compiled.methods for use in method.uses]
    handles = [(use, _HANDLE_OF_STATIC_METHOD) for use in compiled.method_handles]
    for use, static_form in calls + handles:
        if use.reference in _STAND_INS:
            stand_in = pool.method(_HOOKS, use.reference.name, _STAND_INS[use.reference])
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
