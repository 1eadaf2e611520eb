"""What a name can turn out to mean."""

from __future__ import annotations

from typing import Literal, NamedTuple

from doclint.model.code import Region
from doclint.readers.source.bindings import Binding


class Module(NamedTuple):
    name: str


class Written(NamedTuple):
    """A function, class or value that stands in a file of the source."""

    path: str
    qualname: str
    binding: Binding
    earlier: tuple[Binding, ...] = ()
    """The `@overload` signatures that come before a function."""
    owner: Written | None = None
    """The class through which it was reached."""
    wrappers: tuple[str, ...] = ()
    """What it was passed through by a call, as in `size = property(get_size)`."""
    doc: Written | None = None
    """An assignment to its `__doc__`."""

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


class Unread(NamedTuple):
    """A name with nothing behind it that can be read."""

    certainty: Literal["exists", "possible", "absent"]
    """`possible`: only `import *` from a module that cannot be read could bring it."""
    origin: str = ""
    """Its dotted name in a library outside the source."""
    is_attribute: bool = False

    def __reduce__(self) -> str | tuple[type[Unread], tuple[object, ...]]:
        # The constants below are told apart by identity, also in a worker process.
        names = (name for name, value in globals().items() if value is self)
        return next(names, None) or (Unread, tuple(self))


Meaning = Module | Written | Unread

OPAQUE: Meaning = Unread("exists")
POSSIBLE: Meaning = Unread("possible")
MISSING: Meaning = Unread("absent")
ATTRIBUTE = Unread("exists", is_attribute=True)
