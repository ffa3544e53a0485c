"""Which methods of an object a library calls once it has been handed the object."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from dicegrader.java.classfile import ACC_PROTECTED, ACC_PUBLIC, Reference
from dicegrader.java.hierarchy import Hierarchy

_LOOKING_UP = (
    r"^java/util/.*(Set|Map|Hashtable|Collectors)\."
    r"|^java/util/.*\.(contains|\w*[iI]ndexOf|remove|retain|\w*[eE]quals|\w*[hH]ash|distinct|frequency)"
)
# Most objects that reach a library are only kept in a list, so these need a call that would use them.
_CALLED_BY = {
    ("toString", "()Ljava/lang/String;"): re.compile(
        r"\.(print|format|append|insert|valueOf|\w*[tT]oString)\w*\(.*Object;.*\)|(?<!StringBuilder)\.toString\(\)"
    ),
    ("equals", "(Ljava/lang/Object;)Z"): re.compile(_LOOKING_UP),
    ("hashCode", "()I"): re.compile(_LOOKING_UP),
    ("compareTo", "(Ljava/lang/Object;)I"): re.compile(
        r"^java/util/.*(Tree|Priority|Comparator\.|\.(\w*[sS]ort|max|min|binarySearch))"
    ),
}
_METHODS_OF = {
    **dict.fromkeys(("Object", "Enum", "Record", "Comparable", "Serializable", "Cloneable"), ()),
    **dict.fromkeys(("Runnable", "Thread", "TimerTask"), ("run",)),
    **dict.fromkeys(("AutoCloseable", "Closeable"), ("close",)),
    "Callable": ("call",),
    "Comparator": ("compare",),
    "Iterable": ("iterator",),
    "Iterator": ("hasNext", "next"),
    "Exception": ("getMessage",),
}


def callbacks(name: str, hierarchy: Hierarchy, library_calls: Collection[Reference]) -> Iterator[Reference]:
    """Under a library type that we do not know, any method that could override one of its own is taken to."""
    ancestors = [re.sub(r".*/(\w+(?=Exception$))?", "", each) for each in hierarchy.library_ancestors(name)]
    for owner in filter(None, map(hierarchy.classes.get, hierarchy.lineage(name))):
        for method in owner.methods:
            if method.is_static or method.name == "<init>" or not method.access & (ACC_PUBLIC | ACC_PROTECTED):
                continue
            if pattern := _CALLED_BY.get((method.name, method.descriptor)):
                is_called = any(pattern.search("{}.{}{}".format(*call)) for call in library_calls)
            else:
                is_called = any(method.name in _METHODS_OF.get(each, [method.name]) for each in ancestors)
            if is_called:
                yield Reference(name, method.name, method.descriptor)
