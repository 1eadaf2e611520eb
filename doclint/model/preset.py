"""A preset: a project's conventions as data.

The engine knows no table of a preset. Whoever needs one declares its shape as a dataclass and asks
for `preset.table(name, Shape)`. The `generic` preset holds every table, so it is also the list of
valid keys.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from doclint.model.errors import DoclintError
from doclint.model.validation import validated

T = TypeVar("T")
Table = dict[str, Any]


class Preset:
    """The merged tables of a preset and of those that it extends."""

    def __init__(self, name: str, data: Table) -> None:
        self.name = name
        self.data = data
        self._made: dict[object, Any] = {}

    def __reduce__(self) -> tuple[type[Preset], tuple[str, Table]]:
        return Preset, (self.name, self.data)

    def table(self, name: str, shape: type[T]) -> T:
        """The table `name` (dotted, if nested), checked against `shape` and built once."""
        if (name, shape) not in self._made:
            data = self.data
            for key in name.split("."):
                data = data.get(key, {})
            self._made[name, shape] = validated(shape, data, f"preset {self.name}: {name}")
        made: T = self._made[name, shape]
        return made

    def derive(self, make: Callable[[Preset], T]) -> T:
        """`make(self)`, computed once: for patterns and indexes that are built from tables."""
        if make not in self._made:
            try:
                self._made[make] = make(self)
            except re.error as error:
                cause = f"{error.pattern!r}: {error}"
                raise DoclintError(
                    f"preset {self.name}: bad regular expression {cause}",
                    f"预设 {self.name}: 正则表达式有误 {cause}",
                ) from None
        made: T = self._made[make]
        return made

    def extended(self, tables: Mapping[str, Any]) -> Preset:
        """This preset with more laid over it, such as the glossary of a configuration."""
        return Preset(self.name, merged_tables(self.data, tables)) if tables else self


def merged_tables(base: Mapping[str, Any], over: Mapping[str, Any]) -> Table:
    """Tables merge, lists grow, and anything else is overridden."""
    merged = dict(base)
    for key, value in over.items():
        old = merged.get(key)
        if isinstance(old, dict) and isinstance(value, Mapping):
            merged[key] = merged_tables(old, value)
        elif isinstance(old, list) and isinstance(value, list | tuple):
            merged[key] = [*old, *(item for item in value if item not in old)]
        else:
            merged[key] = value
    return merged
