"""What the check puts into the pages of one build."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape
from typing import TYPE_CHECKING

from doclint.history.project import Project
from doclint.reports.sphinx import SphinxReport, Subject, copied_example, page_path, printable
from doclint_sphinx.documents import Documents
from doclint_sphinx.placeholders import PageRequests

if TYPE_CHECKING:
    from sphinx.builders import Builder

INDEX_PAGE = "doclint-index"
PAGES_FOLDER = "doclint-pages"
"""For the panels that no document has a place for: a page to each file of Chinese."""


@dataclass
class Contents:
    slots: dict[str, dict[int, str]] = field(default_factory=dict)
    """HTML by document and slot: 0 is the panel, and the directives count from 1."""
    examples: dict[str, dict[str, str]] = field(default_factory=dict)
    """Code, by document and COPY-FROM target."""
    pages: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The title and HTML of the extension's own pages, by name."""
    homes: dict[Subject, str] = field(default_factory=dict)
    """The document or page that shows each subject."""

    def digests(self, root_doc: str) -> dict[str, str]:
        """A document must be written again when its digest changes.

        Extra pages count for the root: older Sphinx writes none unless it writes some document.
        """
        parts = {
            name: (self.slots.get(name), self.examples.get(name), name == root_doc and self.pages)
            for name in sorted({*self.slots, *self.examples, root_doc})
        }
        return {n: sha256(ascii(p).encode()).hexdigest() for n, p in parts.items() if any(p)}

    def add_panels(self, report: SphinxReport, builder: Builder) -> None:
        documents = Documents(builder.env, report)
        by_page: dict[str, list[Subject]] = {}
        subjects = documents.built(report.subjects)
        for subject in subjects:
            names = documents.showing(subject)
            if not names and (path := page_path(subject)):
                names = [f"{PAGES_FOLDER}/{printable(path)}"]
            for name in names:
                by_page.setdefault(name, []).append(subject)
                self.homes.setdefault(subject, name)
        has_room = builder.name != "singlehtml"  # For further pages.
        for name, shown in by_page.items():
            index_url = builder.get_relative_uri(name, INDEX_PAGE) if has_room else None
            if name in builder.env.found_docs:
                self.slots.setdefault(name, {})[0] = report.panel(shown, index_url)
            elif has_room:
                title = name.removeprefix(f"{PAGES_FOLDER}/")
                self.pages[name] = escape(title), report.panel(shown, index_url, title)
        if has_room:
            urls = {s: builder.get_relative_uri(INDEX_PAGE, name) for s, name in self.homes.items()}
            self.pages[INDEX_PAGE] = "doclint", report.index({s: urls.get(s) for s in subjects})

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
