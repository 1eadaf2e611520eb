"""Running the check for a build."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from doclint.config.settings import Scope, Settings
from doclint.engine.baseline import Baseline, apply_baseline
from doclint.engine.run import run
from doclint.model.report import Report
from doclint.reports.html.subjects import Subject, subjects_of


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
