"""A diff as people read it, for text and Markdown: sections of entries, the gravest first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from doclint.history.diff.model import ApiDiff, Change, Diff
from doclint.model.finding import LANGUAGE_NAMES, Language, Words
from doclint.reports.diff import wording
from doclint.reports.diff.excerpts import (
    Replacement,
    repeated_edits,
    replacement,
    short_lines,
    whole_lines,
)

CODE_MARK = "\0"
"""Stands on both sides of code in a sentence. Unlike a backtick, no file can hold it."""
_FEW_MINOR = 20
"""Up to this many minor changes are shown; more are only counted."""
_MAX_ALIASES = 3


@dataclass(slots=True)
class DiffExcerpt:
    title: str
    lines: list[str]
    """Each starts with `-`, `+` or a space."""


@dataclass(slots=True)
class DiffEntry:
    title: str
    """Code."""
    remark: str
    notes: list[str]
    excerpts: list[DiffExcerpt]


@dataclass(slots=True)
class DiffSection:
    title: str
    entries: list[DiffEntry]


@dataclass(slots=True)
class DiffOutline:
    title: str
    sections: list[DiffSection]
    summary: list[str]


def outline(diff: Diff, lang: Language, *, everything: bool = False) -> DiffOutline:
    """Without `everything`, long passages are cut and many minor changes are only counted."""
    writer = _OutlineWriter(diff, lang, everything)
    unnamed = wording.WORKING_TREE.say(lang)
    states = (_code(state) if state else unnamed for state in (diff.old, diff.new))
    title = wording.TITLE.say(lang).format(*states)
    return DiffOutline(title, list(writer.sections()), list(writer.summary()))


class _OutlineWriter:
    def __init__(self, diff: Diff, lang: Language, everything: bool) -> None:
        self._diff = diff
        self._lang: Language = lang
        self._everything = everything
        minor = sum(bool(change.minor) for api in diff.apis for change in api.changes)
        self._hides_minor = not everything and minor > _FEW_MINOR
        self._repeated = {} if everything else repeated_edits(diff.apis)
        self._groups: dict[str, list[ApiDiff]] = {name: [] for name in wording.SECTIONS}
        for api in diff.apis:
            if api.status != "changed" or api.one_sided or self._shown(api):
                self._groups[self._section_of(api)].append(api)

    def _say(self, words: Words, *values: object) -> str:
        return words.say(self._lang).format(*values)

    def _shown(self, api: ApiDiff) -> list[Change]:
        return [change for change in api.changes if self._is_shown(change)]

    def _is_shown(self, change: Change) -> bool:
        if change.minor:
            return not self._hides_minor
        return not (self._repeated and change.is_text and replacement(change) in self._repeated)

    def _section_of(self, api: ApiDiff) -> str:
        if api.status != "changed":
            return api.status
        if api.breaking:
            return "breaking"
        return "docs" if all(c.is_text or c.aspect == "page" for c in self._shown(api)) else "code"

    def sections(self) -> Iterator[DiffSection]:
        for name, apis in self._groups.items():
            if apis:
                title = f"{self._say(wording.SECTIONS[name])} ({len(apis)})"
                yield DiffSection(title, list(map(self._entry, apis)))
        if self._repeated:
            title = f"{self._say(wording.REPEATED_EDITS)} ({len(self._repeated)})"
            yield DiffSection(
                title, [self._repeated_edit(*edit) for edit in self._repeated.items()]
            )

    def summary(self) -> Iterator[str]:
        apis = self._diff.apis
        for state, error in self._diff.unreadable:
            reason = Words(error.reason, error.reason_zh).say(self._lang)
            yield self._say(wording.UNREADABLE[state], _code(f"{error.path}:{error.line}"), reason)
        if not apis and not self._diff.unreadable:
            yield self._say(wording.NO_CHANGE)
        for words, count in (
            *((wording.SECTIONS[name], len(group)) for name, group in self._groups.items()),
            (wording.REPEATED_EDITS, len(self._repeated)),
            (wording.ENGLISH_AHEAD, sum(bool(api.english_only) for api in apis)),
            (wording.CHINESE_AHEAD, sum(bool(api.chinese_only) for api in apis)),
        ):
            if count:
                yield self._say(wording.LABELLED, self._say(words), count)
        if self._hides_minor:
            hidden = Counter(sort for api in apis for sort in {c.minor for c in api.changes})
            for sort, words in wording.MINOR.items():
                if hidden[sort]:
                    yield self._say(wording.HIDDEN, self._say(words), hidden[sort], _code("--all"))

    def _repeated_edit(self, edit: Replacement, names: list[str]) -> DiffEntry:
        side, old, new = edit
        excerpt = DiffExcerpt(self._say(LANGUAGE_NAMES[side]), short_lines(old, new))
        others = self._say(wording.ALSO_IN, _listed(names[1:]))
        return DiffEntry(names[0], "", [others], [excerpt])

    def _entry(self, api: ApiDiff) -> DiffEntry:
        changes = self._shown(api)
        title = f"{api.old_name} → {api.name}" if api.old_name else api.name
        if api.status == "added":
            title += api.new_signature or ""
        notes = [self._note(change) for change in changes if not change.is_text]
        for words, places in (
            (wording.ENGLISH_AHEAD, api.english_only),
            (wording.CHINESE_AHEAD, api.chinese_only),
        ):
            if places:
                notes.append(self._say(wording.LABELLED, self._say(words), _listed(places)))
        excerpts = list(self._excerpts(api, changes))
        return DiffEntry(title, "; ".join(self._remarks(api)), notes, excerpts)

    def _excerpts(self, api: ApiDiff, changes: list[Change]) -> Iterator[DiffExcerpt]:
        if any(change.aspect.startswith("parameter-") for change in changes):
            lines = self._lines(api.old_signature, api.new_signature, "signature")
            yield DiffExcerpt(self._say(wording.SIGNATURE), lines)
        texts = (change for change in changes if change.is_text)
        for (side, where), group in groupby(texts, lambda change: (change.aspect, change.where)):
            lines = [
                line for change in group for line in self._lines(change.old, change.new, where)
            ]
            language = self._say(LANGUAGE_NAMES[side])
            yield DiffExcerpt(self._say(wording.LABELLED, language, _code(where)), lines)

    def _lines(self, old: str | None, new: str | None, where: str) -> list[str]:
        if self._everything:
            return whole_lines(old, new)
        return short_lines(old, new, is_code=where == "examples")

    def _remarks(self, api: ApiDiff) -> Iterator[str]:
        if api.same_as:
            yield self._say(wording.SAME_AS[api.status], _code(api.same_as))
        if api.importable:
            yield self._say(wording.IMPORTABLE[api.status])
        if api.aliases:
            more = ", …" * (len(api.aliases) > _MAX_ALIASES)
            yield self._say(wording.ALSO, _listed(api.aliases[:_MAX_ALIASES]) + more)
        if api.status == "changed" and api.source:
            yield _code(f"{api.source.path}:{api.source.line}")
        if api.page and (api.one_sided or api.status == "removed"):
            yield _code(f"{api.page.path}:{api.page.line}")

    def _note(self, change: Change) -> str:
        form = "added" if change.old is None else "removed" if change.new is None else "changed"
        words = wording.CHANGES.get(f"{change.aspect} {form}") or wording.CHANGES[change.aspect]
        states = [
            self._say(wording.KINDS[value or ""])
            if change.aspect == "parameter-kind"
            else _code(value)
            for value in (change.old, change.new)
        ]
        note = self._say(words, _code(change.where), *states)
        if change.breaking and change.aspect == "parameter-added" and "=" in (change.new or ""):
            return self._say(wording.SHIFTS, note)
        return self._say(wording.BREAKING, note) if change.breaking else note


def _code(value: object) -> str:
    return f"{CODE_MARK}{value}{CODE_MARK}"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(_code(name) for name in names)
