"""What is wrong with one page of a guide by itself: dead links, and Markdown that renders wrong."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from unicodedata import category
from urllib.parse import unquote

from doclint.model.doc import Block, Doc, Sentence, walk
from doclint.model.finding import Edit, Fix, Problem, Severity, Words, key_on
from doclint.model.pair import Pair, Status
from doclint.readers.guides.twins import MARKDOWN_SUFFIXES, Twins, guides_table
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import excerpt, guide, span_of

_HEADING = re.compile(r"^[ \t>]*#{1,6} +(.+?)[ #]*$|^(.+)\n(?:={3,}|-{3,})[ \t]*$", re.MULTILINE)
_NAMED = re.compile(
    r"""\b(?:id|name) *= *["']?([^"'\s>]+)|\{:? *#([^\s}]+)|^\((\S+)\)=""", re.MULTILINE
)
_LINK_TAIL = re.compile(r"\]\([^)]*\)|<[^>]+>|\{[^}]*\}")
_GENERATED = re.compile(r"^ *(?::::+ +\w+\.|\{[*!]|-+8<-+|```\{(?:include|eval-rst))", re.MULTILINE)
_NUMBERED = re.compile(r"(?:id|_)\d+$|[-_]\d+$")
_BOLD = re.compile(r"(?<![*\\\w/])\*\*(?=\S)([^*]{1,200}?)(?<=\S)\*\*(?!\*)", re.ASCII)
_SWALLOWED = re.compile(
    r"(?:(?:bash|shell|sh|python|console) +)?"
    r"(?:pip3?|python3?|git|cd|import|from|docker|conda|export) +[^\s={]+"
)
_STARRED = re.compile(r"(?<![*/])\*\*\w[^*/]{0,80}\*\*(?!\*)")
_PLACEHOLDER = re.compile("todo|tbd|fixme|x{3,}|link|url", re.IGNORECASE)
_UNRENDERED_LINK = re.compile(
    r"[\[【][^\[\]【】]+[\]】] ?[(（](?:https?://|[\w./-]+\.(?:md|rst|html|py)\b)[^()（）\s]*[)）]"
)
_MOST_DEAD_PAGES = 5
"""A page that links to more that are not there links to pages which a build makes."""
_EVERY_STATUS: tuple[Status, ...] = ("paired", "no-page", "no-source")


def _blocks(doc: Doc) -> Iterator[tuple[str, Block]]:
    for section in doc.sections:
        yield from ((section.where or "description", block) for block in walk(section.blocks))


@rule(
    kind="link",
    severity="warning",
    summary_zh="指南中的相对链接或锚点无法到达。",
    explanation_zh="""
    只检查指向其他指南页面的链接和其中的锚点。
    标题按 GitHub、MyST 或 mkdocs 任一方式得到的锚点都算有效。
    用 mkdocs 构建时，没有中文的页面会显示英文，因此不算失效。
    `toctree` 列出的页面可能在构建时生成，也不算失效。
    """,
    failing=[guide("See [above](#loading).", "参见[上文](#loading)。")],
    passing=[guide("See [above](#loading).", "参见[上文](#加载)。")],
    statuses=_EVERY_STATUS,
    units=("guide",),
)
def dead_link(pair: Pair, context: Context) -> Iterator[Problem]:
    """A relative link or an anchor in a guide leads nowhere.

    Only links to pages of the guides are followed. Any anchor that GitHub, MyST or mkdocs makes of
    a heading counts. With mkdocs a page without Chinese is shown in English, so a link to it holds.
    So does a link to a page that a `toctree` lists, which the build may make.
    """
    advice = Words("correct the link", "请改正该链接")
    for doc in (pair.en, pair.zh):
        links = [
            (where, span_of(sentence, link), link.target)
            for where, block in _blocks(doc)
            if block.span.path.endswith(MARKDOWN_SUFFIXES)
            for sentence in block.sentences
            for link in sentence.inlines
            if link.kind == "link"
        ]
        faults = {it: _why_dead(it[1].path, unquote(it[2]), context) for it in links}
        dead = {target for (*_, target), why in faults.items() if why and "#" not in target}
        severity: Severity | None = "info" if len(dead) > _MOST_DEAD_PAGES else None
        for (where, span, target), why in faults.items():
            if why:
                key = key_on(span.side, target)
                yield Problem(where, span.side, why, advice, (span,), key, severity=severity)


