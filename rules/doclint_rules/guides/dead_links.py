"""Links of a guide that lead nowhere."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from doclint.model.doc import Doc
from doclint.model.finding import Problem, Severity, Words, key_on
from doclint.model.pair import Pair
from doclint.model.text import Span, other_side
from doclint.readers.guides.anchors import may_have
from doclint.readers.guides.twins import MARKDOWN_SUFFIXES, Twins, guides_table
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import (
    EVERY_STATUS,
    excerpt,
    guide,
    linked_path,
    placed_blocks,
    span_of,
)

_PLACEHOLDER = re.compile("todo|tbd|fixme|x{3,}|link|url", re.IGNORECASE)
_MOST_DEAD_PAGES = 5
"""A page that links to more that are not there links to pages which a build makes."""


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
    statuses=EVERY_STATUS,
    units=("guide",),
)
def dead_link(pair: Pair, context: Context) -> Iterator[Problem]:
    """A relative link or an anchor in a guide leads nowhere.

    Only links to pages of the guides are followed. Any anchor that GitHub, MyST or mkdocs makes of
    a heading counts. With mkdocs a page without Chinese is shown in English, so a link to it holds.
    So does a link to a page that a `toctree` lists, which the build may make.
    """
    advice = Words("correct the link", "请改正该链接")
    faults = {
        doc.side: {it: _why_dead(it[1].path, unquote(it[2]), context) for it in _links(doc)}
        for doc in (pair.en, pair.zh)
    }
    for side, own in faults.items():
        dead = {target for (*_, target), why in own.items() if why and "#" not in target}
        twin = faults[other_side(side)]
        alive = {
            posixpath.basename(it[2]) for it, why in twin.items() if not why and ":" not in it[2]
        }
        for (where, span, target), why in own.items():
            if why:
                is_sure = len(dead) <= _MOST_DEAD_PAGES or posixpath.basename(target) in alive
                severity: Severity | None = None if is_sure else "info"
                key = key_on(side, target)
                yield Problem(where, side, why, advice, (span,), key, severity=severity)


def _links(doc: Doc) -> Iterator[tuple[str, Span, str]]:
    """The place, the span and the target of each link of a page in Markdown."""
    from doclint.readers.markup.markdown.inline import LINK_TAG

    for where, block in placed_blocks(doc):
        if block.span.path.endswith(MARKDOWN_SUFFIXES):
            for sentence in block.sentences:
                links = (it for it in sentence.inlines if it.kind == "link")
                yield from ((where, span_of(sentence, it), it.target) for it in links)
            if block.name == "html" and block.kind == "other":
                for tag in LINK_TAG.finditer(block.text.value):
                    yield where, block.text.span(*tag.span(1)), tag[1]


def _why_dead(page: str, target: str, context: Context) -> Words | None:
    written, _, anchor = target.partition("#")
    if _PLACEHOLDER.fullmatch(target) or target.startswith("("):
        return Words(f"the link leads to `{target}`", f"链接指向 `{target}`")
    if ":" in written or written.startswith("/"):
        return None
    path = linked_path(page, written) if written else page
    twin = context.preset.derive(Twins).of(path)
    if twin is None or path.startswith("../"):
        return None
    anchors, shown = context.anchors(path), excerpt(target)
    if not anchors.has_page:
        others = [path.rpartition(".")[0] + suffix for suffix in (".rst", ".md", ".ipynb")]
        others += [twin.other] * (guides_table(context.preset).builder == "mkdocs")
        if any(context.anchors(other).has_page for other in others):
            return None
        if _is_in_contents(path, context):
            return None
        return Words(f"there is no page `{shown}`", f"页面 `{shown}` 不存在")
    if not path.endswith(MARKDOWN_SUFFIXES) or may_have(anchors, anchor):
        return None
    return Words(f"no heading has the anchor `{shown}`", f"没有与锚点 `{shown}` 对应的标题")


def _is_in_contents(path: str, context: Context) -> bool:
    """A page that a Sphinx index lists, though it is not there, is made by the build."""
    for folder in PurePosixPath(path).parents:
        entry = PurePosixPath(path).relative_to(folder)
        indexes = (context.text(str(folder / name)) for name in ("index.rst", "index.md"))
        lines = {it.strip() for text in indexes if "toctree" in text for it in text.split("\n")}
        globs = (f"{entry.parent}/*", f"{entry.parent}/*{entry.suffix}")
        if not lines.isdisjoint((str(entry), str(entry.with_suffix("")), *globs)):
            return True
    return False
