"""Which section and which block of a guide's one page is which of the other.

Guides are translated freely and are long, so this goes by their shape and by what both languages
write alike: code, names, numbers and addresses. Only headings are looked up in the dictionary.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial

from doclint.compare.changes.closeness import share_translated
from doclint.compare.guides.sequences import side_by_side
from doclint.model.doc import (
    HEADING,
    PAIRS_AT_ONCE,
    Block,
    Doc,
    Inline,
    Section,
    Sentence,
    sentences_in,
)
from doclint.model.pair import Link
from doclint.model.preset import Preset
from doclint.model.text import Side

_WORD = re.compile(r"[a-z_][a-z\d_]+|\d+(?:\.\d+)*")
_ENTRY_NAME = re.compile(r"-{0,2}([A-Za-z][\w.-]*) ?[:：(（]", re.ASCII)
_PLACE_WIDTH = 48
_MOVED = 0.6
"""How alike two sections must be to be counterparts although they stand in another order."""
_RELATED = 0.3
"""Counterparts share more than this of the names, code and numbers in the Chinese."""
_WORDS_TO_TELL = 30
_WORDS_OF_A_TABLE = 4
_FARTHEST_SWAP = 3
"""In code blocks."""


@dataclass(eq=False, slots=True)
class Leaf:
    """A paragraph, a whole table, or another block that holds none."""

    block: Block
    section: Section
    aside: Block | None
    """The note or warning that it stands in."""
    starts_item: bool = False
    """Whether it is the first block of a list's item."""

    kind: str = field(init=False)
    sentences: list[Sentence] = field(init=False)
    text: str = field(init=False)
    """What a reader sees."""
    words: frozenset[str] = field(init=False)
    """In lower case. Of Chinese prose, that is only what it does not translate."""
    size: int = field(init=False)
    """In UTF-8, where a Chinese sentence is about as long as its English."""

    code: frozenset[str] = field(init=False)
    """What it has in backquotes."""
    entry: str = field(init=False)
    """The name that a list's item starts with and describes, if it has one."""

    def __post_init__(self) -> None:
        block, texts = self.block, _texts(self.block)
        self.kind = block.name if block.name == HEADING or block.kind == "other" else block.kind
        self.sentences = sentences_in([block])
        self.text = " ".join([it.plain.value for it in self.sentences]) or block.text.value
        self.code = frozenset(
            [
                sentence.plain.value[it.start : it.end]
                for sentence in self.sentences
                for it in code_in(sentence)
            ]
        )
        name = self.starts_item and _ENTRY_NAME.match(self.text)
        self.entry = name[1] if name else ""
        joined = " ".join(texts)
        self.words = _words_in(joined)
        self.size = len(joined.encode(errors="replace")) - len(texts) + 2


Facing = tuple[Leaf | None, Leaf | None]
"""An English block and its Chinese. Either may be absent."""


def code_in(sentence: Sentence) -> list[Inline]:
    return [it for it in sentence.inlines if it.kind in ("literal", "reference")]


@lru_cache(1024)
def _words_in(text: str) -> frozenset[str]:
    """The two pages have much code and many rows in common."""
    return frozenset(_WORD.findall(text.lower()))


def _texts(block: Block) -> list[str]:
    if not (block.sentences or block.children):
        return [block.argument if block.kind == "figure" else block.text.value]
    texts = []
    for sentence in block.sentences:
        texts.append(sentence.plain.value)
        if sentence.inlines:
            texts += [it.target.rpartition("/")[2] for it in sentence.inlines if it.target]
    for child in block.children:
        texts += _texts(child)
    return texts


def leaves_of(
    blocks: Iterable[Block], section: Section, aside: Block | None = None, in_item: bool = False
) -> Iterator[Leaf]:
    for at, block in enumerate(blocks):
        if block.kind not in ("list", "item", "note", "warning", "version"):
            yield Leaf(block, section, aside, in_item and at == 0)
        else:
            holder = block if block.kind in ("note", "warning") else aside
            yield from leaves_of(block.children, section, holder, block.kind == "item")


@dataclass(eq=False)
class _Outline:
    section: Section
    leaves: list[Leaf]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset().union(*(leaf.words for leaf in self.leaves))

    @cached_property
    def kinds(self) -> Counter[str]:
        return Counter(leaf.kind for leaf in self.leaves)

    @cached_property
    def size(self) -> int:
        return sum(leaf.size for leaf in self.leaves)


