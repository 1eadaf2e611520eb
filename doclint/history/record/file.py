"""The review record's file: sorted JSON lines with a blank line between, so that git merges them.

A line holds one of three things about a place: the texts that were last confirmed, a person's
acceptance, or a model's verdict. The last two hold for just the texts of their digest.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from doclint.config.settings import Settings
from doclint.engine.texts import PlaceStatements
from doclint.files.repositories import repository_of
from doclint.files.state import changing_state, read_state, state_error, write_state
from doclint.model.finding import Blame, Words
from doclint.model.text import SIDES, Side

FILE_NAME = "doclint-record.jsonl"
VERSION = 1
EVERY_FINDING = "all"
"""What an acceptance names, if it is not the id of one repeated finding."""
ANY_WORD = "*"
_WHAT = Words("review record", "审校记录")


class RecordedStatement(NamedTuple):
    text: str
    link: int | None
    """A number that it shares with its counterparts at this place."""
    exempt: str = ""
    """Words that a finding objects to, or `ANY_WORD`. Changing them needs no translation."""


class RecordedTexts(NamedTuple):
    """The two texts of a place as they once were."""

    en: tuple[RecordedStatement, ...]
    zh: tuple[RecordedStatement, ...]
    incomplete: tuple[Side, ...] = ()
    """The languages that were known to lack something."""

    def on(self, side: Side) -> tuple[RecordedStatement, ...]:
        return self.en if side == "en" else self.zh

    def equals(self, place: PlaceStatements) -> bool:
        return all(
            [it.text for it in self.on(side)] == [it.text for it in place.on(side)]
            for side in SIDES
        )


class Objection(NamedTuple):
    """A difference that a model found. `en` and `zh` quote the words; one may be empty."""

    en: str
    zh: str
    side: Blame
    message: str
    message_zh: str


class Verdict(NamedTuple):
    """Without objections, the model found the place in agreement."""

    model: str
    objections: tuple[Objection, ...] = ()


@dataclass
class Record:
    """What was reviewed. Its tables are keyed on an API's name and a place in it."""

    path: Path
    texts: dict[tuple[str, str], dict[str, RecordedTexts]] = field(default_factory=dict)
    """By page, since several can describe one API."""
    acceptances: dict[tuple[str, str, str], set[str]] = field(default_factory=dict)
    """The key ends in the texts' digest."""
    verdicts: dict[tuple[str, str, str], Verdict] = field(default_factory=dict)
    _verdicts_by_digest: dict[str, Verdict] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.texts or self.acceptances or self.verdicts)

    def texts_of(self, place: PlaceStatements) -> RecordedTexts | None:
        """Those of the same page or, if the page has moved, of any."""
        pages = self.texts.get((place.api, place.where), {})
        return pages.get(place.page) or next(iter(pages.values()), None)

    def accepted(self, place: PlaceStatements) -> set[str]:
        """What a person has accepted for today's texts."""
        return self.acceptances.get(_key(place), set()) if self.acceptances else set()

    def is_accepted(self, place: PlaceStatements) -> bool:
        return EVERY_FINDING in self.accepted(place)

    def accept(self, place: PlaceStatements, what: str = EVERY_FINDING) -> None:
        self.acceptances.setdefault(_key(place), set()).add(what)

    def verdict(self, place: PlaceStatements) -> Verdict | None:
        """The verdict on these two texts, at whichever place it was given."""
        if not self.verdicts:
            return None
        return self.verdicts.get(_key(place)) or self._verdicts_by_digest.get(place.digest)

    def set_verdict(self, place: PlaceStatements, verdict: Verdict) -> None:
        self.verdicts[_key(place)] = self._verdicts_by_digest[place.digest] = verdict

    @classmethod
    def load(cls, path: Path) -> Record:
        """Empty if there is no such file. Raises `DoclintError` for a broken one."""
        record = cls(path)
        if not os.path.lexists(path):
            return record
        text = read_state(path, _WHAT)
        if not text.strip():
            raise state_error(
                _WHAT,
                path,
                "the file is empty; restore it, or delete it and run `doclint accept --all`",
                "文件为空；请恢复它，或删除后运行 `doclint accept --all`",
            )
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip() and (problem := record._read_line(line)):
                raise state_error(_WHAT, f"{path}:{number}", *problem)
        return record

    @classmethod
    @contextmanager
    def changing(cls, settings: Settings) -> Iterator[Record]:
        """The project's record as it is now. It is saved at the end, and other runs wait."""
        path = record_path(settings)
        with changing_state(path, _WHAT, settings.access):
            record = cls.load(path)
            yield record
            record.save()

    def save(self) -> None:
        entries = [
            {"version": VERSION},
            *(entry for _, entry in sorted(self._entries(), key=_first)),
        ]
        lines = (json.dumps(entry, ensure_ascii=False) for entry in entries)
        write_state(self.path, "\n\n".join(lines) + "\n", _WHAT)

    def _entries(self) -> Iterator[tuple[tuple[str, ...], dict[str, object]]]:
        for (api, where), pages in self.texts.items():
            for page, texts in pages.items():
                sides: dict[str, object] = {
                    side: [it if it.exempt else it[:2] for it in texts.on(side)] for side in SIDES
                }
                lacks = {"incomplete": texts.incomplete} if texts.incomplete else {}
                yield (
                    (api, where, "1", page),
                    {"api": api, "where": where, "page": page, **sides, **lacks},
                )
        for (api, where, digest), accepted in self.acceptances.items():
            head = {"api": api, "where": where, "digest": digest}
            yield (api, where, "2", digest), {**head, "accepted": sorted(accepted)}
        for (api, where, digest), (model, objections) in self.verdicts.items():
            head = {"api": api, "where": where, "digest": digest, "model": model}
            yield (
                (api, where, "3", digest),
                {**head, "objections": [it._asdict() for it in objections]},
            )

    def _read_line(self, line: str) -> Words | None:
        """What is wrong with the line, if anything. Of repeated lines the last one counts."""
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
            pages = self.texts.setdefault((api, where), {})
            pages[_string(entry["page"])] = RecordedTexts(en, zh, incomplete)
            return
        key = api, where, _string(entry["digest"])
        if "accepted" in entry:
            self.acceptances.setdefault(key, set()).update(map(_string, _list(entry["accepted"])))
        else:
            verdict = Verdict(_string(entry["model"]), tuple(map(_objection, entry["objections"])))
            self.verdicts[key] = self._verdicts_by_digest[key[2]] = verdict


def _key(place: PlaceStatements) -> tuple[str, str, str]:
    return place.api, place.where, place.digest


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


def _statement(text: object, link: object, exempt: object = "") -> RecordedStatement:
    if not isinstance(link, int | None):
        raise TypeError
    return RecordedStatement(_string(text), link, _string(exempt))


def _objection(entry: Any) -> Objection:
    en, zh, side, message, message_zh = (_string(entry[name]) for name in Objection._fields)
    if side not in (*SIDES, "both"):
        raise ValueError
    return Objection(en, zh, entry["side"], message, message_zh)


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
