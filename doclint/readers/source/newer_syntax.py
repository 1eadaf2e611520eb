"""Reading Python that is newer than the running interpreter.

libcst parses every version. The constructs that an older `ast` refuses say nothing that the
reader needs from `ast`, so they are overwritten in place and every other character keeps its line
and column. Signatures and docstrings are still read from the real text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import cast

import libcst as cst
from libcst.metadata import CodeRange, MetadataWrapper, PositionProvider

from doclint.readers.source.limits import has_more_tokens, is_shallow

MAX_CHARACTERS = 2**20
MAX_TOKENS = 200_000
"""libcst needs two kilobytes of memory for each."""
_NEW_STATEMENT = re.compile(r"\s*(?:(?:async\s+)?def\s+\w+\[|class\s+\w+\[|type\s+\w|except\*)")
_TEMPLATE = getattr(cst, "TemplatedString", cst.FormattedString)


def in_older_syntax(text: str, refusal: SyntaxError) -> str:
    """`text` as Python 3.10 reads it. Raises `SyntaxError` if it is valid in no version."""
    if len(text) > MAX_CHARACTERS or has_more_tokens(text, MAX_TOKENS) or not is_shallow(text):
        if _looks_new(refusal, text):
            refusal.msg += " (the file is too long or too deeply nested to read as newer Python)"
        raise refusal
    try:
        module = cst.parse_module(text)
    except cst.ParserSyntaxError as error:
        raise _real_fault(refusal, error, text) from None
    except (cst.CSTValidationError, cst.CSTLogicError):
        raise refusal from None
    try:
        places = MetadataWrapper(module, unsafe_skip_copy=True).resolve(PositionProvider)
    except KeyError:
        # That is what libcst's clean-up makes of running out of stack.
        raise RecursionError from None
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    characters = list(text)
    # Nodes come innermost first, so what is written over a whole construct has the last word.
    for node in places:
        for place, opening, closing in _overwritten(node, places):
            start = starts[place.start.line - 1] + place.start.column
            end = starts[place.end.line - 1] + place.end.column
            characters[start:end] = _blank(text[start:end], opening, closing)
    return "".join(characters)


def _overwritten(
    node: cst.CSTNode, places: Mapping[cst.CSTNode, CodeRange]
) -> Iterator[tuple[CodeRange, str, str]]:
    """The stretches of `node` to blank out, each with what to put at its two ends."""
    if isinstance(node, cst.FunctionDef) and node.type_parameters:
        # The parameters' bracket moves forward, so that line breaks stay inside brackets.
        start, end = places[node.type_parameters].start, places[node.params].start
        yield CodeRange(start, end), "(", ""
    elif isinstance(node, cst.ClassDef) and node.type_parameters:
        place = places[node.type_parameters]
        if isinstance(node.lpar, cst.LeftParen):
            yield CodeRange(place.start, places[node.lpar].end), "(", ""
        else:
            yield place, "(", ")"
    elif isinstance(node, cst.TypeAlias):
        end = places[cast(cst.CSTNode, node.whitespace_after_equals)].end
        yield CodeRange(places[node].start, end), f"{node.name.value}=", ""
    elif _is_interpolated(node):
        yield places[node], "(_", ")"
    elif isinstance(node, cst.ExceptStarHandler):
        yield CodeRange(places[node].start, places[node.whitespace_after_star].end), "except", ""
    elif isinstance(node, cst.Index) and node.star:
        yield places[node], "(", ")"
    elif isinstance(node, cst.Annotation) and isinstance(node.annotation, cst.StarredElement):
        place = places[node.annotation]
        yield place, "_" * max(place.end.column - place.start.column, 1), ""
    caught = node.type if isinstance(node, cst.ExceptHandler | cst.ExceptStarHandler) else None
    if isinstance(caught, cst.Tuple) and not caught.lpar:
        yield places[caught], "(", ")"


def _is_interpolated(node: cst.CSTNode) -> bool:
    while isinstance(node, cst.ConcatenatedString):
        if isinstance(node.left, (cst.FormattedString, _TEMPLATE)):
            return True
        node = node.right
    return isinstance(node, (cst.FormattedString, _TEMPLATE))


def _blank(text: str, opening: str, closing: str) -> str:
    blank = re.sub(r"[^\n]", " ", text)
    if "\n" in blank and "(" not in opening:
        blank = blank.replace(" \n", "\\\n")
    return opening + blank[len(opening) : len(blank) - len(closing)] + closing


def _real_fault(refusal: SyntaxError, error: cst.ParserSyntaxError, text: str) -> SyntaxError:
    """`ast` words a fault better, but it may have stopped early, at syntax that is merely new."""
    if error.raw_line <= (refusal.lineno or 1) + 1 or not _looks_new(refusal, text):
        return refusal
    fault = SyntaxError("invalid syntax")
    fault.lineno = error.raw_line
    return fault


def _looks_new(refusal: SyntaxError, text: str) -> bool:
    line = refusal.lineno or 1
    written = "".join(text.split("\n")[line - 1 : line])
    return "f-string" in refusal.msg or bool(_NEW_STATEMENT.match(written))
