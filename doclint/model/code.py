"""What the Python source says of an API."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from doclint.model.text import Span, Text

ApiKind = Literal["function", "class", "method", "property", "attribute", "module", "guide"]
ParameterKind = Literal["positional-only", "positional", "args", "keyword-only", "kwargs"]
Value = str | int | float | bool | None

STARS = {"args": "*", "kwargs": "**"}


@dataclass(slots=True)
class Parameter:
    """A parameter of a signature, in the code or in a page's directive."""

    name: str
    kind: ParameterKind
    span: Span
    """From the stars or name to the end of the default."""
    default: str | None = None
    """The default's source text, on one line; None if there is no default."""
    annotation: str | None = None
    default_value: str | None = None
    """The literal that a default written as a name stands for, where the source settles it."""


@dataclass(slots=True)
class Signature:
    """The parameters that a caller passes: no `self` or `cls`; a class has its constructor's."""

    parameters: tuple[Parameter, ...]
    span: Span
    """From the opening bracket to the closing one, both included."""
    returns: str | None = None

    def get(self, name: str) -> Parameter | None:
        return next((parameter for parameter in self.parameters if parameter.name == name), None)


@dataclass(slots=True)
class ValueFacts:
    """What a body or an annotation says of the values of one parameter."""

    span: Span
    """The code that says it."""
    choices: tuple[Value, ...] = ()
    """Values that the parameter is compared with or looked up by."""
    closed: bool = False
    """Whether the code refuses every value outside `choices`."""
    mapping: dict[str, int] = field(default_factory=dict)
    """Names that the code turns into ints."""
    dtypes: tuple[str, ...] = ()
    """The dtypes that a check in the body lets through."""
    dtypes_closed: bool = False
    """Whether every call meets that check: it is in no branch, and no `return` comes before it."""
    fallback: str | None = None
    """The source text of what the body puts in the place of None."""


@dataclass(slots=True)
class Definition:
    """A function, class, method or property, read from its source."""

    kind: ApiKind
    qualname: str
    span: Span
    """The name after `def` or `class`."""
    signature: Signature | None
    """None where it cannot be known: a property, an enum, a constructor from outside the source."""
    docstring: Text | None
    """What stands between the quotes, first line and indentation as they are written."""
    constructor_docstring: Text | None = None
    """The docstring of a class's own `__init__`, where some projects list the parameters."""
    facts: dict[str, ValueFacts] = field(default_factory=dict)
    overloads: tuple[Signature, ...] = ()
    decorators: tuple[str, ...] = ()
    members: tuple[str, ...] = ()
    """An enum's members."""
    returns_value: bool = False
    """Whether the body returns or yields anything but None."""
    returned_names: tuple[str, ...] = ()
    """The variables of the tuple that the body returns, if it returns no other tuple."""
    returned_keys: tuple[str, ...] = ()
    """The keys of the dict that the body returns, if it writes that out in every `return`."""
    constructor_decorators: tuple[str, ...] = ()
    """Those of a class's own `__init__`."""


class Slot(NamedTuple):
    """A parameter, as far as it decides whether a call fits."""

    name: str
    kind: ParameterKind
    is_required: bool


class Callee(NamedTuple):
    """What a call must fit. An edit to a docstring or a body leaves it as it is."""

    signatures: tuple[tuple[Slot, ...], ...] = ()
    """Its own and then its overloads; none if that is unknown, or if it is not called."""
    is_method: bool = False
    decorators: tuple[str, ...] = ()

    @staticmethod
    def of(definition: Definition | None) -> Callee:
        if definition is None or definition.signature is None or definition.kind == "property":
            return Callee()
        signatures = tuple(
            tuple(
                Slot(it.name, it.kind, it.default is None and it.kind not in STARS)
                for it in signature.parameters
            )
            for signature in (definition.signature, *definition.overloads)
        )
        return Callee(signatures, definition.kind == "method", definition.decorators)


class Region(NamedTuple):
    """Whole lines of a source file that a definition is read from."""

    path: str
    first: int
    last: int
    digest: str
    """Changes with the text of the lines, not with their place in the file."""


class Target(NamedTuple):
    """Where a dotted name leads. It is found from module summaries alone, so it is cheap."""

    name: str
    status: Literal["python", "opaque", "missing"]
    kind: ApiKind | None = None
    path: str | None = None
    qualname: str | None = None
    regions: tuple[Region, ...] = ()
    """All that reading the definition depends on; its own lines come first."""
    trail: tuple[str, ...] = ()
    """Every file consulted on the way: re-exports, aliases and base classes."""


def starred(parameter: Parameter) -> str:
    return STARS.get(parameter.kind, "") + parameter.name


def spelt(signature: Signature | None) -> str | None:
    """The signature on one line, without annotations."""
    if signature is None:
        return None
    parts = []
    previous = None
    for parameter in signature.parameters:
        if previous == "positional-only" != parameter.kind:
            parts.append("/")
        if parameter.kind == "keyword-only" and previous not in ("keyword-only", "args"):
            parts.append("*")
        parts.append(spelt_parameter(parameter))
        previous = parameter.kind
    return f"({', '.join([*parts, '/'] if previous == 'positional-only' else parts)})"


def spelt_parameter(parameter: Parameter) -> str:
    default = "" if parameter.default is None else f"={parameter.default}"
    return starred(parameter) + default


def same_definition(first: Target, second: Target) -> bool:
    """Native APIs have no definition to compare, so theirs is told by the last part of the name."""
    if first.status != second.status or first.status == "missing":
        return False
    if first.status == "python":
        return (first.path, first.qualname) == (second.path, second.qualname)
    return first.name.rpartition(".")[2] == second.name.rpartition(".")[2]
