"""One API's documentation in one language. Both languages are read into these same types."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from doclint.model.text import Side, Span, Text

PAIRS_AT_ONCE = 16
"""A rule sees this many pairs before the next rule starts, so a memo by pair holds as many."""

UNTRANSLATED = "untranslated"
"""The name of the block that stands, in both texts, for a paragraph with no translation in use."""

HEADING = "heading"
"""The name of the paragraph that is a guide's heading. Its argument is the level."""
INCLUDE = "include"
"""The name of a block that stands for another file's text. Its argument is the path."""

InlineKind = Literal["literal", "math", "reference", "link", "strong", "emphasis"]

BlockKind = Literal[
    "paragraph",
    "list",
    "item",
    "note",
    "warning",
    "formula",
    "code",
    "table",
    "figure",
    "copy-from",
    "version",
    "other",
]

SectionKind = Literal[
    "description",
    "parameters",
    "keywords",
    "returns",
    "raises",
    "shape",
    "attributes",
    "examples",
    "references",
    "platforms",
    "other",
]


@dataclass(slots=True, eq=False)
class Inline:
    """Inline markup, as the stretch `start:end` of its sentence's plain text."""

    kind: InlineKind
    start: int
    end: int
    role: str = ""
    """The role as written (`ref`, `attr`, `py:class`), if there was one."""
    target: str = ""
    """The label or dotted name of a reference; the URL of a link."""


@dataclass(slots=True, eq=False)
class Sentence:
    """One sentence of prose. Sentences compare and hash by identity."""

    plain: Text
    """What a reader sees, on one line: markup is dropped, its content (TeX too) is kept."""
    span: Span
    """The sentence in its file, markup included."""
    inlines: tuple[Inline, ...] = ()


@dataclass(slots=True, eq=False)
class Block:
    """A paragraph, or something set apart from the paragraphs.

    Only a `paragraph` has sentences. A `list` holds `item`s; items, notes, warnings and `version`
    remarks (deprecated, versionadded) hold further blocks. So does a table in Markdown: rows of
    cells, both as items. The other kinds hold only `text`.
    """

    kind: BlockKind
    span: Span
    text: Text
    """The dedented content: a paragraph's markup, TeX, code, a table, a COPY-FROM target."""
    sentences: tuple[Sentence, ...] = ()
    children: tuple[Block, ...] = ()
    name: str = ""
    """The directive's name; a code block's `:name:`; `enumerated` for a numbered list."""
    argument: str = ""
    """A code block's language, a figure's address, a version remark's version."""
    options: Mapping[str, str] = field(default_factory=dict)
    """A directive's options, such as a table's `header-rows`."""


@dataclass(slots=True, eq=False)
class Entry:
    """An item of a parameter list, or of a list of attributes, inputs, results or exceptions."""

    name: str
    """The name without stars. `x, y (Tensor): ...` gives two entries that share the rest."""
    name_text: Text
    """The name where it is written, without stars or markup."""
    head: Text
    """The entry as written, from its first character (after a bullet) up to its separator."""
    brackets: Text | None
    """All that stands between the brackets after the name; None if there are no brackets."""
    type: Text | None
    """The type as written, without the optional marker or a stated default."""
    optional: Text | None
    """The optional marker, if the entry has one."""
    blocks: tuple[Block, ...]
    span: Span
    """The whole entry, from its bullet or name to the end of its last line."""
    stars: int = 0
    where: str = ""
    """Its place, if that is not the usual one: an input that both languages list is its own."""


@dataclass(slots=True, eq=False)
class Section:
    """The description, or what stands under one heading.

    A `Note:` or `Warning:` heading is no section: it is a block of the description.
    """

    kind: SectionKind
    title: Text | None
    span: Span
    blocks: tuple[Block, ...] = ()
    """What stands outside the entries."""
    entries: tuple[Entry, ...] = ()
    type: Text | None = None
    """The type that a `returns` section names, if it plainly names one."""
    where: str = ""
    """Its place, if that is not the usual one of its kind: a layer's outputs are `returns`."""


@dataclass(slots=True, eq=False)
class Passage:
    """The blocks at one place that a finding can name: a parameter or a section."""

    where: str
    """A parameter's name, or `description`, `parameters`, `returns`, `raises`, `shape`, ..."""
    section: Section
    entry: Entry | None
    blocks: tuple[Block, ...]

    def sentences(self) -> list[Sentence]:
        return sentences_in(self.blocks)


PARAMETER_SECTIONS = ("parameters", "keywords")
_WHERE = {
    "parameters": "parameters",
    "keywords": "parameters",
    "returns": "returns",
    "raises": "raises",
    "shape": "shape",
    "examples": "examples",
}


@dataclass(slots=True, eq=False)
class Doc:
    """A docstring, or the part of a page that is about one API. False when there is no text."""

    side: Side
    span: Span | None = None
    sections: tuple[Section, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.sections)

    def section(self, kind: SectionKind) -> Section | None:
        """The first section of a kind."""
        return next((section for section in self.sections if section.kind == kind), None)

    def parameters(self) -> list[Entry]:
        """The entries of the parameter and keyword lists, as they are written."""
        return [e for s in self.sections if s.kind in PARAMETER_SECTIONS for e in s.entries]

    def parameter(self, name: str) -> Entry | None:
        return next((entry for entry in self.parameters() if entry.name == name), None)

    def passages(self) -> Iterator[Passage]:
        """Every block once, by place. Several passages can have the same `where`."""
        for section in self.sections:
            where = section.where or _WHERE.get(section.kind, "description")
            if section.blocks:
                yield Passage(where, section, None, section.blocks)
            previous = None
            for entry in section.entries:
                if entry.span != previous:
                    place = entry.name if section.kind in PARAMETER_SECTIONS else where
                    yield Passage(entry.where or place, section, entry, entry.blocks)
                previous = entry.span


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks and all blocks inside them, in reading order."""
    for block in blocks:
        yield block
        if block.children:
            yield from walk(block.children)


def sentences_in(blocks: Iterable[Block]) -> list[Sentence]:
    """Those of the blocks and of all blocks inside them, in reading order."""
    sentences: list[Sentence] = []
    for block in blocks:
        sentences += block.sentences
        if block.children:
            sentences += sentences_in(block.children)
    return sentences


@lru_cache(2 * PAIRS_AT_ONCE)
def sentences_by_passage(doc: Doc) -> tuple[tuple[Passage, list[Sentence]], ...]:
    """Gathered once for all the rules that read one pair in turn."""
    return tuple((passage, passage.sentences()) for passage in doc.passages())
