"""Checking data from TOML against the annotations of a dataclass."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from doclint.model.errors import DoclintError, unknown_name

T = TypeVar("T")
_NAMES = {str: "a string", int: "an integer", float: "a number", bool: "true or false"}


def validated(shape: type[T], data: object, place: str) -> T:
    """Make a `shape` from `data`, or raise `DoclintError` naming `place` and the key.

    Fields may be strings, numbers, booleans, literals, `X | None`, `tuple[X, ...]`,
    `dict[str, X]` or further dataclasses. The key of `some_field` is `some-field`.
    """
    return cast(T, _convert(shape, data, place))


def _convert(shape: Any, data: object, place: str) -> object:
    origin, arguments = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return _convert(next(a for a in arguments if a is not NoneType), data, place)
    if origin is Literal:
        if data not in arguments:
            raise DoclintError(f"{place}: {unknown_name('value', str(data), arguments)}")
        return data
    if origin is tuple:
        if not isinstance(data, list | tuple):
            raise DoclintError(f"{place} must be a list")
        return tuple([_convert(arguments[0], item, f"an item of {place}") for item in data])
    if origin is dict or is_dataclass(shape):
        if not isinstance(data, Mapping):
            raise DoclintError(f"{place} must be a table")
        if origin is dict:
            return {k: _convert(arguments[1], v, f"{place}.{k}") for k, v in data.items()}
        return _instantiate(shape, data, place)
    if type(data) is not shape and (shape, type(data)) != (float, int):
        raise DoclintError(f"{place} must be {_NAMES[shape]}")
    return data


def _instantiate(shape: Any, data: Mapping[str, object], place: str) -> object:
    hints = get_type_hints(shape)
    known = {field.name.replace("_", "-"): field for field in fields(shape)}
    for key in data:
        if key not in known:
            raise DoclintError(f"{place}: {unknown_name('key', key, known)}")
    for key, field in known.items():
        if key not in data and field.default is MISSING and field.default_factory is MISSING:
            raise DoclintError(f"{place} lacks the key {key!r}")
    names = {key: known[key].name for key in data}
    return shape(**{n: _convert(hints[n], data[k], f"{place}.{k}") for k, n in names.items()})
