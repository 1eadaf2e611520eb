"""Reduces TeX to what is left without its markup and the names of its symbols."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from doclint.languages.characters import ascii_forms
from doclint.languages.wordlists import pattern

_LAYOUT = pattern(
    r"\\{1,2}(?:(?:begin|end) ?\{\w{1,20}\*?\}(?:\{[lcr| ]{1,12}\})?|(?:label|tag)\{[^{}]{0,40}\})"
    r"|^[ \t]{0,80}(?::[\w-]{1,20}:.*$|\.\. math::)"
)
_ROW_END = pattern(r"\\\\(?![a-z]{2}|[_{}|])|\n[ \t]*\n")
_BRACED = r"\{(?:[^{}]|\{[^{}]{0,60}\}){0,80}\}"
_SUBSCRIPT = pattern(rf"(?<!\\)_ ?(?:{_BRACED}|\\?\w+)|\[-?\d\]")
_LIMIT = pattern(rf"(sum|prod|int)(?:\\{{1,2}}limits)?\s{{0,3}}\^ ?(?:{_BRACED}|\w)")
_DECORATION = pattern(r"\^ ?(?:\{ ?(?:\\{1,2}prime|'|\*|\(\w+\)) ?\}|\\{1,2}prime|\*)")
_TOKEN = pattern(r"[a-z]+(?:\d+[a-z]*)?|\d+(?:\.\d+)?|<=|>=|!=|\*\*|[-+/^=<>≤≥≠−]")
_JOINER = pattern(r"(?<=[a-z\d])\\{0,2}_\{?(?=[a-z\d])")
_HYPHEN = pattern(r"(?<=[a-z]{3})-(?=[a-z]{3})")
_MARKUP = frozenset({
    "left", "right", "big", "bigg", "bigl", "bigr", "text", "textrm", "textbf", "textit", "mathrm",
    "mathbf", "mathit", "mathcal", "mathbb", "mathtt", "mathsf", "mathop", "boldsymbol", "bm", "rm",
    "bf", "it", "operatorname", "mbox", "quad", "qquad", "displaystyle", "limits", "cdot", "times",
    "ast", "nonumber", "newline", "space", "if", "for", "where", "when", "otherwise", "else",
})  # fmt: skip
_OPERATORS = {
    "frac": "/", "dfrac": "/", "tfrac": "/", "over": "/", "div": "/", "mean": "/",
    "**": "^", "ln": "log", "ge": ">=", "geq": ">=",
    "le": "<=", "leq": "<=", "leqslant": "<=", "≤": "<=",
    "geqslant": ">=", "≥": ">=", "lt": "<", "gt": ">", "ne": "!=", "neq": "!=", "≠": "!=",
    "lfloor": "floor", "lceil": "ceil", "gets": "=", "leftarrow": "=",
}  # fmt: skip
_FUNCTIONS = frozenset({
    "sum", "prod", "log", "exp", "sqrt", "max", "min", "floor", "ceil", "sin", "cos", "tan", "sinh",
    "cosh", "tanh",
})  # fmt: skip
FUNCTIONS = _FUNCTIONS | {
    "abs", "sign", "arcsin", "arccos", "arctan", "erf", "sigmoid", "softmax", "softplus", "relu",
}  # fmt: skip
"""The names that are no symbols. Some formulas write the last few as a letter or a sign."""


@dataclass
class Equation:
    """One row of a formula."""

    source: str

    @cached_property
    def letters(self) -> str:
        """What is left without markup. Equal letters mean equal formulas."""
        return letters(self.source)

    @cached_property
    def skeleton(self) -> Counter[str]:
        """The operators, functions and numbers: what renaming and reordering leave alone."""
        return _skeleton(self.source)

    @cached_property
    def terms(self) -> list[str]:
        """Its symbols, numbers and operators in order. A subscript is part of its symbol."""
        return _tokens(_JOINER.sub("", _bare(self.source)))


def _tokens(tex: str) -> list[str]:
    found = _TOKEN.findall(tex)
    return [_OPERATORS.get(token, token) for token in found if token not in _MARKUP]


def _bare(tex: str) -> str:
    return _LAYOUT.sub(" ", ascii_forms(tex).lower()).replace("1j", "i")


def letters(tex: str) -> str:
    """The letters, figures and operators of a formula, or of any text that may hold one."""
    return "".join(_tokens(_bare(tex)))


def _skeleton(tex: str) -> Counter[str]:
    text = _HYPHEN.sub(" ", _DECORATION.sub(" ", _bare(tex)))
    tokens = _tokens(_LIMIT.sub(r"\1 ", _SUBSCRIPT.sub(" ", text)))
    kept: Counter[str] = Counter()
    for previous, token in zip(["", *tokens], tokens, strict=False):
        if (previous, token) == ("e", "^"):
            kept["exp"] += 1
        elif (previous, token) == ("/", "1"):
            # A factor of one over n is a division by n.
            continue
        elif token[0].isdigit():
            kept[f"{float(token):g}"] += 1
        elif token in _FUNCTIONS or not token[0].isalpha():
            kept[token] += 1
    return kept


def equations(tex: str) -> list[Equation]:
    """The rows of a formula. A row without an equals sign goes on from the one before it."""
    rows: list[list[str]] = []
    for row in _ROW_END.split(_LAYOUT.sub(" ", tex)):
        if "=" in _SUBSCRIPT.sub("", row) or not rows:
            rows.append([])
        rows[-1] += row.split()
    return [equation for words in rows if (equation := Equation(" ".join(words))).letters]
