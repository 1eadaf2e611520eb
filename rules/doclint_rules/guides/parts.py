"""Sections and blocks that one page of a guide lacks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from doclint.model.doc import INCLUDE
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Span, other_side
from doclint.readers.guides.twins import guides_table
from doclint.rule import Context, Preset, rule
from doclint_rules.guides.contents import unlisted_pages
from doclint_rules.guides.lost_cells import lost_cells
from doclint_rules.guides.lost_sections import lost_sections, section_problems
from doclint_rules.guides.omissions import LEAST_PARAGRAPH, NOUNS, is_local, omission
from doclint_rules.helpers.guides import (
    LIMIT,
    are_different_pages,
    guide,
    links_in,
    spare_words,
    stands_among,
    stretches,
    written_words,
)

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf

_UNRELATED = Words("the two pages have little in common", "两个页面的内容几乎没有共同之处")
_TRANSLATE_ANEW = Words(
    "translate the newer one again or, if they are no twins, say so in `[guides]`",
    "请重新翻译较新的一页；如果它们并非互译，请修改 `[guides]`",
)
_ICON = re.compile(r"""\b(?:width|height) *= *["']?(?:[1-5]%|[1-4]?\d(?:px)?(?![\d%]))""")
_TELLING_WORDS = 2
_TRANSLATED = 0.55
_NEAR = 100
"""Only so many blocks of a section are tried, which keeps the time linear."""
_TEXT = "Call it once."
_SECTION = "\n\n## Errors\n\nA damaged file raises an error, and nothing is loaded."


@rule(
    kind="block",
    severity="warning",
    summary_zh="指南的一种语言缺少某个章节、代码块、表格、表格的行或列、图片、注意事项或警告。",
    explanation_zh="""
    `toctree` 漏列页面也算。
    只是移动、合并或少了标题的内容不算，给国内读者的说明也不算（见预设中的 `guides.local-notes`）。
    指南常用意译，所以只有一方才有的段落只是提示，
    除非它是单独的链接、版本要求或含有名称的列表项，而另一页中完全没有。
    几乎没有共同之处的两个页面或章节只报告一次。
    """,
    failing=[guide(_TEXT + _SECTION, "调用一次即可。")],
    passing=[guide(_TEXT, "调用一次即可。\n\n## 镜像\n\n国内用户可以使用镜像站点来加快下载速度。")],
    units=("guide",),
)
def guide_missing_part(pair: Pair, context: Context) -> Iterator[Problem]:
    """One page of a guide lacks a section, code block, table, row, column, figure, note or warning.

    A page that one `toctree` lacks counts too. What was only moved, joined or left without its
    heading does not, nor does a note for readers in China: see `guides.local-notes` in the preset.
    A paragraph that one page lacks is an `info`, unless it is a bare link, a requirement or an item
    with a name, and the other page has that nowhere. Pages or sections with little in common get
    one finding.
    """
    from doclint.compare.guides.moved import LooseBlocks

    parts = stretches(pair, context)
    last = {doc.side: doc.sections[0].span.at_start() for doc in (pair.en, pair.zh)}
    if are_different_pages(parts):
        yield Problem("page", "both", _UNRELATED, _TRANSLATE_ANEW, (last["zh"], last["en"]))
        return
    yield from unlisted_pages(pair, context)
    spare, preset = spare_words(parts), context.preset
    has_moved = LooseBlocks(parts).has_counterpart_of
    for stretch in parts:
        missing, said, before = lost_sections(stretch, has_moved, preset), set[object](), None
        counterparts = {it: _Counterpart(stretch.on(it), spare[it], preset) for it in SIDES}
        for en, zh in stretch.pairs:
            if en and zh:
                last, before = {"en": en.block.span.at_end(), "zh": zh.block.span.at_end()}, None
                yield from lost_cells(en, zh, stretch.rows.get(en, ()), has_moved, preset)
                yield from _displaced_warning(en, zh, counterparts["zh"])
                yield from _displaced_warning(zh, en, counterparts["en"])
            elif leaf := en or zh:
                other = other_side(leaf.block.span.side)
                theirs, gap = counterparts[other], last[other]
                if leaf.section in missing:
                    if stretch not in said:
                        yield from section_problems(missing, stretch, pair, last, preset)
                    said.add(stretch)
                elif leaf.aside not in said and not is_local([leaf, before or leaf], preset):
                    said.update(filter(None, [leaf.aside]))
                    if has_moved(leaf):
                        continue
                    if leaf.kind != "paragraph":
                        yield from _missing_block(leaf, theirs, gap)
                    elif kind := _kind_of_prose(leaf, theirs, pair, context):
                        # A run of lost items is one fault.
                        is_sure = kind != "paragraph" and (kind, gap) not in said
                        said.add((kind, gap))
                        yield omission(kind, leaf.text, leaf, leaf.block.span, gap, is_sure)
                before = leaf if leaf.kind == "paragraph" else before


