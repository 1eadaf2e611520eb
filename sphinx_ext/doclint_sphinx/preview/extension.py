"""The Sphinx extension that a preview loads besides doclint's own.

The pages may come from a stranger's pull request, and there may be no network.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from docutils import nodes
from docutils.parsers.rst.directives import flag
from docutils.parsers.rst.directives.misc import Raw
from sphinx.directives.other import Include
from sphinx.domains.python import PyMethod, PyProperty

from doclint.files.decoding import decode
from doclint.model.errors import InputError
from doclint.reports.sphinx import formula

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_math_renderer("doclint", (_write_math, None), (_write_math, None))
    app.add_directive("include", ConfinedInclude, override=True)
    app.add_directive("raw", RawAsText, override=True)
    app.add_directive_to_domain("py", "method", MethodOrProperty, override=True)
    app.connect("builder-inited", _restrict)
    app.connect("doctree-read", _adopt)
    app.connect("html-page-context", _drop_search_scripts)
    return {"parallel_read_safe": True}


class ConfinedInclude(Include):
    """The one directive that may read another file, and only one of the docs."""

    def run(self) -> Sequence[nodes.Node]:
        file = Path(self.env.relfn2path(self.arguments[0])[1]).resolve()
        if not file.is_relative_to(self.env.srcdir):
            raise self.warning(f"{self.arguments[0]} lies outside the docs, and is not included")
        self.options.setdefault("encoding", _encoding_of(file))
        settings = self.state.document.settings
        settings.file_insertion_enabled = True
        try:
            return super().run()
        finally:
            settings.file_insertion_enabled = False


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


def _encoding_of(file: Path) -> str:
    """A codec that also takes off the byte order mark."""
    encoding = "utf-8"
    with suppress(InputError, OSError):  # The directive will say what is wrong with the file.
        if file.is_file():
            encoding = decode(file.name, file.read_bytes()).encoding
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
