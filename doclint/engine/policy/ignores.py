"""Rules that the configuration switches off for some paths or some APIs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from doclint.config.selectors import covers
from doclint.config.settings import Settings
from doclint.files.trees import any_glob
from doclint.model.report import Api, Report
from doclint.model.text import File, Span, TreeName

_Patterns = list[tuple[re.Pattern[str], tuple[str, ...]]]


class Ignores:
    """A path's ignores hold for the findings in it, and for the APIs defined or described in it."""

    def __init__(self, report: Report, settings: Settings) -> None:
        paths = [(_path_pattern(p), rules) for p, rules in settings.per_path_ignores.items()]
        apis = [(any_glob([p, f"{p}.*"]), rules) for p, rules in settings.per_api_ignores.items()]
        self._for_file = cache(lambda *file: _matching(paths, _spellings(report, settings, *file)))
        self._for_api = cache(lambda name: _matching(apis, [name] if name else []))
        self._files_by_api = {api.name: _files(api) for api in report.apis}

    def selectors(self, api: str, spans: Iterable[Span] = ()) -> set[str]:
        """What is ignored for an API, at these places."""
        files = {span.file for span in spans}.union(self._files_by_api.get(api, ()))
        return self._for_api(api).union(*(self._for_file(*file) for file in files))


def without_ignored(report: Report, settings: Settings) -> Report:
    if not (settings.per_path_ignores or settings.per_api_ignores):
        return report
    ignores = Ignores(report, settings)
    kept = (
        finding
        for finding in report.findings
        if not covers(ignores.selectors(finding.api, finding.locations), finding.rule, finding.kind)
    )
    return replace(report, findings=tuple(kept))


def _files(api: Api) -> list[File]:
    both: list[tuple[TreeName, str | None]] = [("source", api.source), ("docs", api.page)]
    return [(tree, path) for tree, path in both if path]


def _matching(patterns: _Patterns, names: list[str]) -> set[str]:
    return {rule for pattern, rules in patterns if any(map(pattern.match, names)) for rule in rules}


def _spellings(report: Report, settings: Settings, tree: TreeName, path: str) -> list[str]:
    """A file's path inside its tree and, if it is on disk, from the configuration's folder."""
    location = report.workspace.tree(tree).location(path)
    if location is None or settings.root is None or location.anchor != settings.root.anchor:
        return [path]
    return [path, os.path.relpath(location, settings.root).replace(os.sep, "/")]


def _path_pattern(glob: str) -> re.Pattern[str]:
    """A folder stands for all in it, and a name without a slash matches at any depth."""
    glob = glob.replace("\\", "/").removeprefix("./").rstrip("/")
    if "/" not in glob:
        glob = f"**/{glob}"
    return any_glob([g + tail for g in (glob, glob.replace("**/", "")) for tail in ("", "/*")])
