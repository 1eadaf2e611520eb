"""A report as a Sphinx build shows it: warnings, panels for its pages, and an index of them.

This is all that the extension needs of the reports.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from doclint.config.settings import Settings
from doclint.engine.project import Project
from doclint.model.doc import walk
from doclint.model.errors import InputError, unknown_name
from doclint.model.finding import SEVERITIES, Words
from doclint.model.report import Report
from doclint.model.text import Span
from doclint.reports.html.formulas import formula
from doclint.reports.html.subjects import Subject, subjects_of
from doclint.reports.html.templating import fill, static
from doclint.reports.html.view import ViewRenderer
from doclint.reports.terminal import printable
from doclint.reports.wording import headline

__all__ = [
    "BuildWarning",
    "SphinxReport",
    "Subject",
    "assets",
    "copied_example",
    "formula",
    "printable",
]

PANEL_ANCHOR = "doclint-"
"""Starts the id of each view in a panel."""


class BuildWarning(NamedTuple):
    text: str
    subtype: str
    location: str
    """`path:line`."""


def assets() -> dict[str, str]:
    """The files that a page with a panel must load, by name."""
    # A block keeps the script's names out of the way of the theme's.
    return {
        "doclint.css": static("view.css", "panel.css"),
        "doclint.js": f'"use strict";\n{{\n{static("view.js", "panel.js")}}}\n',
    }


def copied_example(project: Project, target: str) -> tuple[str, str] | None:
    """The code and language that a COPY-FROM line stands for; None if there is none."""
    api, _, name = (part.strip() for part in target.replace("：", ":").partition(":"))
    try:
        passages = project.english(api).passages()
    except InputError:  # The check has reported it.
        return None
    ordered = sorted(passages, key=lambda passage: passage.where != "examples")
    blocks = [b for passage in ordered for b in walk(passage.blocks) if b.kind == "code"]
    named = [block for block in blocks if name and block.name == name]
    numbered = [block for n, block in enumerate(blocks, 1) if str(n) == (name or "1")]
    block = next(iter(named + numbered), None)
    return (block.text.value, block.argument or "python") if block else None


class SphinxReport:
    """The warnings need only the findings; the HTML needs a report that has its pairs."""

    def __init__(self, report: Report, settings: Settings) -> None:
        self.report = report
        self._settings = settings

    @cached_property
    def subjects(self) -> list[Subject]:
        """With the findings that are grave enough to show. What fails a run is never hidden."""
        report, settings = self.report, self._settings
        least = "info" if settings.fail_on == "info" else settings.min_severity
        findings = tuple(finding for finding in report.findings if finding.reaches(least))
        known = tuple(finding for finding in report.known if finding.reaches(least))
        return subjects_of(replace(report, findings=findings, known=known))

    def page_file(self, subject: Subject) -> Path | None:
        """The file on disk that holds the subject's Chinese."""
        if subject.api:
            page = subject.api.page
        else:
            spans = (shown.finding.locations[0] for shown in subject.findings)
            page = next((span.path for span in spans if span.tree == "docs"), None)
        return self.report.workspace.tree("docs").location(page) if page else None

    def warnings(self, subject: Subject) -> Iterator[BuildWarning]:
        """Each new finding, at the text to change, and ending with the place of its counterpart."""
        for shown in subject.findings:
            if not shown.known:
                finding = shown.finding.localized(self._settings.lang)
                first, *others = map(self._location, finding.locations)
                counterpart = f" ({others[0]})" if others else ""
                text = printable(f"{headline(finding)} → {finding.advice}{counterpart}")
                yield BuildWarning(text, finding.rule, first)

    def unknown_api(self, name: str, location: str) -> BuildWarning:
        problem = unknown_name(Words("API", " API"), name, (api.name for api in self.report.apis))
        return BuildWarning(printable(f"doclint-compare: {problem}"), "compare", location)

    def panel(self, subjects: Sequence[Subject], index_url: str | None) -> Markup:
        """A page's APIs, folded away unless they have new findings."""
        ordered = sorted(subjects, key=lambda s: s.api.extents[0] if s.api else ())
        views = [(s, self._renderer.view(s, PANEL_ANCHOR), _counts([s])) for s in ordered]
        counts, lang = _counts(subjects), self._settings.lang
        return fill("panel.html", views=views, counts=counts, lang=lang, index_url=index_url)

    def view(self, subject: Subject, anchor: str) -> Markup:
        pattern = Markup('<div class="dl-root dl-panel" data-dl-lang="{}">{}</div>')
        return pattern.format(self._settings.lang, self._renderer.view(subject, anchor))

    def index(self, pages: dict[Subject, str | None]) -> Markup:
        """A table of subjects with the addresses of their pages; those with new findings first."""
        rows = [(subject, page, _counts([subject])) for subject, page in pages.items()]
        rows.sort(key=lambda row: not row[2])
        counts, lang = _counts(pages), self._settings.lang
        return fill("panel_index.html", rows=rows, counts=counts, lang=lang, anchor=PANEL_ANCHOR)

    @cached_property
    def _renderer(self) -> ViewRenderer:
        return ViewRenderer(self.report.workspace, self._settings)

    def _location(self, span: Span) -> str:
        file = self.report.workspace.tree(span.tree).location(span.path) or span.path
        return printable(f"{file}:{span.line}")


def _counts(subjects: Iterable[Subject]) -> dict[str, int]:
    """New findings by severity, the gravest first."""
    found = Counter(f.finding.severity for s in subjects for f in s.findings if not f.known)
    return {severity: found[severity] for severity in reversed(SEVERITIES) if found[severity]}
