"""What the check puts into the pages of one build."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING
from urllib.parse import quote

from doclint.config.settings import Settings
from doclint.engine.project import open_workspace
from doclint.model.errors import unknown_name
from doclint.model.finding import Words
from doclint.reports.html import panel
from doclint.reports.html.subjects import Subject
from doclint.reports.html.view import Viewer
from doclint_sphinx.checking import Checked, check
from doclint_sphinx.documents import Documents
from doclint_sphinx.examples import Examples
from doclint_sphinx.placeholders import Wants
from doclint_sphinx.warning import log_warning

if TYPE_CHECKING:
    from sphinx.builders import Builder

INDEX_PAGE = "doclint-index"
_PANEL_ANCHOR = "doclint-"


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

    def add_panels(self, checked: Checked, builder: Builder) -> None:
        documents = Documents(builder.env, checked.report.workspace)
        viewer = Viewer(checked.report.workspace, checked.settings)
        lang = checked.settings.lang
        by_document: dict[str, list[Subject]] = {}
        entries = []
        for subject in documents.built(checked.subjects()):
            docnames = documents.showing(subject)
            for docname in docnames:
                by_document.setdefault(docname, []).append(subject)
            entries.append(panel.IndexEntry(subject, _address(subject, docnames, builder)))
        for docname, shown in by_document.items():
            shown.sort(key=lambda s: s.api.extents[0] if s.api else ())
            html = panel.panel(shown, viewer, _PANEL_ANCHOR, lang, _index_url(docname, builder))
            self.slots.setdefault(docname, {})[0] = html
        self.index = panel.index(entries, lang)

    def add_views(
        self, wanted: Mapping[str, Wants], settings: Settings, whole: Callable[[], Checked]
    ) -> None:
        """Checks just the named APIs if it can, as `whole` may have to wait."""
        names = sorted({api for each in wanted.values() for api, _ in each.views})
        if not names:
            return
        checked = whole() if self.index else check(settings, names, keep_pairs=True)
        subjects = {subject.id: subject for subject in checked.subjects()}
        viewer = Viewer(checked.report.workspace, settings)
        for docname, each in sorted(wanted.items()):
            for number, (api, location) in enumerate(each.views, 1):
                if api in subjects:
                    anchor = f"doclint{number}-"
                    html = panel.single_view(subjects[api], viewer, anchor, settings.lang)
                    self.slots.setdefault(docname, {})[number] = html
                else:
                    problem = unknown_name(
                        Words("API", " API"), api, (known.name for known in whole().report.apis)
                    )
                    log_warning(f"doclint-compare: {problem}", "compare", location)

    def add_examples(self, wanted: Mapping[str, Wants], settings: Settings) -> None:
        requests = {docname: each.examples for docname, each in wanted.items() if each.examples}
        if requests:
            examples = Examples(open_workspace(settings), settings)
            for docname, targets in requests.items():
                self.examples[docname] = {t: code for t in targets if (code := examples.find(t))}


def _address(subject: Subject, docnames: list[str], builder: Builder) -> str | None:
    if not docnames:
        return None
    page = builder.get_relative_uri(INDEX_PAGE, docnames[0])
    return f"{page}#{quote(_PANEL_ANCHOR + subject.id, errors='backslashreplace')}"


def _index_url(docname: str, builder: Builder) -> str | None:
    """A single page has no room for further pages."""
    return None if builder.name == "singlehtml" else builder.get_relative_uri(docname, INDEX_PAGE)
