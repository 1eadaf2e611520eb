"""Comparing two states of a project, API by API."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Literal

from doclint.config.settings import Settings
from doclint.engine.opening import preset_for
from doclint.engine.pool import parallel_map
from doclint.files.workspace import Workspace
from doclint.history.diff.code import code_changes
from doclint.history.diff.matching import Match, Matcher
from doclint.history.diff.model import ApiDiff, Change, ChangedPlace, Diff
from doclint.history.diff.prose import text_changes
from doclint.history.diff.states import ApiState
from doclint.model.code import Definition, spelt
from doclint.model.errors import DoclintError, InputError
from doclint.model.page import Declaration

_Fault = tuple[Literal["old", "new"], InputError]


def compare(
    old: Workspace,
    new: Workspace,
    settings: Settings,
    labels: tuple[str, str] = ("old", "new"),
    apis: Sequence[str] = (),
) -> Diff:
    """`apis` are names or globs to keep to. Raises `DoclintError` if none can be compared."""
    preset = preset_for(new, settings)
    before, after = ApiState(old, settings, preset), ApiState(new, settings, preset)
    faults: list[_Fault] = [("old", error) for error in before.errors]
    faults += [("new", error) for error in after.errors]
    matches = Matcher(before, after).matches()
    if not matches and not faults:
        raise DoclintError(
            "nothing was compared: neither state has a public function or class",
            "没有可比较的内容：两个版本都没有公开的函数或类",
        )
    for pattern in apis:
        if not any(_is_named(match, pattern) for match in matches):
            raise DoclintError(f"no API matches {pattern!r}", f"没有与 {pattern!r} 匹配的 API")
    matches = [m for m in matches if not apis or any(_is_named(m, pattern) for pattern in apis)]
    found = []
    before.close()
    after.close()
    for result in parallel_map(_Comparer(before, after).compare, matches, settings.jobs):
        if isinstance(result, ApiDiff):
            found.append(result)
        elif result:
            faults.append(result)
    distinct = {(state, str(error)): (state, error) for state, error in faults}
    found.sort(key=lambda api: (api.name, api.status))
    return Diff(*labels, tuple(found), tuple(distinct.values()))


def _is_named(match: Match, pattern: str) -> bool:
    names = filter(None, (match.old, match.new, *match.aliases))
    return any(fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}.*") for name in names)


class _Comparer:
    def __init__(self, old: ApiState, new: ApiState) -> None:
        self._old = old
        self._new = new

    def compare(self, match: Match) -> ApiDiff | _Fault | None:
        """None for an API that is as it was."""
        is_same = self._has_same_code(match)
        has_same_page = self._old.page_stamp(match.old) == self._new.page_stamp(match.new)
        if is_same and has_same_page and match.old == match.new:
            return None
        pages = self._old.declaration(match.old), self._new.declaration(match.new)
        page_changes = list(self._page_changes(*pages)) if match.old and match.new else []
        if is_same and match.old == match.new and not page_changes:
            return None
        try:
            was = _read(self._old, match.old)
        except InputError as error:
            return "old", error
        try:
            now = _read(self._new, match.new)
        except InputError as error:
            return "new", error
        changes = list(self._code_changes(match, was, now)) if was and now and not is_same else []
        api = self._entry(match, was, now, pages[1] or pages[0])
        api = replace(api, changes=(*changes, *page_changes))
        if was and now and pages[0] and pages[1] and not match.page_only:
            api = _with_flags(api, pages[1])
        return api if api.changes or api.status != "changed" else None

    def _has_same_code(self, match: Match) -> bool:
        if match.old is None or match.new is None:
            return False
        was, now = (
            [(region.path, region.digest) for region in target.regions]
            for target in (self._old.locate(match.old), self._new.locate(match.new))
        )
        return match.page_only or was == now

    def _entry(
        self, match: Match, was: Definition | None, now: Definition | None, page: Declaration | None
    ) -> ApiDiff:
        code = now or was
        api = ApiDiff(
            match.name,
            "changed",
            code.kind if code else None,
            aliases=match.aliases,
            same_as=match.same_as,
            old_signature=spelt(was.signature) if was else None,
            new_signature=spelt(now.signature) if now else None,
            source=ChangedPlace(code.span.path, code.span.line) if code else None,
            page=ChangedPlace(page.span.path, page.span.line) if page else None,
        )
        if match.old is None:
            had = self._old.locate(match.name).status == "python"
            return replace(api, status="added", importable=had)
        # A method goes wherever its class goes.
        if match.new is None or (match.old != match.new and not match.is_member):
            api = replace(api, importable=self._new.locate(match.old).status == "python")
            if match.new is None:
                return replace(api, status="removed")
            return replace(api, status="moved", old_name=match.old)
        return api

    def _code_changes(self, match: Match, was: Definition, now: Definition) -> Iterator[Change]:
        yield from code_changes(was, now)
        if _words(was) != _words(now):
            docs = self._old.english(match.old or "", was), self._new.english(match.new or "", now)
            yield from text_changes("en", *docs)

    def _page_changes(self, was: Declaration | None, now: Declaration | None) -> Iterator[Change]:
        if was and now:
            signatures = spelt(was.signature), spelt(now.signature)
            if signatures[0] != signatures[1]:
                yield Change("zh", "signature", *signatures)
            yield from text_changes(
                "zh", self._old.texts(was.name)[1], self._new.texts(now.name)[1]
            )
        elif was and was.span.path not in self._new.broken_pages:
            yield Change("page", "page", was.span.path, None)
        elif now and now.span.path not in self._old.broken_pages:
            yield Change("page", "page", None, now.span.path)


def _read(state: ApiState, name: str | None) -> Definition | None:
    target = state.locate(name) if name else None
    return state.index.read(target) if target and target.status == "python" else None


def _words(definition: Definition) -> list[list[str]]:
    docstrings = definition.docstring, definition.constructor_docstring
    return [docstring.value.split() if docstring else [] for docstring in docstrings]


def _with_flags(api: ApiDiff, page: Declaration) -> ApiDiff:
    """Note the places at which one language changed and the other did not."""
    english = [c.where for c in api.changes if c.aspect == "en" and not c.minor]
    chinese = [c.where for c in api.changes if c.aspect == "zh" and not c.minor]
    in_code = [c for c in api.changes if c.aspect.startswith(("parameter-", "default"))]
    if in_code and page.signature:
        english.insert(0, "signature")
    # Many projects leave the exceptions out of their pages.
    settled = {*chinese, *(() if page.doc.section("raises") else ["raises"])}
    return replace(
        api,
        english_only=tuple(dict.fromkeys(where for where in english if where not in settled)),
        chinese_only=tuple(dict.fromkeys(where for where in chinese if where not in english)),
    )