def _why_dead(page: str, target: str, context: Context) -> Words | None:
    written, _, anchor = target.partition("#")
    if _PLACEHOLDER.fullmatch(target):
        return Words(f"the link leads to `{target}`", f"链接指向 `{target}`")
    if ":" in written or written.startswith("/"):
        return None
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page), written)) if written else page
    twin = context.preset.derive(Twins).of(path)
    if twin is None or path.startswith("../"):
        return None
    text, shown = context.text(path), excerpt(target)
    if not text:
        falls_back = guides_table(context.preset).builder == "mkdocs" and context.text(twin.other)
        stem = path.rpartition(".")[0]
        if falls_back or any(context.text(stem + other) for other in (".rst", ".md", ".ipynb")):
            return None
        if _is_in_contents(path, context):
            return None
        return Words(f"there is no page `{shown}`", f"页面 `{shown}` 不存在")
    if not anchor or not path.endswith(MARKDOWN_SUFFIXES) or _GENERATED.search(text):
        return None
    if {_slug(anchor), _slug(_NUMBERED.sub("", anchor))} & {"", "top", *_anchors(text)}:
        return None
    return Words(f"no heading has the anchor `{shown}`", f"没有与锚点 `{shown}` 对应的标题")


def _is_in_contents(path: str, context: Context) -> bool:
    """A page that a Sphinx index lists, though it is not there, is made by the build."""
    for folder in PurePosixPath(path).parents:
        entry = PurePosixPath(path).relative_to(folder)
        indexes = (context.text(str(folder / name)) for name in ("index.rst", "index.md"))
        lines = {it.strip() for text in indexes if "toctree" in text for it in text.split("\n")}
        if not lines.isdisjoint((str(entry), str(entry.with_suffix("")))):
            return True
    return False


@lru_cache(16)
def _anchors(markdown: str) -> frozenset[str]:
    titles = [_LINK_TAIL.sub("", "".join(it)) for it in _HEADING.findall(markdown)]
    names = ["".join(it) for it in _NAMED.findall(markdown)]
    # mkdocs and docutils drop what is not ASCII, and docutils also the digits at the start.
    plain = [title.encode("ascii", "ignore").decode() for title in titles]
    return frozenset(
        map(_slug, [*titles, *names, *plain, *(it.lstrip("0123456789. ") for it in plain)])
    )


def _slug(text: str) -> str:
    """Builders differ in what they make of spaces and punctuation."""
    return "".join(filter(str.isalnum, text.lower()))


@rule(
    kind="style",
    severity="warning",
    summary_zh="Markdown 的显示效果与作者的本意不符。",
    explanation_zh="""
    按 CommonMark，若 `**` 的内侧是标点而外侧紧挨文字，星号会原样显示；修复会在外侧加一个空格。
    mkdocs 没有这一限制。写在代码块围栏同一行的命令不会显示；带空格或全角括号的链接会显示为文字。
    """,
    failing=[guide("It **waits (once)** here.", "它会**等待（一次）**再继续。")],
    passing=[guide("It **waits (once)** here.", "它会**等待**（一次）再继续。")],
    statuses=_EVERY_STATUS,
    units=("guide",),
    fixable=True,
)
def broken_markdown(pair: Pair, context: Context) -> Iterator[Problem]:
    """Markdown does not render as it was meant.

    Under CommonMark, `**` with punctuation on its inner side and a letter on its outer side shows
    as asterisks; the fix puts a space there. mkdocs has no such limit. A command on the line of a
    code block's fence is not shown, and a link with a gap or full-width brackets is shown as text.
    """
    is_strict = guides_table(context.preset).builder == "commonmark"
    for where, block in (it for doc in (pair.en, pair.zh) for it in _blocks(doc)):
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
        elif is_strict and any("**" in sentence.plain.value for sentence in block.sentences):
            yield from _unrendered_bold(where, block)
        for sentence in block.sentences:
            yield from _shown_as_text(where, sentence, is_escaped="\\*" in block.text.value)


def _shown_as_text(where: str, sentence: Sentence, *, is_escaped: bool) -> Iterator[Problem]:
    """Links with a gap, and markup that a formatter has escaped because it did not render."""
    plain = sentence.plain
    for found in (
        *_UNRENDERED_LINK.finditer(plain.value),
        *_STARRED.finditer(plain.value * is_escaped),
    ):
        if not any(it.start <= found.start() < it.end for it in sentence.inlines):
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
