"""What a module summary is made of: plain data, so that it can be cached as JSON."""

from __future__ import annotations

from typing import Literal, TypedDict

BindingKind = Literal["function", "class", "module", "import", "alias", "call", "value", "deleted"]
Condition = Literal["branch", "handler", "typing"]
"""Under an `if` or `try`; in an `except` clause; under `if TYPE_CHECKING`."""


class _Bound(TypedDict):
    kind: BindingKind
    line: int
    """The statement's first line, decorators included."""


class Binding(_Bound, total=False):
    """One statement that gives a name a meaning."""

    when: Condition
    last: int
    digest: str
    """Of the lines from `line` to `last`. For a class, they end with its last attribute."""
    to: str
    """The module imported (`..a`), the dotted name assigned, or the dotted name called."""
    name: str
    """The name imported from `to`, or the dotted first argument of a call."""
    strings: list[str]
    """The items of a list of names."""
    decorators: list[str]
    bases: list[str]
    """Dotted names; an empty string for a base that is computed."""
    members: dict[str, list[Binding]]
    attributes: list[str]
    """What a class's methods assign to `self`."""
    uses: list[str]
    """Dotted names in defaults and annotations, and the tables that the body names."""
    documented: int
    """How many lines after `line` the docstring ends, plus one."""
    head: str
    """A digest of a function's lines before its body, or of a class's attributes."""
    forwards: bool
    """A function that takes nothing but `*args` and `**kwargs`."""
    has_fields: bool
    """A class with annotated attributes."""
    options: dict[str, bool | None]
    """A class decorator's `init`, `slots` and `auto_attribs`; None for one that is computed."""
    dynamic: bool
    """A class or a table that can have members that are not written in it."""


BindingsByName = dict[str, list[Binding]]
"""Each name's bindings, in the order of the file."""


class Summary(TypedDict):
    """All that is needed to follow names through one module."""

    names: BindingsByName
    stars: list[Binding]
    exports: list[str] | None
    """`__all__`: names, `*x` for all of the list `x`, `-x` for a removal, `?` for the unknown."""
    docs: dict[str, Binding]
    """`NAME.__doc__ = ...` and `add_docstr(NAME, "...")`. An alias is another's `__doc__`."""
    writes_globals: bool
    has_getattr: bool
