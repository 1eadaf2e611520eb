"""The whole report: an index to filter by, and every API's view, packed until it is opened."""

from __future__ import annotations

import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from json import dumps

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from doclint.model.finding import SEVERITIES
from doclint.model.report import Report
from doclint.reports.html.subjects import Subject, subjects_of
from doclint.reports.html.templating import SYMBOLS, fill, static
from doclint.reports.html.view import Viewer
from doclint.reports.html.wording import wording
from doclint.settings import Settings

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
        index=htmlsafe_json_dumps(index, ensure_ascii=False, separators=(",", ":")),
        packs=_packs(subjects, Viewer(report.workspace, settings)),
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
        "mended": len(report.mended),
        "viewsPerPack": _VIEWS_PER_PACK,
        "apis": [(s.id, s.name, s.module, s.status, _files(s), list(_rows(s))) for s in subjects],
    }


def _files(subject: Subject) -> str:
    return " ".join(filter(None, (subject.api.source, subject.api.page))) if subject.api else ""


def _rows(subject: Subject) -> Iterable[tuple[object, ...]]:
    for identity, f, known in subject.remarks:
        yield identity, f.rule, f.severity, f.side, int(known), f.where, f.message, f.message_zh


def _packs(subjects: Sequence[Subject], viewer: Viewer) -> Iterator[str]:
    for start in range(0, len(subjects), _VIEWS_PER_PACK):
        views = [viewer.view(subject) for subject in subjects[start : start + _VIEWS_PER_PACK]]
        yield b64encode(zlib.compress(dumps(views, ensure_ascii=False).encode())).decode()


def _policy(style: str, script: str) -> str:
    """Nothing is loaded, and nothing runs but the report's own script."""
    return (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
