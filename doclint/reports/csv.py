"""A task list for a spreadsheet: a row to a finding, with empty columns for who takes it."""

from __future__ import annotations

import csv
import io

from doclint.config.settings import Settings
from doclint.engine.policy.groups import group_findings, group_id
from doclint.files.repositories import Repositories
from doclint.model.finding import Finding
from doclint.model.report import Report
from doclint.reports.wording import visible

_COLUMNS = (
    "owner",
    "done",
    "api",
    "where",
    "side",
    "severity",
    "rule",
    "path",
    "line",
    "column",
    "message",
    "advice",
    "counterpart",
    "fix",
    "group",
)
# Without the mark, Excel reads the file in the system's code page and garbles the Chinese.
_BYTE_ORDER_MARK = "\ufeff"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def render(report: Report, settings: Settings) -> str:
    repositories = Repositories(report.workspace)
    out = io.StringIO()
    writer = csv.DictWriter(out, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    repeated = {group.id for group in group_findings(report.findings) if len(group.findings) > 1}
    for finding in report.findings:
        row = _row(finding, repositories)
        if repeated and (group := group_id(finding)) in repeated:
            row["group"] = group
        writer.writerow({name: _text(cell) for name, cell in row.items()})
    return _BYTE_ORDER_MARK + out.getvalue()


def _row(finding: Finding, repositories: Repositories) -> dict[str, str]:
    span, *others = finding.locations
    return {
        "api": finding.api,
        "where": finding.where,
        "side": finding.side,
        "severity": finding.severity,
        "rule": finding.rule,
        "path": repositories.path(span.tree, span.path),
        "line": str(span.line),
        "column": str(span.column),
        "message": finding.message,
        "advice": finding.advice,
        "counterpart": repositories.place(others[0]) if others else "",
        "fix": "" if finding.fix is None else "safe" if finding.fix.safe else "unsafe",
    }


def _text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from evaluating the cell."""
    cell = visible(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
