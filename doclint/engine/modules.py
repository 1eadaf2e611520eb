"""The summaries of the source's modules, each made once: on demand, or all at a time."""

from collections.abc import Mapping, Sequence

from doclint.engine.cache.store import Store
from doclint.engine.pool import spread
from doclint.files.workspace import Workspace
from doclint.model.errors import InputError
from doclint.readers.source.summary import Summary, summarize


class ModuleSummaries:
    def __init__(self, workspace: Workspace, store: Store) -> None:
        self._workspace = workspace
        self._store = store
        self._known: dict[str, Summary | InputError] = {}
        self.fresh: dict[str, Summary | InputError] = {}
        """Those that this run has made, and not taken from the cache."""

    def summary(self, path: str) -> Summary:
        """Raises `InputError`."""
        known = self._look_up(path)
        if isinstance(known, InputError):
            raise known
        return known

    def error(self, path: str) -> InputError | None:
        if path not in self._known and self._is_stored(path):
            return None
        known = self._look_up(path)
        return known if isinstance(known, InputError) else None

    def read_all(self, paths: Sequence[str], jobs: int) -> None:
        """Summarize in parallel those that neither this run nor the cache has yet."""
        unknown = [path for path in paths if path not in self._known and not self._is_stored(path)]
        for path, made in zip(unknown, spread(self._make, unknown, jobs), strict=True):
            self._keep(path, made)

    def adopt(self, fresh: Mapping[str, Summary | InputError]) -> None:
        """Take over what another process has made."""
        self._known.update(fresh)

    def _is_stored(self, path: str) -> bool:
        return self._store.has(f"module {path}", self._stamp(path))

    def _stamp(self, path: str) -> str:
        return self._workspace.digest("source", path)

    def _look_up(self, path: str) -> Summary | InputError:
        if path not in self._known:
            cached = self._store.get(f"module {path}", self._stamp(path))
            if cached is None:
                self._keep(path, self._make(path))
            else:
                self._known[path] = cached
        return self._known[path]

    def _make(self, path: str) -> Summary | InputError:
        try:
            return summarize(path, self._workspace.text("source", path))
        except InputError as error:
            return error.with_traceback(None)

    def _keep(self, path: str, made: Summary | InputError) -> None:
        self._known[path] = self.fresh[path] = made
        if not isinstance(made, InputError):
            self._store.put(f"module {path}", self._stamp(path), lambda: made)
