"""The JSON report. docs/reference/json.md lists its fields; none is ever renamed or dropped."""

import json
from collections import Counter
from collections.abc import Iterable

from doclint.config.settings import Settings
from doclint.engine.policy.groups import group_findings
from doclint.model.finding import SEVERITIES, Finding, Fix, TextChange
from doclint.model.report import Api, Report
from doclint.model.text import Span
from doclint.reports.wording import silenced_lately

VERSION = 1


def render(report: Report, settings: Settings) -> str:
    """One line to a finding or an API, so that two reports can be compared with `diff`."""
    severities = Counter(finding.severity for finding in report.findings)
    summary: dict[str, object] = {
        **{str(severity): severities[severity] for severity in reversed(SEVERITIES)},
        "hidden": report.hidden,
        "known": len(report.known),
        "accepted": sum(len(place.findings) for place in report.accepted),
        "partial": report.partial,
    }
    repeated = (group for group in group_findings(report.findings) if len(group.findings) > 1)
    groups = {id(finding): group.id for group in repeated for finding in group.findings}
    fields = {
        "version": _dump(VERSION),
        "findings": _rows(_finding(f, groups.get(id(f))) for f in report.findings),
        "apis": _rows(_api(api) for api in report.apis if not api.is_guide),
        "guides": _rows(_guide(api) for api in report.apis if api.is_guide),
        "pages": _rows(page._asdict() for page in report.pages),
        "mended": _rows(
            {"api": it.api, "rule": it.rule, "where": it.where} for it in report.mended
        ),
        "silenced": _rows(
            {"api": it.api, "rule": it.rule, "where": it.where, "how": how, "message": it.message}
            for it, how in silenced_lately(report)
        ),
        "failures": _dump([failure.en for failure in report.failures]),
        "summary": _dump(summary),
    }
    return "{" + ",\n".join(f'"{name}": {value}' for name, value in fields.items()) + "}\n"


_dump = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _rows(rows: Iterable[object]) -> str:
    lines = ",\n  ".join(map(_dump, rows))
    return f"[\n  {lines}\n]" if lines else "[]"


def _finding(finding: Finding, group: str | None) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "kind": finding.kind,
        "severity": finding.severity,
        "api": finding.api,
        "where": finding.where,
        "side": finding.side,
        "message": finding.message,
        "advice": finding.advice,
        "confidence": finding.confidence,
        "locations": [_span(span) for span in finding.locations],
        "code": finding.code and _span(finding.code),
        "fix": finding.fix and _fix(finding.fix),
        "companion": finding.companion,
        "model": finding.model,
        "change": finding.change and _change(finding.change),
        "group": group,
    }


def _span(span: Span) -> dict[str, object]:
    return {**span._asdict(), "tree": span.tree}


def _change(change: TextChange) -> dict[str, object]:
    return {"language": change.language, "old": change.old, "new": change.new}


def _fix(fix: Fix) -> dict[str, object]:
    return {"safe": fix.safe, "edits": [{**_span(e.span), "text": e.text} for e in fix.edits]}


def _guide(guide: Api) -> dict[str, object]:
    """Both languages of a catalogue are in one file."""
    paths = {span.side: span.path for span in guide.extents}
    english = guide.name if guide.translated else paths.get("en")
    status = {"no-page": "no-zh", "no-source": "no-en"}.get(guide.status, guide.status)
    return {"en": english, "zh": paths.get("zh"), "status": status}


def _api(api: Api) -> dict[str, object]:
    return {
        "name": api.name,
        "status": api.status,
        "source": api.source,
        "page": api.page,
        "kind": api.kind,
        "qualname": api.qualname,
        "translated": api.translated,
    }
