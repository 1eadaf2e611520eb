"""Building the pages of some APIs, straight from the docs folder and without a conf.py."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Collection
from io import StringIO
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from sphinx.application import Sphinx
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from doclint.files.workspace import Workspace
from doclint.history.project import Project
from doclint.model.errors import DoclintError
from doclint.reports.sphinx import SphinxReport, printable, rst_pages
from doclint_sphinx.build import use
from doclint_sphinx.contents import INDEX_PAGE, Contents
from doclint_sphinx.documents import documents_by_file
from doclint_sphinx.preview.extension import confine

if TYPE_CHECKING:
    from sphinx.environment import BuildEnvironment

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
    "html_theme_options": {"nosidebar": True, "page_width": "auto", "body_max_width": "none"},
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_sphinx": False,
    "html_use_index": False,
    "suppress_warnings": ["ref", "toc", "app.add_directive"],  # Most other pages are not built.
}
_INDEX = f"/{INDEX_PAGE}.html"
_MESSAGE_START = re.compile(r"^(?=(?:\S.*?: )?(?:WARNING|ERROR|CRITICAL|SEVERE): )", re.MULTILINE)


class SphinxMessage(NamedTuple):
    text: str
    docnames: Collection[str]
    """The documents that hold the file which it names; none if it is about the whole build."""


class Site:
    """Pages in a scratch folder. Each build after the first writes only what has changed."""

    def __init__(self, scratch: Path) -> None:
        self.folder = scratch / "html"
        self.pages: dict[str, list[str]] = {}
        """The addresses of the last build, each with the files and the APIs that it shows."""
        self._former: dict[str, list[str]] = {}
        self._messages: list[SphinxMessage] = []
        self._digests: dict[str, dict[str, str]] = {}
        """For each document that has been built, the digests of the files that it was read from."""
        self._scratch = scratch

    def build(self, project: Project, report: SphinxReport) -> str:
        """Returns Sphinx's warnings, doclint's among them. Raises `DoclintError`."""
        if not any(map(report.page_file, report.subjects)):
            raise DoclintError(
                "none of these APIs has a page; `doclint new API` starts one",
                "这些 API 都没有中文页面；可以用 `doclint new API` 新建",
            )
        warnings = StringIO()
        nocolor()
        try:
            # Without a folder of its own to look in, docutils obeys the checkout's docutils.conf.
            with patch_docutils(self._scratch), docutils_namespace():
                app = self._application(project, rst_pages(project, report.subjects), warnings)
                contents = use(app, project, report)
                app.build()
        except Exception as error:  # Half-written markup can trip any part of docutils.
            raise DoclintError(
                f"Sphinx cannot build the pages: {error}", f"Sphinx 无法构建页面：{error}"
            ) from None
        self._former |= self.pages
        self.pages = _addresses(contents, report)
        return warnings.getvalue()

    def html(self, address: str) -> bytes:
        """Nothing for a page that is not there, or is just being written."""
        try:
            return (self.folder / address[1:]).read_bytes() if address in self.pages else b""
        except OSError:
            return b""

    def successor(self, address: str) -> str | None:
        """The page that now shows what an earlier address did; else the only page, or the index."""
        if address != "/" and address not in self._former:
            return None
        homes = {name: page for page, names in self.pages.items() for name in names}
        pages = [page for page in self.pages if page != _INDEX]
        start = pages[0] if len(pages) == 1 else _INDEX
        return next((homes[name] for name in self._former.get(address, ()) if name in homes), start)

    def messages(self, address: str) -> list[str]:
        """What Sphinx itself says of a page. The index has all of it."""
        docname = address[1:].removesuffix(".html")
        return [
            text
            for text, docnames in self._messages
            if address == _INDEX or docname in docnames or not docnames
        ]

    def _application(self, project: Project, pages: list[str], warnings: StringIO) -> Sphinx:
        """Chinese that is no reStructuredText page gets pages from the extension."""
        by_docname = {str(PurePosixPath(page).with_suffix("")): page for page in pages}
        suffixes = sorted({".rst", *(PurePosixPath(page).suffix for page in pages)})
        root = project.workspace.tree("docs").location("") if pages else None
        if root is None:
            root = self._scratch / "empty"
            root.mkdir(exist_ok=True)
            (root / "index.rst").touch()
        config = _CONFIG | {
            "root_doc": next(iter(by_docname), "index"),
            "include_patterns": [glob.escape(page) for page in pages] or ["*"],
            "source_suffix": dict.fromkeys(suffixes, "restructuredtext"),
        }

        def decode(app: Sphinx, docname: str, text: list[str]) -> None:
            """Sphinx knows one encoding; doclint has found out each page's own."""
            if docname in by_docname:
                text[0] = "\n".join(project.workspace.lines("docs", by_docname[docname]))

        built, self._digests = self._digests, {}  # After a build that fails, all is read again.
        read: dict[str, dict[str, str]] = {}

        def outdated(app: Sphinx, env: BuildEnvironment, *_: object) -> set[str]:
            """Sphinx goes by times, and tells of a document's errors only when it reads it."""
            faulty = {name for message in self._messages for name in message.docnames}
            now = _digests(env, project.workspace)
            return {name for name in now if name in faulty or now[name] != built.get(name)}

        def note_read(app: Sphinx, env: BuildEnvironment) -> None:
            read.update(_digests(env, project.workspace))

        def collect(app: Sphinx, error: Exception | None) -> None:
            if error is None:
                self._messages, self._digests = _messages(warnings.getvalue(), app.env), read

        doctrees = self._scratch / "doctrees"
        app = Sphinx(root, None, self.folder, doctrees, "html", config, None, warnings)
        confine(app, project.workspace, project.settings.access)
        app.connect("source-read", decode)
        app.connect("env-get-outdated", outdated)
        app.connect("env-updated", note_read)
        app.connect("build-finished", collect, priority=100)  # Before doclint's own warnings.
        return app


def _digests(env: BuildEnvironment, workspace: Workspace) -> dict[str, dict[str, str]]:
    """Of each document's page, includes and images, as the check has read them."""
    digests: dict[str, dict[str, str]] = {}
    for docname in env.found_docs:
        files = env.doc2path(docname), *env.dependencies.get(docname, ())
        paths = (Path(os.path.relpath(Path(env.srcdir, it), env.srcdir)).as_posix() for it in files)
        digests[docname] = {path: workspace.digest("docs", path) for path in paths}
    return digests


def _addresses(contents: Contents, report: SphinxReport) -> dict[str, list[str]]:
    pages: dict[str, list[str]] = {_INDEX: []}
    for subject, name in contents.homes.items():
        pages.setdefault(f"/{name}.html", []).extend((str(report.page_file(subject)), subject.id))
    return pages


def _messages(log: str, env: BuildEnvironment) -> list[SphinxMessage]:
    """Their paths start at the docs."""
    root, by_file = Path(env.srcdir), documents_by_file(env)
    messages = []
    for text in dict.fromkeys(filter(None, map(str.strip, _MESSAGE_START.split(log)))):
        lines = "\n".join(map(printable, text.replace(f"{root}/", "").split("\n")))
        named = Path(text.partition(": ")[0].rstrip(":0123456789")).resolve()
        messages.append(SphinxMessage(lines, by_file.get(named, [])))
    return messages
