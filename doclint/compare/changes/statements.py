"""A unit's two texts by place: as they are, packed to be stored, and as they once were."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from doclint.compare.changes.words import letters_of, words_in
from doclint.model.doc import PARAMETER_SECTIONS, UNTRANSLATED, Passage, Sentence, walk
from doclint.model.files import CheckedFiles
from doclint.model.pair import Pair
from doclint.model.report import Api
from doclint.model.text import SIDES, Side, Span

StatementKind = Literal["sentence", "stock", "type", "name", "formula", "table", "code"]
_BLOCKS: dict[str, StatementKind] = {"formula": "formula", "table": "table", "code": "code"}
_TABLE_RULE = re.compile(r"[-=+]{3,}")


class Statement(NamedTuple):
    """A sentence, the head of an entry, or a block that is no prose."""

    text: str
    """Without markup, but for backquotes round code."""
    kind: StatementKind
    link: int | None
    """A number that it shares with its counterparts, anywhere in the API; None if it has none."""
    span: Span


@dataclass(frozen=True)
class PlaceStatements:
    """What the two languages say at one parameter or section. One of them may say nothing."""

    api: str
    page: str
    where: str
    en: tuple[Statement, ...]
    zh: tuple[Statement, ...]
    awaits_translation: bool = False
    """Whether a paragraph is left out, since its entry in a catalogue is fuzzy or empty."""

    def on(self, side: Side) -> tuple[Statement, ...]:
        return self.en if side == "en" else self.zh

    def text(self, side: Side) -> str:
        """One statement to a line."""
        return "\n".join(statement.text for statement in self.on(side))

    @cached_property
    def digest(self) -> str:
        return digest_of(self.text("en"), self.text("zh"))

    def locate(self, side: Side, quote: str, files: CheckedFiles) -> Span | None:
        """Where a quote stands: itself if it is on one line, else its sentences."""
        wanted, quote = " ".join(words_in(quote)), quote.strip("`")
        statements = self.on(side)
        words = [" ".join(words_in(statement.text)) for statement in statements]
        start = " ".join(words).find(wanted) if wanted else -1
        if start < 0:
            return None
        spans, offset = [], 0
        for statement, text in zip(statements, words, strict=True):
            if offset < start + len(wanted) and start < offset + len(text):
                spans.append(statement.span)
            offset += len(text) + 1
        span = spans[0].to(spans[-1]) if spans[0].path == spans[-1].path else spans[0]
        lines = files.lines(*span.file)[span.line - 1 : span.end_line]
        for number, line in enumerate(lines, span.line):
            first = span.column - 1 if number == span.line else 0
            last = span.end_column - 1 if number == span.end_line else len(line)
            if (at := line.find(quote, first, last)) >= 0:
                return Span(span.side, span.path, number, at + 1, number, at + 1 + len(quote))
        return span


def digest_of(english: str, chinese: str) -> str:
    """Wrapping, punctuation and markup do not change it."""
    words = (letters_of(text.replace("`", "")) for text in (english, chinese))
    return sha256("\n".join(words).encode()).hexdigest()[:16]


ANY_WORD = "*"
UNWATCHED = "."
"""For a type or stock wording, which is watched only once it becomes prose."""


class EarlierStatement(NamedTuple):
    text: str
    link: int | None
    """A number that it shares with its counterparts at this place."""
    exempt: str = ""
    """Words that a finding objects to, which may change freely; `ANY_WORD`; or `UNWATCHED`."""


class EarlierTexts(NamedTuple):
    """The two texts of a place as they once were."""

    page: str
    en: tuple[EarlierStatement, ...]
    zh: tuple[EarlierStatement, ...]
    incomplete: tuple[Side, ...] = ()
    """The languages that were known to lack something."""

    def on(self, side: Side) -> tuple[EarlierStatement, ...]:
        return self.en if side == "en" else self.zh

    def text(self, side: Side) -> str:
        return "\n".join(statement.text for statement in self.on(side))

    def equals(self, other: PlaceStatements | EarlierTexts, sides: Iterable[Side] = SIDES) -> bool:
        """The texts of the first records have no backquotes."""
        texts = ((self.text(side), other.text(side)) for side in sides)
        return all(old == new or old == new.replace("`", "") for old, new in texts)


def _shift(api: Api, path: str) -> int:
    if path == api.source:
        return api.extents[-1].line
    return api.extents[0].line if path == api.page else 0


def pack_texts(pair: Pair, api: Api) -> str:
    """The value of `Api.texts`. It stays packed until a record or a revision needs it.

    Lines count from the first of the definition or the declaration, so the texts hold if it moves.
    """
    if pair.status != "paired":
        return ""
    links = {
        sentence: (number if link.en and link.zh else None, link.stock)
        for number, link in enumerate(pair.alignment)
        for sentence in (*link.en, *link.zh)
    }
    paths: dict[str, tuple[int, int]] = {}
    places: dict[str, tuple[list[object], list[object]]] = defaultdict(lambda: ([], []))
    for column, doc in enumerate((pair.en, pair.zh)):
        for passage in doc.passages():
            if passage.section.kind == "examples":
                continue
            rows = places[passage.where][column]
            for text, kind, link, span in _statements(passage, links):
                _, path, line, start, end_line, end = span
                if path not in paths:
                    paths[path] = len(paths), _shift(api, path)
                file, shift = paths[path]
                rows.append((text, kind, link, file, line - shift, start, end_line - shift, end))
    waiting = [
        passage.where
        for passage in (pair.en.passages() if pair.page and pair.page.follows_english else ())
        if any(block.name == UNTRANSLATED for block in walk(passage.blocks))
    ]
    return _encode([list(paths), places, waiting])


_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def _statements(
    passage: Passage, links: dict[Sentence, tuple[int | None, bool]]
) -> Iterator[tuple[str, StatementKind, int | None, Span]]:
    if entry := passage.entry:
        name = "" if passage.section.kind in PARAMETER_SECTIONS else entry.name
        if head := f"{name} ({entry.type.value})".lstrip() if entry.type else name:
            is_exception = passage.section.kind == "raises"
            yield head, "name" if is_exception else "type", None, entry.head.span()
    for block in walk(passage.blocks):
        for sentence in block.sentences:
            link, stock = links.get(sentence, (None, False))
            yield with_backquotes(sentence), "stock" if stock else "sentence", link, sentence.span
        if (kind := _BLOCKS.get(block.kind)) and not block.children:
            text = _TABLE_RULE.sub("", block.text.value) if kind == "table" else block.text.value
            yield " ".join(text.split()), kind, None, block.span


def with_backquotes(sentence: Sentence) -> str:
    text = sentence.plain.value
    for it in reversed(sentence.inlines):
        if it.kind == "literal" and it.start < it.end and "`" not in text[it.start : it.end]:
            text = f"{text[: it.start]}`{text[it.start : it.end]}`{text[it.end :]}"
    return text


def places_of(api: Api, only: str | None = None) -> dict[str, PlaceStatements]:
    """The places of a paired API, outside its examples; or `only` that of one name."""
    if not api.texts:
        return {}
    paths, places, waiting = json.loads(api.texts)
    shifts = [_shift(api, path) for path in paths]

    def unpack(side: Side, rows: list[Any]) -> Iterator[Statement]:
        for text, kind, link, file, line, start, end_line, end in rows:
            shift = shifts[file]
            span = Span(side, paths[file], line + shift, start, end_line + shift, end)
            yield Statement(text, kind, link, span)

    return {
        where: PlaceStatements(
            api.name,
            api.page or "",
            where,
            tuple(unpack("en", en)),
            tuple(unpack("zh", zh)),
            where in waiting,
        )
        for where, (en, zh) in places.items()
        if (en or zh) and only in (None, where)
    }
