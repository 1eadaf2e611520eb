"""What reading leaves in a doctree for the check to fill: panels, views and copied examples."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from docutils import nodes
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment

_COPY_FROM = re.compile(r"COPY[-_]FROM *[:：] *(\S.*)", re.IGNORECASE)


class Slot(nodes.General, nodes.Element):
    """The place of a page's panel or, with an `api`, of one view. It has no text for the search."""


@dataclass
class PageRequests:
    """What one document asks for. It is kept in the environment, so it outlasts a build."""

    views: list[tuple[str, str]] = field(default_factory=list)
    """The API of each `doclint-compare`, with the directive's `path:line`."""
    examples: list[str] = field(default_factory=list)
    """The target of each COPY-FROM line."""


def page_requests(env: BuildEnvironment) -> dict[str, PageRequests]:
    found: dict[str, PageRequests] = vars(env).setdefault("doclint_requests", {})
    return found


def register(app: Sphinx) -> None:
    app.add_node(Slot, html=(_write_slot, None))
    app.add_directive("doclint-compare", Compare)
    app.add_transform(MarkCopyFrom)
    app.connect("doctree-read", _add_panel_slot)
    app.connect("env-purge-doc", _forget)
    app.connect("env-merge-info", _merge)


class Compare(SphinxDirective):
    """`.. doclint-compare:: pkg.name` places that API's side-by-side view."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        views = page_requests(self.env).setdefault(self.env.docname, PageRequests()).views
        views.append((self.arguments[0], self.get_location()))
        return [Slot(docname=self.env.docname, api=self.arguments[0], number=len(views))]


class MarkCopyFrom(SphinxTransform):
    """Turns COPY-FROM lines into code blocks, which keep the line as their text for now."""

    default_priority = 200  # Before `pkg.abs_` is taken for a reference that leads nowhere.

    def apply(self, **kwargs: Any) -> None:
        if not self.config.doclint_copy_from:
            return
        for paragraph in list(self.document.findall(nodes.paragraph)):
            lines = paragraph.rawsource.split("\n")
            blocks: list[nodes.Node] = []
            while lines and (match := _COPY_FROM.fullmatch(lines[-1].strip())):
                blocks.insert(0, self._block(match, paragraph))
                lines.pop()
            if blocks:
                paragraph.replace_self([*_leading_prose(paragraph, len(lines)), *blocks])

    def _block(self, match: re.Match[str], paragraph: nodes.paragraph) -> nodes.literal_block:
        page_requests(self.env).setdefault(self.env.docname, PageRequests()).examples.append(
            match[1]
        )
        block = nodes.literal_block(match[0], match[0], language="none")
        block["docname"], block["example"] = self.env.docname, match[1]
        block.source, block.line = paragraph.source, paragraph.line
        return block


def _leading_prose(paragraph: nodes.paragraph, lines: int) -> list[nodes.Node]:
    """The paragraph's first lines, where COPY-FROM follows them without a blank line."""
    prose = nodes.paragraph()
    for child in paragraph.children if lines else ():
        text = child.astext()
        if isinstance(child, nodes.Text) and text.count("\n") >= lines:
            prose += nodes.Text("\n".join(text.split("\n")[:lines]))
            break
        prose += child
        lines -= text.count("\n")
    return [prose] if prose.children else []


def _add_panel_slot(app: Sphinx, doctree: nodes.document) -> None:
    """Under the title. Whether the page has any API to show is known only after the check."""
    if app.config.doclint_preview:
        slot = Slot(docname=app.env.docname, api="", number=0)
        section = doctree.next_node(nodes.section)
        if section is None:
            doctree.insert(0, slot)
        else:
            section.insert(1, slot)


def _write_slot(translator: Any, slot: Slot) -> None:
    translator.body += [translator.starttag(slot, "div"), slot["html"], "</div>\n"]
    raise nodes.SkipNode


def _forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    page_requests(env).pop(docname, None)


def _merge(app: Sphinx, env: BuildEnvironment, read: list[str], other: BuildEnvironment) -> None:
    page_requests(env).update(
        {name: page_requests(other)[name] for name in read if name in page_requests(other)}
    )
