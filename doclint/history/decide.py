"""From what the rules found to what a run reports. Every command and the API go through here."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from doclint.compare.changes.statements import places_of
from doclint.compare.faults import Fault
from doclint.config.settings import Settings
from doclint.engine.policy.apply import apply_policy
from doclint.history.comparison import compared, unreadable_files
from doclint.history.git_states import GitStates
from doclint.history.matching import match
from doclint.history.past import Changes, Past
from doclint.history.past_rules import with_past
from doclint.history.record.file import Record
from doclint.history.record.verdicts import is_about_old_text, outranked
from doclint.history.snapshot import Snapshot
from doclint.model.finding import PROSE_KINDS, Finding, Words
from doclint.model.preset import Preset
from doclint.model.report import Api, Report

_SAME_UNIT = 0.75


class Revision(NamedTuple):
    name: str
    found: Report
    """What the rules find there, on the units that have changed since."""
    record: Record


class Decision(NamedTuple):
    """Applies the review record, suppressions, severities and the side, but not the baseline."""

    settings: Settings
    preset: Preset
    record: Record
    git: GitStates | None = None

    def on(self, found: Report) -> Report:
        past = Past(self.record, self.preset, self.git)
        report = self._applied(found, self.record, past.since_record(found), {})
        if count := past.unwatched:
            notice = Words(
                f"{count} place(s) are newer than the review record and have no git history, so "
                "a stale translation there goes unseen; `doclint accept --all` records them",
                f"有 {count} 处比审校记录新，且没有 git 历史，因此无法发现其译文是否过时；"
                "可运行 `doclint accept --all` 记录它们",
            )
            return replace(report, notices=(*report.notices, notice))
        return report

    def since(self, revision: Revision, found: Report) -> Report:
        earlier = _earlier_units(found, revision.found)
        past = Past(revision.record, self.preset, self.git)
        then, now = past.since_revision(found, revision.found, earlier, self.record)
        before = self._applied(revision.found, revision.record, then, {}, is_today=False)
        report = self._applied(found, self.record, now, earlier)
        names = {old.name: api.name for api, old in earlier.items() if api.status == old.status}
        known = [replace(it, api=names.get(it.api, it.api)) for it in before.findings]
        report = compared(report, Snapshot.of(known), "revision")
        untouched = {
            it
            for api, old in earlier.items()
            for it in _on_untouched_text(api, old, report, before)
        }
        was_silent, _ = match(
            [it.finding for it in report.silenced],
            Snapshot.of([it.finding for it in before.silenced]).faults,
        )
        return replace(
            report,
            findings=tuple(it for it in report.findings if it not in untouched),
            known=(*report.known, *(it for it in report.findings if it in untouched)),
            silenced=tuple(
                it for it, old in zip(report.silenced, was_silent, strict=True) if not old
            ),
            since=revision.name,
        )

    def _applied(
        self,
        found: Report,
        record: Record,
        changes: Changes,
        earlier: Mapping[Api, Api],
        *,
        is_today: bool = True,
    ) -> Report:
        report = apply_policy(
            with_past(found, record, changes, earlier), self.settings, self.preset
        )
        # A revision keeps its guesses, so that one is still known after its verdict has lapsed.
        if is_today:
            report = outranked(report, record, (it.places for it in changes.values()))
        findings = sorted(report.findings, key=_reading_order)
        if side := self.settings.side:
            ahead = {(api.name, where) for api, it in changes.items() for where in it.one_sided()}
            findings = [
                replace(it, companion=_mended_by(it, ahead) not in (side, "both"))
                for it in findings
            ]
        return replace(report, findings=tuple(findings))


def _earlier_units(report: Report, before: Report) -> dict[Api, Api]:
    """By page and name, by name alone or, for an API that has lost its page, by its definition."""
    keys: dict[object, list[Api]] = {}
    for api in before.apis:
        for key in ((api.name, api.page), api.name, (api.source, api.qualname, api.status)):
            keys.setdefault(key, []).append(api)
    earlier, names, unread = {}, {api.name for api in report.apis}, unreadable_files(report)
    for api in report.apis:
        alike = keys.get((api.name, api.page)) or keys.get(api.name)
        if not alike and api.page is None:
            aliases = keys.get((api.source, api.qualname, "paired"), [])
            alike = [it for it in aliases if it.name not in names]
        # A page that cannot be read is a fault of its own.
        if alike and (api.page or alike[0].page not in unread):
            earlier[api] = alike.pop(0) if len(alike) > 1 else alike[0]
    taken = set(earlier.values())
    gone = [api for api in before.apis if api not in taken and api.name not in names]
    return earlier | _renamed([api for api in report.apis if api not in earlier], gone)


def _renamed(come: Sequence[Api], gone: Sequence[Api]) -> dict[Api, Api]:
    """A unit keeps its past under a new name if it keeps most of its sentences."""

    def sentences(api: Api) -> set[str]:
        return {it.text for place in places_of(api).values() for it in (*place.en, *place.zh)}

    owners: dict[str, list[Api]] = defaultdict(list)
    for api in gone if come else ():
        for text in sentences(api):
            owners[text].append(api)
    renamed, taken = {}, set[Api]()
    for api in come if gone else ():
        texts = sentences(api)
        shared = Counter(old for text in sorted(texts) for old in owners[text] if old not in taken)
        for old, count in shared.most_common(1):
            if count >= _SAME_UNIT * len(texts):
                renamed[api] = old
                taken.add(old)
    return renamed


def _on_untouched_text(api: Api, old: Api, report: Report, before: Report) -> list[Finding]:
    """Guesses and verdicts on sentences that are as they were. Only their neighbours changed."""
    own = (it for it in report.findings if it.api == api.name)
    guesses = [it for it in own if it.confidence is not None or it.model]
    now, then = (places_of(it) if guesses else {} for it in (api, old))

    def is_untouched(finding: Finding) -> bool:
        if finding.kind == "block" or finding.where not in now or finding.where not in then:
            return False
        if finding.model:
            return is_about_old_text(finding, now[finding.where], then[finding.where])
        was, stands = ([*it[finding.where].en, *it[finding.where].zh] for it in (then, now))
        lines = (
            line in before.workspace.lines(*span.file)
            for span in finding.locations
            if span.start != span.end
            for line in report.workspace.lines(*span.file)[span.line - 1 : span.end_line]
        )
        is_in_text = any(it.span.overlaps(span) for it in stands for span in finding.locations)
        return is_in_text and {it.text for it in was} <= {it.text for it in stands} and all(lines)

    return [it for it in guesses if it.kind in PROSE_KINDS and not it.code and is_untouched(it)]


def _mended_by(finding: Finding, one_sided: set[tuple[str, str]]) -> str:
    """The English leads: where one language alone has changed, the Chinese is to be mended.

    Otherwise it would fail both repositories, or neither.
    """
    if finding.change:
        return "zh"
    if (finding.api, finding.where) not in one_sided or finding.side == "zh":
        return finding.side
    if finding.kind in ("type", "returns") and finding.severity != "error":
        # A type that the English has dropped, as against one that it has misspelt.
        dropped = all(part.language == "zh" for part in Fault.of(finding).all_parts())
        follows = finding.side == "both" or dropped or bool(finding.omitted)
    else:
        compares = finding.code is None and len({span.side for span in finding.locations}) == 2
        is_prose = finding.kind in PROSE_KINDS
        follows = compares and (is_prose or (finding.side == "both" and finding.kind != "params"))
    return "zh" if follows else finding.side


def _reading_order(finding: Finding) -> tuple[object, ...]:
    return finding.api, finding.locations[0], finding.rule, finding.where, finding.message
