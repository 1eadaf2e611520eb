"""The whole report: an index to filter by, and every API's view, packed until it is opened."""

from __future__ import annotations

import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice
from json import dumps

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from doclint.config.settings import Settings
from doclint.engine.coverage import Coverage
from doclint.engine.pool import can_fork, parallel_map
from doclint.model.finding import SEVERITIES, can_accept
from doclint.model.report import Report
from doclint.model.shell import group_argument
from doclint.reports.html.cards import accept_argument
from doclint.reports.html.subjects import ShownFinding, Subject, is_compared, subjects_of
from doclint.reports.html.templating import SYMBOLS, fill, static, wording
from doclint.reports.html.view import ViewRenderer
from doclint.reports.wording import silenced_lately

_VIEWS_PER_PACK = 32
"""Enough for repeated markup to compress away, few enough to unpack within a frame."""
_STYLES = ("math.css", "view.css", "report.css")
_SCRIPTS = (
    *("view.js", "data.js", "state.js", "history.js", "list.js", "ticks.js", "digest.js"),
    *("overview.js", "detail.js", "report.js"),
)


def render(report: Report, settings: Settings) -> str:
    """`report` has its pairs, and its findings of every severity, in both languages."""
    subjects = subjects_of(report)
    style, script = static(*_STYLES), static(*_SCRIPTS)
    contents = _pack(_contents(report, subjects))
    index = _index(report, settings) | {"edition": sha256(contents.encode()).hexdigest()[:16]}
    words = wording(has_guides=any(subject.is_guide for subject in subjects))
    page = fill(
        "report.html",
        report=report,
        compared=is_compared(report),
        lang=settings.lang,
        policy=_policy(style, script),
        style=Markup(style),
        script=Markup(script),
        words=words,
        index=htmlsafe_json_dumps(index | {"wording": words}, separators=(",", ":")),
        contents=contents,
        packs=_views(subjects, ViewRenderer(report, settings), settings.jobs),
    )
    return f"{page}\n"


def _index(report: Report, settings: Settings) -> dict[str, object]:
    """What the script needs to know of the run as a whole."""
    return {
        "lang": settings.lang,
        "severities": SEVERITIES[SEVERITIES.index(settings.min_severity) :],
        "symbols": SYMBOLS,
        "rules": {rule.name: rule.summary for rule in report.rules},
        "coverage": Coverage.of(report, settings).share,
        "compared": is_compared(report),
        "partial": report.partial,
        "someRules": bool(settings.select),
        "failed": bool(report.failures),
        "viewsPerPack": _VIEWS_PER_PACK,
    }


def _contents(report: Report, subjects: Sequence[Subject]) -> dict[str, object]:
    """What the script lists, filters and searches."""
    grouped = (shown for subject in subjects for shown in subject.findings)
    return {
        "apis": list(map(_api, subjects)),
        "acceptGroups": {
            shown.group.id: group_argument(shown.group.id)
            for shown in grouped
            if shown.group and can_accept(shown.finding)
        },
        "mended": [mended._asdict() for mended in report.mended],
        "suppressed": [
            {
                "api": it.api,
                "where": it.where,
                "rule": it.rule,
                "message": (it.message, it.message_zh),
            }
            for it, how in silenced_lately(report)
            if how == "suppressed"
        ],
        "accepted": [
            {"api": place.api, "where": place.where, "ended": len(place.findings)}
            for place in report.accepted
        ],
    }


def _api(subject: Subject) -> dict[str, object]:
    api, pair = subject.api, subject.pair
    files = (api.source, api.page) if api else ()
    entries = (*pair.en.parameters(), *pair.zh.parameters()) if pair else ()
    sections = (*pair.en.sections, *pair.zh.sections) if pair and subject.is_guide else ()
    headings = (section.title.value for section in sections if section.title)
    words = filter(None, (*files, *(entry.name for entry in entries), *headings))
    return {
        "id": subject.id,
        "name": subject.name,
        "module": subject.module,
        "status": subject.status,
        "words": " ".join(dict.fromkeys(words)),
        "findings": list(map(_finding, subject.findings)),
    }


def _finding(shown: ShownFinding) -> dict[str, object]:
    finding = shown.finding
    return {
        "id": shown.id,
        "rule": finding.rule,
        "severity": finding.severity,
        "side": finding.side,
        "where": finding.where,
        "message": (finding.message, finding.message_zh),
        "standing": shown.standing,
        "group": shown.group and shown.group.id,
        "accept": shown.group and accept_argument(shown),
        "model": finding.model,
        "stale": bool(finding.change),
    }


def _views(subjects: Sequence[Subject], renderer: ViewRenderer, jobs: int) -> Iterator[str]:
    """Only a forked worker has the pairs already. Sending them costs more than drawing them."""
    positions = range(len(subjects))
    views = parallel_map(
        lambda at: renderer.view(subjects[at]), positions, jobs if can_fork() else 1
    )
    while pack := list(islice(views, _VIEWS_PER_PACK)):
        yield _pack(pack)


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
