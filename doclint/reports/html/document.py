"""The whole report: an index to filter by, and every API's view, packed until it is opened."""

from __future__ import annotations

import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from json import dumps

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from doclint.config.settings import Settings
from doclint.engine.coverage import Coverage
from doclint.model.finding import SEVERITIES
from doclint.model.report import Report
from doclint.reports.html.subjects import Subject, subjects_of
from doclint.reports.html.templating import SYMBOLS, fill, static, wording
from doclint.reports.html.view import ViewRenderer

_VIEWS_PER_PACK = 32
"""Enough for repeated markup to compress away, few enough to unpack within a frame."""
_STYLES = ("view.css", "report.css")
_SCRIPTS = ("view.js", "data.js", "state.js", "list.js", "overview.js", "detail.js", "report.js")


def render(report: Report, settings: Settings) -> str:
    """`report` has its pairs, and its findings of every severity, in both languages."""
    subjects = subjects_of(report)
    style, script = static(*_STYLES), static(*_SCRIPTS)
    index = _index(report, subjects, settings)
    page = fill(
        "report.html",
        report=report,
        lang=settings.lang,
        policy=_policy(style, script),
        style=Markup(style),
        script=Markup(script),
        index=htmlsafe_json_dumps(index, separators=(",", ":")),
        texts=_pack([_searched(subject) for subject in subjects]),
        packs=_views(subjects, ViewRenderer(report.workspace, settings)),
    )
    return f"{page}\n"


def _index(report: Report, subjects: Sequence[Subject], settings: Settings) -> dict[str, object]:
    """What data.js reads. Rows are lists, as their keys would double the size."""
    return {
        "lang": settings.lang,
        "severities": SEVERITIES[SEVERITIES.index(settings.min_severity) :],
        "symbols": SYMBOLS,
        "wording": wording(),
        "rules": {rule.name: rule.summary for rule in report.rules},
        "coverage": Coverage.of(report, settings).share,
        "mended": len(report.mended),
        "viewsPerPack": _VIEWS_PER_PACK,
        "apis": [(s.id, s.name, s.module, s.status, _rows(s)) for s in subjects],
    }


def _rows(subject: Subject) -> list[tuple[object, ...]]:
    return [(id_, f.rule, f.severity, f.side, int(known)) for id_, f, known in subject.findings]


def _searched(subject: Subject) -> list[str]:
    """The text that a search looks through: that of the API, then that of each finding."""
    api, pair = subject.api, subject.pair
    words = [api.source, api.page] if api else []
    words += (
        [entry.name for entry in (*pair.en.parameters(), *pair.zh.parameters())] if pair else []
    )
    findings = [f"{f.where} {f.message} {f.message_zh}" for _, f, _ in subject.findings]
    return [" ".join(dict.fromkeys(filter(None, words))), *findings]


def _views(subjects: Sequence[Subject], renderer: ViewRenderer) -> Iterator[str]:
    for start in range(0, len(subjects), _VIEWS_PER_PACK):
        yield _pack(
            [renderer.view(subject) for subject in subjects[start : start + _VIEWS_PER_PACK]]
        )


def _pack(value: object) -> str:
    # A lone surrogate, from a file's name, becomes the escape that JSON has for it.
    data = dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
    return b64encode(zlib.compress(data)).decode()


def _policy(style: str, script: str) -> str:
    """Nothing is loaded, and nothing runs but the report's own script."""
    return (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
