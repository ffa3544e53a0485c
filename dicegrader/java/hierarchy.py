"""Which of a program's classes inherit from which, and so which member a reference means."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from dicegrader.java.classfile import ClassFile, Member, Reference


class Declared(NamedTuple):
    owner: ClassFile
    member: Member

    @property
    def reference(self) -> Reference:
        return Reference(self.owner.name, self.member.name, self.member.descriptor)


class Hierarchy:
    def __init__(self, classes: Iterable[ClassFile]) -> None:
        self.classes = {each.name: each for each in classes}
        self._members = {
            (each.name, member.name, member.descriptor): Declared(each, member)
            for each in self.classes.values()
            for member in (*each.fields, *each.methods)
        }

    def lineage(self, name: str) -> list[str]:
        """The class, its superclasses and then its interfaces, up to and including the first that are a library's."""
        names = [name]
        while names[-1] in self.classes:
            names.append(self.classes[names[-1]].superclass)
        for each in names:
            if each in self.classes:
                names += [interface for interface in self.classes[each].interfaces if interface not in names]
        return names

    def library_ancestors(self, name: str) -> list[str]:
        return [each for each in self.lineage(name) if each not in self.classes]

    def find(self, reference: Reference) -> Declared | None:
        """None if it is a library's."""
        if reference.owner not in self.classes:
            return None
        keys = ((name, reference.name, reference.descriptor) for name in self.lineage(reference.owner))
        found = [self._members[key] for key in keys if key in self._members]
        return next((each for each in found if each.member.code_at), found[0] if found else None)
