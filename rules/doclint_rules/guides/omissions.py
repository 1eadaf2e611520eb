"""What the checks for a guide's lost sections, blocks and cells share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from doclint.model.doc import INCLUDE
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.text import Span
from doclint.rule import Preset
from doclint_rules.helpers.content.wording import say_it_too
from doclint_rules.helpers.guides import excerpt, is_local_note, is_local_site

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf

LEAST_PARAGRAPH = 40
"""In bytes. A shorter one is not missed."""
NOUNS = {
    "section": Words("section", "章节"),
    "code": Words("code block", "代码块"),
    INCLUDE: Words("include", "引入文件"),
    "table": Words("table", "表格"),
    "item": Words("table row", "表格行"),
    "column": Words("table column", "表格列"),
    "figure": Words("figure", "图片"),
    "warning": Words("warning", "警告"),
    "note": Words("note", "注意事项"),
    "bullet": Words("list item", "列表项"),
    "link": Words("link", "链接"),
    "requirement": Words("requirement", "版本要求"),
    "paragraph": Words("paragraph", "段落"),
}


def is_local(leaves: Sequence[Leaf], preset: Preset) -> bool:
    texts = [f"{leaf.block.text.value} {leaf.block.argument}" for leaf in leaves]
    is_chinese = leaves[0].block.span.side == "zh"
    is_site = is_local_site(texts[0], preset) and (is_chinese or leaves[0].kind == "figure")
    return is_site or (is_chinese and any(is_local_note(text, preset) for text in texts))


def omission(
    kind: str, text: str, leaf: Leaf, span: Span, gap: Span, is_sure: bool = True
) -> Problem:
    has, noun, shown = LANGUAGE_NAMES[span.side], NOUNS[kind], excerpt(text)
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


def as_repetition(problem: Problem, kind: str, text: str) -> Problem:
    """An omission of something that the other page only repeats."""
    gap, span = problem.locations
    has, noun, shown = LANGUAGE_NAMES[span.side], NOUNS[kind], excerpt(text)
    return replace(
        problem,
        side=span.side,
        message=Words(
            f'the {has.en} has the {noun.en} "{shown}" twice', f"{has.zh}的{noun.zh}“{shown}”重复了"
        ),
        advice=Words("remove one", "请删去其中一个"),
        locations=(span, gap),
    )
