"""Sections and blocks that one page of a guide lacks."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from doclint.model.doc import HEADING, INCLUDE, Section, walk
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Span, other_side
from doclint.readers.guides.twins import guides_table
from doclint.rule import Context, Preset, rule
from doclint_rules.guides.contents import unlisted_pages
from doclint_rules.helpers.content.wording import say_it_too
from doclint_rules.helpers.guides import (
    are_different_pages,
    excerpt,
    guide,
    is_local_note,
    is_local_site,
    links_in,
    spare_words,
    stands_among,
    stretches,
    written_words,
)

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Facing, Leaf, Stretch

_NOUNS = {
    "section": Words("section", "章节"),
    "code": Words("code block", "代码块"),
    INCLUDE: Words("include", "引入文件"),
    "table": Words("table", "表格"),
    "item": Words("table row", "表格行"),
    "figure": Words("figure", "图片"),
    "warning": Words("warning", "警告"),
    "note": Words("note", "注意事项"),
    "bullet": Words("list item", "列表项"),
    "link": Words("link", "链接"),
    "paragraph": Words("paragraph", "段落"),
}
_UNRELATED = Words("the two pages have little in common", "两个页面的内容几乎没有共同之处")
_TRANSLATE_ANEW = Words(
    "translate the newer one again or, if they are no twins, say so in `[guides]`",
    "请重新翻译较新的一页；如果它们并非互译，请修改 `[guides]`",
)
_LEADING_NAME = re.compile(r"[\w.-]*_[\w.-]*", re.ASCII)
_LEAST_PARAGRAPH = 40
_TELLING_WORDS = 2
_TEXT = "Call it once."
_SECTION = "\n\n## Errors\n\nA damaged file raises an error, and nothing is loaded."


@rule(
    kind="block",
    severity="warning",
    summary_zh="指南的一种语言缺少某个章节、代码块、表格、表格行、图片、注意事项或警告。",
    explanation_zh="""
    `toctree` 漏列页面也算。
    只是移动、合并或少了标题的内容不算，给国内读者的说明也不算（见预设中的 `guides.local-notes`）。
    指南常用意译，所以只有一方才有的段落只是提示，
    除非它只是一个链接或是含有名称的列表项，而另一页中完全没有该链接或名称。
    几乎没有共同之处的两个页面只报告一次。
    """,
    failing=[guide(_TEXT + _SECTION, "调用一次即可。")],
    passing=[guide(_TEXT, "调用一次即可。\n\n## 镜像\n\n国内用户可以使用镜像站点来加快下载速度。")],
    units=("guide",),
)
def guide_missing_part(pair: Pair, context: Context) -> Iterator[Problem]:
    """One page of a guide lacks a section, code block, table, table row, figure, note or warning.

    A page that one `toctree` lacks counts too. What was only moved, joined or left without its
    heading does not, nor does a note for readers in China: see `guides.local-notes` in the preset.
    A paragraph that one page lacks is an `info`, unless it is a bare link, or a list item with a
    name, that the other page has nowhere. Pages with little in common get one finding in all.
    """
    from doclint.compare.guides.moved import LooseBlocks

    parts = stretches(pair, context)
    last = {"en": pair.en.sections[0].span.at_start(), "zh": pair.zh.sections[0].span.at_start()}
    if are_different_pages(parts):
        yield Problem("page", "both", _UNRELATED, _TRANSLATE_ANEW, (last["zh"], last["en"]))
        return
    yield from unlisted_pages(pair, context)
    spare, preset = spare_words(parts), context.preset
    has_moved = LooseBlocks(parts).has_counterpart_of
    for stretch in parts:
        missing, said, before = _missing_sections(stretch, has_moved, preset), set[object](), None
        for en, zh in stretch.pairs:
            if en and zh:
                last, before = {"en": en.block.span.at_end(), "zh": zh.block.span.at_end()}, None
                yield from _missing_rows(en, zh, stretch.rows.get(en, ()), has_moved, preset)
            elif leaf := en or zh:
                other = other_side(leaf.block.span.side)
                theirs, gap = stretch.on(other), last[other]
                if leaf.section in missing:
                    if (span := missing[leaf.section]) and leaf.section not in said:
                        yield _section_problem(leaf, span, pair, gap)
                    said.add(leaf.section)
                elif leaf.aside not in said and not _is_local([leaf, before or leaf], preset):
                    said.update(filter(None, [leaf.aside]))
                    if has_moved(leaf):
                        continue
                    if leaf.kind != "paragraph":
                        yield from _missing_block(leaf, theirs, spare[other], gap)
                    elif kind := _kind_of_prose(leaf, theirs, pair, context):
                        # A run of lost items is one fault.
                        is_sure = kind != "paragraph" and (kind, gap) not in said
                        said.add((kind, gap))
                        yield _problem(kind, leaf.text, leaf, leaf.block.span, gap, is_sure)
                before = leaf if leaf.kind == "paragraph" else before


def _kind_of_prose(leaf: Leaf, theirs: Sequence[Leaf], pair: Pair, context: Context) -> str:
    """What a paragraph without a counterpart is reported as; nothing if it is too slight."""
    is_note = partial(_is_note, context.preset)
    is_lone_note = is_note(leaf) and not any(map(is_note, theirs))
    if is_lone_note and leaf.aside and leaf.aside.kind == "warning":
        return "warning"
    if leaf.size < _LEAST_PARAGRAPH:
        return ""
    if is_lone_note and not _is_said(leaf, theirs):
        return "note"
    other_page = (pair.zh if leaf.block.span.side == "en" else pair.en).sections[0].span.path
    is_item = leaf.starts_item and any(it.starts_item for it in theirs)
    has_new_name = is_item and _names(leaf) - written_words(other_page, context)
    if has_new_name and not _has_entry(leaf, theirs):
        return "bullet"
    return "link" if _is_lone_link(leaf, context.text(other_page)) else "paragraph"


def _has_entry(item: Leaf, theirs: Sequence[Leaf]) -> bool:
    """Whether the other language has an item that starts with the same name."""
    name = _LEADING_NAME.match(item.text)
    names = (_LEADING_NAME.match(it.text) for it in theirs if it.starts_item)
    return name is not None and any(it and it[0] == name[0] for it in names)


def _is_said(note: Leaf, theirs: Sequence[Leaf]) -> bool:
    """Whether the other language has a note's names, versions or links in an ordinary paragraph."""
    marks = _names(note) | {it for it in note.words if "." in it}
    targets = (it.target.lower() for it in links_in(note))
    marks |= note.words & {word for it in targets for word in re.split(r"\W+", it)}
    has_version = any("." in it for it in marks)
    return (len(marks) > 1 or has_version) and any(marks <= it.words for it in theirs)


