"""Writing today's texts, and what a person accepts, to the record."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from doclint.config.settings import Settings
from doclint.engine.policy.groups import group_id
from doclint.engine.texts import PlaceStatements, places_of
from doclint.history.baseline.checked import unreadable_files
from doclint.history.record.file import Record, RecordedTexts
from doclint.history.record.findings import (
    STALE_TRANSLATION,
    can_accept,
    findings_by_api,
    place_for,
    snapshots,
)
from doclint.model.errors import DoclintError, unknown_name
from doclint.model.finding import Finding, Words
from doclint.model.report import Report


class RecordUpdate:
    """Changes a record in memory, from a report that was made under it."""

    def __init__(
        self, report: Report, record: Record, is_defined: Callable[[str], bool] = lambda name: False
    ) -> None:
        """`is_defined` says whether the source has an API that the report lacks."""
        if report.failures:
            reason = report.failures[0]
            raise DoclintError(
                f"the review record is left as it was: {reason}",
                f"审校记录未改动：{reason.zh}",
            )
        self._report, self._record = report, record
        self._findings = findings_by_api((*report.findings, *report.known))
        self._places: dict[str, list[dict[str, PlaceStatements]]] = {}
        for api in report.apis:
            if places := places_of(api):
                self._places.setdefault(api.name, []).append(places)
        self._is_defined = is_defined
        self._apis = {api.name: api for api in report.apis}
        self._written: set[tuple[str, str]] = set()
        self._pages = set(report.workspace.tree("docs").paths())
        self.places = 0
        """How many were recorded or accepted."""
        self.ended: list[Finding] = []

    def record_texts(self, *, keep_stale: bool = True) -> None:
        """Of every place in the report. This accepts nothing but, if asked to, what is stale."""
        for name, pages in self._places.items():
            stale = [it for it in self._findings[name] if it.rule == STALE_TRANSLATION]
            others = [it for it in self._findings[name] if it.rule != STALE_TRANSLATION]
            kept = {finding.where for finding in stale} if keep_stale else set()
            self.ended += [] if keep_stale else stale
            for places in pages:
                for where, texts in snapshots(places, others, self._report.workspace).items():
                    place = places[where]
                    old = self._record.texts_of(place)
                    if where not in kept and not (old and _is_interrupted(place, old)):
                        # A line whose texts still stand is kept, so that the file changes little.
                        self._write(place, old if old and old.equals(place) else texts)
        self._drop_outdated(whole=not self._report.partial)

    def accept(self, places: Iterable[tuple[str, str | None]]) -> None:
        """Each is an API and one of its places, or None for all. Raises `DoclintError`."""
        for api, where in places:
            self._accept(api, where)
        self._drop_outdated(whole=False)

    def _accept(self, api: str, where: str | None) -> None:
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
            elif place := (
                place_for(named[0], places)
                if named
                else places.get(where) or places.get(where.lstrip("*"))
            ):
                yield places, place

    def _write(self, place: PlaceStatements, texts: RecordedTexts) -> None:
        self.places += 1
        self._written.add((place.api, place.where))
        pages = self._record.texts.setdefault((place.api, place.where), {})
        pages[place.page] = texts
        for page in set(pages) - self._pages - {place.page}:
            del pages[page]

    def _drop_outdated(self, *, whole: bool) -> None:
        """Drop what is about replaced texts and, in a whole run, about places that are gone."""
        record = self._record
        today = [p for pages in self._places.values() for places in pages for p in places.values()]
        # A verdict may have been given on the same texts at a place that has changed since.
        for place in today if record.verdicts else ():
            if verdict := record.verdict(place):
                record.set_verdict(place, verdict)
        standing = {(place.api, place.where) for place in today}
        reviewed = {*record.acceptances, *record.verdicts}
        named = {*record.texts, *(key[:2] for key in reviewed)}
        gone = {key for key in named - standing if whole and self._is_complete(key[0])}
        for key in gone:
            record.texts.pop(key, None)
        current = {(it.api, it.where, it.digest) for it in today if reviewed}
        for outdated in reviewed - current:
            if outdated[:2] in gone or outdated[:2] in self._written:
                record.acceptances.pop(outdated, None)
                if whole:
                    record.verdicts.pop(outdated, None)

    def _is_complete(self, name: str) -> bool:
        """Whether the run saw all of an API, or saw that neither the code nor the docs have it."""
        api = self._apis.get(name)
        if api is None:
            return not (self._has_unread_files or self._is_defined(name))
        is_translated = api.translated is None or api.translated[0] == api.translated[1]
        has_texts = any(it.en and it.zh for p in self._places.get(name, ()) for it in p.values())
        return has_texts and is_translated and not self._has_unread_files

    @cached_property
    def _has_unread_files(self) -> bool:
        return bool(unreadable_files(self._report))


def _is_interrupted(place: PlaceStatements, old: RecordedTexts) -> bool:
    """Whether a recorded translation is out of use for the moment, as a fuzzy entry's is."""
    if old.en and old.zh and not (place.en and place.zh):
        return True
    today = {statement.text for statement in place.zh}
    return place.awaits_translation and any(it.text not in today for it in old.zh)


def accept_places(
    report: Report, settings: Settings, places: Iterable[tuple[str, str | None]]
) -> RecordUpdate:
    """Accept places, each an API's name and a place in it or None for all, and save the record."""
    with Record.changing(settings) as record:
        update = RecordUpdate(report, record)
        update.accept(places)
    return update
