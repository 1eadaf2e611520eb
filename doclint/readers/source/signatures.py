"""A function's signature, with the exact place and spelling of each part."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from doclint.model.code import Parameter, ParameterKind, Signature
from doclint.model.text import Span, Text
from doclint.readers.source.limits import check_signature, is_shallow
from doclint.readers.source.syntax import FunctionNode, ParsedLines, too_deep

_KEYWORD = re.compile(r"(?:async[\s\\]+)?(?:def|class)[\s\\]+(\w+)")
_NAME = re.compile(r"[^\s\\,:=)#]+")
_FILLER = re.compile(r"(?:[\s\\,:=*/]|#[^\n]*)*")
"""What can stand between the names, annotations and defaults of a parameter list."""
_ARROW = re.compile(r"[\s\\]*->[\s\\]*")
_OPENING = re.compile(r"#[^\n]*|(\()")
_CLOSING = re.compile(r"(?:[\s\\]|#[^\n]*)*\)")
_BRACKET = re.compile(r"""#[^\n]*|"[^"\n]*"|'[^'\n]*'|([][(])""")


def name_span(excerpt: ParsedLines, node: FunctionNode | ast.ClassDef) -> Span:
    header = _header(excerpt, node)
    keyword = _KEYWORD.match(header.value)
    return header.span(*keyword.span(1)) if keyword else header.span()


def _header(excerpt: ParsedLines, node: FunctionNode | ast.ClassDef) -> Text:
    """From `def` or `class` up to the first statement of the body."""
    first = node.body[0]
    decorators = getattr(first, "decorator_list", None)
    body = excerpt.span(decorators[0] if decorators else first)
    header = excerpt.text(excerpt.span(node).to(body.at_start()))
    return header[: header.value.rindex("@")] if decorators else header


def function_signature(excerpt: ParsedLines, node: FunctionNode) -> Signature:
    """As it is written, with `self`."""
    header = _header(excerpt, node)
    check_signature(header)
    if not is_shallow(header.value):
        raise too_deep(header.path, header.position(0)[0])
    return _HeaderReader(excerpt, header).signature(node)


class _HeaderReader:
    """Moves through the header's text beside its tree, which knows no brackets round a part."""

    def __init__(self, excerpt: ParsedLines, header: Text) -> None:
        self._excerpt = excerpt
        self._header = header
        self._text = excerpt.as_parsed(header)
        self._line_starts = {line: offset - column for offset, line, column in header.anchors}
        self._at = 0

    def signature(self, node: FunctionNode) -> Signature:
        opening = self._opening_bracket()
        self._at = opening + 1
        parameters = tuple([self._parameter(*part) for part in _parts(node.args)])
        self._skip(_FILLER)
        self._at += 1
        brackets = self._header.span(opening, self._at)
        return Signature(parameters, brackets, self._code(node.returns, _ARROW))

    def _opening_bracket(self) -> int:
        """The first round one outside the square brackets of type parameters."""
        depth = 0
        for token in _BRACKET.finditer(self._header.value):
            if token[1] == "(" and not depth:
                return token.start()
            depth += (token[1] == "[") - (token[1] == "]")
        return 0

    def _parameter(self, node: ast.arg, kind: ParameterKind, value: ast.expr | None) -> Parameter:
        before = self._at
        start = self._skip(_FILLER)
        name = self._text[start : self._skip(_NAME)]
        if kind in ("args", "kwargs"):
            start = self._text.rindex("*", before, start) - (kind == "kwargs")
        annotation = self._code(node.annotation, _FILLER)
        default = self._code(value, _FILLER)
        return Parameter(name, kind, self._header.span(start, self._at), default, annotation)

    def _code(self, node: ast.expr | None, lead: re.Pattern[str]) -> str | None:
        """The expression that follows `lead`, with its brackets, on one line."""
        if node is None:
            return None
        span = self._excerpt.span(node)
        inner = self._line_starts[span.line] + span.column
        start = min(self._skip(lead), inner)
        self._at = self._line_starts[span.end_line] + span.end_column
        for token in _OPENING.finditer(self._text, start, inner):
            if token[1]:
                self._skip(_CLOSING)
        code = self._header.value[start : self._at]
        return _one_line(code) if "\n" in code else code

    def _skip(self, pattern: re.Pattern[str]) -> int:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return self._at


def _parts(args: ast.arguments) -> Iterator[tuple[ast.arg, ParameterKind, ast.expr | None]]:
    positional = [*args.posonlyargs, *args.args]
    defaults = [None] * (len(positional) - len(args.defaults)) + [*args.defaults]
    for place, (node, default) in enumerate(zip(positional, defaults, strict=True)):
        yield node, "positional-only" if place < len(args.posonlyargs) else "positional", default
    if args.vararg:
        yield args.vararg, "args", None
    for node, default in zip(args.kwonlyargs, args.kw_defaults, strict=True):
        yield node, "keyword-only", default
    if args.kwarg:
        yield args.kwarg, "kwargs", None


def _one_line(code: str) -> str:
    try:
        return ast.unparse(ast.parse(f"({code})", mode="eval"))
    except SyntaxError:
        return " ".join(code.split())
