"""A Code Quality report for GitLab."""

from __future__ import annotations

import json

from doclint.config.settings import Settings
from doclint.files.repositories import Repositories
from doclint.model.report import Report
from doclint.reports.wording import fingerprinted, headline, level, visible

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


def render(report: Report, settings: Settings) -> str:
    repositories = Repositories(report.workspace)
    issues = []
    for finding, fingerprint in fingerprinted(report.findings):
        if span := repositories.anchor(finding, report.apis):
            path, lines = repositories.path(span.tree, span.path), (span.line, span.end_line)
        else:
            # GitLab takes no issue without a file.
            path, lines = repositories.configuration() or ".", (1, 1)
        description = filter(None, (headline(finding, settings.lang), finding.advice))
        issues.append(
            {
                "type": "issue",
                "check_name": finding.rule,
                "description": visible(" — ".join(description)),
                "categories": ["Clarity"],
                "severity": _SEVERITIES[level(finding)],
                # GitLab shows one issue for each fingerprint, and compares branches by them.
                "fingerprint": fingerprint,
                "location": {"path": visible(path), "lines": {"begin": lines[0], "end": lines[1]}},
            }
        )
    return json.dumps(issues, ensure_ascii=False, indent=2) + "\n"
