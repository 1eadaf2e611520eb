"""Rules that the configuration switches off for some paths or some APIs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fnmatch import translate
from functools import cache

from doclint.model.finding import Finding
from doclint.model.report import Report
from doclint.model.text import Side
from doclint.policy.selection import covers
from doclint.settings import Settings

_Patterns = list[tuple[re.Pattern[str], tuple[str, ...]]]


def without_ignored(report: Report, settings: Settings) -> Report:
    """A path's ignores hold for the findings in it, and for the APIs defined or described in it."""
    if not (settings.per_path_ignores or settings.per_api_ignores):
        return report
    by_path = [(_path_pattern(p), rules) for p, rules in settings.per_path_ignores.items()]
    by_api = [(_any_of([p, f"{p}.*"]), rules) for p, rules in settings.per_api_ignores.items()]
    homes = _files_by_api(report)

    @cache
    def ignored_in(side: Side, path: str) -> set[str]:
        return _matching(by_path, _spellings(report, settings, side, path))

    @cache
    def ignored_for(api: str) -> set[str]:
        return _matching(by_api, [api]) if api else set()

    def is_ignored(finding: Finding) -> bool:
        files = {span[:2] for span in finding.locations}.union(homes.get(finding.api, ()))
        selectors = ignored_for(finding.api).union(*(ignored_in(*file) for file in files))
        return covers(selectors, finding.rule, finding.kind)

    return replace(report, findings=tuple(f for f in report.findings if not is_ignored(f)))


def _files_by_api(report: Report) -> Mapping[str, list[tuple[Side, str]]]:
    return {api.name: [span[:2] for span in api.extents] for api in report.apis}


def _matching(patterns: _Patterns, names: list[str]) -> set[str]:
    return {rule for pattern, rules in patterns if any(map(pattern.match, names)) for rule in rules}


def _spellings(report: Report, settings: Settings, side: Side, path: str) -> list[str]:
    """A file's path inside its tree and, if it is on disk, from the configuration's folder."""
    location = report.workspace.tree(side).location(path)
    if location is None or settings.root is None or location.anchor != settings.root.anchor:
        return [path]
    return [path, os.path.relpath(location, settings.root).replace(os.sep, "/")]


def _path_pattern(glob: str) -> re.Pattern[str]:
    """A folder stands for all in it, and a name without a slash matches at any depth."""
    glob = glob.replace("\\", "/").removeprefix("./").rstrip("/")
    if "/" not in glob:
        glob = f"**/{glob}"
    return _any_of([g + tail for g in (glob, glob.replace("**/", "")) for tail in ("", "/*")])


def _any_of(globs: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(translate(glob) for glob in globs))
