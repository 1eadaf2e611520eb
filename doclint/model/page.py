"""A Chinese page, and the APIs that it declares."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from doclint.model.by_line import ByLine
from doclint.model.code import ApiKind, Signature
from doclint.model.doc import Doc
from doclint.model.errors import InputError
from doclint.model.finding import Words
from doclint.model.text import Markup, Span, Text

FileForm = Literal["python", "gettext", "rst", "markdown"]
"""How a file holds its text, which decides how it can be edited."""


class Snippet(NamedTuple):
    """Text that a file holds in strings of its own, such as a translation in a catalogue."""

    text: Text
    markup: Markup


@dataclass(slots=True, eq=False)
class Declaration:
    """A directive, or a heading that names a method, with the text that belongs to it."""

    name: str
    """The full dotted name; a method is `pkg.Class.method`."""
    kind: ApiKind
    head: Text
    """The name and signature as they are written."""
    directive: Text | None
    """The word after `py:`; None for a heading."""
    signature: Signature | None
    """None if no brackets are written, or if they cannot be read (see `signature_error`)."""
    doc: Doc
    span: Span
    """The declaration and its text, without its methods."""
    parent: str | None = None
    """The name of the class, for a member."""
    label: Text | None = None
    """The page's label, on the first declaration of a page."""
    title: Text | None = None
    """The page's title, on the first declaration of a page."""
    underline: Text | None = None
    """The line under a heading, which must grow with it."""
    signature_error: Words | None = None
    members: tuple[Declaration, ...] = ()
    """The methods and attributes that the page declares under this one."""
    translated: tuple[int, int] | None = None
    """How many of its pieces have both languages, and of how many; None for a page.

    A piece is an entry of a catalogue, or a whole docstring.
    """
    follows_english: bool = False
    """Whether only the prose is Chinese: the sections, names and types are the docstring's."""
    twin: Span | None = None
    """A guide's page in the other language, if that is another file."""
    markup: Markup = "rst"
    data_file: Text | None = None
    """A file that holds the English, for an API that has no Python source."""


@dataclass(eq=False)
class Page:
    """One file's declarations. Those of a file that it includes belong to that file."""

    path: str
    declarations: tuple[Declaration, ...] = ()
    includes: tuple[str, ...] = ()
    """The files that it includes or tries to include, directly or not."""
    problems: tuple[InputError, ...] = ()
    """Faults that did not stop the reading, such as a missing include."""
    markup: Markup = "unknown"
    """That of the whole file. One that only holds text in strings has `snippets` instead."""
    snippets: tuple[Snippet, ...] = ()

    def declarations_at(self, span: Span) -> list[Declaration]:
        """Those on one of whose lines a span starts, the last first."""
        return [it for it in self._by_line.on_line(span.line) if it.span.path == span.path]

    @cached_property
    def _by_line(self) -> ByLine[Declaration]:
        return ByLine(reversed(self.declarations))


class Anchors(NamedTuple):
    """What a link can reach in a file."""

    has_page: bool
    slugs: tuple[str, ...] | None
    """Sorted; None if the build adds headings of its own."""
