"""Annotations for GitHub Actions, as workflow commands."""

from __future__ import annotations

from doclint.config.settings import Settings
from doclint.files.repositories import Repositories
from doclint.model.finding import Finding, Language
from doclint.model.report import Report
from doclint.reports.wording import in_full, tally, visible

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, settings: Settings) -> str:
    repositories = Repositories(report.workspace)
    lines = [_command("error", {"title": "doclint"}, failure) for failure in report.failures]
    lines += [_annotation(finding, repositories, settings.lang) for finding in report.findings]
    lines.append(f"doclint: {tally(report, settings.lang)}")
    return "\n".join(lines) + "\n"


def _annotation(finding: Finding, repositories: Repositories, lang: Language) -> str:
    span = repositories.anchor(finding)
    properties: dict[str, object] = {
        "file": repositories.path(span.tree, span.path),
        "line": span.line,
        "endLine": span.end_line,
    }
    if span.line == span.end_line:
        # GitHub takes columns only for an annotation of one line.
        properties |= {"col": span.column, "endColumn": span.end_column}
    properties["title"] = f"doclint {finding.rule}"
    return _command(_COMMANDS[finding.severity], properties, in_full(finding, repositories, lang))


def _command(name: str, properties: dict[str, object], message: str) -> str:
    listed = ",".join(
        f"{key}={visible(str(value)).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    return f"::{name} {listed}::{visible(message).translate(_IN_MESSAGE)}"
