"""The Sphinx extension that a preview loads besides doclint's own.

The pages may come from a stranger's pull request, and there may be no network.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from docutils import nodes
from docutils.parsers.rst.directives import flag
from docutils.parsers.rst.directives.misc import Raw
from sphinx import addnodes
from sphinx.directives.other import Include
from sphinx.domains.python import PyMethod, PyProperty
from sphinx.util import logging

from doclint.files.access import Access, Forbidden
from doclint.files.decoding import decode
from doclint.model.errors import InputError
from doclint.reports.sphinx import formula

if TYPE_CHECKING:
    from sphinx.application import Sphinx

    from doclint.files.workspace import Workspace

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_math_renderer("doclint", (_write_math, None), (_write_math, None))
    app.add_directive("raw", RawAsText, override=True)
    app.add_directive_to_domain("py", "method", MethodOrProperty, override=True)
    app.connect("builder-inited", _restrict)
    app.connect("doctree-read", _adopt)
    app.connect("html-page-context", _drop_search_scripts)
    return {"parallel_read_safe": True}


def confine(app: Sphinx, workspace: Workspace, access: Access) -> None:
    """Let pages include, and show as images, only the files that a check may read."""

    class ConfinedInclude(Include):
        def run(self) -> Sequence[nodes.Node]:
            written = self.arguments[0]
            if "parser" in self.options:  # docutils would import a module of that name.
                raise self.warning(f"{written} is not included: it names a parser")
            file = self.env.relfn2path(written)[1]
            try:
                if written.startswith("<") and written.endswith(">"):
                    self.arguments[0] = f"<{Path(written[1:-1]).name}>"  # One of docutils' own.
                else:
                    path = Path(os.path.relpath(file, app.srcdir)).as_posix()
                    data = workspace.data("docs", path)
                    self.options.setdefault("encoding", _encoding_of(path, data))
            except InputError as error:
                self.env.note_dependency(file)
                raise self.warning(f"{written} is not included: {error.reason}") from None
            settings = self.state.document.settings
            settings.file_insertion_enabled = True
            try:
                return super().run()
            finally:
                settings.file_insertion_enabled = False

    def drop_foreign_files(app: Sphinx, doctree: nodes.document) -> None:
        """Sphinx copies the files of images and downloads to the site."""
        for download in list(doctree.findall(addnodes.download_reference)):
            download.replace_self(download.children)
        for image in list(doctree.findall(nodes.image)):
            if "://" not in image["uri"] and not image["uri"].startswith("data:"):
                try:
                    _check_image(app.env.relfn2path(image["uri"])[1], access, app.srcdir)
                except Forbidden as error:
                    logger.warning("%s: %s", image["uri"], error.reason.en, location=image)
                    image.replace_self(nodes.literal("", image["uri"]))

    app.add_directive("include", ConfinedInclude, override=True)
    app.connect("doctree-read", drop_foreign_files, priority=100)  # Before Sphinx collects them.


class MethodOrProperty(PyMethod):
    """`py:method` with the `:property:` option, which Sphinx dropped and MindSpore still uses."""

    option_spec: ClassVar[dict[str, Any]] = {**PyMethod.option_spec, "property": flag}

    def run(self) -> list[nodes.Node]:
        if "property" not in self.options:
            return super().run()
        place = self.lineno, self.content_offset, self.block_text, self.state, self.state_machine
        return PyProperty("py:property", self.arguments, self.options, self.content, *place).run()


class RawAsText(Raw):
    def run(self) -> list[Any]:
        return [nodes.literal_block(self.block_text, self.block_text, language="none")]


def _check_image(pattern: str, access: Access, docs: Path) -> None:
    """Sphinx takes `name.*` for any of its forms, and `name.zh_CN.png` for `name.png`."""
    readable = replace(access, named=(*access.named, Path(docs)))
    for file in (pattern, *glob(f"{os.path.splitext(pattern)[0]}.*")):  # noqa: PTH122, PTH207
        readable.use_file(Path(file))


def _encoding_of(file: str, data: bytes) -> str:
    """A codec that also takes off the byte order mark. Raises `InputError`."""
    encoding = decode(file, data).encoding
    return "utf-8-sig" if encoding == "utf-8" else encoding.removesuffix("-le").removesuffix("-be")


def _restrict(app: Sphinx) -> None:
    app.env.settings.update(raw_enabled=False, file_insertion_enabled=False)
    # Any bytes pass as Latin-1. `Site` then puts the rightly decoded text in their place.
    app.env.settings["input_encoding"] = "latin-1"


def _adopt(app: Sphinx, doctree: nodes.document) -> None:
    """No page is in a toctree, and Sphinx is not to warn of that."""
    app.env.metadata[app.env.docname]["orphan"] = True


def _drop_search_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Sphinx's own scripts need `eval`, which the server forbids, and a preview has no search."""
    scripts = context["script_files"]
    scripts[:] = [s for s in scripts if Path(s.filename).name == "doclint.js"]


def _write_math(translator: Any, node: nodes.Element) -> None:
    """MathML, as MathJax would be fetched from the web."""
    is_block = isinstance(node, nodes.math_block)
    drawn = formula(node.astext(), display=is_block)
    translator.body.append(f'<div class="math-block">{drawn}</div>' if is_block else drawn)
    raise nodes.SkipNode
