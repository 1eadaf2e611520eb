"""Bold, links, code and placeholders that Markdown does not render as they were meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from unicodedata import category

from doclint.model.doc import Block, Sentence
from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.text import Text
from doclint.readers.guides.twins import MARKDOWN_SUFFIXES
from doclint_rules.helpers.guides import excerpt, shown_as_written, slip

_BOLD = re.compile(r"(?<![*\\\w/])\*\*(?=\S)([^*]{1,200}?)(?<=\S)\*\*(?!\*)", re.ASCII)
_LOOSE_BOLD = re.compile(r"(?<![*\\\w])\*\*( *)(?=[^\s*])[^*]{0,200}[^\s*]( *)\*\*(?!\*)", re.ASCII)
_BARE_TAG = re.compile(r"(?<![\\(])<([A-Za-z][A-Za-z\d-]*)>")
_INLINE_ELEMENTS = frozenset({
    "a", "abbr", "b", "big", "br", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd",
    "mark", "nobr", "pre", "s", "small", "span", "strike", "strong", "sub", "sup", "u", "wbr",
})  # fmt: skip
_STRAY = re.compile(r"`+(?=[\w-]|[./~]+\w)|(?<=[\w)])`+", re.ASCII)
"""Backquotes that touch code. Any other may be spoken of."""
_STARRED = re.compile(r"(?<![*/])\*\*\w[^*/]{0,80}\*\*(?!\*)")
_UNRENDERED_LINK = re.compile(
    r"[\[【][^\[\]【】]+[\]】][ .]?[(（] ?"
    r"(?:https?: ?//|\.+ ?/|[\w./-]+\. ?(?:md|rst|html|py)\b)[^()（）]*[)）]"
)


def broken_inlines(block: Block, *, is_strict: bool) -> Iterator[Problem]:
    written, path = block.text.value, block.span.path
    if is_strict and any("**" in sentence.plain.value for sentence in block.sentences):
        yield from _unrendered_bold(block)
    if "<" in written and path.endswith(".md"):
        yield from _taken_for_tags(block)
    if "`" in written and "\\`" not in written and path.endswith(MARKDOWN_SUFFIXES):
        yield from islice(_stray_backquotes(block), 1)
    is_escaped, allows_spaces = "\\*" in written, not is_strict and "\\[" not in written
    for sentence in block.sentences:
        yield from _shown_as_text(sentence, is_escaped=is_escaped, allows_spaces=allows_spaces)


def _unrendered_bold(block: Block) -> Iterator[Problem]:
    text = block.text
    shown = [
        sentence.plain.position(it.start())
        for sentence in block.sentences
        for it in re.finditer(r"\*\*", sentence.plain.value)
        if not any(
            mark.start <= it.start() < mark.end and mark.kind != "link" for mark in sentence.inlines
        )
    ]
    for bold in _LOOSE_BOLD.finditer(text.value):
        if (bold[1] or bold[2]) and text.position(bold.start()) in shown:
            edits = tuple(Edit(text.span(*bold.span(at)), "") for at in (1, 2) if bold[at])
            advice = Words("remove the space inside them", "请删去星号内侧的空格")
            yield _not_bold(text[slice(*bold.span())], advice, Fix(edits, safe=False))
    for bold in _BOLD.finditer(text.value):
        edges = (bold.start(), bold[1][0], bold.start() - 1), (bold.end(), bold[1][-1], bold.end())
        gaps = [
            at
            for at, inner, outer in edges
            if category(inner)[0] in "PS" and outer >= 0 and text.value[outer : outer + 1].isalnum()
        ]
        if gaps and text.position(bold.start()) in shown:
            edits = tuple(Edit(text.span(at, at), " ") for at in gaps)
            advice = Words("put a space outside them", "请在星号外侧加一个空格")
            yield _not_bold(text[slice(*bold.span())], advice, Fix(edits, safe=True))


def _not_bold(bold: Text, advice: Words, fix: Fix) -> Problem:
    written = excerpt(bold.value)
    message = Words(
        f"the asterisks of `{written}` are shown, and it is not bold",
        f"`{written}` 不会加粗，星号会原样显示",
    )
    return slip(message, advice, bold.span(), written, fix)


def _taken_for_tags(block: Block) -> Iterator[Problem]:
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
            yield slip(
                Words(
                    f"`{tag[0]}` is taken for an HTML tag, and is not shown",
                    f"`{tag[0]}` 会被当作 HTML 标签，不会显示",
                ),
                Words("put it in backquotes", "请将它放在反引号中"),
                span,
                tag[0],
            )


def _stray_backquotes(block: Block) -> Iterator[Problem]:
    for sentence in block.sentences:
        plain = sentence.plain
        for mark in _STRAY.finditer(plain.value):
            if not any(it.start <= mark.start() < it.end for it in sentence.inlines):
                span = plain.span(*mark.span())
                yield slip(
                    Words(
                        "this backquote has no partner, and is shown",
                        "该反引号没有配对，会原样显示",
                    ),
                    Words("put one at each end of the code", "请在代码两端各写一个反引号"),
                    span,
                    "backquote",
                )


def _shown_as_text(
    sentence: Sentence, *, is_escaped: bool, allows_spaces: bool
) -> Iterator[Problem]:
    """Links with a gap, and markup that a formatter has escaped because it did not render.

    mkdocs allows spaces in an address.
    """
    plain = sentence.plain
    for found in (
        *_UNRENDERED_LINK.finditer(plain.value),
        *_STARRED.finditer(plain.value * is_escaped),
    ):
        if allows_spaces and "](" in found[0] and found[0][-1] == ")":
            continue
        if not any(
            it.start <= found.start() < it.end and it.kind not in ("strong", "emphasis")
            for it in sentence.inlines
        ):
            right = "**text**" if found[0][0] == "*" else "[title](address)"
            advice = Words(f"write it as `{right}`", f"请写成 `{right}` 的形式")
            yield shown_as_written(excerpt(found[0]), advice, plain.span(*found.span()))
