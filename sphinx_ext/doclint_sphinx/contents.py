"""What the check puts into the pages of one build."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING

from doclint.engine.project import Project
from doclint.reports.sphinx import SphinxReport, Subject, copied_example
from doclint_sphinx.documents import Documents
from doclint_sphinx.placeholders import PageRequests

if TYPE_CHECKING:
    from sphinx.builders import Builder

INDEX_PAGE = "doclint-index"


@dataclass
class Contents:
    slots: dict[str, dict[int, str]] = field(default_factory=dict)
    """HTML by document and slot: 0 is the panel, and the directives count from 1."""
    examples: dict[str, dict[str, tuple[str, str]]] = field(default_factory=dict)
    """Code and language, by document and COPY-FROM target."""
    index: str = ""

    def digests(self, root_doc: str) -> dict[str, str]:
        """A document must be written again when its digest changes.

        The index counts for the root: older Sphinx writes no extra page unless it writes some page.
        """
        parts = {
            name: (self.slots.get(name), self.examples.get(name), name == root_doc and self.index)
            for name in sorted({*self.slots, *self.examples, root_doc})
        }
        return {n: sha256(ascii(p).encode()).hexdigest() for n, p in parts.items() if any(p)}

    def add_panels(self, report: SphinxReport, builder: Builder) -> None:
        documents = Documents(builder.env, report)
        by_document: dict[str, list[Subject]] = {}
        pages: dict[Subject, str | None] = {}
        for subject in documents.built(report.subjects):
            docnames = documents.showing(subject)
            for docname in docnames:
                by_document.setdefault(docname, []).append(subject)
            pages[subject] = builder.get_relative_uri(INDEX_PAGE, docnames[0]) if docnames else None
        for docname, shown in by_document.items():
            panel = report.panel(shown, _index_url(docname, builder))
            self.slots.setdefault(docname, {})[0] = panel
        self.index = report.index(pages)

    def add_views(
        self, requests: Mapping[str, PageRequests], report: SphinxReport
    ) -> list[tuple[str, str]]:
        """Returns the names that `report` does not have, each with its directive's place."""
        subjects = {subject.id: subject for subject in report.subjects}
        unknown = []
        for docname, request in sorted(requests.items()):
            for number, (api, location) in enumerate(request.views, 1):
                if api in subjects:
                    view = report.view(subjects[api], f"doclint{number}-")
                    self.slots.setdefault(docname, {})[number] = view
                else:
                    unknown.append((api, location))
        return unknown

    def add_examples(self, requests: Mapping[str, PageRequests], project: Project) -> None:
        for docname, request in requests.items():
            if request.examples:
                found = {target: copied_example(project, target) for target in request.examples}
                self.examples[docname] = {target: code for target, code in found.items() if code}


def _index_url(docname: str, builder: Builder) -> str | None:
    """A single page has no room for further pages."""
    return None if builder.name == "singlehtml" else builder.get_relative_uri(docname, INDEX_PAGE)