@dataclass
class _Counterpart:
    """What one language has in the section in which it lacks a block."""

    leaves: Sequence[Leaf]
    spare: set[str]
    """The words of its blocks, on the whole page, that face nothing."""
    preset: Preset

    @cached_property
    def words(self) -> set[str]:
        return self.spare.union(*(it.words for it in self.leaves))

    @cached_property
    def entries(self) -> set[str]:
        """One for each item of a list; empty for an item that starts with no name."""
        return {it.entry for it in self.leaves if it.starts_item}

    @cached_property
    def has_html(self) -> bool:
        return any(it.kind == "html" for it in self.leaves)

    @cached_property
    def has_note(self) -> bool:
        return any(_is_note(it, self.preset) for it in self.leaves)

    def lacks(self, note: Leaf) -> bool:
        """Whether it has no note, and no ordinary paragraph with most of this one's words."""
        from doclint.compare.changes.closeness import share_translated

        texts = (it.text for it in self.leaves[:_NEAR] if it.kind == "paragraph")
        shares = (share_translated(note.text, it, self.preset) for it in texts)
        return not self.has_note and all(it < _TRANSLATED for it in shares)


def _kind_of_prose(leaf: Leaf, theirs: _Counterpart, pair: Pair, context: Context) -> str:
    """What a paragraph without a counterpart is reported as; nothing if it is too slight."""
    is_lone_note = _is_note(leaf, context.preset) and theirs.lacks(leaf)
    if is_lone_note and leaf.aside and leaf.aside.kind == "warning":
        return "warning"
    other_page = (pair.zh if leaf.block.span.side == "en" else pair.en).sections[0].span.path
    limits = {it.removesuffix(".0") for it in LIMIT.findall(leaf.text)}
    if limits and not is_lone_note and limits - written_words(other_page, context):
        return "requirement"
    if leaf.size < LEAST_PARAGRAPH:
        return ""
    if is_lone_note:
        return "note"
    is_item = leaf.starts_item and theirs.entries
    has_new_name = is_item and _names(leaf) - written_words(other_page, context)
    if has_new_name and not (leaf.entry and leaf.entry in theirs.entries):
        return "bullet"
    return "link" if _is_lone_link(leaf, context.text(other_page)) else "paragraph"


def _displaced_warning(leaf: Leaf, faced: Leaf, theirs: _Counterpart) -> Iterator[Problem]:
    """A warning that faces only ordinary text, which says something else."""
    is_warning = leaf.aside and leaf.aside.kind == "warning" and leaf.kind == "paragraph"
    if is_warning and theirs.lacks(leaf) and not is_local([leaf], theirs.preset):
        yield omission("warning", leaf.text, leaf, leaf.block.span, faced.block.span.at_start())


def _is_lone_link(leaf: Leaf, other_page: str) -> bool:
    """Whether a paragraph is nothing but a link to a site, which the other page does not name."""
    links = links_in(leaf)
    return (
        len({it.target for it in links}) == 1
        and links[0].target.startswith("http")
        and sum(it.end - it.start for it in links) >= len(leaf.text) - len(leaf.sentences)
        and links[0].target.partition("#")[0].rstrip("/").rpartition("/")[2] not in other_page
    )


def _is_note(leaf: Leaf, preset: Preset) -> bool:
    return leaf.aside is not None or bool(preset.derive(_note_start).match(leaf.text))


def _note_start(preset: Preset) -> re.Pattern[str]:
    words = "|".join(guides_table(preset).note_words) or "(?!)"
    return re.compile(rf"\W*(?:{words})(?:\W*[:：]|，)", re.IGNORECASE)


def _names(leaf: Leaf) -> set[str]:
    """Its words that a translation would keep: in English, only code."""
    words = {it for it in leaf.words if not it[0].isdigit()}
    if leaf.block.span.side == "zh":
        return words
    code = " ".join(leaf.code).lower()
    return {it for it in words if "_" in it} | words.intersection(re.findall(r"\w+", code))


def _missing_block(leaf: Leaf, theirs: _Counterpart, gap: Span) -> Iterator[Problem]:
    block, kind, known = leaf.block, leaf.kind, theirs.words
    is_unread = kind == "table" and theirs.has_html
    is_lost = _is_new_code(leaf, known) if kind == "code" else not stands_among(leaf, known)
    is_icon = kind == "figure" and _ICON.search(block.text.value)
    if kind in NOUNS and is_lost and not (is_unread or is_icon):
        text = block.argument if kind in ("figure", INCLUDE) else block.text.value
        yield omission(kind, text, leaf, block.span, gap)


def _is_new_code(leaf: Leaf, known: set[str]) -> bool:
    """Comments are translated. Examples of one command differ in just a few words."""
    from doclint.compare.guides.code import bare_code

    code = bare_code(leaf.block).lower()
    if not leaf.block.argument and ("，" in code or "。" in code):
        return False  # Prose that is indented too far.
    new = (leaf.words - known).intersection(re.findall(r"\w+", code))
    return len(new) >= (_TELLING_WORDS if stands_among(leaf, known) else 1)
