"""Fences, tables, headings and items that Markdown does not render as they were meant."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from itertools import chain, islice

from doclint.model.doc import HEADING, Block
from doclint.model.finding import Edit, Fix, Problem, Words
from doclint_rules.helpers.guides import excerpt, shown_as_written, slip

_SWALLOWED = re.compile(
    r"(?:(?:bash|shell|sh|python|console) +)?"
    r"(?:pip3?|python3?|git|cd|import|from|docker|conda|export) +[^\s={]+"
)
_INNER_FENCE = re.compile(r"^[ \t]*(```+)", re.MULTILINE)
_SAMPLE_INDENT = " " * 4
"""A pair of fences so far in is part of the code."""
_QUOTES = re.compile("\"{3}|'{3}|<<")
"""They open a string of several lines, which may hold Markdown."""
_CRAMPED = re.compile(
    r"^(#+|-)(?:[A-Z][a-z]\w* [A-Za-z]|[\u4e00-\u9fff]|\*\*\w|`\w).*", re.MULTILINE
)
"""The mark of a heading or an item, with no space before its words."""
_TABLE_HEAD = re.compile(r"^(\|.*)\n(\| *:?-+:? *\|[-:| ]*)$", re.MULTILINE)
_AFTER_TAG = re.compile(
    r"</(?:div|p|table|center|details|summary)>[ \t]*\n((?:#+ |\*\*\w|[-*] \S|```|[^<\n]*\]\().*)"
)
_CODE = re.compile(r"`[^`]+`")
_CELL_BORDER = re.compile(r"(?<!\\)\|")


def split_code(table: Block) -> Iterator[Problem]:
    """The rows that have too many cells since a `|` stands in their code. mkdocs allows that."""
    for row in (it for it in table.children if "`" in it.text.value):
        text, surplus = row.text, _borders(row) - _borders(table.children[0])
        pipes = {
            pipe.start(): code
            for code in _CODE.finditer(text.value)
            for pipe in _CELL_BORDER.finditer(text.value, *code.span())
        }
        if pipes and surplus > 0:
            code = pipes[min(pipes)]
            written, edits = excerpt(code[0]), tuple(Edit(text.span(at, at), "\\") for at in pipes)
            yield slip(
                Words(f"the `|` in `{written}` ends the cell", f"`{written}` 的 `|` 会结束单元格"),
                Words("write it as `\\|`", "请将它写成 `\\|`"),
                text.span(*code.span()),
                written.replace("|", " "),
                Fix(edits, safe=len(pipes) == surplus),
            )


def _borders(row: Block) -> int:
    return len(_CELL_BORDER.findall(row.text.value.strip("| ")))


def broken_blocks(
    block: Block, split_rows: Container[int], *, is_strict: bool
) -> Iterator[Problem]:
    """`split_rows` are the lines for which `split_code` accounts."""
    if block.kind == "code":
        yield from islice(chain(_swallowed_command(block), _unclosed_fence(block)), 1)
    elif block.name == "html" and is_strict:
        yield from _swallowed_markdown(block)
    elif block.kind == "table":
        yield from islice(_dropped_cells(block, split_rows), 1)
    elif block.name == HEADING:
        yield from _underlined_prose(block)
    elif block.kind == "paragraph":
        yield from _cramped_marks(block, "#-" if is_strict else "-")
        yield from _unrendered_table(block)


def _swallowed_command(block: Block) -> Iterator[Problem]:
    if _SWALLOWED.match(block.argument):
        span = block.span._replace(end_line=block.span.line, end_column=block.span.column + 3)
        shown = excerpt(block.argument)
        message = Words(
            f"`{shown}` stands on the fence's line, and is not shown",
            f"`{shown}` 与围栏写在同一行，不会显示",
        )
        yield slip(message, Words("move it to the next line", "请将它移到下一行"), span, shown)


def _unclosed_fence(block: Block) -> Iterator[Problem]:
    """A fence with text on its line closes nothing, so the block swallows what follows."""
    is_markup = block.argument.startswith(("md", "markdown", "rst", "{")) or not block.argument
    code = "" if is_markup else block.text.value
    fences = list(_INNER_FENCE.finditer(code)) if "```" in code else []
    is_sample = len(fences) % 2 == 0 and all(it[0].startswith(_SAMPLE_INDENT) for it in fences)
    if not is_sample and not _QUOTES.search(code, 0, fences[0].start()):
        span = block.text.span(*fences[0].span(1))
        yield slip(
            Words(
                "this fence does not end the code block, so what follows is shown as code",
                "该围栏没有结束代码块，其后的内容会显示为代码",
            ),
            Words(
                "end the block with a fence like its first, on a line of its own",
                "请在单独的一行用与开头相同的围栏结束代码块",
            ),
            span,
            "fence",
        )


def _swallowed_markdown(html: Block) -> Iterator[Problem]:
    """HTML goes on up to the next blank line."""
    if found := _AFTER_TAG.search(html.text.value):
        written = excerpt(found[1]) or found[1]
        advice = Words("leave a blank line after the HTML", "请在 HTML 之后空一行")
        yield shown_as_written(written, advice, html.text.span(*found.span(1)))


def _dropped_cells(table: Block, split_rows: Container[int]) -> Iterator[Problem]:
    """A row shows no more cells than the header has."""
    for row in (it for it in table.children if it.children and it.span.line not in split_rows):
        rest = row.text[row.children[-1].span.end_column - row.span.column :]
        if written := excerpt(rest.value.strip("| \t")):
            span = rest.span()
            yield slip(
                Words(
                    f"this row has more cells than the header, so `{written}` is not shown",
                    f"该行的单元格多于表头，`{written}` 不会显示",
                ),
                Words(
                    "add a column, or write a `|` inside a cell as `\\|`",
                    "请增加一列，或把单元格内的 `|` 写成 `\\|`",
                ),
                span,
                "cells",
            )


def _unrendered_table(block: Block) -> Iterator[Problem]:
    head = "|" in block.text.value and _TABLE_HEAD.search(block.text.value)
    if head and len({len(_CELL_BORDER.split(it.strip(" |"))) for it in head.groups()}) > 1:
        span = block.text.span(*head.span(2))
        yield slip(
            Words(
                "the table is shown as text, since this row and the header differ in cells",
                "该行的单元格数与表头不同，表格会显示为文字",
            ),
            Words("give both rows as many cells", "请让两行的单元格数相同"),
            span,
            "table",
        )


def _underlined_prose(heading: Block) -> Iterator[Problem]:
    """A `---` that was meant for a rule. The text of a heading with `#` starts further in."""
    text = heading.text.value
    if heading.argument == "2" and text.endswith((".", "。")) and heading.span.column == 1:
        written = excerpt(text)
        yield slip(
            Words(
                f"the `---` below makes a heading of `{written}`",
                f"下方的 `---` 会使 `{written}` 成为标题",
            ),
            Words("leave a blank line before the `---`", "请在 `---` 之前空一行"),
            heading.span,
            written,
        )


def _cramped_marks(block: Block, needing_space: str) -> Iterator[Problem]:
    for mark in (it for it in _CRAMPED.finditer(block.text.value) if it[0][0] in needing_space):
        advice = Words(f"put a space after `{mark[1]}`", f"请在 `{mark[1]}` 后加一个空格")
        yield shown_as_written(excerpt(mark[0]), advice, block.text.span(*mark.span()))