@dataclass(eq=False)
class Stretch:
    """Two sections that are counterparts, each with the sections after it that have none."""

    en: list[Leaf] = field(default_factory=list)
    zh: list[Leaf] = field(default_factory=list)
    lone: list[Section] = field(default_factory=list)

    def on(self, side: Side) -> list[Leaf]:
        return self.en if side == "en" else self.zh

    @cached_property
    def pairs(self) -> list[Facing]:
        shared = {it.entry for it in self.en} & {it.entry for it in self.zh}
        ours, theirs = (
            [(it.kind, it.entry if it.entry in shared else "") for it in own]
            for own in (self.en, self.zh)
        )
        if ours == theirs:
            return list(zip(self.en, self.zh, strict=True))
        return side_by_side(self.en, self.zh, partial(_leaf_score, lone=self.lone))

    @cached_property
    def rows(self) -> dict[Leaf | None, list[Facing]]:
        """For each English table that faces one, the rows of the two; none if it is another."""
        tables = ((en, zh) for en, zh in self.pairs if en and zh and en.kind == "table")
        return {
            en: [] if are_unrelated([(en, zh)], _WORDS_OF_A_TABLE) else _rows_side_by_side(en, zh)
            for en, zh in tables
        }


@lru_cache(2 * PAIRS_AT_ONCE)
def stretches_of(en: Doc, zh: Doc, preset: Preset) -> list[Stretch]:
    """This also gives each section its `where`, which two counterparts share."""
    ours, theirs = (
        [_Outline(it, list(leaves_of(it.blocks, it))) for it in doc.sections] for doc in (en, zh)
    )
    # A catalogue says what translates what.
    if en.span and zh.span and en.span.path == zh.span.path:
        return [Stretch(a.leaves, b.leaves) for a, b in zip(ours, theirs, strict=True)]
    stretches, seen = [Stretch()], Counter[str]()
    for english, chinese in _matched(ours, theirs, preset):
        own = [it for it in (english, chinese) if it]
        title = own[0].section.title
        name = " ".join(title.value.split())[:_PLACE_WIDTH] if title else "description"
        seen[name] += 1
        for outline in own:
            outline.section.where = name if seen[name] == 1 else f"{name} ({seen[name]})"
        if english and chinese:
            stretches.append(Stretch())
        else:
            stretches[-1].lone.append(own[0].section)
        stretches[-1].en += english.leaves if english else []
        stretches[-1].zh += chinese.leaves if chinese else []
    return [it for it in stretches if it.en or it.zh]


def are_unrelated(pairs: Iterable[Facing], least_words: int = _WORDS_TO_TELL) -> bool:
    """Whether blocks face each other only by their position, and are no translations."""
    words = [(en.words, zh.words) for en, zh in pairs if en and zh]
    total = sum(len(zh) for _, zh in words)
    return total >= least_words and sum(len(en & zh) for en, zh in words) < _RELATED * total


def with_code_in_order(pairs: Sequence[Facing]) -> list[Facing]:
    """Two examples that the pages give in opposite order face their own counterparts."""
    code = {at: (en, zh) for at, (en, zh) in enumerate(pairs) if en and zh and en.kind == "code"}
    positions = list(code)
    for rank, first in enumerate(positions):
        for second in positions[rank + 1 : rank + 1 + _FARTHEST_SWAP]:
            (a, x), (b, y) = code[first], code[second]
            is_other = not (a.words <= x.words or x.words <= a.words)
            if is_other and _overlap(a, y) > _overlap(a, x) and _overlap(b, x) > _overlap(b, y):
                code[first], code[second] = (a, y), (b, x)
    return [code.get(at, pair) for at, pair in enumerate(pairs)]


def _matched(
    ours: list[_Outline], theirs: list[_Outline], preset: Preset
) -> list[tuple[_Outline | None, _Outline | None]]:
    if [(_level(it), it.kinds) for it in ours] == [(_level(it), it.kinds) for it in theirs]:
        return list(zip(ours, theirs, strict=True))
    titles = _page_title(ours), _page_title(theirs)
    pairs = side_by_side(
        ours, theirs, lambda en, zh: _section_score(en, zh, preset) - 0.2 + ((en, zh) == titles)
    )
    spare = [zh for en, zh in pairs if zh and not en]
    moved = {}
    for en in (en for en, zh in pairs if en and not zh):
        scores = [_section_score(en, zh, preset) for zh in spare[:_PLACE_WIDTH]]
        if scores and max(scores) >= _MOVED:
            moved[en] = spare.pop(scores.index(max(scores)))
    return [(en, moved.get(en, zh) if en else zh) for en, zh in pairs if en or zh in spare]


