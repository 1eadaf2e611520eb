"""The review record's file: sorted JSON lines with a blank line between, so that git merges them.

A line holds one of three things about a place: the last texts that were in step, a person's
acceptance, or a model's verdict. Lines may stand in any order, and any number of times.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from doclint.compare.changes.statements import EarlierStatement, EarlierTexts, PlaceStatements
from doclint.compare.changes.unit_history import Objection, Verdict
from doclint.config.settings import Scope, Settings
from doclint.files.decoding import decode
from doclint.files.repositories import repository_of
from doclint.files.state import changing_state, merge_by_union, read_state, state_error, write_state
from doclint.history.record.reviews import EVERY_FINDING, Review
from doclint.history.snapshot import EarlierPlaces, Places, Snapshot
from doclint.model.errors import DoclintError, InputError
from doclint.model.finding import Words
from doclint.model.text import SIDES

FILE_NAME = "doclint-record.jsonl"
VERSION = 1
_WHAT = Words("review record", "审校记录")
_CONFLICT_MARK = re.compile(r"([<|=>])\1{6}(?: |$)")

PlaceVerdicts = Sequence[tuple[PlaceStatements, Verdict]]


@dataclass
class Record:
    path: Path
    snapshot: Snapshot = field(default_factory=Snapshot)
    reviews: dict[tuple[str, str], list[Review]] = field(default_factory=dict)
    """By a unit's name and a place in it."""
    _verdicts: dict[str, Review] = field(default_factory=dict, compare=False)
    """By digest."""

    def __bool__(self) -> bool:
        return bool(self.snapshot.texts or self.reviews)

    def holding(self, place: PlaceStatements) -> list[Review]:
        """The reviews of a place that hold for today's texts, those of these very words last."""
        reviews = self.reviews.get((place.api, place.where), ())
        own = [it for it in reviews if it.after_mends(place).holds_for(place)]
        return sorted(own, key=lambda review: review.digest == place.digest)

    def accepted(self, place: PlaceStatements) -> set[str]:
        return {name for review in self.holding(place) for name in review.accepted}

    def is_accepted(self, place: PlaceStatements) -> bool:
        return EVERY_FINDING in self.accepted(place)

    def accept(self, place: PlaceStatements, what: str = EVERY_FINDING) -> None:
        accepted = frozenset({what, *self.accepted(place)})
        self._replace(place, Review.of(place)._replace(accepted=accepted))

    def verdict(self, place: PlaceStatements) -> Verdict | None:
        """The verdict on these two texts, at whichever place it was given.

        Its mends hold only there, since they can name that API or its parameters.
        """
        if not self._verdicts:
            return None
        if own := [review for review in self.holding(place) if review.verdict]:
            return own[-1].after_mends(place).verdict
        shared = self._verdicts.get(place.digest)
        if not (shared and shared.verdict and shared.holds_for(place)):
            return None
        objections = (it._replace(mended="") for it in shared.verdict.objections)
        return shared.verdict._replace(objections=tuple(objections))

    @property
    def has_verdicts(self) -> bool:
        return bool(self._verdicts)

    def passed(self, places: Places) -> set[str]:
        """The places whose two texts a model has found to agree."""
        verdicts = ((where, self.verdict(it)) for where, it in places.items() if it.en and it.zh)
        return {where for where, verdict in verdicts if verdict and not verdict.objections}

    def with_verdicts(self, verdicts: PlaceVerdicts) -> Record:
        """A copy that has these too, unless there are none."""
        if not verdicts:
            return self
        record = replace(self, reviews=dict(self.reviews), _verdicts=dict(self._verdicts))
        for place, verdict in verdicts:
            record.set_verdict(place, verdict)
        return record

    def set_verdict(self, place: PlaceStatements, verdict: Verdict) -> None:
        self._replace(place, Review.of(place)._replace(verdict=verdict))

    def _replace(self, place: PlaceStatements, review: Review) -> None:
        key = place.api, place.where
        older = [it for it in self.holding(place) if bool(it.verdict) == bool(review.verdict)]
        self.reviews[key] = [it for it in self.reviews.get(key, ()) if it not in older]
        self._add(key, review)

    def _add(self, key: tuple[str, str], review: Review) -> None:
        if review not in self.reviews.setdefault(key, []):
            self.reviews[key].append(review)
        if review.verdict:
            self._verdicts[review.digest] = review

    def accepted_after(self, older: Record, places: Places) -> EarlierPlaces:
        """The texts that a person has accepted since, where the place has been edited again."""
        return {
            where: texts
            for where, texts in self.snapshot.texts_of(places).items()
            if not self.accepted(place := places[where])
            and any(it.accepted for it in self._reviews_after(older, (place.api, where)))
        }

    def pages_reviewed_after(self, older: Record) -> set[str]:
        units = {key[0] for key in self.reviews if self._reviews_after(older, key)}
        places = (texts for unit in units for texts in self.snapshot.texts.get(unit, {}).values())
        return {it.page for texts in places for it in texts}

    def _reviews_after(self, older: Record, key: tuple[str, str]) -> list[Review]:
        return [it for it in self.reviews.get(key, ()) if it not in older.reviews.get(key, ())]

    @classmethod
    def load(cls, path: Path) -> Record:
        """Empty if there is no such file. Raises `DoclintError` for a broken one."""
        if not os.path.lexists(path):
            return cls(path)
        return cls(path)._read(read_state(path, _WHAT))

    def at_revision(self, settings: Settings, scope: Scope) -> Record:
        """As the revision of its repository has it. Outside git it is as it is now."""
        from doclint.engine.revisions import file_at

        if not self:
            return self
        older = Record(self.path)
        with suppress(DoclintError, InputError):
            data = file_at(self.path.resolve(), settings, scope)
            if data == self.path.read_bytes():
                return self
            older._read(decode(self.path.name, data).text)
        return older

    @classmethod
    @contextmanager
    def changing(cls, settings: Settings) -> Iterator[Record]:
        """The project's record as it is now. It is saved at the end, and other runs wait."""
        path = record_path(settings)
        with changing_state(path, _WHAT, settings.access):
            record = cls.load(path)
            yield record
            record.save()
            merge_by_union(path, _WHAT)

    def save(self) -> None:
        entries = [{"version": VERSION}, *(it for _, it in sorted(self._entries(), key=_first))]
        lines = (json.dumps(entry, ensure_ascii=False) for entry in entries)
        write_state(self.path, "\n\n".join(lines) + "\n", _WHAT)

    def _entries(self) -> Iterator[tuple[tuple[str, ...], dict[str, object]]]:
        for api, places in self.snapshot.texts.items():
            for where, texts in ((w, it) for w in places for it in places[w]):
                entry: dict[str, object] = {"api": api, "where": where, "page": texts.page}
                entry |= {s: [it if it.exempt else it[:2] for it in texts.on(s)] for s in SIDES}
                entry |= {"incomplete": texts.incomplete} if texts.incomplete else {}
                yield (api, where, "1", texts.page), entry
        for (api, where), reviews in self.reviews.items():
            for digest, read, accepted, verdict in reviews:
                entry = {"api": api, "where": where, "digest": digest}
                if verdict:
                    objections = [it._asdict() for it in verdict.objections]
                    entry |= {"model": verdict.model, "objections": objections}
                else:
                    entry["accepted"] = sorted(accepted)
                entry |= {"read": read} if read else {}
                yield (api, where, "3" if verdict else "2", digest), entry

    def _read(self, text: str) -> Record:
        """Of a merge conflict, both sides count."""
        if not text.strip():
            raise state_error(
                _WHAT,
                self.path,
                "the file is empty; restore it, or delete it and run `doclint accept --all`",
                "文件为空；请恢复它，或删除后运行 `doclint accept --all`",
            )
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip() and not _CONFLICT_MARK.match(line) and (fault := self._read_line(line)):
                raise state_error(_WHAT, f"{self.path}:{number}", *fault)
        return self

    def _read_line(self, line: str) -> Words | None:
        """What is wrong with the line, if anything."""
        try:
            entry = json.loads(line)
            if "version" not in entry:
                self._read_entry(entry)
            elif (version := entry["version"]) != VERSION:
                return Words(
                    f"it has version {version!r}, and this doclint reads {VERSION}; "
                    "upgrade doclint",
                    f"其版本为 {version!r}，而当前 doclint 只能读取版本 {VERSION}；请升级 doclint",
                )
        except json.JSONDecodeError:
            return Words("this line is not valid JSON", "这一行不是有效的 JSON")
        except (KeyError, TypeError, ValueError, RecursionError):
            return Words("this line is no entry of a review record", "这一行不是审校记录的条目")
        return None

    def _read_entry(self, entry: Any) -> None:
        api, where = _string(entry["api"]), _string(entry["where"])
        if "digest" not in entry:
            en, zh = (tuple([_statement(*row) for row in _list(entry[side])]) for side in SIDES)
            incomplete = tuple(side for side in SIDES if side in entry.get("incomplete", ()))
            texts = EarlierTexts(_string(entry["page"]), en, zh, incomplete)
            if texts not in (own := self.snapshot.texts.setdefault(api, {}).setdefault(where, [])):
                own.append(texts)
            return
        review = Review(_string(entry["digest"]), tuple(map(_string, _list(entry.get("read", [])))))
        if len(review.texts) not in (0, len(SIDES)):
            raise ValueError
        if "accepted" in entry:
            review = review._replace(accepted=frozenset(map(_string, _list(entry["accepted"]))))
        else:
            objections = tuple(map(_objection, entry["objections"]))
            review = review._replace(verdict=Verdict(_string(entry["model"]), objections))
        self._add((api, where), review)


