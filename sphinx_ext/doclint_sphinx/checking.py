"""Running the check for a build, and telling Sphinx what it found."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sphinx.util import logging

from doclint.baseline import Baseline, apply_baseline
from doclint.engine.run import run
from doclint.files.workspace import Workspace
from doclint.model.finding import Finding
from doclint.model.report import Report
from doclint.model.text import Span
from doclint.reports.html.subjects import Subject, subjects_of
from doclint.reports.wording import headline
from doclint.settings import Scope, Settings
from doclint.terminal import printable

if TYPE_CHECKING:
    from sphinx.environment import BuildEnvironment

_logger = logging.getLogger(__name__)


class Checked(NamedTuple):
    settings: Settings
    report: Report

    def subjects(self) -> list[Subject]:
        """With the findings that are grave enough to show."""
        report, least = self.report, self.settings.min_severity
        return subjects_of(
            replace(
                report,
                findings=tuple(f for f in report.findings if f.reaches(least)),
                known=tuple(f for f in report.known if f.reaches(least)),
            )
        )


def check(settings: Settings, apis: Iterable[str] = (), *, keep_pairs: bool) -> Checked:
    """What `doclint check` does, baseline included. Raises `DoclintError`."""
    baseline = Baseline.load(settings.baseline) if settings.baseline else None
    report = run(settings, Scope(apis=tuple(apis)), keep_pairs=keep_pairs)
    if settings.fail_on == "info":  # As on the command line, what fails a run is never hidden.
        settings = replace(settings, min_severity="info")
    return Checked(settings, report if baseline is None else apply_baseline(report, baseline))


class Documents:
    """Which of the build's documents show which of doclint's pages."""

    def __init__(self, env: BuildEnvironment, workspace: Workspace) -> None:
        self._workspace = workspace
        self._root = Path(env.srcdir).resolve()
        self._showing: dict[Path, list[str]] = {}
        for docname in sorted(env.found_docs):
            # What a document includes is among its dependencies.
            for file in dict.fromkeys((env.doc2path(docname), *env.dependencies.get(docname, ()))):
                self._showing.setdefault((self._root / file).resolve(), []).append(docname)

    def showing(self, subject: Subject) -> list[str]:
        file = self._file(subject)
        return self._showing.get(file, []) if file else []

    def leave_out(self, subject: Subject) -> bool:
        """Whether the build excludes the subject's page, as with `exclude_patterns`."""
        file = self._file(subject)
        return file is not None and file.is_relative_to(self._root) and file not in self._showing

    def _file(self, subject: Subject) -> Path | None:
        if subject.api:
            page = subject.api.page
        else:
            spans = (remark.finding.locations[0] for remark in subject.remarks)
            page = next((span.path for span in spans if span.side == "zh"), None)
        file = self._workspace.docs.location(page) if page else None
        return file.resolve() if file else None


def warn(finding: Finding, checked: Checked) -> None:
    """At the text to change. The message names the counterpart."""
    finding = finding.localized(checked.settings.lang)
    first, *others = (_place(span, checked.report.workspace) for span in finding.locations)
    text = " ".join([f"{headline(finding)} → {finding.advice}", *(f"({p})" for p in others[:1])])
    _logger.warning("%s", printable(text), type="doclint", subtype=finding.rule, location=first)


def _place(span: Span, workspace: Workspace) -> str:
    file = workspace.tree(span.side).location(span.path) or span.path
    return printable(f"{file}:{span.line}")
