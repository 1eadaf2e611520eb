"""Presets: a project's conventions as data.

The engine knows no table of a preset. Whoever needs one declares its shape as a dataclass and asks
for `preset.table(name, Shape)`. The `generic` preset holds every table, so it is also the list of
valid keys.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from doclint.errors import DoclintError, unknown_name
from doclint.files.toml import read_toml
from doclint.plugins import preset_folders
from doclint.shapes import build

T = TypeVar("T")
Table = dict[str, Any]

BASE = "generic"
_OPEN_TABLES = ("severity", "glossary", "plugin")


class Preset:
    """The merged tables of a preset and of those that it extends."""

    def __init__(self, name: str, data: Table) -> None:
        self.name = name
        self.data = data
        self._made: dict[object, object] = {}

    def __reduce__(self) -> tuple[type[Preset], tuple[str, Table]]:
        return Preset, (self.name, self.data)

    def table(self, name: str, shape: type[T]) -> T:
        """The table `name` (dotted, if nested), checked against `shape` and built once."""
        if (name, shape) not in self._made:
            data = self.data
            for key in name.split("."):
                data = data.get(key, {})
            self._made[name, shape] = build(shape, data, f"preset {self.name}: {name}")
        return cast(T, self._made[name, shape])

    def derive(self, make: Callable[[Preset], T]) -> T:
        """`make(self)`, computed once: for patterns and indexes that are built from tables."""
        if make not in self._made:
            try:
                self._made[make] = make(self)
            except re.error as error:
                problem = f"bad regular expression {error.pattern!r}: {error}"
                raise DoclintError(f"preset {self.name}: {problem}") from None
        return cast(T, self._made[make])

    def extended(self, tables: Mapping[str, Any]) -> Preset:
        """This preset with more laid over it, such as the glossary of a configuration."""
        return Preset(self.name, _merge(self.data, tables)) if tables else self


def preset_names() -> list[str]:
    return sorted(_installed())


@cache
def _installed() -> dict[str, list[Path]]:
    parts: dict[str, list[Path]] = {}
    for folder in preset_folders():
        for file in sorted(folder.glob("*.toml")):
            parts.setdefault(file.name.partition(".")[0], []).append(file)
    return parts


def load_preset(name: str) -> Preset:
    """An installed preset by its name, or the user's own by the path of its TOML file."""
    if name in _installed():
        return _load_installed(name)
    return Preset(name, _load(name, Path(), ()))


@cache
def _load_installed(name: str) -> Preset:
    return Preset(name, _load(name, Path(), ()))


def _load(name: str, folder: Path, chain: tuple[Path, ...]) -> Table:
    files = _installed().get(name)
    if files is None:
        if not name.endswith(".toml"):
            raise DoclintError(unknown_name("preset", name, _installed()))
        files = [(folder / name).resolve()]
    if files[0] in chain:
        raise DoclintError(f"{files[0]}: the preset extends itself")
    own: Table = {}
    for file in files:
        own = _merge(own, read_toml(file))
    if name == BASE:
        return own
    place = str(files[-1])
    parent = build(str, own.pop("extends", BASE), f"{place}: extends")
    replaced = build(tuple[str, ...], own.pop("replace", ()), f"{place}: replace")
    if parent in _installed() and parent != name:
        inherited = _load_installed(parent).data
    else:
        inherited = _load(parent, files[0].parent, (*chain, files[0]))
    _check_keys(own, inherited, place)
    for dotted in replaced:
        inherited = _emptied(inherited, dotted.split("."), place)
    return _merge(inherited, own)


def _check_keys(own: Table, inherited: Table, place: str) -> None:
    for name, table in own.items():
        if name not in inherited and name not in _OPEN_TABLES:
            valid = [*inherited, *_OPEN_TABLES, "extends", "replace"]
            raise DoclintError(f"{place}: {unknown_name('key', name, valid)}")
        if not isinstance(table, dict):
            raise DoclintError(f"{place}: {name} must be a table")
        for key, value in table.items() if name not in _OPEN_TABLES else ():
            if key not in inherited[name]:
                raise DoclintError(
                    f"{place}: [{name}]: {unknown_name('key', key, inherited[name])}"
                )
            usual = inherited[name][key]
            if type(value) is not type(usual) and (type(value), type(usual)) != (int, float):
                raise DoclintError(f"{place}: {name}.{key} must be a {type(usual).__name__}")


def _emptied(table: Table, keys: list[str], place: str) -> Table:
    key, *rest = keys
    value = table.get(key)
    if not isinstance(value, dict if rest else list | dict):
        raise DoclintError(f"{place}: replace: {unknown_name('list or table', key, table)}")
    return {**table, key: _emptied(table[key], rest, place) if rest else type(table[key])()}


def _merge(base: Mapping[str, Any], over: Mapping[str, Any]) -> Table:
    """Tables merge, lists grow, and anything else is overridden."""
    merged = dict(base)
    for key, value in over.items():
        old = merged.get(key)
        if isinstance(old, dict) and isinstance(value, Mapping):
            merged[key] = _merge(old, value)
        elif isinstance(old, list) and isinstance(value, list | tuple):
            merged[key] = [*old, *(item for item in value if item not in old)]
        else:
            merged[key] = value
    return merged
