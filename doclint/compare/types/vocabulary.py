"""The preset's `[types]` table: which names mean the same type, or nearly."""

from __future__ import annotations

import re
from dataclasses import dataclass

from doclint.model.preset import Preset
from doclint.readers.markup.conventions import any_of, conventions


@dataclass(frozen=True)
class _TypesTable:
    aliases: dict[str, tuple[str, ...]]
    modules: dict[str, str]
    unions: dict[str, tuple[str, ...]]
    near: dict[str, tuple[str, ...]]
    containers: tuple[str, ...]
    filler: tuple[str, ...]
    remarks: tuple[str, ...]
    plain_results: tuple[str, ...]
    returns_kinds: tuple[str, ...]


class TypeNames:
    """Every name in it is in lower case."""

    def __init__(self, preset: Preset) -> None:
        table, markup = preset.table("types", _TypesTable), conventions(preset)
        self.aliases = {a.lower(): name.lower() for name, all in table.aliases.items() for a in all}
        self.aliases |= {word.lower(): "none" for word in markup.nothing}
        self.modules = table.modules
        self.unions = {name.lower(): parts for name, parts in table.unions.items()}
        self.near = {(n.lower(), name.lower()) for name, all in table.near.items() for n in all}
        self.containers = frozenset(table.containers)
        self.filler = frozenset(table.filler)
        self.remarks = frozenset(table.remarks)
        self.markers = markup.optional
        self.plain_results = frozenset(name.lower() for name in table.plain_results)
        self.returns_kinds = frozenset(table.returns_kinds)
        self.known = frozenset(
            name.lower() for name in (*markup.plain_types, *table.aliases, *table.unions)
        ) | {name for names in self.near for name in names}
        chinese = any_of(alias for alias in self.aliases if len(alias) > 1 and not alias.isascii())
        self._word = re.compile(rf"[a-z_][a-z0-9_]*|{chinese}")

    def usual(self, name: str) -> str:
        """The usual name of a type, which may be written by an alias or in the plural."""
        name = self.aliases.get(name, name)
        singular = self.aliases.get(name[:-1], name[:-1])
        return singular if name.endswith("s") and singular in self.known else name

    def are_near(self, one: str, other: str) -> bool:
        return (one, other) in self.near or (other, one) in self.near

    def mentioned_in(self, prose: str) -> set[str]:
        """The words of some prose, with types by their usual names."""
        return {self.usual(word) for word in self._word.findall(prose.lower())}