def _page_title(outlines: list[_Outline]) -> _Outline | None:
    """The first heading, if it is the only one of the top level."""
    top = [it for it in outlines if _level(it) == "1"]
    return top[0] if len(top) == 1 and top[0] is next(filter(_level, outlines)) else None


def _level(outline: _Outline) -> str:
    return outline.section.blocks[0].argument if outline.section.title else ""


def _section_score(en: _Outline, zh: _Outline, preset: Preset) -> float:
    """From 0 to 1."""
    titles = en.section.title, zh.section.title
    if titles[0] and titles[1]:
        heading = share_translated(titles[0].value, titles[1].value, preset)
    else:
        heading = 1 if titles[0] is titles[1] else -1
    shape = (en.kinds & zh.kinds).total() / max((en.kinds | zh.kinds).total(), 1)
    shared = len(en.words & zh.words) / (len(zh.words) + 2)
    same_level = _level(en) == _level(zh)
    return (
        0.3 * heading + 0.3 * shared + 0.15 * (shape + _ratio(en.size, zh.size)) + 0.1 * same_level
    )


def _leaf_score(en: Leaf, zh: Leaf, lone: Sequence[Section]) -> float:
    if en.kind != zh.kind:
        return 0
    doubt = 0.3 * (en.section in lone or zh.section in lone)
    doubt += 0.2 * ((en.aside is None) != (zh.aside is None))
    if en.kind in ("paragraph", HEADING):
        shared = len(en.words & zh.words) / (len(zh.words) + 1)
        is_same_entry = en.entry == zh.entry != ""
        return 0.5 * _ratio(en.size, zh.size) + shared + is_same_entry - 0.1 - doubt
    return 0.25 + 2 * _overlap(en, zh) - doubt


def _overlap(en: Leaf, zh: Leaf) -> float:
    """Of all words of two blocks, the share that both have."""
    return len(en.words & zh.words) / max(len(en.words | zh.words), 1)


def _ratio(one: int, other: int) -> float:
    return min(one, other) / max(one, other, 1)


def rows_of(table: Leaf) -> list[Leaf]:
    """Without a first column that only numbers them."""
    rows = table.block.children
    numbers = [row.children[0].text.value for row in rows[1:] if row.children]
    if len(numbers) > 2 and numbers == [str(at) for at in range(1, len(rows))]:
        rows = tuple(replace(row, children=row.children[1:]) for row in rows)
    return [Leaf(row, table.section, None) for row in rows]


def columns_of(table: Leaf) -> list[list[Leaf]]:
    columns = zip(*(row.children for row in table.block.children), strict=False)
    return [[Leaf(cell, table.section, None) for cell in column] for column in columns]


def _rows_side_by_side(en: Leaf, zh: Leaf) -> list[Facing]:
    ours, theirs = rows_of(en), rows_of(zh)
    if len(ours) == len(theirs) and all(
        b.words <= a.words for a, b in zip(ours, theirs, strict=True)
    ):
        return list(zip(ours, theirs, strict=True))
    return side_by_side(ours, _in_order_of(ours, theirs), partial(_leaf_score, lone=()))


def _in_order_of(ours: list[Leaf], theirs: list[Leaf]) -> list[Leaf]:
    """A row goes where the only one with its first cell is. Any other follows the row before it."""
    counts = Counter(map(_first_cell, ours))
    positions = {cell: at for at, row in enumerate(ours) if counts[cell := _first_cell(row)] == 1}
    ranks, rank = {}, -1
    for row in theirs:
        ranks[row] = rank = positions.get(_first_cell(row), rank)
    return sorted(theirs, key=ranks.__getitem__)


def _first_cell(row: Leaf) -> str:
    return _texts(row.block.children[0] if row.block.children else row.block)[0]


def guide_links(en: Doc, zh: Doc, preset: Preset) -> Iterator[Link]:
    """Two paragraphs' sentences go one to one if there are as many, and else all together."""
    for stretch in stretches_of(en, zh, preset):
        for english, chinese in stretch.pairs:
            for pair in stretch.rows.get(english or chinese) or [(english, chinese)]:
                ours, theirs = [tuple(it.sentences) if it else () for it in pair]
                places = [it.section.where for it in pair if it]
                if len(ours) != len(theirs) and ours and theirs:
                    yield Link(ours, theirs, places[0], places[-1], 1)
                    continue
                for at in range(max(len(ours), len(theirs))):
                    yield Link(ours[at : at + 1], theirs[at : at + 1], places[0], places[-1], 1)
