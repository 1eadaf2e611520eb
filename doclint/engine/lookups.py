"""What rules ask of the project beyond their pair, with a stamp for each question's answer."""

import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property

from doclint.engine.cache.store import Store, digest
from doclint.engine.modules import IndexedSource
from doclint.engine.results import Question
from doclint.engine.rule_runner import function_name
from doclint.files.trees import TEXT_FILES
from doclint.files.workspace import Workspace
from doclint.model.errors import InputError
from doclint.model.preset import Preset
from doclint.model.text import tree_of

Finder = Callable[[str, str, Preset], Iterable[str]]

_GLOB = re.compile(r"[*?\[]")


class Lookups:
    """For one state of the files."""

    def __init__(
        self, workspace: Workspace, preset: Preset, source: IndexedSource, store: Store
    ) -> None:
        self._workspace = workspace
        self._preset = preset
        self._source = source
        self.store = store
        self._found: dict[str, dict[str, str]] = {}
        self._stamps: dict[Question, str | None] = {}

    def find(self, finder: Finder, pattern: str) -> dict[str, str]:
        """Each name that fits, with the first file in which the finder sees it."""
        names = self._names(finder)
        if not _GLOB.search(pattern):
            return {pattern: names[pattern]} if pattern in names else {}
        longest = "" if "[" in pattern else max(_GLOB.split(pattern), key=len)
        return {n: path for n, path in names.items() if longest in n and fnmatchcase(n, pattern)}

    def stamp(self, question: Question) -> str | None:
        """Changes when the answer may. It is empty if nothing is found, and None if unknown."""
        if question not in self._stamps:
            self._stamps[question] = self._stamp(question)
        return self._stamps[question]

    def _stamp(self, question: Question) -> str | None:
        kind, subject, finder_name = question
        if kind == "nearest":
            # It is slow to find, so the names that it is chosen from stand for it.
            return self._source.choices_stamp(subject)
        if kind == "content":
            return self.content_stamp(subject)
        module, _, name = finder_name.partition(":")
        finder = getattr(sys.modules.get(module), name, None)
        if finder is None:
            return None
        found = self.find(finder, subject)
        return digest(found) if found else ""

    def content_stamp(self, path: str) -> str:
        """A page can include a Python file of the docs, and depend on one of the source."""
        trees = dict.fromkeys([tree_of(path), "docs"])
        return "".join([self._workspace.digest(tree, path) for tree in trees])

    @cached_property
    def _files(self) -> dict[str, str]:
        paths = [p for p in self._workspace.docs.paths() if p.lower().endswith(TEXT_FILES)]
        return {path: self._workspace.digest("docs", path) for path in paths}

    def _names(self, finder: Finder) -> dict[str, str]:
        key = f"find {function_name(finder)}"
        if key not in self._found:
            stored: dict[str, list[str]] = self.store.get(key, "") or {}
            today = {
                path: row
                if (row := stored.get(path)) and row[0] == stamp
                else self._row(finder, path)
                for path, stamp in self._files.items()
            }
            if today != stored:
                self.store.put(key, "", today)
            names: dict[str, str] = {}
            for path, row in today.items():
                for name in row[1:]:
                    names.setdefault(name, path)
            self._found[key] = names
        return self._found[key]

    def _row(self, finder: Finder, path: str) -> list[str]:
        """The file's digest, then its names."""
        row = [self._files[path]]
        with suppress(InputError):
            row += finder(path, self._workspace.text("docs", path), self._preset)
        return row
