"""Reading a page for the engine: what it declares, and a digest of each declaration."""

from __future__ import annotations

import io
import pickle
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING

from doclint.engine.faults import failure_finding, has_crash, input_finding
from doclint.engine.results import Contents
from doclint.engine.store import Result, digest
from doclint.model.finding import Words
from doclint.model.page import Declaration, Page
from doclint.model.text import Span, Text, tree_of
from doclint.readers.registry import reader_for

if TYPE_CHECKING:
    from doclint.engine.answers import Answers

MANY_DECLARATIONS = 8
"""On a page with fewer, it is quicker to check all again than to find out which have changed."""
_KEPT_PAGES = 16
NEVER = {"aliases:": ""}
"""Inputs that never hold. A failure may be a passing one, such as a lack of memory."""


class PageShelf:
    """The pages that were read last, kept across edits, since a long one is slow to read."""

    def __init__(self) -> None:
        self._pages: dict[str, tuple[dict[str, str], Page]] = {}

    def __reduce__(self) -> tuple[type[PageShelf], tuple[()]]:
        return PageShelf, ()

    def read(self, answers: Answers, path: str) -> Page:
        """What a file declares; nothing if no reader takes it. Raises `InputError`."""
        stamps, page = self._pages.pop(path, ({}, None))
        if page is None or stamps != answers.stamps(stamps):
            reader = reader_for(path, answers.preset)
            page = reader.read(answers.workspace, path) if reader else Page(path)
            stamps = answers.stamps(_file_keys(answers, path, page.includes))
        self._pages[path] = stamps, page
        for is_long in (False, True):
            alike = [
                known
                for known, (_, it) in self._pages.items()
                if (len(it.declarations) >= MANY_DECLARATIONS) == is_long
            ]
            for oldest in alike[:-_KEPT_PAGES]:
                del self._pages[oldest]
        return page


def contents_of(answers: Answers, path: str) -> Result:
    try:
        page = answers.page(path)
        faults = tuple(input_finding(tree_of(path), problem) for problem in page.problems)
    except Exception as error:
        reader = Words("the page reader", "页面读取器")
        page, faults = Page(path), (failure_finding(reader, "", start_of(path), error),)
    inputs = answers.stamps(_file_keys(answers, path, page.includes))
    stamp, declarations = digest(inputs), page.declarations
    if len(declarations) < MANY_DECLARATIONS or page.includes:
        digests = (stamp,) * len(declarations)
    else:
        lines = answers.workspace.lines(tree_of(path), path)
        digests = tuple(_digest(declaration, lines) for declaration in declarations)
    names = tuple(declaration.name for declaration in declarations)
    extents = tuple((it.span.line, it.span.end_line) for it in declarations)
    contents = Contents(names, digests, extents, tuple(dict.fromkeys(page.includes)), faults)
    return Result(stamp, inputs | NEVER if has_crash(faults) else inputs, names, unpacked=contents)


def _file_keys(answers: Answers, path: str, includes: Iterable[str]) -> list[str]:
    included = (key for file in includes for key in answers.content_keys(file))
    return [f"{tree_of(path)}:{path}", *included]


def start_of(path: str) -> Span:
    return Span("zh", path, 1, 1, 1, 1)


def lines_of(declaration: Declaration) -> range:
    """Its own and the one above, where a heading may have a second rule."""
    return range(max(declaration.span.line - 1, 1), declaration.span.end_line + 1)


def _digest(declaration: Declaration, lines: Sequence[str]) -> str:
    """Of the declaration as it was read, and of its lines as written. It stays if both move."""
    own, buffer, (_, page, first, *_) = lines_of(declaration), io.BytesIO(), declaration.span

    def of_span(span: Span) -> tuple[type, tuple[object, ...]]:
        shift = first * (span.path == page)
        return Span, (*span[:2], span.line - shift, span.column, span.end_line - shift, span[5])

    def of_text(text: Text) -> tuple[type, tuple[object, ...]]:
        shift = first * (text.path == page)
        anchors = [(offset, line - shift, column) for offset, line, column in text.anchors]
        return Text, (text.value, text.side, text.path, anchors)

    pickler = pickle.Pickler(buffer)
    pickler.dispatch_table = {Span: of_span, Text: of_text}
    pickler.fast = True  # Equal values then give equal bytes, whether or not they are shared.
    pickler.dump((declaration, lines[own.start - 1 : own.stop - 1]))
    return blake2b(buffer.getvalue(), digest_size=12).hexdigest()
