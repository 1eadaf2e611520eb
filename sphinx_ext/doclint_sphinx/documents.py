"""Which of a build's documents show which of doclint's APIs and files."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.reports.sphinx import SphinxReport, Subject

if TYPE_CHECKING:
    from sphinx.environment import BuildEnvironment


def documents_by_file(env: BuildEnvironment) -> dict[Path, list[str]]:
    """The documents that a file is, or that include it."""
    found: dict[Path, list[str]] = {}
    for docname in sorted(env.found_docs):
        for file in dict.fromkeys((env.doc2path(docname), *env.dependencies.get(docname, ()))):
            found.setdefault(Path(env.srcdir, file).resolve(), []).append(docname)
    return found


class Documents:
    def __init__(self, env: BuildEnvironment, report: SphinxReport) -> None:
        self._report = report
        self._root = Path(env.srcdir).resolve()
        self._suffixes = tuple(env.config.source_suffix)
        self._by_file = documents_by_file(env)
        self._declared = env.domaindata["py"]["objects"]

    def showing(self, subject: Subject) -> list[str]:
        """Those that hold its page. Without a page, the one that declares it, as autodoc does."""
        if page := self._page(subject):
            return self._by_file.get(page, [])
        declared = self._declared.get(subject.name)
        return [declared.docname] if declared else []

    def built(self, subjects: Iterable[Subject]) -> list[Subject]:
        """All but those whose page the build leaves out, as with `exclude_patterns`."""
        return [subject for subject in subjects if not self._is_left_out(subject)]

    def _is_left_out(self, subject: Subject) -> bool:
        page = self._page(subject)
        return page is not None and page not in self._by_file

    def _page(self, subject: Subject) -> Path | None:
        """The file of its Chinese, if Sphinx could read that as a document."""
        file = self._report.page_file(subject)
        if file is None or not file.name.endswith(self._suffixes):
            return None
        if subject.is_guide and self._report.is_preview:
            return None
        file = file.resolve()
        return file if file.is_relative_to(self._root) or file in self._by_file else None
