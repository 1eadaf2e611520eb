"""Texts as they are written, for the rules that read pages, catalogues and docstrings alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property, lru_cache, update_wrapper
from typing import TYPE_CHECKING

from doclint.model.checks import FileCheck, shared_in_context
from doclint.model.doc import Doc
from doclint.model.finding import Edit, Fix, Problem, Severity, Words, key_on
from doclint.model.page import Page
from doclint.model.pair import Pair
from doclint.model.text import Span, Text
from doclint.readers.pages.reader import FRAGMENTS, is_page
from doclint.rule import Context

if TYPE_CHECKING:
    from doclint.readers.markup.strict.reading import Replacement, StrictReading


_LONGEST_QUOTE = 60


class WrittenText:
    """A page, a fragment that it includes, a translation in a catalogue, or a docstring."""

    def __init__(self, reading: StrictReading, source: Text | str, owner: Page | Pair) -> None:
        """`source` is the text with its places or, for a whole file, just the path."""
        self.reading = reading
        self.value = reading.text
        self.path = source if isinstance(source, str) else source.path
        self.owner = owner
        self._source = source

    @staticmethod
    def of_file(page: Page, context: Context) -> WrittenText:
        return _texts_of(page, context)[0]

    @property
    def api(self) -> str:
        """The API that the text is about; the first of a page, and none of an overview."""
        owner = self.owner
        if isinstance(owner, Pair):
            return owner.name
        return owner.declarations[0].name if owner.declarations else ""

    @cached_property
    def text(self) -> Text:
        source = self._source
        return Text.at(self.value, "zh", source) if isinstance(source, str) else source

    def span(self, start: int, end: int) -> Span:
        """In a docstring of both languages, it has the language of the part that it is in."""
        span = self.text.span(start, end)
        if isinstance(self.owner, Pair) and _place_in(self.owner.zh, span):
            return span._replace(side="zh")
        return span

    def where(self, span: Span) -> str:
        owner = self.owner
        if isinstance(owner, Pair):
            return _place_in(owner.zh, span) or _place_in(owner.en, span) or "description"
        near = owner.declarations_at(span) if self.path == owner.path else owner.declarations[::-1]
        return next(filter(None, (_place_in(it.doc, span) for it in near)), "page")

    def quote(self, start: int, end: int) -> str:
        words = " ".join(self.value[start:end].split())
        return words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1] + "…"

    def problem(
        self,
        start: int,
        end: int,
        message: Words,
        advice: Words,
        *,
        edits: Iterable[Replacement] = (),
        safe: bool = False,
        severity: Severity | None = None,
    ) -> Problem:
        span = self.span(start, end)
        value = self.quote(start, end).replace(",", " ").replace("|", " ")
        changes = tuple(change for edit in edits for change in self._changes(*edit))
        return Problem(
            self.where(span),
            span.side,
            message,
            advice,
            (span,),
            key=key_on(span.side, value),
            fix=Fix(changes, safe) if changes else None,
            severity=severity,
        )

    def _changes(self, start: int, end: int, new: str) -> Iterator[Edit]:
        """In a string, only what differs is replaced, which leaves its escapes as they are."""
        old = self.value[start:end]
        if isinstance(self._source, str) or (
            "\\" not in old and len(self.text[start:end].anchors) == 1
        ):
            yield Edit(self.span(start, end), new)
            return
        for kind, first, last, begin, stop in SequenceMatcher(None, old, new, False).get_opcodes():
            if kind != "equal":
                yield Edit(self.span(start + first, start + last), new[begin:stop])


class _WrittenCheck(FileCheck):
    """The engine calls it with each pair, and its `function` with each file."""

    def __init__(self, check: Callable[[WrittenText, Context], Iterable[Problem]]) -> None:
        super().__init__(self)
        update_wrapper(self, check)
        self._check = check

    def __call__(self, owner: Pair | Page, context: Context) -> Iterable[Problem]:
        problems: list[Problem] = []
        for written in _texts_of(owner, context):
            problems += self._check(written, context)
        return problems


def each_text(check: Callable[[WrittenText, Context], Iterable[Problem]]) -> FileCheck:
    """Under `@rule`: the rule gets every page, overviews too, and every paired docstring."""
    return _WrittenCheck(check)


@shared_in_context
def _texts_of(owner: Pair | Page, context: Context) -> list[WrittenText]:
    # Imported late: a run that is served from the cache reads no markup.
    from doclint.readers.markup.strict import blocks, inline, reading

    if isinstance(owner, Pair):
        code = owner.code
        docstrings = (code.docstring, code.constructor_docstring) if code else ()
        return [WrittenText(_docstring(text.value), text, owner) for text in docstrings if text]
    if owner.markup != "rst":
        texts = [
            WrittenText(reading.StrictReading(text.value), text, owner)
            for text, markup in owner.snippets
            if markup == "rst"
        ]
        for written in texts:
            inline.read_inline(written.reading, 0, len(written.value))
        return texts
    page = context.text(owner.path)
    is_parsed = not any(option in page for option in (":literal:", ":code: ", ":start-", ":end-"))
    fragments = [
        path
        for path in dict.fromkeys(owner.includes)
        if is_parsed and path.endswith(FRAGMENTS) and not is_page(path, context.preset)
    ]
    return [
        WrittenText(blocks.read_page(context.text(path)), path, owner)
        for path in (owner.path, *fragments)
    ]


@lru_cache(maxsize=1024)
def _docstring(value: str) -> StrictReading:
    """One docstring often serves a function and a method."""
    from doclint.readers.markup.strict.docstrings import read_docstring

    return read_docstring(value)


def _holds(place: Span, span: Span) -> bool:
    """Whether the span starts on one of the place's lines."""
    return place.line <= span.line <= place.end_line and place.path == span.path


def _place_in(doc: Doc, span: Span) -> str | None:
    """The parameter or section in which a span starts."""
    found = None
    for passage in doc.passages():
        place = (passage.entry or passage.section).span
        if _holds(place, span):
            if passage.entry:
                return passage.where
            found = passage.where
    return found
