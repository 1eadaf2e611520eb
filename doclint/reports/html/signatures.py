"""The row that sets the code's signature against the page's directive."""

from __future__ import annotations

from doclint.model.code import STARS, Definition, Parameter, Signature
from doclint.model.pair import Pair
from doclint.model.text import Span, Text
from doclint.reports.html.rows import Row
from doclint.reports.html.units import DisplayUnit, UnitPlace


def signature_row(pair: Pair) -> Row:
    row = Row(UnitPlace("signature"))
    if pair.code:
        row.en = _pieces(pair.name, pair.code)
    if pair.page:
        if directive := pair.page.directive:
            row.zh.append(_piece(f"{directive.value} ", directive.span(), "keyword"))
        row.zh.append(DisplayUnit("signature", pair.page.head, pair.page.head.span()))
    return row


def _pieces(name: str, code: Definition) -> list[DisplayUnit]:
    """The signature as a caller sees it, each parameter at its place in the source."""
    pieces = [_piece(f"{code.kind} ", None, "keyword"), _piece(name, code.span)]
    if code.signature:
        pieces += [_piece("(", None), *_parameters(code.signature), _piece(")", None)]
    return pieces


def _parameters(signature: Signature) -> list[DisplayUnit]:
    listed = []
    previous = ""
    for parameter in signature.parameters:
        if previous == "positional-only" != parameter.kind:
            listed.append(_piece("/", None))
        if parameter.kind == "keyword-only" and previous not in ("args", "keyword-only"):
            listed.append(_piece("*", None))
        listed.append(_piece(_written(parameter), parameter.span))
        previous = parameter.kind
    if previous == "positional-only":
        listed.append(_piece("/", None))
    return [piece for unit in listed for piece in (_piece(", ", None), unit)][1:]


def _written(parameter: Parameter) -> str:
    text = STARS.get(parameter.kind, "") + parameter.name
    if parameter.annotation:
        text += f": {parameter.annotation}"
    if parameter.default is not None:
        text += (" = " if parameter.annotation else "=") + parameter.default
    return text


def _piece(text: str, span: Span | None, kind: str = "piece") -> DisplayUnit:
    """Without a span, the piece stands in no file and is never marked."""
    span = span or Span("en", "", 1, 1, 1, 1)
    return DisplayUnit(kind, Text.at(text, span.side, span.path, *span.start), span)
