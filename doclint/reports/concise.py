"""One `path:line:column` line to a finding, for quickfix lists and grep."""

from doclint.config.settings import Settings
from doclint.model.report import Report
from doclint.reports.terminal import printable
from doclint.reports.wording import headline


def render(report: Report, settings: Settings) -> str:
    """A finding that the other side must mend is a `note`, since it fails no run."""
    lines = []
    for finding in report.findings:
        span = finding.locations[0]
        place = f"{report.workspace.shown_path(*span.file)}:{span.line}:{span.column}"
        severity = "note" if finding.companion else finding.severity
        lines.append(printable(f"{place}: {severity}: {headline(finding)} [{finding.rule}]"))
    return "".join(f"{line}\n" for line in lines)
