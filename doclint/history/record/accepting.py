"""Writing today's texts, and what a person accepts, to the record."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from doclint.compare.changes.stale import ChangedTexts
from doclint.compare.changes.statements import EarlierTexts, PlaceStatements, places_of
from doclint.config.settings import Settings
from doclint.engine.policy.groups import group_id
from doclint.history.comparison import unreadable_files
from doclint.history.record.file import Record
from doclint.history.snapshot import Places, findings_by_api, place_for, texts_now
from doclint.model.errors import DoclintError, unknown_name
from doclint.model.finding import Finding, Words, can_accept
from doclint.model.report import Api, Report

_STALE = "stale-translation"


class RecordUpdate:
    """Changes a record in memory, from a report that was made under it."""

    def __init__(
        self, report: Report, record: Record, is_defined: Callable[[str], bool] = lambda name: False
    ) -> None:
        """`is_defined` says whether the source has an API that the report lacks."""
        for reason in report.failures:
            raise DoclintError(
                f"the review record is left as it was: {reason}", f"审校记录未改动：{reason.zh}"
            )
        self._report, self._record, self._is_defined = report, record, is_defined
        self._findings = findings_by_api((*report.findings, *report.known))
        self._units = {api: places for api in report.apis if (places := places_of(api))}
        self._places: dict[str, list[Places]] = {}
        for api, places in self._units.items():
            self._places.setdefault(api.name, []).append(places)
        self._apis = {api.name: api for api in report.apis}
        self._written: dict[tuple[str, str], list[EarlierTexts]] = {}
        self._pages = {
            *report.workspace.tree("docs").paths(),
            *report.workspace.tree("source").paths(),
        }
        self.places = 0
        """How many were recorded or accepted."""
        self.ended: list[Finding] = []

    def record_texts(self, changes: Mapping[Api, ChangedTexts], *, keep_stale: bool = True) -> None:
        """Of every place in the report. This accepts nothing but, if asked to, what is stale."""
        for api, places in self._units.items():
            texts = texts_now(places, self._findings[api.name], self._report.workspace)
            if changed := changes.get(api):
                ended = set() if keep_stale else {it.where for it in changed.stale}
                settled = ended | self._record.passed(places)
                texts = changed.in_step(texts) | {where: texts[where] for where in settled}
                for where in ended:
                    self._record.accept(places[where], _STALE)
                self.ended += [f for f in self._findings[api.name] if f.change and f.where in ended]
            recorded = self._record.snapshot.texts_of(places)
            for where, new in texts.items():
                # A line whose texts still stand is kept, so that the file changes little.
                old = recorded.get(where)
                self._write(places[where], old if old and old.equals(new) else new)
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
            self._write(place, texts_now(places, rest, self._report.workspace)[place.where])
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

    def _named(self, api: str, where: str | None) -> Iterator[tuple[Places, PlaceStatements]]:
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

    def _write(self, place: PlaceStatements, texts: EarlierTexts) -> None:
        """It replaces the lines of its page, and of pages that are gone, from before this run."""
        self.places += 1
        written = self._written.setdefault((place.api, place.where), [])
        written.append(texts._replace(page=place.page))
        places = self._record.snapshot.texts.setdefault(place.api, {})
        pages = {it.page for it in written}
        others = [
            it
            for it in places.get(place.where, ())
            if it.page in self._pages and it.page not in pages
        ]
        places[place.where] = list(dict.fromkeys([*others, *written]))

    def _drop_outdated(self, *, whole: bool) -> None:
        """Drop what is about replaced texts and, in a whole run, about places that are gone."""
        record, today = self._record, dict[tuple[str, str], list[PlaceStatements]]()
        for place in (place for places in self._units.values() for place in places.values()):
            today.setdefault((place.api, place.where), []).append(place)
            # A verdict may have been given on the same texts at a place that has changed since.
            if verdict := record.verdict(place):
                record.set_verdict(place, verdict)
        texts = record.snapshot.texts
        named = {*record.reviews, *((unit, where) for unit in texts for where in texts[unit])}
        gone = {key for key in named - today.keys() if whole and self._is_complete(key[0])}
        for unit, where in gone:
            texts.get(unit, {}).pop(where, None)
        for key in record.reviews.keys() & {*gone, *self._written}:
            record.reviews[key] = [
                review
                for review in record.reviews[key]
                if (review.verdict and not whole) or any(map(review.holds_for, today.get(key, ())))
            ]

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


def accept_places(
    report: Report, settings: Settings, places: Iterable[tuple[str, str | None]]
) -> RecordUpdate:
    """Accept places, each an API's name and a place in it or None for all, and save the record."""
    with Record.changing(settings) as record:
        update = RecordUpdate(report, record)
        update.accept(places)
    return update
