"""What the rules on guides share."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from doclint.model.checks import shared_in_context
from doclint.model.doc import HEADING, PAIRS_AT_ONCE, Block, Doc, Inline, Sentence, walk
from doclint.model.finding import Fix, Problem, Severity, Words, key_on
from doclint.model.pair import Pair, Status
from doclint.model.text import SIDES, Side, Span
from doclint.readers.guides.twins import guides_table
from doclint.rule import Context, Example, Preset

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Facing, Leaf, Stretch

T = TypeVar("T")

SETTLE = Words("see which is right, and mend the other", "请确认哪一方正确，并修改另一方")
LIMIT = re.compile(
    r"[<>≤≥Vv](?:(?<=[<>])=?|(?<=[≤≥])|(?<!\w.)(?<=[Vv])ersion) ?v?(\d+(?:\.\d+)+)", re.ASCII
)
"""Of a version."""
EVERY_STATUS: tuple[Status, ...] = ("paired", "no-page", "no-source")
_LONGEST_QUOTE = 70
_MOST_VALUES = 3
"""Where more differ, the paragraphs say different things altogether."""
_CLOSE_LENGTHS = 0.6
_NEAR = 2
"""A value that the other language has within this many blocks has only moved."""
_ELSEWHERE = 0.8
"""With this share of its words in the other language's blocks, a block was only moved or joined."""


class Counterparts(NamedTuple):
    en: Leaf
    zh: Leaf
    nearby: list[Facing]


class Value(NamedTuple):
    """A name, a number or a link."""

    key: str
    """The same however the value is written."""
    written: str
    span: Span
    is_marked: bool = False
    """A name in backquotes, a number with a point, or a link to a site."""
    is_code: bool = False
    """Whether it stands in backquotes, alone or not."""


class Conflict(NamedTuple):
    leaves: tuple[Leaf, Leaf]
    english: list[Value]
    chinese: list[Value]


def guide(english: str, chinese: str) -> Example:
    twin = f"# Loading\n\n{english}"
    return Example("", f"# 加载\n\n{chinese}", "generic", "zh/guide.md", twin=twin)


@lru_cache(2 * PAIRS_AT_ONCE)
def placed_blocks(doc: Doc) -> list[tuple[str, Block]]:
    """Without the lists and items round them."""
    return [
        (section.where or "description", block)
        for section in doc.sections
        for block in walk(section.blocks)
        if block.kind not in ("list", "item")
    ]


def stretches(pair: Pair, context: Context) -> list[Stretch]:
    from doclint.compare.guides.matching import stretches_of

    return stretches_of(pair.en, pair.zh, context.preset)


def are_different_pages(parts: Iterable[Stretch]) -> bool:
    from doclint.compare.guides.matching import are_unrelated

    return are_unrelated(pair for stretch in parts for pair in stretch.pairs)


def spare_words(parts: Iterable[Stretch]) -> dict[Side, set[str]]:
    """Of each language's blocks that have no counterpart, or face code that is not theirs."""
    from doclint.compare.guides.matching import are_unrelated

    words: dict[Side, set[str]] = {"en": set(), "zh": set()}
    for en, zh in (pair for stretch in parts for pair in stretch.pairs):
        if not (en and zh) or (en.kind == "code" and are_unrelated([(en, zh)], 1)):
            for leaf in filter(None, (en, zh)):
                words[leaf.block.span.side] |= leaf.words
    return words


@shared_in_context
def page_words(pair: Pair, context: Context) -> dict[Side, frozenset[str]]:
    """Those of all blocks of each language."""
    parts = stretches(pair, context)
    return {
        side: frozenset().union(*[leaf.words for it in parts for leaf in it.on(side)])
        for side in SIDES
    }


def written_words(path: str, context: Context) -> frozenset[str]:
    """The names and versions of a whole file, in lower case: also in its addresses and its HTML."""
    return _written_words(context.text(path))


@lru_cache(4)
def _written_words(text: str) -> frozenset[str]:
    versions = (it.removesuffix(".0") for it in re.findall(r"\d+(?:\.\d+)+", text))
    return frozenset([*re.findall(r"\w+", text.lower().replace("\\_", "_"), re.ASCII), *versions])


def stands_among(leaf: Leaf, words: Set[str]) -> bool:
    return len(leaf.words & words) >= _ELSEWHERE * len(leaf.words)


def is_close_translation(one: Leaf, other: Leaf) -> bool:
    sizes = sorted((one.size, other.size))
    return len(one.sentences) == len(other.sentences) and sizes[0] >= _CLOSE_LENGTHS * sizes[1]


