"""Markdown that renders wrong."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from doclint.model.finding import Problem
from doclint.model.pair import Pair
from doclint.readers.guides.twins import guides_table
from doclint.rule import Context, rule
from doclint_rules.guides.broken_blocks import broken_blocks, split_code
from doclint_rules.guides.broken_inlines import broken_inlines
from doclint_rules.helpers.guides import EVERY_STATUS, guide, placed_blocks


@rule(
    kind="style",
    severity="warning",
    summary_zh="Markdown 的显示效果与作者的本意不符。",
    explanation_zh="""
    按 CommonMark，若 `**` 的内侧是标点而外侧紧挨文字，星号会原样显示；修复会在外侧加一个空格。
    mkdocs 没有这一限制。写在代码块围栏同一行的命令、尖括号中的占位符和多出的单元格不会显示；
    标记有误的链接、代码、标题、列表项和表格会显示为文字；未结束的代码块或 HTML 会吞掉后文。
    """,
    failing=[guide("It **waits (once)** here.", "它会**等待（一次）**再继续。")],
    passing=[guide("It **waits (once)** here.", "它会**等待**（一次）再继续。")],
    statuses=EVERY_STATUS,
    units=("guide",),
    fixable=True,
)
def broken_markdown(pair: Pair, context: Context) -> Iterator[Problem]:
    """Markdown does not render as it was meant.

    Under CommonMark, `**` with punctuation on its inner side and a letter on its outer side shows
    as asterisks; the fix puts a space there. mkdocs has no such limit. A command on the line of a
    code block's fence is not shown, nor is a placeholder in angle brackets or a row's extra cell.
    Links, code, headings, items and tables with a slip in their marks are shown as text. A fence
    that fails to end its block swallows what follows, as does HTML with no blank line after it.
    """
    is_strict = guides_table(context.preset).builder == "commonmark"
    for doc in (pair.en, pair.zh):
        blocks = [it for it in placed_blocks(doc) if not it[1].span.path.endswith(".rst")]
        split = [
            replace(it, where=where)
            for where, block in blocks
            if block.kind == "table"
            for it in split_code(block)
        ]
        yield from split if is_strict else ()
        explained = {it.locations[0].line for it in split}
        for where, block in (it for it in blocks if it[1].span.line not in explained):
            problems = [*broken_blocks(block, explained, is_strict=is_strict)]
            problems += broken_inlines(block, is_strict=is_strict) if block.sentences else ()
            yield from (replace(it, where=where) for it in problems)
