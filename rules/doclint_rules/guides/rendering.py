"""Markdown that renders wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator
from unicodedata import category

from doclint.model.doc import Block, Sentence
from doclint.model.finding import Edit, Fix, Problem, Words, key_on
from doclint.model.pair import Pair
from doclint.readers.guides.twins import guides_table
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import EVERY_STATUS, excerpt, guide, placed_blocks

_BOLD = re.compile(r"(?<![*\\\w/])\*\*(?=\S)([^*]{1,200}?)(?<=\S)\*\*(?!\*)", re.ASCII)
_SWALLOWED = re.compile(
    r"(?:(?:bash|shell|sh|python|console) +)?"
    r"(?:pip3?|python3?|git|cd|import|from|docker|conda|export) +[^\s={]+"
)
_BARE_TAG = re.compile(r"(?<![\\(])<([A-Za-z][A-Za-z\d-]*)>")
_INLINE_ELEMENTS = frozenset({
    "a", "abbr", "b", "big", "br", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd",
    "mark", "nobr", "pre", "s", "small", "span", "strike", "strong", "sub", "sup", "u", "wbr",
})  # fmt: skip
_INNER_FENCE = re.compile(r"^[ \t]*(```+)", re.MULTILINE)
_QUOTES = re.compile("\"{3}|'{3}|<<")
"""They open a string of several lines, which may hold Markdown."""
_STARRED = re.compile(r"(?<![*/])\*\*\w[^*/]{0,80}\*\*(?!\*)")
_UNRENDERED_LINK = re.compile(
    r"[\[【][^\[\]【】]+[\]】] ?[(（](?:https?://|[\w./-]+\.(?:md|rst|html|py)\b)[^()（）]*[)）]"
)


@rule(
    kind="style",
    severity="warning",
    summary_zh="Markdown 的显示效果与作者的本意不符。",
    explanation_zh="""
    按 CommonMark，若 `**` 的内侧是标点而外侧紧挨文字，星号会原样显示；修复会在外侧加一个空格。
    mkdocs 没有这一限制。写在代码块围栏同一行的命令和尖括号中的占位符不会显示；
    带空格或全角括号的链接会显示为文字；没有正确结束的代码块会吞掉后面的内容。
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
    code block's fence is not shown, nor is a placeholder in angle brackets. A link with a gap or
    full-width brackets is shown as text. A fence that fails to end its block swallows what follows.
    """
    is_strict = guides_table(context.preset).builder == "commonmark"
    for where, block in (it for doc in (pair.en, pair.zh) for it in placed_blocks(doc)):
        if block.span.path.endswith(".rst"):
            continue
        if block.kind == "code" and _SWALLOWED.match(block.argument):
            span = block.span._replace(end_line=block.span.line, end_column=block.span.column + 3)
            shown = excerpt(block.argument)
            message = Words(
                f"`{shown}` stands on the fence's line, and is not shown",
                f"`{shown}` 与围栏写在同一行，不会显示",
            )
            advice = Words("move it to the next line", "请将它移到下一行")
            yield Problem(where, span.side, message, advice, (span,), key_on(span.side, shown))
        elif block.kind == "code":
            yield from _unclosed_fence(where, block)
        elif is_strict and any("**" in sentence.plain.value for sentence in block.sentences):
            yield from _unrendered_bold(where, block)
        if block.sentences and "<" in block.text.value and block.span.path.endswith(".md"):
            yield from _taken_for_tags(where, block)
        for sentence in block.sentences:
            yield from _shown_as_text(where, sentence, is_escaped="\\*" in block.text.value)


def _taken_for_tags(where: str, block: Block) -> Iterator[Problem]:
    """A placeholder in angle brackets is read as an HTML element, which shows nothing."""
    from markdown_it.common.html_blocks import block_names

    text = block.text
    for tag in _BARE_TAG.finditer(text.value):
        name = tag[1].lower()
        if name in _INLINE_ELEMENTS or name in block_names or f"</{tag[1]}>" in text.value:
            continue
        span = text.span(*tag.span())
        is_shown = any(
            it.plain.position(at.start()) == span.start
            for it in block.sentences
            for at in re.finditer("<", it.plain.value)
        )
        if not is_shown:
            yield Problem(
                where,
                span.side,
                Words(
                    f"`{tag[0]}` is taken for an HTML tag, and is not shown",
                    f"`{tag[0]}` 会被当作 HTML 标签，不会显示",
                ),
                Words("put it in backquotes", "请将它放在反引号中"),
                (span,),
                key_on(span.side, tag[0]),
            )


def _unclosed_fence(where: str, block: Block) -> Iterator[Problem]:
    """A fence with text on its line closes nothing, so the block swallows what follows."""
    is_markup = block.argument.startswith(("md", "markdown", "rst", "{")) or not block.argument
    code = "" if is_markup else block.text.value
    found = "```" in code and _INNER_FENCE.search(code)
    if found and not _QUOTES.search(code, 0, found.start()):
        span = block.text.span(*found.span(1))
        yield Problem(
            where,
            span.side,
            Words(
                "this fence does not end the code block, so what follows is shown as code",
                "该围栏没有结束代码块，其后的内容会显示为代码",
            ),
            Words(
                "end the block with a fence like its first, on a line of its own",
                "请在单独的一行用与开头相同的围栏结束代码块",
            ),
            (span,),
            key_on(span.side, "fence"),
        )


def _shown_as_text(where: str, sentence: Sentence, *, is_escaped: bool) -> Iterator[Problem]:
    """Links with a gap, and markup that a formatter has escaped because it did not render."""
    plain = sentence.plain
    for found in (
        *_UNRENDERED_LINK.finditer(plain.value),
        *_STARRED.finditer(plain.value * is_escaped),
    ):
        if not any(
            it.start <= found.start() < it.end and it.kind not in ("strong", "emphasis")
            for it in sentence.inlines
        ):
            span, written = plain.span(*found.span()), excerpt(found[0])
            right = "**text**" if found[0][0] == "*" else "[title](address)"
            yield Problem(
                where,
                span.side,
                Words(f"`{written}` is shown as it is written", f"`{written}` 会原样显示"),
                Words(f"write it as `{right}`", f"请写成 `{right}` 的形式"),
                (span,),
                key_on(span.side, written),
            )


def _unrendered_bold(where: str, block: Block) -> Iterator[Problem]:
    text = block.text
    shown = [
        sentence.plain.position(it.start())
        for sentence in block.sentences
        for it in re.finditer(r"\*\*", sentence.plain.value)
        if not any(
            mark.start <= it.start() < mark.end and mark.kind != "link" for mark in sentence.inlines
        )
    ]
    for bold in _BOLD.finditer(text.value):
        edges = (bold.start(), bold[1][0], bold.start() - 1), (bold.end(), bold[1][-1], bold.end())
        gaps = [
            at
            for at, inner, outer in edges
            if category(inner)[0] in "PS" and outer >= 0 and text.value[outer : outer + 1].isalnum()
        ]
        if gaps and text.position(bold.start()) in shown:
            span, written = text.span(*bold.span()), excerpt(bold[0])
            edits = tuple(Edit(text.span(at, at), " ") for at in gaps)
            yield Problem(
                where,
                span.side,
                Words(
                    f"the asterisks of `{written}` are shown, and it is not bold",
                    f"`{written}` 不会加粗，星号会原样显示",
                ),
                Words("put a space outside them", "请在星号外侧加一个空格"),
                (span,),
                key_on(span.side, written),
                fix=Fix(edits, safe=True),
            )
