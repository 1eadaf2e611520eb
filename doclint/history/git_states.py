"""The texts that some units had at earlier commits."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doclint.compare.changes.statements import places_of
from doclint.engine.core import Engine
from doclint.files.versions import FileVersions
from doclint.files.workspace import Workspace
from doclint.history.snapshot import EarlierPlaces, Places, texts_now
from doclint.model.errors import DoclintError
from doclint.model.report import Api
from doclint.model.text import File, TreeName

_MOST_STATES = 12


class State(NamedTuple):
    """A unit at one moment."""

    places: Places
    texts: EarlierPlaces


class _Walk:
    """One unit, followed back in time."""

    def __init__(self, api: Api, files: Workspace) -> None:
        statements = (it for place in places_of(api).values() for it in (*place.en, *place.zh))
        self.files = {span.file for span in (*api.extents, *(it.span for it in statements))}
        self.states: list[State] = []
        self.reach(api, files)

    def reach(self, api: Api, files: Workspace) -> None:
        self.api, self._files = api, files

    def may_differ(self, file: File, files: Workspace) -> bool:
        """A module is read again only if the lines of the definition are not in it."""
        if self._files.digest(*file) == files.digest(*file):
            return False
        own = [it for it in self.api.extents[-1:] if it.file == file and file[0] == "source"]
        return not own or not all(
            "\n".join(self._files.lines(*file)[it.line - 1 : it.end_line])
            in "\n".join(files.lines(*file))
            for it in own
        )


class GitStates:
    """Each unit's history is read once."""

    def __init__(self, engine: Engine, refs: Mapping[TreeName, str], start: Path | None) -> None:
        """The arguments after the first are those of `FileVersions`."""
        self._engine, self._refs, self._start = engine, refs, start
        self._known: dict[tuple[str, str | None], list[State] | None] = {}

    def of(
        self, apis: Collection[Api], files: Workspace, is_first: Callable[[Places], bool]
    ) -> dict[Api, list[State] | None]:
        """The oldest first, back to one that `is_first`. None for a unit that git does not have.

        `files` are those from which the units were read.
        """
        walks = [_Walk(api, files) for api in apis if (api.name, api.page) not in self._known]
        if walks:
            trees = self._engine.workspace
            located = {it: trees.tree(it[0]).location(it[1]) for w in walks for it in w.files}
            on_disk = {file: location for file, location in located.items() if location}
            versions = FileVersions(on_disk, self._refs, self._start)
            followed = [walk for walk in walks if walk.files & versions.files]
            # A shallow or partial clone has only some of the history.
            with suppress(DoclintError):
                self._follow(set(followed), versions, files, is_first)
            self._known |= {(it.api.name, it.api.page): None for it in walks}
            self._known |= {(it.api.name, it.api.page): it.states[::-1] for it in followed}
        return {api: self._known[api.name, api.page] for api in apis}

    def _follow(
        self,
        walks: set[_Walk],
        versions: FileVersions,
        files: Workspace,
        is_first: Callable[[Places], bool],
    ) -> None:
        by_file: dict[File, set[_Walk]] = {}
        for walk in walks:
            for file in walk.files:
                by_file.setdefault(file, set()).add(walk)
        is_last_commit = True
        for contents in versions.backwards(lambda file: not walks.isdisjoint(by_file[file])):
            files = files.edited(contents)
            changed = {w for it in contents for w in by_file[it] & walks if w.may_differ(it, files)}
            if is_last_commit:  # What an editor has will change again.
                changed |= {w for it in self._engine.unsaved for w in by_file.get(it, ())}
            outcomes = self._engine.outcomes_in(files, [walk.api for walk in changed])
            for walk in changed:
                found = outcomes.get(walk.api)
                places = places_of(found.api) if found else {}
                if found and places:
                    walk.reach(found.api, files)
                    walk.states.append(State(places, texts_now(places, found.findings, files)))
                if not places or is_first(places) or len(walk.states) >= _MOST_STATES:
                    walks.remove(walk)
            is_last_commit = False