def _is_lone_link(leaf: Leaf, other_page: str) -> bool:
    """Whether a paragraph is nothing but a link to a site, which the other page does not name."""
    links = links_in(leaf)
    return (
        len({it.target for it in links}) == 1
        and links[0].target.startswith("http")
        and sum(it.end - it.start for it in links) >= len(leaf.text) - len(leaf.sentences)
        and links[0].target.partition("#")[0].rstrip("/").rpartition("/")[2] not in other_page
    )


def _is_note(preset: Preset, leaf: Leaf) -> bool:
    return leaf.aside is not None or bool(preset.derive(_note_start).match(leaf.text))


def _note_start(preset: Preset) -> re.Pattern[str]:
    words = "|".join(guides_table(preset).note_words) or "(?!)"
    return re.compile(rf"\W*(?:{words})(?:\W*[:：]|，)", re.IGNORECASE)


def _names(leaf: Leaf) -> set[str]:
    """Its words that a translation would keep: in English, only code."""
    words = {it for it in leaf.words if not it[0].isdigit()}
    if leaf.block.span.side == "zh":
        return words
    code = " ".join(
        sentence.plain.value[it.start : it.end].lower()
        for sentence in leaf.sentences
        for it in sentence.inlines
        if it.kind == "literal"
    )
    return {it for it in words if "_" in it} | words.intersection(re.findall(r"\w+", code))


def _missing_sections(
    stretch: Stretch, has_moved: Callable[[Leaf], bool], preset: Preset
) -> dict[Section, Span | None]:
    """Those of which next to nothing has a counterpart, with the span of the finding, if any.

    One finding stands for a section and its subsections.
    """
    matched = {leaf for pair in stretch.pairs if all(pair) for leaf in pair}
    leaves: dict[Section, list[Leaf]] = defaultdict(list)
    for leaf in (*stretch.en, *stretch.zh):
        leaves[leaf.section].append(leaf)

    def body_of(sections: list[Section]) -> list[Leaf]:
        return [leaf for it in sections for leaf in leaves[it] if leaf.kind != HEADING]

    def is_lost(sections: list[Section]) -> bool:
        body = body_of(sections)
        return 3 * _size(it for it in body if it in matched or has_moved(it)) < _size(body)

    missing: dict[Section, Span | None] = {}
    for side in SIDES:
        lone = [it for it in stretch.lone if it.span.side == side and it.title]
        for at, section in enumerate(lone):
            if section in missing:
                continue
            if lost := next(filter(is_lost, (_with_subsections(lone[at:]), [section])), None):
                missing |= dict.fromkeys(lost)
                body = body_of(lost)
                opening = leaves[section][0], body[0]
                if _size(body) >= _LEAST_PARAGRAPH and not _is_local(opening, preset):
                    missing[section] = section.span.to(lost[-1].span)
    return missing


