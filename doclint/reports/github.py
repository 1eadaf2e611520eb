"""Annotations for GitHub Actions, as workflow commands."""

from __future__ import annotations

from doclint.config.settings import Settings
from doclint.files.repositories import Repositories
from doclint.model.report import Report
from doclint.model.text import Span
from doclint.reports.wording import in_full, level, tally, visible

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, settings: Settings) -> str:
    repositories = Repositories(report.workspace)
    lines = [_command("error", {"title": "doclint"}, failure.en) for failure in report.failures]
    # GitHub pins only the first few annotations of each level.
    for finding in sorted(report.findings, key=lambda finding: finding.companion):
        properties = _position(repositories.anchor(finding, report.apis), repositories)
        properties["title"] = f"doclint {finding.rule}"
        message = in_full(finding, repositories, settings.lang)
        lines.append(_command(_COMMANDS[level(finding)], properties, message))
    lines.append(f"doclint: {tally(report, settings.lang)}")
    return "\n".join(lines) + "\n"


def _position(span: Span | None, repositories: Repositories) -> dict[str, object]:
    if span is None:
        return {}
    properties: dict[str, object] = {
        "file": repositories.path(span.tree, span.path),
        "line": span.line,
        "endLine": span.end_line,
    }
    if span.line == span.end_line:
        # GitHub takes columns only for an annotation of one line.
        properties |= {"col": span.column, "endColumn": span.end_column}
    return properties


def _command(name: str, properties: dict[str, object], message: str) -> str:
    listed = ",".join(
        f"{key}={visible(str(value)).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    return f"::{name} {listed}::{visible(message).translate(_IN_MESSAGE)}"
