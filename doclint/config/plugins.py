"""Finding rules and presets by entry point. The built-in ones come the same way."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from pathlib import Path
from types import ModuleType

from doclint.model.errors import DoclintError
from doclint.model.rule import Rule


@cache
def _entry_points() -> EntryPoints:
    return EntryPoints(
        [*entry_points(group="doclint.rules"), *entry_points(group="doclint.presets")]
    )


def _group(name: str) -> list[EntryPoint]:
    return sorted(_entry_points().select(group=name), key=lambda point: point.value)


@cache
def installed_rules() -> dict[str, Rule]:
    """Every rule by its name, sorted. An entry point names a rule, a module or a package."""
    rules: dict[str, Rule] = {}
    for point in _group("doclint.rules"):
        try:
            found = list(_rules_in(point.load()))
        except Exception as error:
            raise DoclintError(
                f"cannot load the rules of {point.value}: {error!r}",
                f"无法加载 {point.value} 的规则：{error!r}",
            ) from error
        for rule in found:
            if rules.setdefault(rule.name, rule) is not rule:
                raise DoclintError(
                    f"{point.value} defines the rule {rule.name!r} a second time",
                    f"{point.value} 重复定义了规则 {rule.name!r}",
                )
    return dict(sorted(rules.items()))


def _rules_in(holder: object) -> Iterator[Rule]:
    if isinstance(holder, Rule):
        yield holder
    elif isinstance(holder, ModuleType):
        yield from (value for value in vars(holder).values() if isinstance(value, Rule))
        for module in pkgutil.iter_modules(getattr(holder, "__path__", [])):
            yield from _rules_in(import_module(f"{holder.__name__}.{module.name}"))
    else:
        raise TypeError("expected a rule, a module or a package")


def preset_folders() -> list[Path]:
    """The folders of the packages that hold presets."""
    folders = []
    for point in _group("doclint.presets"):
        try:
            folders += [Path(folder) for folder in point.load().__path__]
        except Exception as error:
            raise DoclintError(
                f"cannot load the presets of {point.value}: {error!r}",
                f"无法加载 {point.value} 的预设：{error!r}",
            ) from error
    return folders
