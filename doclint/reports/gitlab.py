"""A Code Quality report for GitLab."""

from __future__ import annotations

import json

from doclint.config.settings import Settings
from doclint.files.repositories import Repositories
from doclint.model.finding import Finding
from doclint.model.report import Report
from doclint.reports.wording import fingerprinted, headline, visible

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


def render(report: Report, settings: Settings) -> str:
    repositories = Repositories(report.workspace)
    issues = [_issue(f, digest, repositories) for f, digest in fingerprinted(report.findings)]
    return json.dumps(issues, ensure_ascii=False, indent=2) + "\n"


def _issue(finding: Finding, fingerprint: str, repositories: Repositories) -> dict[str, object]:
    span = repositories.anchor(finding)
    return {
        "type": "issue",
        "check_name": finding.rule,
        "description": visible(" — ".join(filter(None, (headline(finding), finding.advice)))),
        "categories": ["Clarity"],
        "severity": _SEVERITIES[finding.severity],
        # GitLab shows one issue for each fingerprint, and compares branches by them.
        "fingerprint": fingerprint,
        "location": {
            "path": visible(repositories.path(span.tree, span.path)),
            "lines": {"begin": span.line, "end": span.end_line},
        },
    }