def _size(leaves: Iterable[Leaf]) -> int:
    return sum(leaf.size for leaf in leaves)


def _with_subsections(sections: Sequence[Section]) -> list[Section]:
    """The first, and those after it that have deeper headings."""
    level = sections[0].blocks[0].argument
    return [sections[0], *takewhile(lambda it: it.blocks[0].argument > level, sections[1:])]


def _section_problem(leaf: Leaf, span: Span, pair: Pair, gap: Span) -> Problem:
    """The other page does not lack a section that this one only repeats."""
    section = leaf.section
    title = section.title.value if section.title else ""
    problem = _problem("section", title, leaf, span, gap)
    sections = (pair.en if section.span.side == "en" else pair.zh).sections
    namesakes = (it for it in sections if it.title and it.title.value == title)
    if not any(it is not section and _text(it) == _text(section) for it in namesakes):
        return problem
    has, shown = LANGUAGE_NAMES[section.span.side], excerpt(title)
    return replace(
        problem,
        side=section.span.side,
        message=Words(
            f'the {has.en} has the section "{shown}" twice', f"{has.zh}的章节“{shown}”重复了"
        ),
        advice=Words("remove one", "请删去其中一个"),
        locations=(span, gap),
    )


def _text(section: Section) -> list[str]:
    return [block.text.value for block in walk(section.blocks) if not block.children]


def _is_local(leaves: Sequence[Leaf], preset: Preset) -> bool:
    texts = [f"{leaf.block.text.value} {leaf.block.argument}" for leaf in leaves]
    is_chinese = leaves[0].block.span.side == "zh"
    is_site = is_local_site(texts[0], preset) and (is_chinese or leaves[0].kind == "figure")
    return is_site or (is_chinese and any(is_local_note(text, preset) for text in texts))


def _missing_block(
    leaf: Leaf, theirs: Sequence[Leaf], spare: set[str], gap: Span
) -> Iterator[Problem]:
    block, kind = leaf.block, leaf.kind
    known = spare.union(*(it.words for it in theirs))
    is_unread = kind == "table" and any(it.kind == "html" for it in theirs)
    is_lost = _is_new_code(leaf, known) if kind == "code" else not stands_among(leaf, known)
    if kind in _NOUNS and not is_unread and is_lost:
        text = block.argument if kind in ("figure", INCLUDE) else block.text.value
        yield _problem(kind, text, leaf, block.span, gap)


def _is_new_code(leaf: Leaf, known: set[str]) -> bool:
    """Comments are translated. Examples of one command differ in just a few words."""
    from doclint.compare.guides.code import bare_code

    new = (leaf.words - known).intersection(re.findall(r"\w+", bare_code(leaf.block).lower()))
    return len(new) >= (_TELLING_WORDS if stands_among(leaf, known) else 1)


def _missing_rows(
    en: Leaf, zh: Leaf, rows: Sequence[Facing], has_moved: Callable[[Leaf], bool], preset: Preset
) -> Iterator[Problem]:
    if len(en.block.children) == len(zh.block.children):
        return
    longer, shorter = (en, zh) if len(en.block.children) > len(zh.block.children) else (zh, en)
    gap = shorter.block.span.at_start()
    for pair in rows:
        ours, theirs = pair if longer is en else pair[::-1]
        if theirs:
            gap = theirs.block.span.at_end()
        elif ours and not _is_local([ours], preset) and not has_moved(ours):
            text = " | ".join(it.plain.value for it in ours.sentences)
            yield _problem("item", text, ours, ours.block.span, gap)


def _problem(
    kind: str, text: str, leaf: Leaf, span: Span, gap: Span, is_sure: bool = True
) -> Problem:
    has, noun, shown = LANGUAGE_NAMES[span.side], _NOUNS[kind], excerpt(text)
    return Problem(
        leaf.section.where,
        gap.side,
        Words(
            f'only the {has.en} has the {noun.en} "{shown}"', f"只有{has.zh}有{noun.zh}“{shown}”"
        ),
        say_it_too(gap.side),
        (gap, span),
        key="".join(filter(str.isalnum, shown)),
        severity=None if is_sure else "info",
    )
