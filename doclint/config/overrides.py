"""Laying options, from the command line or from Python, over the configuration."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from doclint.config.loading import load_settings
from doclint.config.settings import BASELINE_FILE, Settings
from doclint.files.access import Forbidden


def settings_with(
    config: Path | None, start: Path, options: Mapping[str, Any], *, cache: bool
) -> Settings:
    """`options` holds fields of `Settings`; None stands for one that was not given."""
    settings = load_settings(config, start)
    given: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in options.items()
        if value is not None
    }
    if "sources" in given or "packages" in given:
        given = {"sources": (), "packages": (), **given}
    given["lang_is_set"] = settings.lang_is_set or "lang" in given
    given["narrowed"] = any(
        _places(getattr(settings, name)) - _places(given[name])
        for name in ("sources", "packages", "docs")
        if name in given
    )
    # A rule that is asked for by name runs, even if the configuration ignores it.
    ignored = [name for name in settings.ignore if name not in given.get("select", ())]
    given["ignore"] = (*ignored, *given.get("ignore", ()))
    named = [*given.get("sources", ()), *given.get("docs", ()), Path(given.get("preset", ""))]
    named += [given.get(name) for name in ("baseline", "record", "cache_dir")]
    settings = replace(settings, **given, configured=settings.configured.difference(named))
    usual = (settings.root or start) / BASELINE_FILE
    if settings.baseline is None and os.path.lexists(usual):
        settings = replace(settings, baseline=usual, configured=settings.configured | {usual})
    if settings.baseline:
        settings.access.read_own(settings.baseline)
    return replace(settings, cache_dir=_cache_folder(settings) if cache else None)


def _cache_folder(settings: Settings) -> Path | None:
    """A configured folder that must not be written gives way to the user's own."""
    usual = default_cache_folder()
    if settings.cache_dir is None:
        return usual
    access = settings.access
    try:
        replace(access, named=(*access.named, *filter(None, [usual]))).write_own(settings.cache_dir)
    except Forbidden:
        return usual
    return settings.cache_dir


def _places(trees: Iterable[Path | str]) -> set[Path | str]:
    return {tree.resolve() if isinstance(tree, Path) else tree for tree in trees}


def default_cache_folder() -> Path | None:
    """The user's cache folder. It lies outside the checkout, where no commit can plant results."""
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    try:
        return (Path(base) if base else Path.home() / ".cache") / "doclint"
    except RuntimeError:
        return None
