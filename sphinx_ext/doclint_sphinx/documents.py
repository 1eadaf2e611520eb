"""Which of a build's documents show which of doclint's pages."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.reports.sphinx import SphinxReport, Subject

if TYPE_CHECKING:
    from sphinx.environment import BuildEnvironment


class Documents:
    def __init__(self, env: BuildEnvironment, report: SphinxReport) -> None:
        self._report = report
        self._root = Path(env.srcdir).resolve()
        self._showing: dict[Path, list[str]] = {}
        for docname in sorted(env.found_docs):
            # What a document includes is among its dependencies.
            for file in dict.fromkeys((env.doc2path(docname), *env.dependencies.get(docname, ()))):
                self._showing.setdefault((self._root / file).resolve(), []).append(docname)

    def showing(self, subject: Subject) -> list[str]:
        file = self._file(subject)
        return self._showing.get(file, []) if file else []

    def built(self, subjects: Iterable[Subject]) -> list[Subject]:
        """All but those whose page the build leaves out, as with `exclude_patterns`."""
        return [subject for subject in subjects if not self._is_left_out(subject)]

    def _is_left_out(self, subject: Subject) -> bool:
        file = self._file(subject)
        return file is not None and file.is_relative_to(self._root) and file not in self._showing

    def _file(self, subject: Subject) -> Path | None:
        file = self._report.page_file(subject)
        return file.resolve() if file else None
