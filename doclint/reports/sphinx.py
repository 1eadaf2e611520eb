"""A report as a Sphinx build shows it: warnings, panels for its pages, and an index of them.

This is all that the extension needs of the reports.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from doclint.config.dialect import dialect_of
from doclint.config.settings import Settings
from doclint.history.project import Project
from doclint.model.errors import DoclintError, InputError, joined, unknown_name
from doclint.model.finding import SEVERITIES, Words
from doclint.model.report import Report
from doclint.model.text import Span, tree_of
from doclint.readers.examples import copied_block
from doclint.readers.registry import reader_for
from doclint.reports.html.formulas import formula
from doclint.reports.html.subjects import Subject, subjects_of
from doclint.reports.html.templating import fill, static, wording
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
    "page_path",
    "printable",
    "rst_pages",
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
        "doclint.css": static("math.css", "view.css", "panel.css"),
        "doclint.js": f'"use strict";\n{{\n{static("view.js", "panel.js")}}}\n',
    }


def copied_example(project: Project, target: str) -> str | None:
    """The code that a COPY-FROM line stands for; None if there is none."""
    api, _, name = (part.strip() for part in target.replace("：", ":").partition(":"))
    try:
        definition = project.definition(api)
    except InputError:  # The check has reported it.
        return None
    docstring = definition.docstring if definition else None
    sessions = dialect_of(project.preset).copy_sessions
    block = copied_block(docstring.value, name, sessions=sessions) if docstring else None
    return block.code if block else None


def rst_pages(project: Project, subjects: Iterable[Subject]) -> list[str]:
    """The pages of APIs that Sphinx can take as documents. A guide needs its project's set-up."""
    pages = {page for it in subjects if not it.is_guide and (page := page_path(it))}
    readers = {page: reader_for(page, project.preset) for page in sorted(pages)}
    return [page for page, reader in readers.items() if reader and reader.form == "rst"]


def page_path(subject: Subject) -> str | None:
    """The file that holds an API's Chinese, or the file that the subject itself is."""
    return subject.api.page if subject.api else subject.findings[0].finding.locations[0].path


class SphinxReport:
    """The warnings need only the findings; the HTML needs a report that has its pairs."""

    def __init__(self, report: Report, settings: Settings, *, is_preview: bool = False) -> None:
        """In a preview every panel starts open, and a guide is shown as its panel alone."""
        self.report = report
        self.is_preview = is_preview
        self._settings = settings
        self._words = wording(has_guides=any(api.is_guide for api in report.apis))

    @cached_property
    def subjects(self) -> list[Subject]:
        """With the findings that are grave enough to show. What fails a run is never hidden."""
        report, settings = self.report, self._settings
        least = "info" if settings.fail_on == "info" else settings.min_severity
        findings = tuple(finding for finding in report.findings if finding.reaches(least))
        accepted = tuple(place._replace(findings=()) for place in report.accepted)
        known = tuple(finding for finding in report.known if finding.reaches(least))
        return subjects_of(replace(report, findings=findings, known=known, accepted=accepted))

    def page_file(self, subject: Subject) -> Path | None:
        """Where its `page_path` is on disk."""
        path = page_path(subject)
        return self.report.workspace.tree(tree_of(path)).location(path) if path else None

    def failure(self) -> DoclintError | None:
        """Why the check does not count as done."""
        return DoclintError(joined(self.report.failures)) if self.report.failures else None

    def warnings(self, subject: Subject) -> Iterator[BuildWarning]:
        """Each new finding, at the text to change, and ending with the place of its counterpart."""
        for shown in subject.findings:
            if shown.standing == "new" and not shown.finding.companion:
                finding = shown.finding.localized(self._settings.lang)
                first, *others = map(self._location, finding.locations)
                counterpart = f" ({others[0]})" if others else ""
                text = printable(f"{headline(finding)} → {finding.advice}{counterpart}")
                yield BuildWarning(text, finding.rule, first)

    def unknown_api(self, name: str, location: str) -> BuildWarning:
        problem = unknown_name(Words("API", " API"), name, (api.name for api in self.report.apis))
        return BuildWarning(
            printable(f"doclint-compare: {problem.say(self._settings.lang)}"), "compare", location
        )

    def panel(self, subjects: Sequence[Subject], index_url: str | None, title: str = "") -> Markup:
        """A page's APIs, folded away unless they have new findings."""
        ordered = sorted(subjects, key=lambda s: s.api.extents[:1] if s.api else ())
        return fill(
            "panel.html",
            views=[(s, self._renderer.view(s, PANEL_ANCHOR), _counts([s])) for s in ordered],
            counts=_counts(subjects),
            unfolded=self.is_preview or bool(title),
            title=title,
            lang=self._settings.lang,
            index_url=index_url,
            words=self._words,
        )

    def view(self, subject: Subject, anchor: str) -> Markup:
        pattern = Markup('<div class="dl-root dl-panel" data-dl-lang="{}">{}</div>')
        return pattern.format(self._settings.lang, self._renderer.view(subject, anchor))

    def index(self, pages: dict[Subject, str | None]) -> Markup:
        """A table of subjects with the addresses of their pages; those with new findings first."""
        rows = [(subject, page, _counts([subject])) for subject, page in pages.items()]
        rows.sort(key=lambda row: not row[2])
        counts, lang = _counts(pages), self._settings.lang
        return fill(
            "panel_index.html",
            rows=rows,
            counts=counts,
            lang=lang,
            anchor=PANEL_ANCHOR,
            words=self._words,
        )

    @cached_property
    def _renderer(self) -> ViewRenderer:
        return ViewRenderer(self.report, self._settings)

    def _location(self, span: Span) -> str:
        file = self.report.workspace.tree(span.tree).location(span.path) or span.path
        return printable(f"{file}:{span.line}")


def _counts(subjects: Collection[Subject]) -> dict[str, int]:
    """New findings by severity, the gravest first. A file that stops the check always counts."""
    shown = {f.id: f for s in subjects for f in s.findings if f.standing == "new"}
    shown |= {f.id: f for s in subjects for f in s.unreadable}
    found = Counter(f.finding.severity for f in shown.values())
    return {severity: found[severity] for severity in reversed(SEVERITIES) if found[severity]}
