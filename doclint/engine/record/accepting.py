"""Writing today's texts, and what a person accepts, to the record."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from doclint.config.settings import Settings
from doclint.engine.policy.groups import group_id
from doclint.engine.record.file import Record, RecordedTexts, record_path
from doclint.engine.record.findings import (
    STALE_TRANSLATION,
    can_accept,
    findings_by_api,
    place_for,
    snapshots,
)
from doclint.engine.record.texts import PlaceStatements, places_of
from doclint.model.errors import DoclintError, Said, unknown_name
from doclint.model.finding import Finding, Words
from doclint.model.report import Report


class RecordUpdate:
    """Changes a record in memory, from a report that was made under it."""

    def __init__(self, report: Report, record: Record) -> None:
        if report.failures:
            reason = report.failures[0]
            raise DoclintError(
                f"the review record is left as it was: {reason}",
                f"审校记录未改动：{Said(reason).zh}",
            )
        self._report, self._record = report, record
        self._findings = findings_by_api((*report.findings, *report.known))
        self._places: dict[str, list[dict[str, PlaceStatements]]] = {}
        for api in report.apis:
            if places := places_of(api):
                self._places.setdefault(api.name, []).append(places)
        self._pages = set(report.workspace.tree("docs").paths())
        self.places = 0
        """How many were recorded or accepted."""
        self.ended: list[Finding] = []

    def record_texts(self, *, keep_stale: bool = False) -> None:
        """Of every place in the report. This accepts nothing."""
        for name, pages in self._places.items():
            stale = [it for it in self._findings[name] if it.rule == STALE_TRANSLATION]
            others = [it for it in self._findings[name] if it.rule != STALE_TRANSLATION]
            kept = {finding.where for finding in stale} if keep_stale else set()
            self.ended += [] if keep_stale else stale
            for places in pages:
                for where, texts in snapshots(places, others, self._report.workspace).items():
                    if where not in kept:
                        # A line whose texts still stand is kept, so that the file changes little.
                        old = self._record.texts_of(places[where])
                        self._write(
                            places[where], old if old and old.equals(places[where]) else texts
                        )
        self._drop_outdated()

    def accept(self, api: str, where: str | None = None) -> None:
        """One place of an API, or all of them. Raises `DoclintError` if it has no such place."""
        if api not in self._places:
            raise DoclintError(
                f"{api} has nothing to accept: it needs a text in both languages",
                f"{api} 没有可接受的内容：它需要同时有中英文文档",
            )
        findings = self._findings[api]
        found = list(self._named(api, where))
        if where and not found:
            names = {name for places in self._places[api] for name in places}
            raise DoclintError(unknown_name(Words("place", "位置"), where, names).at(api))
        rest = [finding for finding in findings if not can_accept(finding)]
        for places, place in found:
            self._write(place, snapshots(places, rest, self._report.workspace)[place.where])
            self._record.accept(place)
            self.ended += [
                it for it in findings if can_accept(it) and place_for(it, places) is place
            ]
        self._drop_outdated([api])

    def accept_group(self, group: str) -> None:
        """One repeated finding, wherever it stands, and nothing else at its places."""
        members = [it for found in self._findings.values() for it in found if group_id(it) == group]
        if not members:
            raise DoclintError(f"no finding is in the group {group}", f"没有属于 {group} 组的问题")
        if not all(map(can_accept, members)):
            raise DoclintError(
                f"the group {group} is of {members[0].rule}, and only findings about prose can be "
                "accepted; mend it, or put it in the baseline",
                f"{group} 组属于规则 {members[0].rule}，而只有行文方面的问题可以接受；"
                "请修复，或记入基线",
            )
        for finding in members:
            for places in self._places.get(finding.api, ()):
                if place := place_for(finding, places):
                    self._record.accept(place, group)
                    self.places += 1
        self.ended += members

    def _named(
        self, api: str, where: str | None
    ) -> Iterator[tuple[dict[str, PlaceStatements], PlaceStatements]]:
        named = [finding for finding in self._findings[api] if finding.where == where]
        for places in self._places[api]:
            if where is None:
                yield from ((places, place) for place in places.values())
            elif place := (place_for(named[0], places) if named else places.get(where)):
                yield places, place

    def _write(self, place: PlaceStatements, texts: RecordedTexts) -> None:
        self.places += 1
        pages = self._record.texts.setdefault((place.api, place.where), {})
        pages[place.page] = texts
        for page in set(pages) - self._pages - {place.page}:
            del pages[page]

    def _drop_outdated(self, apis: Collection[str] | None = None) -> None:
        """What is about places or texts that are gone. Only a whole run knows that an API is."""
        report, record = self._report, self._record
        whole = apis is None and not report.partial
        whole = whole and all(it.rule != "unreadable-file" for it in self._findings[""])
        checked = set(self._places if apis is None else apis)
        today = [p for name in checked for places in self._places[name] for p in places.values()]
        standing = {(place.api, place.where) for place in today}
        for api, where in set(record.texts) - standing:
            if whole or api in checked:
                del record.texts[api, where]
        if not (record.acceptances or record.verdicts):
            return
        # A verdict may have been given on the same texts at a place that has changed since.
        for place in today:
            if verdict := record.verdict(place):
                record.set_verdict(place, verdict)
        current = {(place.api, place.where, place.digest) for place in today}
        for key in set(record.acceptances) - current:
            if whole or key[0] in checked:
                del record.acceptances[key]
        for key in set(record.verdicts) - current if whole else ():
            del record.verdicts[key]


def accept_places(
    report: Report, settings: Settings, places: Iterable[tuple[str, str | None]]
) -> RecordUpdate:
    """Accept places, each an API's name and a place in it or None for all, and save the record."""
    record = Record.load(record_path(settings))
    update = RecordUpdate(report, record)
    for api, where in places:
        update.accept(api, where)
    record.save()
    return update