def _first(item: tuple[tuple[str, ...], object]) -> tuple[str, ...]:
    return item[0]


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError
    return value


def _statement(text: object, link: object, exempt: object = "") -> EarlierStatement:
    if not isinstance(link, int | None):
        raise TypeError
    return EarlierStatement(_string(text), link, _string(exempt))


def _objection(entry: Any) -> Objection:
    """The first records have no `mended`."""
    fields = Objection._field_defaults | entry
    objection = Objection._make(_string(fields[name]) for name in Objection._fields)
    if objection.side not in (*SIDES, "both"):
        raise ValueError
    return objection


def record_path(settings: Settings) -> Path:
    """The configured file, else one that exists, else a new one beside the configuration.

    It is also looked for from the docs and the source up to the top of their repositories, so two
    repositories share one record. Raises `DoclintError` for a path that must not be read.
    """
    home = settings.root or Path.cwd()
    starts = (home, *settings.docs, *settings.sources)
    files = (folder / FILE_NAME for start in starts for folder in _upwards(start.resolve(), home))
    path = settings.record or next(filter(os.path.lexists, files), home / FILE_NAME)
    if settings.record or path.is_symlink():
        settings.access.read_own(path)
    return path


def _upwards(start: Path, home: Path) -> list[Path]:
    """Outside git, the search ends below the folder that holds `home` too."""
    top = repository_of(start)
    folders = (start, *start.parents)
    if top:
        return [folder for folder in folders if folder.is_relative_to(top)]
    return [start, *(folder for folder in start.parents if not home.is_relative_to(folder))]
