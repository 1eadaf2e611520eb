"""Methods that a library sets on a class when it starts, as its preset describes them."""

from __future__ import annotations

from doclint.readers.source.names import Resolver
from doclint.readers.source.resolutions import MISSING, OPAQUE, Resolution, SourceObject

Patched = dict[str, SourceObject | str]
"""From a member's name to its function, or to the function's dotted name."""


def patched_members(resolver: Resolver, cls: str) -> Patched:
    if not any(patch.onto == cls for patch in resolver.conventions.patches):
        return {}
    return resolver.memo.answer(("patches", cls, None), lambda: _gather(resolver, cls), {}, {})


def _gather(resolver: Resolver, cls: str) -> Patched:
    members: Patched = {}
    for patch in (patch for patch in resolver.conventions.patches if patch.onto == cls):
        for outer in map(resolver.resolve, patch.nested_in):
            if isinstance(outer, SourceObject):
                for name, bindings in outer.binding.get("members", {}).items():
                    qualname = f"{outer.qualname}.<locals>.{name}"
                    members.setdefault(name, SourceObject(outer.path, qualname, bindings[-1]))
        for list_name in patch.listed_in:
            listing = resolver.resolve(list_name)
            if isinstance(listing, SourceObject):
                for name in listing.binding.get("strings", ()):
                    members.setdefault(name, f"{list_name.rpartition('.')[0]}.{name}")
    return members


def patched_member(resolver: Resolver, name: str) -> Resolution:
    """A class that is patched at all may get further members in ways that cannot be followed."""
    cls, _, member = name.rpartition(".")
    members = patched_members(resolver, cls)
    origin = members.get(member)
    resolved = resolver.resolve(origin) if isinstance(origin, str) else origin
    if isinstance(resolved, SourceObject) and resolved.kind == "function":
        return resolved
    return OPAQUE if members else MISSING
