"""What a name can resolve to, and the memo that keeps the steps of resolving it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypeVar

from doclint.model.code import Region
from doclint.readers.source.bindings import Binding


class ModuleObject(NamedTuple):
    name: str


class SourceObject(NamedTuple):
    """A function, class or value that stands in a file of the source."""

    path: str
    qualname: str
    binding: Binding
    earlier: tuple[Binding, ...] = ()
    """The `@overload` signatures that come before a function."""
    owner: SourceObject | None = None
    """The class through which it was reached."""
    wrappers: tuple[str, ...] = ()
    """What it was passed through by a call, as in `size = property(get_size)`."""
    doc: SourceObject | None = None
    """An assignment to its `__doc__`."""
    rivals: tuple[Resolution, ...] = ()
    """What the name stands for instead when another branch of the code runs."""

    @property
    def kind(self) -> str:
        return self.binding["kind"]

    @property
    def key(self) -> tuple[str, int, str]:
        return self.path, self.binding["line"], self.qualname

    @property
    def region(self) -> Region:
        binding = self.binding
        return Region(self.path, binding["line"], binding["last"], binding["digest"])


class UnreadableObject(NamedTuple):
    """A name with nothing behind it that can be read."""

    certainty: Literal["exists", "possible", "absent"]
    """`possible`: only `import *` from a module that cannot be read could bring it."""
    origin: str = ""
    """Its dotted name in a library outside the source."""
    is_attribute: bool = False

    def __reduce__(self) -> str | tuple[type[UnreadableObject], tuple[object, ...]]:
        # The constants below are told apart by identity, also in a worker process.
        names = (name for name, value in globals().items() if value is self)
        return next(names, None) or (UnreadableObject, tuple(self))


Resolution = ModuleObject | SourceObject | UnreadableObject

OPAQUE: Resolution = UnreadableObject("exists")
POSSIBLE: Resolution = UnreadableObject("possible")
MISSING: Resolution = UnreadableObject("absent")
ATTRIBUTE = UnreadableObject("exists", is_attribute=True)


T = TypeVar("T")

MAX_STEPS = 60
"""Imports, aliases and base classes that one name may lead through."""


class ResolutionMemo:
    """Answers, each with the files that it rests on.

    An answer that met a cycle depends on where the search began. It is kept only until that
    search ends, so that no result depends on the order of the questions.
    """

    def __init__(self) -> None:
        self.trail: set[str] = set()
        """The files consulted by the step under way."""
        self._settled: dict[Hashable, tuple[Any, set[str]]] = {}
        self._tentative: dict[Hashable, tuple[Any, set[str]]] = {}
        self._open: set[Hashable] = set()
        self._cuts = 0

    def answer(self, key: Hashable, step: Callable[[], T], in_cycle: T, too_deep: T) -> T:
        known = self._settled.get(key)
        if known is None:
            known = self._tentative.get(key)
            if known is not None:
                self._cuts += 1
            elif key in self._open or len(self._open) >= MAX_STEPS:
                self._cuts += 1
                return in_cycle if key in self._open else too_deep
            else:
                known = self._take(key, step)
        self.trail |= known[1]
        answer: T = known[0]
        return answer

    @contextmanager
    def apart(self) -> Iterator[set[str]]:
        """A search of its own, whatever is under way. It gives the files that it consults."""
        outer = self.trail, self._open, self._tentative, self._cuts
        self.trail, self._open, self._tentative = set(), set(), {}
        try:
            yield self.trail
        finally:
            self.trail, self._open, self._tentative, self._cuts = outer

    def _take(self, key: Hashable, step: Callable[[], object]) -> tuple[Any, set[str]]:
        outer, cuts, self.trail = self.trail, self._cuts, set()
        self._open.add(key)
        try:
            known = step(), self.trail
        finally:
            self._open.remove(key)
            self.trail = outer
        (self._settled if cuts == self._cuts else self._tentative)[key] = known
        if not self._open:
            self._tentative.clear()
        return known