def facing(pair: Pair, context: Context, *kinds: str) -> list[Counterparts]:
    """The blocks of some kinds that have a counterpart. A table gives its rows, as `item`s."""
    return [it for it in _counterparts(pair, context) if it.en.kind in kinds]


@shared_in_context
def _counterparts(pair: Pair, context: Context) -> list[Counterparts]:
    from doclint.compare.guides.matching import with_code_in_order

    def among(pairs: list[Facing], stretch: Stretch) -> Iterator[Counterparts]:
        for at, (en, zh) in enumerate(pairs):
            if en in stretch.rows:
                yield from among(stretch.rows[en], stretch)
            elif en and zh:
                yield Counterparts(en, zh, pairs[max(at - _NEAR, 0) : at + _NEAR + 1])

    parts = stretches(pair, context)
    if are_different_pages(parts):
        return []
    return [found for it in parts for found in among(with_code_in_order(it.pairs), it)]


def conflicts(
    pair: Pair,
    context: Context,
    read: Callable[[Sentence], Iterator[Value]],
    has: Callable[[Leaf, Value], bool],
    written_in: Callable[[Leaf], Set[str]],
) -> Iterator[Conflict]:
    """Where each of two counterparts has values that the other lacks.

    `written_in` gives the words that a block's values are read from. Mostly the English has all.
    """

    def lone(ours: Leaf, theirs: Leaf, nearby: list[Facing]) -> list[Value]:
        values = {value.key: value for it in ours.sentences for value in read(it)}
        return [
            value
            for value in values.values()
            if not has(theirs, value) and not has_moved(value.span.side, nearby, has, value)
        ]

    for en, zh, nearby in facing(pair, context, "paragraph", HEADING, "item"):
        if not (own := written_in(zh)) or own <= written_in(en):
            continue
        if zh.text.isascii() and en.words == zh.words:
            continue
        chinese = lone(zh, en, nearby)
        if 0 < len(chinese) <= _MOST_VALUES and (english := lone(en, zh, nearby)):
            yield Conflict((en, zh), english, chinese)


def has_moved(side: Side, nearby: Iterable[Facing], has: Callable[[Leaf, T], bool], it: T) -> bool:
    """Whether a block nearby has something of one language's in the other language alone."""
    blocks = nearby if side == "en" else ((zh, en) for en, zh in nearby)
    return any(
        theirs and has(theirs, it) and not (ours and has(ours, it)) for ours, theirs in blocks
    )


def mismatch(leaf: Leaf, noun: Words, en: Value, zh: Value, *, is_sure: bool = True) -> Problem:
    where, message = leaf.section.where, differs(noun, en.written, zh.written)
    severity: Severity | None = None if is_sure else "info"
    key = f"{en.key}|{zh.key}"
    return Problem(where, "both", message, SETTLE, (zh.span, en.span), key, severity=severity)


def slip(message: Words, advice: Words, span: Span, key: str, fix: Fix | None = None) -> Problem:
    """A fault of one page alone. The rule that walks the page adds its place."""
    return Problem("", span.side, message, advice, (span,), key_on(span.side, key), fix=fix)


def shown_as_written(written: str, advice: Words, span: Span) -> Problem:
    message = Words(f"`{written}` is shown as it is written", f"`{written}` 会原样显示")
    return slip(message, advice, span, written)


def is_local_note(text: str, preset: Preset) -> bool:
    return bool(preset.derive(_local_notes).search(text))


def is_local_site(text: str, preset: Preset) -> bool:
    return bool(preset.derive(_local_sites).search(text))


def _local_notes(preset: Preset) -> re.Pattern[str]:
    return re.compile("|".join(guides_table(preset).local_notes) or "(?!)")


def _local_sites(preset: Preset) -> re.Pattern[str]:
    return re.compile("|".join(guides_table(preset).local_sites) or "(?!)", re.IGNORECASE)


def links_in(leaf: Leaf) -> list[Inline]:
    return [it for sentence in leaf.sentences for it in sentence.inlines if it.kind == "link"]


def linked_path(page: str, target: str) -> str:
    """Where a relative link on a page leads."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), target))


def excerpt(text: str) -> str:
    words = " ".join(text.replace("`", "").split())
    return words if len(words) <= _LONGEST_QUOTE else f"{words[: _LONGEST_QUOTE - 1]}…"


def span_of(sentence: Sentence, inline: Inline) -> Span:
    return sentence.plain.span(inline.start, inline.end)


def differs(noun: Words, english: str, chinese: str) -> Words:
    en, zh = excerpt(english), excerpt(chinese)
    return Words(
        f"the English has the {noun.en} `{en}` where the Chinese has `{zh}`",
        f"英文中的{noun.zh}是 `{en}`，中文中是 `{zh}`",
    )
