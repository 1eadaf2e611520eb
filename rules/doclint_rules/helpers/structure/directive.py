"""How the signature on a page differs from the code's, and the edits that make it the same."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from doclint.compare.defaults.values import is_default
from doclint.model.code import Parameter, Signature, starred
from doclint.model.finding import Edit, Words
from doclint.model.page import Declaration
from doclint.model.text import Span
from doclint.rule import Context
from doclint_rules.helpers.structure.blame import quoted
from doclint_rules.helpers.structure.listing import is_variadic

_OPENING = re.compile("[(（]")
# In a heading, unlike a directive, these would start emphasis, a reference or a substitution.
_MARKUP = re.compile(r"\*(?=[*\w])|(?<=\w)_(?=[,)'\"]|$)|[`|\\]")
_NOT_FOR_READERS = re.compile(r"^_|[=.]_|=object\(\)$|=\.\.\.$|=lambda\b")
"""A private name, a bare sentinel, the `...` of a stub, or a function."""
_LINE_END = 10**9


class Difference(NamedTuple):
    message: Words
    parts: list[str]


def differences(
    code: Signature, written: tuple[Parameter, ...], described: Collection[str] = ()
) -> list[Difference]:
    """Each way in which the written parameters are not the code's.

    `described` are the names that the docstring lists, which may be what `*args` stands for.
    """
    actual = {starred(parameter): parameter for parameter in code.parameters}
    listed = {starred(parameter): parameter for parameter in written}
    missing = [name for name in actual if name not in listed and not _is_private(actual[name])]
    extra = [name for name in listed if name not in actual]
    spelt_out = [listed[name] for name in extra]
    if _spells_out_keywords(code, missing, spelt_out) or _spells_out_stars(
        code, missing, spelt_out, described
    ):
        missing, extra = [], []
    found = [Difference(it, _parts(missing, extra)) for it in _names(missing, extra)]
    if len(listed) < len(written):
        found.append(Difference(Words("it names a parameter twice", "有重复的参数"), ["repeated"]))
    due = [n for n, p in actual.items() if n in listed and p.kind != "keyword-only"]
    positional = set(due)
    order = [name for name in listed if name in positional]
    if moved := [name for name, there in zip(due, order, strict=True) if name != there]:
        message = Words(f"the code's order is {quoted(moved)}", f"代码中的顺序为 {quoted(moved)}")
        found.append(Difference(message, [f"moved {name}" for name in moved]))
    for name, parameter in actual.items():
        if name in listed and not _has_same_default(parameter, listed[name]):
            found.append(_default(parameter, listed[name]))
    return found


def _is_private(parameter: Parameter) -> bool:
    return parameter.name.startswith("_") and parameter.default is not None


def _spells_out_keywords(code: Signature, missing: list[str], extra: list[Parameter]) -> bool:
    """Whether the page names the keywords that the code takes through `**kwargs`."""
    return (
        bool(extra)
        and any(parameter.kind == "kwargs" for parameter in code.parameters)
        and all(name.startswith("**") for name in missing)
        and all(parameter.default is not None for parameter in extra)
    )


def _spells_out_stars(
    code: Signature, missing: list[str], extra: list[Parameter], described: Collection[str]
) -> bool:
    """Whether the page names what `*args` stands for, and the docstring bears it out."""
    return (
        bool(extra)
        and any(parameter.kind == "args" for parameter in code.parameters)
        and all(name.startswith("*") for name in missing)
        and not any(is_variadic(it) or code.get(it.name) for it in extra)
        and all(it.name in described for it in extra)
    )


def differs_in_stars_alone(code: Signature, written: tuple[Parameter, ...]) -> bool:
    """Whether all is the same but what stands, if anything, for `*args` and `**kwargs`."""
    fixed = tuple(it for it in code.parameters if not is_variadic(it))
    names = {parameter.name for parameter in fixed}
    shared = tuple(it for it in written if it.name in names)
    return len(fixed) < len(code.parameters) and not differences(
        Signature(fixed, code.span), shared
    )


def _names(missing: list[str], extra: list[str]) -> list[Words]:
    lacks, has = quoted(missing), quoted(extra)
    if missing and extra:
        return [Words(f"it has {has} where the code has {lacks}", f"写作 {has}，代码中为 {lacks}")]
    if missing:
        return [Words(f"it lacks {lacks}", f"缺少 {lacks}")]
    return [Words(f"the code takes no {has}", f"代码中没有 {has}")] if extra else []


def _has_same_default(actual: Parameter, written: Parameter) -> bool:
    if actual.default is None or written.default is None:
        return actual.default == written.default
    return is_default(actual, written.default) is not False


def _default(actual: Parameter, written: Parameter) -> Difference:
    here, there = _plain(written), _plain(actual)
    return Difference(_names([there], [here])[0], _parts([there], [here]))


def _parts(missing: list[str], extra: list[str]) -> list[str]:
    return [*(f"has {it}" for it in extra), *(f"lacks {it}" for it in missing)]


def _plain(parameter: Parameter) -> str:
    if parameter.default is None:
        return starred(parameter)
    is_hidden = parameter.default.startswith("_")
    return f"{parameter.name}={(is_hidden and parameter.default_value) or parameter.default}"


def shown(signature: Signature) -> str:
    """The signature in brackets, without annotations."""
    return "({})".format(", ".join(_with_marks(signature, {})))


def _with_marks(signature: Signature, texts: dict[str, str]) -> list[str]:
    """The text of every parameter, with the `/` and `*` that stand between them."""
    pieces = []
    previous = None
    for parameter in signature.parameters:
        if previous == "positional-only" and parameter.kind != previous:
            pieces.append("/")
        if parameter.kind == "keyword-only" and previous not in ("args", "keyword-only"):
            pieces.append("*")
        pieces.append(texts.get(parameter.name) or _plain(parameter))
        previous = parameter.kind
    return [*pieces, "/"] if previous == "positional-only" else pieces


def loses_something(code: Signature, written: tuple[Parameter, ...]) -> bool:
    """Whether the code's signature might tell a reader less than the written one does.

    A page may have a telling name for `*args`, or None where the code has a sentinel such as `9`.
    The code's private names mean nothing to a reader.
    """
    listed = {parameter.name: parameter for parameter in written}
    lacks_stars = any(is_variadic(it) and it.name not in listed for it in code.parameters)
    if lacks_stars and any(code.get(name) is None for name in listed):
        return True
    for actual in code.parameters:
        theirs = listed.get(actual.name)
        if theirs and _has_same_default(actual, theirs):
            continue
        if _NOT_FOR_READERS.search(_plain(actual)):
            return True
        if theirs and theirs.default == "None" and actual.default not in (None, "True", "False"):
            return True
    return False


def rewrite(page: Declaration, code: Signature, lead: str | None, context: Context) -> list[Edit]:
    """Edits that give the page the code's signature. What is right in it stays as written.

    So does `lead`, the `self` that some pages write first.
    """
    if page.signature is not None:
        span = page.signature.span
    else:
        opening = _OPENING.search(page.head.value)
        span = page.head.span(opening.start()) if opening else page.head.span().at_end()
    text = _rewritten(page, code, lead, context)
    return [Edit(span, text), *_underlines(page, span, text, context)]


def _rewritten(page: Declaration, code: Signature, lead: str | None, context: Context) -> str:
    written = page.signature.parameters if page.signature else ()
    listed = {parameter.name: parameter for parameter in written}
    texts = {p.name: _text(p, listed.get(p.name), page, context) for p in code.parameters}
    gaps = {
        (texts.get(left.name), texts.get(right.name)): context.quote(
            left.span.at_end().to(right.span.at_start())
        )
        for left, right in pairwise(written)
    }
    pieces = ([lead] if lead else []) + _with_marks(code, texts)
    pieces = [r"\*" if piece == "*" and _is_title(page) else piece for piece in pieces]
    parts = pieces[:1]
    for couple in pairwise(pieces):
        gap = gaps.get(couple, "")
        parts += [gap if gap.strip(" \t\n\\") == "," else ", ", couple[1]]
    return "({})".format("".join(parts))


def _text(actual: Parameter, written: Parameter | None, page: Declaration, context: Context) -> str:
    kept = ""
    text = _plain(actual)
    if written and starred(written) == starred(actual):
        source = context.quote(written.span)
        if _has_same_default(actual, written):
            return source
        if not is_variadic(actual):
            kept, text = _up_to_default(source, written, actual), text.partition("=")[2]
    return kept + (_MARKUP.sub(r"\\\g<0>", text) if _is_title(page) else text)


def _is_title(page: Declaration) -> bool:
    """In a title of reStructuredText, stars and the like must be escaped."""
    return page.directive is None and page.markup == "rst"


def _up_to_default(source: str, written: Parameter, actual: Parameter) -> str:
    """The name and annotation as written, with the `=` if the code has a default."""
    name, sign, rest = source.partition("=")
    if actual.default is None:
        return name.rstrip()
    if not sign:
        return name + (" = " if written.annotation else "=")
    return name + sign + rest[: len(rest) - len(rest.lstrip(" "))]


def _underlines(page: Declaration, span: Span, text: str, context: Context) -> list[Edit]:
    """An underline grows with its heading, and shrinks with it if it was a close fit."""
    if page.underline is None:
        return []
    line = span._replace(column=1, end_column=_LINE_END)
    old = _width(context.quote(line).rstrip())
    new = old - _width(context.quote(span)) + _width(text)
    ruler = page.underline.value
    if new == len(ruler) or (new < len(ruler) and old != len(ruler)):
        return []
    spans = [page.underline.span()]
    above = line._replace(line=line.line - 1, end_line=line.line - 1)
    if above.line and context.quote(above).rstrip() == ruler:
        spans.append(above._replace(end_column=len(ruler) + 1))
    return [Edit(place, ruler[0] * new) for place in spans]


def _width(text: str) -> int:
    """Columns, as docutils counts them."""
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
