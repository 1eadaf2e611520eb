"""Building the pages of some APIs, straight from the docs folder and without a conf.py."""

from __future__ import annotations

import glob
from collections.abc import Sequence
from io import StringIO
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from doclint import DoclintError, Report
from doclint.engine.project import Project
from doclint_sphinx.build import use
from doclint_sphinx.contents import INDEX_PAGE

_CONFIG: dict[str, Any] = {
    "project": "doclint preview",
    "language": "zh_CN",
    "extensions": ["doclint_sphinx", "doclint_sphinx.preview.extension"],
    "doclint_preview": True,
    "doclint_copy_from": True,
    "html_math_renderer": "doclint",
    "html_search_language": "en",
    "html_static_path": [str(Path(__file__).with_name("static"))],
    "html_css_files": ["preview.css"],
    "html_js_files": ["reload.js"],
    "html_theme_options": {"nosidebar": True, "page_width": "auto", "body_max_width": "none"},
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_sphinx": False,
    "html_use_index": False,
    "suppress_warnings": ["ref", "toc", "app.add_directive"],  # Most other pages are not built.
}


class Site:
    """Pages in a scratch folder. Each build after the first writes only what has changed."""

    def __init__(self, scratch: Path) -> None:
        self.folder = scratch / "html"
        self.start = f"/{INDEX_PAGE}.html"
        """The address of the only page, or else of the index."""
        self._doctrees = scratch / "doctrees"

    def build(self, project: Project, report: Report) -> str:
        """Returns Sphinx's warnings, doclint's among them. Raises `DoclintError`."""
        root, pages = _pages(report)
        docnames = [str(PurePosixPath(page).with_suffix("")) for page in pages]
        config = _CONFIG | {
            "root_doc": docnames[0],
            "include_patterns": [glob.escape(page) for page in pages],
            "source_suffix": {PurePosixPath(page).suffix: "restructuredtext" for page in pages},
        }

        def decode(app: Sphinx, docname: str, text: list[str]) -> None:
            """Sphinx knows one encoding; doclint has found out each page's own."""
            text[0] = "\n".join(report.workspace.lines("docs", by_docname[docname]))

        by_docname = dict(zip(docnames, pages, strict=True))
        warnings = StringIO()
        nocolor()
        try:
            with patch_docutils(None), docutils_namespace():
                app = Sphinx(
                    root, None, self.folder, self._doctrees, "html", config, None, warnings
                )
                app.connect("source-read", decode)
                use(app, project, report)
                app.build()
        except SphinxError as error:
            raise DoclintError(f"Sphinx cannot build the pages: {error}") from None
        self.start = f"/{quote(docnames[0] if len(pages) == 1 else INDEX_PAGE)}.html"
        return warnings.getvalue()


def _pages(report: Report) -> tuple[Path, Sequence[str]]:
    """The docs' root, and the pages in it that declare the report's APIs."""
    if report.failures:
        raise DoclintError(report.failures[0])
    pages = sorted({api.page for api in report.apis if api.page})
    root = report.workspace.tree("docs").location("")
    if not pages or root is None:
        raise DoclintError("none of these APIs has a page; `doclint new API` starts one")
    return root, pages
