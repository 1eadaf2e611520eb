"""Comparing two spellings of a value, such as `3./4` and `0.75`. Nothing is ever executed."""

from __future__ import annotations

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from doclint.languages.characters import ascii_forms
from doclint.model.code import Parameter

_MAX_LENGTH = 400
_MAX_EXPONENT = 128
_CONSTANTS = {
    "none": None,
    "true": True,
    "false": False,
    "pi": math.pi,
    "π": math.pi,
    "inf": math.inf,
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
    ast.BitXor: operator.pow,  # Prose writes 2^20.
    ast.LShift: operator.lshift,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_EMPTY_CALLS = {"list()": (), "tuple()": (), "set()": (), "dict()": (), "str()": ""}
_CONSTANT = re.compile(r"(?:[A-Za-z_]\w*\.)+[A-Z][A-Z_]\w*")
_DTYPE = re.compile(r"(?:b?float|u?int|complex)\d+|bool")
_CALL = re.compile(r"([A-Z]\w*)\(.*\)")
"""An instance of a class. A function may be another's alias, but a class seldom is."""
_CLASS_ITSELF = re.compile(r"<class '[\w.]+'>")
"""What is printed for a field's `default_factory`, where the default is what the factory makes."""
_QUALIFIER = re.compile(r"(?<![\w.])(?:[A-Za-z_]\w*\.)+|\s")


class NamedValue(NamedTuple):
    """A dotted name: a constant, an enum's member, or a string that lost its quotes."""

    dotted: str

    @property
    def last(self) -> str:
        return self.dotted.rpartition(".")[2]


class Unknown(NamedTuple):
    """An expression whose value only running it would tell, without spaces and qualifiers."""

    text: str


@lru_cache(maxsize=4096)
def value_of(source: str) -> object:
    """None, a bool, a number, a string, a tuple (any container), a `NamedValue` or an `Unknown`."""
    source = ascii_forms(source).strip()
    if len(source) <= _MAX_LENGTH:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return _evaluate(ast.parse(source, mode="eval").body)
        except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
            pass
    return Unknown(_QUALIFIER.sub("", source))


def is_literal(value: object) -> bool:
    """Whether a result of `value_of` is known through and through."""
    if isinstance(value, NamedValue | Unknown):
        return False
    return not isinstance(value, tuple) or all(is_literal(item) for item in value)


def _evaluate(node: ast.expr) -> object:
    match node:
        case ast.Constant(value) if value is not Ellipsis:
            return value
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return tuple([_evaluate(item) for item in items])
        case ast.Dict(keys, values) if all(keys):
            return tuple(
                [(_evaluate(k), _evaluate(v)) for k, v in zip(keys, values, strict=True) if k]
            )
        case ast.UnaryOp(sign, operand):
            return _calculate(sign, _evaluate(operand))
        case ast.BinOp(left, sign, right):
            return _calculate(sign, _evaluate(left), _evaluate(right))
        case ast.Call(ast.Name("float"), [ast.Constant(str(digits))]):
            return float(digits)
        case ast.Name() | ast.Attribute():
            name = NamedValue(ast.unparse(node))
            is_plain = name.dotted == name.last or name.last in ("pi", "inf")
            return _CONSTANTS.get(name.last.lower(), name) if is_plain else name
    source = ast.unparse(node)
    return _EMPTY_CALLS.get(source, Unknown(_QUALIFIER.sub("", source)))


def _calculate(sign: ast.AST, *operands: Any) -> object:
    apply = _OPERATORS.get(type(sign))
    if apply is None or not all(isinstance(operand, int | float) for operand in operands):
        raise ValueError("not arithmetic")
    if apply in (operator.pow, operator.lshift) and abs(operands[1]) > _MAX_EXPONENT:
        raise ValueError("too big")
    result = apply(*operands)
    float(result.real)  # Refuses an int that has outgrown every real default.
    return result


def same_value(actual: str, written: str) -> bool | None:
    """Whether `written` spells the value of the source text `actual`; None if it cannot be told.

    Quotes, letter case, qualifiers and the kind of sequence do not count, and a number with many
    digits may be rounded.
    """
    if "{}" in (actual, written) and {actual, written} & {"[]", "()"}:
        return False
    if _CLASS_ITSELF.fullmatch(written) and is_literal(value_of(actual)):
        return False
    return actual == written or _same(value_of(actual), value_of(written))


def is_default(parameter: Parameter, written: str) -> bool | None:
    """`same_value` for a parameter's default, which may be a name that stands for a literal."""
    spellings = [text for text in (parameter.default, parameter.default_value) if text is not None]
    verdicts = [same_value(text, written) for text in spellings]
    return True if any(verdicts) else False if False in verdicts else None


def _same(actual: object, written: object) -> bool | None:
    if isinstance(actual, Unknown) or isinstance(written, Unknown):
        return _same_unknown(actual, written)
    if isinstance(actual, NamedValue):
        return _same_as_name(actual, written)
    if isinstance(written, NamedValue):
        if isinstance(actual, str):
            is_same = actual.lower() in (written.last.lower(), written.dotted.lower())
            return is_same or (False if written.dotted == written.last else None)
        return False if _is_misspelt_keyword(actual, written) else None
    if isinstance(actual, tuple) and isinstance(written, tuple):
        verdicts = [_same(a, w) for a, w in zip(actual, written, strict=False)]
        if len(actual) != len(written) or False in verdicts:
            return False
        return all(verdicts) or None
    if isinstance(actual, int | float) and isinstance(written, int | float):
        return _same_number(actual, written)
    if isinstance(actual, str) or isinstance(written, str):
        # Writers put quotes round the name of a constant, too: "Mode.FAST" for "fast".
        is_constant = isinstance(written, str) and _CONSTANT.fullmatch(written)
        return str(actual).lower() == str(written).lower() or (None if is_constant else False)
    return actual == written


def _is_misspelt_keyword(actual: object, written: NamedValue) -> bool:
    """`Flase` and `Ture` have the right letters in the wrong order."""
    is_keyword = actual is None or isinstance(actual, bool)
    return is_keyword and sorted(written.dotted.lower()) == sorted(str(actual).lower())


def _same_unknown(actual: object, written: object) -> bool | None:
    if isinstance(actual, str) and isinstance(written, Unknown):
        return _QUALIFIER.sub("", actual).lower() == written.text.lower() or None
    callees = [_CALL.fullmatch(it.text) for it in (actual, written) if isinstance(it, Unknown)]
    if len({call[1] for call in callees if call}) == 2 or (written is None and any(callees)):
        return False
    return actual == written or None


def _same_as_name(actual: NamedValue, written: object) -> bool | None:
    word = written.last if isinstance(written, NamedValue) else written
    if isinstance(word, str):
        lasts = {name.rpartition(".")[2].lower().rstrip("_") for name in (word, actual.last)}
        if len(lasts) == 1:
            return True
        if all(map(_DTYPE.fullmatch, lasts)):
            return False
    # Two members of one enum differ. Any other two names may be aliases.
    if isinstance(written, NamedValue):
        owners = [name.dotted.split(".")[-2:-1] for name in (actual, written)]
        if owners[0] and owners[0] == owners[1]:
            return False
    return None


def _same_number(actual: float, written: float) -> bool:
    if isinstance(written, bool) and not isinstance(actual, bool):
        return False  # A flag may be given as 1, but a number is never given as True.
    if actual == written:
        return True
    if isinstance(actual, int) or max(abs(actual), abs(written)) > 1e300:
        return False
    shown = _digits(written)
    is_rounded = _digits(actual) >= 6 and shown >= 2
    return math.isclose(actual, written, rel_tol=1e-9) or (
        is_rounded and abs(actual - written) < 10.0 ** (_magnitude(actual) - shown + 1)
    )


def _digits(number: float) -> int:
    """How many significant digits a number has."""
    return len(f"{abs(number):.14e}".partition("e")[0].replace(".", "").rstrip("0"))


def _magnitude(number: float) -> int:
    return int(f"{number:e}".partition("e")[2])
