"""One state of the source: the summaries of its modules, and the index over them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from doclint.engine.cache.store import Store, digest, text_digest
from doclint.engine.pool import parallel_map, worker_count
from doclint.files.workspace import Workspace
from doclint.model.errors import InputError
from doclint.model.preset import Preset
from doclint.readers.source.index import SourceIndex, module_paths
from doclint.readers.source.summary import Summary, outline_digest, summarize

_STARS = "*"
"""Ends the outline of a module that has `import *`."""


class Summarized(NamedTuple):
    summary: Summary | InputError
    outline: str = ""
    """Stays the same while edits leave every name leading where it did."""


class ModuleSummaries:
    """Each is made once: on demand, or all at a time."""

    def __init__(self, workspace: Workspace, store: Store) -> None:
        self._workspace = workspace
        self._store = store
        self.fresh: dict[str, Summarized] = {}
        """Those that were made for this state, and not taken from the store."""

    def summary(self, path: str) -> Summary:
        """Raises `InputError`."""
        stored: Summary | None = self._store.get(f"module {path}", self._stamp(path))
        summary = stored or self._made(path).summary
        if isinstance(summary, InputError):
            raise InputError(*summary.args)
        return summary

    def outline(self, path: str) -> str:
        """Empty for a module that cannot be read."""
        return self._stored_outline(path) or self._made(path).outline

    def error(self, path: str) -> InputError | None:
        made = None if self._stored_outline(path) else self._made(path).summary
        return made if isinstance(made, InputError) else None

    def read_all(
        self, paths: Sequence[str], jobs: int, meanwhile: Callable[[], None] | None = None
    ) -> None:
        """Summarize in parallel those that the store does not have yet.

        If that takes workers, this process does `meanwhile` while it waits for them.
        """
        unknown = [p for p in paths if p not in self.fresh and not self._stored_outline(p)]
        for path, made in zip(unknown, parallel_map(self._make, unknown, jobs), strict=True):
            self.adopt({path: made})
            if meanwhile and worker_count(jobs, len(unknown)) > 1:
                meanwhile()
                meanwhile = None

    def adopt(self, fresh: Mapping[str, Summarized]) -> None:
        """Take over what this or another process has made."""
        self.fresh.update(fresh)
        for path, (summary, outline) in fresh.items():
            if not isinstance(summary, InputError):
                self._store.put(f"module {path}", self._stamp(path), summary)
                self._store.put(f"outline {path}", self._stamp(path), outline)

    def _stamp(self, path: str) -> str:
        return self._workspace.digest("source", path)

    def _stored_outline(self, path: str) -> str | None:
        return self._store.get(f"outline {path}", self._stamp(path))

    def _made(self, path: str) -> Summarized:
        if path not in self.fresh:
            self.adopt({path: self._make(path)})
        return self.fresh[path]

    def _make(self, path: str) -> Summarized:
        try:
            summary = summarize(path, self._workspace.text("source", path))
        except InputError as error:
            return Summarized(InputError(*error.args))
        return Summarized(summary, outline_digest(summary) + _STARS * bool(summary["stars"]))


class PublicNames(NamedTuple):
    stamp: str
    """Of every name that the library offers."""
    definitions: list[list[str]]
    """A name, the file and the name in that file, for each public function and class."""


class IndexedSource:
    """The index of the source, with stamps that tell which results from another state hold."""

    def __init__(self, workspace: Workspace, preset: Preset, store: Store) -> None:
        self._workspace = workspace
        self._store = store
        self._stamps: dict[tuple[str, ...], str] = {}
        self._file_stamps: dict[str, str] = {}
        self._choices: dict[str, str] = {}
        self.paths = module_paths(workspace.source)
        self.summaries = ModuleSummaries(workspace, store)
        self.index = SourceIndex(workspace, preset, self.summaries.summary)

    def stamp(self, files: tuple[str, ...]) -> str:
        """Changes with the content of these files, and when any module comes or goes."""
        if files not in self._stamps:
            self._stamps[files] = text_digest(
                "".join([self._listing, *map(self._file_stamp, files)])
            )
        return self._stamps[files]

    def _file_stamp(self, path: str) -> str:
        if path not in self._file_stamps:
            stamp = self._workspace.digest("source", path)
            if self.summaries.outline(path).endswith(_STARS):
                stamp += self._stars_stamp(path, stamp + self._listing)
            self._file_stamps[path] = stamp
        return self._file_stamps[path]

    def _stars_stamp(self, path: str, stamp: str) -> str:
        """Of the outlines of the modules behind a file's stars, which no trail lists."""

        def outlines(paths: Sequence[str]) -> str:
            return digest(list(map(self.summaries.outline, paths)))

        stored: list[str] | None = self._store.get(f"stars {path}", stamp)
        if stored is None or stored[0] != outlines(stored[1:]):
            behind = sorted(self.index.files_behind_stars(path))
            stored = [outlines(behind), *behind]
            self._store.put(f"stars {path}", stamp, stored)
        return stored[0]

    def choices_stamp(self, name: str) -> str:
        """Changes with the names among which the nearest to this one is sought."""
        holder = name.rpartition(".")[0]
        if holder not in self._choices:
            self._choices[holder] = digest(self.public.stamp, self._members(holder))
        return self._choices[holder]

    @cached_property
    def public(self) -> PublicNames:
        public = self._store.get("public", self._outlines, PublicNames._make)
        if public is None:
            targets = map(self.index.locate, self.index.public_names())
            definitions = [[t.name, t.path or "", t.qualname or ""] for t in targets]
            public = PublicNames(digest(self.index.offered_names()), definitions)
            self._store.put("public", self._outlines, public)
        return public

    def _members(self, holder: str) -> list[str]:
        members: list[str] | None = self._store.get(f"members {holder}", self._outlines)
        if members is None:
            members = self.index.members(holder)
            self._store.put(f"members {holder}", self._outlines, members)
        return members

    @cached_property
    def _listing(self) -> str:
        return digest(self.index.module_files())

    @cached_property
    def _outlines(self) -> str:
        return digest(self._listing, "/".join(map(self.summaries.outline, self.paths)))
