"""Checking data from TOML against the annotations of a dataclass."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from doclint.model.errors import DoclintError, unknown_name
from doclint.model.finding import Words

T = TypeVar("T")
_STRINGS = tuple[str, ...]
_NAMES = {
    str: Words("a string", "字符串"),
    int: Words("an integer", "整数"),
    float: Words("a number", "数字"),
    bool: Words("true or false", " true 或 false"),
}


def validated(shape: type[T], data: object, place: str) -> T:
    """Make a `shape` from `data`, or raise `DoclintError` naming `place` and the key.

    Fields may be strings, numbers, booleans, literals, `X | None`, `tuple[X, ...]`,
    `dict[str, X]` or further dataclasses. The key of `some_field` is `some-field`.
    """
    return cast(T, _convert(shape, data, place))


def _convert(shape: Any, data: object, place: Words | str) -> object:
    if shape == _STRINGS and isinstance(data, list) and all(type(it) is str for it in data):
        return tuple(data)  # A glossary has thousands of these.
    origin, arguments = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return _convert(next(a for a in arguments if a is not NoneType), data, place)
    if origin is Literal:
        if data not in arguments:
            raise DoclintError(unknown_name(Words("value", "取值"), str(data), arguments).at(place))
        return data
    if origin is tuple:
        if not isinstance(data, list | tuple):
            raise DoclintError(f"{place} must be a list", f"{place} 必须是列表")
        inside = Words(f"an item of {place}", f"{place} 中的项")
        return tuple([_convert(arguments[0], item, inside) for item in data])
    if origin is dict or is_dataclass(shape):
        if not isinstance(data, Mapping):
            raise DoclintError(f"{place} must be a table", f"{place} 必须是表")
        if origin is dict:
            return {k: _convert(arguments[1], v, f"{place}.{k}") for k, v in data.items()}
        return _instantiate(shape, data, place)
    if type(data) is not shape and (shape, type(data)) != (float, int):
        en, zh = _NAMES[shape]
        raise DoclintError(f"{place} must be {en}", f"{getattr(place, 'zh', place)} 必须是{zh}")
    return data


def _instantiate(shape: Any, data: Mapping[str, object], place: Words | str) -> object:
    hints = get_type_hints(shape)
    known = {field.name.replace("_", "-"): field for field in fields(shape)}
    for key in data:
        if key not in known:
            raise DoclintError(unknown_name(Words("key", "键"), key, known).at(place))
    for key, field in known.items():
        if key not in data and field.default is MISSING and field.default_factory is MISSING:
            raise DoclintError(f"{place} lacks the key {key!r}", f"{place} 缺少键 {key!r}")
    names = {key: known[key].name for key in data}
    return shape(**{n: _convert(hints[n], data[k], f"{place}.{k}") for k, n in names.items()})
