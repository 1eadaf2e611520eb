"""SARIF 2.1.0, for code scanning and editors."""

from __future__ import annotations

import json
import os
from itertools import groupby
from urllib.parse import quote

from doclint.config.settings import Settings
from doclint.files.decoding import decode
from doclint.files.repositories import Repositories
from doclint.model.finding import LANGUAGE_NAMES, SEVERITIES, Edit, Finding, Fix, Language
from doclint.model.report import Report
from doclint.model.rule import Rule
from doclint.model.text import Span
from doclint.reports.wording import CODE, fingerprinted, headline, level, visible
from doclint.version import __version__

Json = dict[str, object]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
MOST_RESULTS = 25_000
_FINGERPRINTS = ("doclintFault/v1", "primaryLocationLineHash")
"""GitHub reads only the second."""
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_BASES = {"source": "SRCROOT", "docs": "DOCSROOT"}
_BASE_DESCRIPTIONS = {
    "SRCROOT": "The top of the repository that holds the Python source.",
    "DOCSROOT": "The top of the repository that holds the pages.",
}


def render(report: Report, settings: Settings) -> str:
    results = _Results(report, settings.lang)
    driver = {
        "name": "doclint",
        "version": __version__,
        "rules": [_descriptor(rule, settings.lang) for rule in report.rules],
    }
    problems = [{"level": "error", "message": _message(reason.en)} for reason in report.failures]
    marked = list(fingerprinted(report.findings))
    if len(marked) > MOST_RESULTS:
        text = f"{len(marked) - MOST_RESULTS} milder findings are left out: GitHub takes no more"
        problems.append({"level": "warning", "message": _message(text)})
        marked.sort(key=lambda each: -SEVERITIES.index(each[0].severity))
    run = {
        "tool": {"driver": driver},
        "language": "zh-CN" if settings.lang == "zh" else "en-US",
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "originalUriBaseIds": {
            base: {"description": _message(text)} for base, text in _BASE_DESCRIPTIONS.items()
        },
        "invocations": [
            {"executionSuccessful": not report.failures, "toolExecutionNotifications": problems}
        ],
        "results": [results.of(*each) for each in marked[:MOST_RESULTS]],
    }
    log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
    return json.dumps(log, ensure_ascii=False, indent=2) + "\n"


def _descriptor(rule: Rule, lang: Language) -> Json:
    return {
        "id": rule.name,
        "shortDescription": _message(rule.summary.say(lang)),
        "fullDescription": _message(rule.summary.say(lang)),
        "help": _message(
            (rule.explanation_zh if lang == "zh" else "") or rule.explanation or rule.summary.en
        ),
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {"tags": [rule.kind]},
    }


def _message(text: str) -> Json:
    """`{0}` would be a placeholder and `[text](target)` a link."""
    literal = visible(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")
    return {"text": literal}


def _region(span: Span) -> Json:
    return {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }


class _Results:
    def __init__(self, report: Report, lang: Language) -> None:
        self._workspace = report.workspace
        self._repositories = Repositories(report.workspace)
        self._indexes = {rule.name: index for index, rule in enumerate(report.rules)}
        self._lang: Language = lang
        self._apis = report.apis

    def of(self, finding: Finding, fingerprint: str) -> Json:
        anchor = self._repositories.anchor(finding, self._apis)
        location = self._location(anchor) if anchor else self._configuration()
        if finding.api:
            location["logicalLocations"] = [{"fullyQualifiedName": visible(finding.api)}]
        result: Json = {
            "ruleId": finding.rule,
            "ruleIndex": self._indexes.get(finding.rule, -1),
            "level": _LEVELS[level(finding)],
            "message": _message(
                "\n".join(filter(None, (headline(finding, self._lang), finding.advice)))
            ),
            "locations": [location],
            "relatedLocations": self._related(finding, anchor),
            "partialFingerprints": dict.fromkeys(_FINGERPRINTS, fingerprint),
            "properties": {
                "api": visible(finding.api),
                "kind": finding.kind,
                "where": visible(finding.where),
                "side": finding.side,
            },
        }
        if finding.fix and finding.fix.edits:
            result["fixes"] = [self._fix(finding.fix, finding.advice)]
        return result

    def _related(self, finding: Finding, anchor: Span | None) -> list[Json]:
        named = [(LANGUAGE_NAMES[span.side], span) for span in finding.locations if span != anchor]
        if finding.code:
            named.append((CODE, finding.code))
        return [
            {"id": number, **self._location(span), "message": _message(name.say(self._lang))}
            for number, (name, span) in enumerate(named, 1)
        ]

    def _location(self, span: Span) -> Json:
        place = {"artifactLocation": self._artifact(span), "region": _region(span)}
        return {"physicalLocation": place}

    def _configuration(self) -> Json:
        """Code scanning refuses a result without a file."""
        path = self._repositories.configuration() or "."
        artifact = {"uri": quote(os.fsencode(path)), "uriBaseId": "SRCROOT"}
        return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": 1}}}

    def _artifact(self, span: Span) -> Json:
        path = self._repositories.path(span.tree, span.path)
        return {"uri": quote(os.fsencode(path)), "uriBaseId": _BASES[span.tree]}

    def _fix(self, fix: Fix, advice: str) -> Json:
        ordered = sorted(fix.edits, key=lambda edit: edit.span)
        files = [list(edits) for _, edits in groupby(ordered, lambda edit: edit.span.file)]
        return {
            "description": _message(advice),
            "artifactChanges": [self._change(edits) for edits in files],
            "properties": {"safe": fix.safe},
        }

    def _change(self, edits: list[Edit]) -> Json:
        file = edits[0].span
        line_end = "\n"
        if any("\n" in edit.text for edit in edits):
            raw = decode(file.path, self._workspace.data(file.tree, file.path)).raw
            line_end = "\r\n" if "\r\n" in raw else "\n"
        replacements = [
            {
                "deletedRegion": _region(edit.span),
                "insertedContent": {"text": edit.text.replace("\n", line_end)},
            }
            for edit in edits
        ]
        return {"artifactLocation": self._artifact(file), "replacements": replacements}
