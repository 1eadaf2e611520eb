"""What some files held before each of the commits that changed them, in one repository or two."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from heapq import merge
from pathlib import Path

from doclint.files.git import Repository
from doclint.files.repositories import repository_of
from doclint.model.text import File, TreeName

_MOST_COMMITS = 30
"""Of each repository, where no file marks the start."""

_Step = tuple[int, Repository, dict[File, str | None]]


class FileVersions:
    def __init__(
        self, locations: Mapping[File, Path], refs: Mapping[TreeName, str], start: Path | None
    ) -> None:
        """History ends where the branch left the `refs`, and begins when `start` was committed."""
        self._refs, self._start = refs, start
        self._names: dict[Path, dict[str, File]] = {}
        for file, location in locations.items():
            if top := repository_of(location.parent):
                self._names.setdefault(top, {})[location.relative_to(top).as_posix()] = file
        self.files = {file for names in self._names.values() for file in names.values()}
        """Those that are in a repository."""

    def backwards(self, is_wanted: Callable[[File], bool]) -> Iterator[dict[File, bytes | None]]:
        """The last committed contents, then the changes back in time. Raises `DoclintError`."""
        steps = [self._steps(Repository(top), names) for top, names in sorted(self._names.items())]
        yield {file: data for it in steps for file, data in _read(it[0], is_wanted).items()}
        # Of two commits of one second, the translation is taken to be the later.
        steps.sort(key=lambda own: all(tree == "source" for tree, _ in own[0][2]))
        for step in merge(*(own[1:] for own in steps), key=lambda step: -step[0]):
            yield _read(step, is_wanted)

    def _steps(self, repository: Repository, names: dict[str, File]) -> list[_Step]:
        ref = self._refs.get(min(names.values())[0])
        tip = repository.fork_point(repository.commit(ref)) if ref else repository.commit("HEAD")
        blobs = repository.blobs(tip, names)
        last = {file: blobs.get(name) for name, file in names.items()}
        commits = repository.changes(names, [tip, self._limit(repository)])
        earlier = (
            (time, repository, {names[name]: blob for name, blob in blobs.items() if name in names})
            for time, blobs in commits
        )
        return [(0, repository, last), *earlier]

    def _limit(self, repository: Repository) -> str:
        """As an argument of `git log`."""
        if self._start is None:
            return f"--max-count={_MOST_COMMITS}"
        top = repository_of(self._start.parent)
        added = top and Repository(top).adding(self._start.relative_to(top).as_posix())
        if not added:
            return "--max-count=0"
        return f"^{added[0]}" if top == repository.root else f"--max-age={added[1]}"


def _read(step: _Step, is_wanted: Callable[[File], bool]) -> dict[File, bytes | None]:
    wanted = {file: blob for file, blob in step[2].items() if is_wanted(file)}
    contents = step[1].contents([blob for blob in wanted.values() if blob])
    return {file: contents[blob] if blob else None for file, blob in wanted.items()}
