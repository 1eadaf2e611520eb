"""Views set into somebody else's page, and an index of such pages. The Sphinx extension uses it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from doclint.model.finding import SEVERITIES, Language
from doclint.reports.html.subjects import Subject
from doclint.reports.html.templating import fill, static
from doclint.reports.html.view import Viewer


class IndexEntry(NamedTuple):
    subject: Subject
    url: str | None


def assets() -> dict[str, str]:
    """The files that a page with a panel must load, by name."""
    # A block keeps the script's names out of the way of the theme's.
    return {
        "doclint.css": static("view.css", "panel.css"),
        "doclint.js": f'"use strict";\n{{\n{static("view.js", "panel.js")}}}\n',
    }


def panel(
    subjects: Sequence[Subject], viewer: Viewer, anchor: str, lang: Language, index_url: str | None
) -> Markup:
    """A page's APIs, folded away unless they have new findings."""
    views = [(subject, viewer.view(subject, anchor), _counts([subject])) for subject in subjects]
    return fill("panel.html", views=views, counts=_counts(subjects), lang=lang, index_url=index_url)


def single_view(subject: Subject, viewer: Viewer, anchor: str, lang: Language) -> Markup:
    pattern = Markup('<div class="dl-root dl-panel" data-dl-lang="{}">{}</div>')
    return pattern.format(lang, viewer.view(subject, anchor))


def index(entries: Sequence[IndexEntry], lang: Language) -> Markup:
    """A table of APIs, those with new findings first."""
    rows = [(*entry, _counts([entry.subject])) for entry in entries]
    rows.sort(key=lambda row: not row[2])
    total = _counts(entry.subject for entry in entries)
    return fill("panel_index.html", rows=rows, counts=total, lang=lang)


def _counts(subjects: Iterable[Subject]) -> dict[str, int]:
    """New findings by severity, the gravest first."""
    found = Counter(r.finding.severity for s in subjects for r in s.remarks if not r.known)
    return {severity: found[severity] for severity in reversed(SEVERITIES) if found[severity]}
