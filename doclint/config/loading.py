"""Reading `doclint.toml`, or `[tool.doclint]` in `pyproject.toml`, into `Settings`."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from doclint.config.selectors import check_rule_names
from doclint.config.settings import Settings
from doclint.files.access import Access
from doclint.files.toml import read_toml
from doclint.model.errors import DoclintError
from doclint.model.finding import Language, Severity, Words
from doclint.model.validation import validated

CONFIG_FILE = "doclint.toml"
PYPROJECT = "pyproject.toml"

_OTHER_SPELLINGS = {"sources": "source", "packages": "package"}
_LISTS = ("source", "package", "docs", "select", "ignore")
_TABLES_OF_LISTS = ("per-path-ignores", "per-api-ignores", "glossary", "required-terms")


@dataclass(frozen=True)
class _Config:
    """The keys of the file, as the user writes them."""

    source: tuple[str, ...] = ()
    package: tuple[str, ...] = ()
    docs: tuple[str, ...] = ()
    preset: str = Settings.preset
    aliases: dict[str, str] = field(default_factory=dict)
    glossary: dict[str, tuple[str, ...]] = field(default_factory=dict)
    required_terms: dict[str, tuple[str, ...]] = field(default_factory=dict)
    guides: dict[str, str] = field(default_factory=dict)
    builder: Literal["commonmark", "mkdocs"] | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    severity: dict[str, Severity] = field(default_factory=dict)
    per_path_ignores: dict[str, tuple[str, ...]] = field(default_factory=dict)
    per_api_ignores: dict[str, tuple[str, ...]] = field(default_factory=dict)
    report_unused_suppressions: bool = Settings.report_unused_suppressions
    baseline: str | None = None
    record: str | None = None
    side: Language | None = None
    fail_on: Literal["info", "warning", "error", "never"] = Settings.fail_on
    min_severity: Severity = Settings.min_severity
    lang: Language | None = None
    source_url: str | None = None
    docs_url: str | None = None
    cache_dir: str | None = None
    jobs: int = Settings.jobs


def load_settings(explicit: Path | None, start: Path) -> Settings:
    """The settings of the file `explicit`, else of the nearest one at or above `start`."""
    path = explicit or find_config(start)
    if path is None:
        return Settings()
    document = _read_configuration(path)
    table = _tool_table(document)
    if table is not None:
        place = f"{path}: tool.doclint"
        stray = sorted(document.keys() - {"tool"})
        if stray and path.name == CONFIG_FILE:
            raise DoclintError(
                f"{path}: the key {stray[0]!r} stands outside [tool.doclint]",
                f"{path}: 键 {stray[0]!r} 位于 [tool.doclint] 之外",
            )
    elif path.name == PYPROJECT:
        raise DoclintError(
            f"{path} has no [tool.doclint] table", f"{path} 中没有 [tool.doclint] 表"
        )
    else:
        table, place = document, str(path)
    return parse_settings(table, path.parent.resolve(), place)


def find_config(start: Path) -> Path | None:
    """The nearest configuration. In one folder, `doclint.toml` comes before `pyproject.toml`."""
    start = start.resolve()
    return next(filter(None, map(config_in, (start, *start.parents))), None)


def config_in(folder: Path) -> Path | None:
    """The file that configures doclint in just this folder."""
    if os.path.lexists(folder / CONFIG_FILE):
        return folder / CONFIG_FILE
    pyproject = folder / PYPROJECT
    if os.path.lexists(pyproject) and _tool_table(_read_configuration(pyproject)) is not None:
        return pyproject
    return None


def _read_configuration(path: Path) -> dict[str, Any]:
    if path.is_symlink():
        Access.around(path.parent).read_own(path)
    return read_toml(path)


def _tool_table(document: dict[str, Any]) -> object:
    tools = document.get("tool")
    return tools.get("doclint") if isinstance(tools, dict) else None


def parse_settings(table: object, root: Path, place: str) -> Settings:
    """Settings from a TOML table. Paths start at `root`; errors start with `place`."""
    try:
        settings = _settings(validated(_Config, _normalized(table), "configuration"), root)
        check_rule_names(settings)
    except DoclintError as error:
        en, zh = (
            text.replace("configuration.", "", 1).removeprefix("configuration: ")
            for text in error.words
        )
        raise DoclintError(Words(en, zh).at(place)) from None
    return settings


def _normalized(table: object) -> object:
    """Accept `fail_on` for `fail-on`, `sources` for `source`, and a string for a list of one."""
    if not isinstance(table, dict):
        return table
    normal: dict[str, object] = {}
    for written, value in table.items():
        key = _OTHER_SPELLINGS.get(written, written.replace("_", "-"))
        if key in normal:
            raise DoclintError(
                f"{key} is given twice, in two spellings", f"{key} 以两种写法出现了两次"
            )
        if key in _LISTS:
            value = _listed(value)
        elif key in _TABLES_OF_LISTS and isinstance(value, dict):
            value = {name: _listed(item) for name, item in _undotted(value).items()}
        elif key == "aliases" and isinstance(value, dict):
            value = _undotted(value)
        normal[key] = value
    return normal


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _undotted(table: dict[str, object]) -> dict[str, object]:
    """TOML reads an unquoted `pkg.f = ...` as nested tables; the user meant one dotted name."""
    flat: dict[str, object] = {}
    pending = list(table.items())
    for name, value in pending:
        if isinstance(value, dict) and value:
            pending += [(f"{name}.{inner}", item) for inner, item in value.items()]
        else:
            flat[name] = value
    return flat


def _settings(config: _Config, root: Path) -> Settings:
    configured: set[Path] = set()

    def located(key: str, written: str) -> Path:
        if not written or "\0" in written:
            raise DoclintError(f"{key}: {written!r} is not a path", f"{key}: {written!r} 不是路径")
        # The file is Unicode, but under the C locale a path is its bytes.
        written = (
            os.fsdecode(written.encode()) if sys.getfilesystemencoding() == "ascii" else written
        )
        # Backslashes come from Windows, where the rest of the team may not be.
        path = root / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111 (never raises)
        configured.add(path)
        return path

    if config.jobs < 0:
        raise DoclintError("jobs must not be negative", "jobs 不能为负数")
    own_preset = config.preset.endswith(".toml")
    return Settings(
        sources=tuple(located("source", path) for path in config.source),
        packages=config.package,
        docs=tuple(located("docs", path) for path in config.docs),
        preset=str(located("preset", config.preset)) if own_preset else config.preset,
        preset_overrides=_preset_overrides(config),
        aliases=config.aliases,
        select=config.select,
        ignore=config.ignore,
        severity=config.severity,
        per_path_ignores=config.per_path_ignores,
        per_api_ignores=config.per_api_ignores,
        report_unused_suppressions=config.report_unused_suppressions,
        baseline=None if config.baseline is None else located("baseline", config.baseline),
        fail_on=config.fail_on,
        min_severity=config.min_severity,
        lang=config.lang or Settings.lang,
        lang_is_set=config.lang is not None,
        side=config.side,
        record=None if config.record is None else located("record", config.record),
        source_url=config.source_url,
        docs_url=config.docs_url,
        cache_dir=None if config.cache_dir is None else located("cache-dir", config.cache_dir),
        jobs=config.jobs,
        root=root,
        configured=frozenset(configured),
    )


def _preset_overrides(config: _Config) -> dict[str, Any]:
    def lists(terms: dict[str, tuple[str, ...]]) -> dict[str, list[str]]:
        return {term: list(words) for term, words in terms.items()}

    overrides: dict[str, Any] = {}
    if config.glossary:
        overrides["glossary"] = lists(config.glossary)
    if config.required_terms:
        overrides["terminology"] = {"required": lists(config.required_terms)}
    if guides := {k: it for k, it in (("twins", config.guides), ("builder", config.builder)) if it}:
        overrides["guides"] = guides
    return overrides
