"""Base classes, and finding a member among them."""

from __future__ import annotations

import builtins
from collections import Counter
from typing import TYPE_CHECKING

from doclint.readers.source.resolutions import (
    ATTRIBUTE,
    MISSING,
    OPAQUE,
    Resolution,
    SourceObject,
    UnreadableObject,
)
from doclint.readers.source.syntax import last_part

if TYPE_CHECKING:
    from doclint.readers.source.names import Resolver

Ancestor = SourceObject | UnreadableObject
_UNKNOWN_BASE = UnreadableObject("exists")
_ENUMS = frozenset(f"enum.{name}" for name in ("Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"))


class ClassHierarchy:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver

    def ancestors(self, cls: SourceObject) -> list[Ancestor]:
        """The method resolution order, without the bases that add nothing, such as `object`."""
        cut: list[Ancestor] = [_UNKNOWN_BASE]
        return self._resolver.memo.answer((cls.key,), lambda: self._ancestors(cls), cut, cut)

    def _ancestors(self, cls: SourceObject) -> list[Ancestor]:
        lines: list[list[Ancestor]] = []
        for name in cls.binding.get("bases", ()):
            base = self._base(cls, name) if name else OPAQUE
            if isinstance(base, SourceObject) and base.kind == "class" and not base.rivals:
                lines.append(self.ancestors(base))
            elif not isinstance(base, UnreadableObject):
                lines.append([_UNKNOWN_BASE])
            elif base.origin not in self._resolver.conventions.plain_bases:
                lines.append([base])
        return [SourceObject(cls.path, cls.qualname, cls.binding), *_merged(lines)]

    def _base(self, cls: SourceObject, name: str) -> Resolution:
        return self._resolver.evaluate(cls.path, name, cls.binding["line"])

    def is_enum(self, cls: SourceObject) -> bool:
        return any(
            isinstance(a, UnreadableObject) and a.origin in _ENUMS for a in self.ancestors(cls)
        )

    def own_member(self, cls: SourceObject, name: str) -> Resolution:
        bindings = cls.binding.get("members", {}).get(name)
        if not bindings:
            return MISSING
        member = self._resolver.choose(cls.path, name, bindings, cls)
        return self._resolver.with_assigned_doc(member, cls.path, f"{cls.qualname}.{name}")

    def attribute(self, holder: SourceObject, name: str) -> Resolution:
        """A member of a class, or of an instance such as `shared = Registry()`."""
        if holder.kind == "class":
            return self._member(holder, name)
        if holder.kind == "call" and holder.binding["to"]:
            cls = self._resolver.evaluate(holder.path, holder.binding["to"], holder.binding["line"])
            if isinstance(cls, SourceObject) and cls.kind == "class":
                return self._member(cls, name)
        # A decorator can put any object in a function's place.
        is_plain_function = holder.kind == "function" and "decorators" not in holder.binding
        return MISSING if is_plain_function else OPAQUE

    def _member(self, cls: SourceObject, name: str) -> Resolution:
        otherwise = OPAQUE if hasattr(object, name) else MISSING
        for ancestor in self.ancestors(cls):
            if isinstance(ancestor, UnreadableObject):
                if _may_have(ancestor, name):
                    return OPAQUE
                continue
            member = self.own_member(ancestor, name)
            if isinstance(member, SourceObject):
                return member._replace(owner=cls)
            if member is not MISSING:
                return member
            if name in ancestor.binding.get("attributes", ()):
                otherwise = ATTRIBUTE
            elif otherwise is MISSING and "dynamic" in ancestor.binding:
                otherwise = OPAQUE
        return otherwise


def _may_have(base: UnreadableObject, name: str) -> bool:
    if base.origin.startswith("builtins."):
        return hasattr(getattr(builtins, last_part(base.origin), None), name)
    return True


def _merged(lines: list[list[Ancestor]]) -> list[Ancestor]:
    """C3 linearisation. Where Python would find no order, the leftmost base comes first."""
    if len(lines) == 1:
        return lines[0]
    by_key = {_key(ancestor): ancestor for line in lines for ancestor in line}
    queues = [[_key(ancestor) for ancestor in reversed(line)] for line in lines]
    waiting = Counter(key for queue in queues for key in queue[:-1])
    order: dict[object, Ancestor] = {}
    while queues := [queue for queue in queues if queue]:
        head = next((queue[-1] for queue in queues if not waiting[queue[-1]]), queues[0][-1])
        order.setdefault(head, by_key[head])
        for queue in queues:
            if queue[-1] == head:
                queue.pop()
                waiting.subtract(queue[-1:])
    return list(order.values())


def _key(ancestor: Ancestor) -> object:
    return ancestor.key if isinstance(ancestor, SourceObject) else ancestor
