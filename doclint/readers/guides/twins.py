"""Which page is which page's twin."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from doclint.model.errors import DoclintError
from doclint.model.preset import Preset
from doclint.model.text import Side

MARKDOWN_SUFFIXES = (".md", ".mdx", ".markdown")
SUFFIXES = (*MARKDOWN_SUFFIXES, ".rst")
GUIDE_FILES = (*SUFFIXES, ".po")
"""How a guide's name ends."""
_LANGUAGE = re.compile(
    r"(?:(?<![^/])|[._-])(?:(?P<zh>zh(?:[_-]?(?:cn|hans))?|cn|ch|chinese)|en(?:[_-]us|glish)?)"
    r"(?=/|\.[a-z]+$)",
    re.IGNORECASE,
)
_DOCUSAURUS = re.compile(r"i18n/([^/]+)/docusaurus-plugin-content-docs/current/")
"""Where it keeps the translation of `docs/`."""
_THIRD_LANGUAGE = re.compile(r"\.[a-z]{2}(?:[_-]\w{2,4})?$")


@dataclass(frozen=True)
class GuidesTable:
    """See `generic/guides.toml`."""

    twins: dict[str, str]
    builder: Literal["commonmark", "mkdocs"]
    note_words: tuple[str, ...]
    local_notes: tuple[str, ...]
    local_sites: tuple[str, ...]


def guides_table(preset: Preset) -> GuidesTable:
    return preset.table("guides", GuidesTable)


class Twin(NamedTuple):
    side: Side
    """The language of the page that was asked about."""
    other: str
    """The path of its twin, which need not exist."""


class Twins:
    def __init__(self, preset: Preset) -> None:
        self._patterns: list[tuple[Side, re.Pattern[str], str]] = []
        for en, zh in guides_table(preset).twins.items():
            if not en.count("*") == zh.count("*") <= 1:
                raise DoclintError(
                    f"guides: {en!r} and {zh!r} must have one `*` each, or none",
                    f"guides：{en!r} 和 {zh!r} 必须各有一个 `*`，或者都没有",
                )
            self._patterns += [("en", _matcher(en), zh), ("zh", _matcher(zh), en)]
        # `docs/zh/*` is more exact than `docs/*`.
        self._patterns.sort(key=lambda it: (it[1].groups, -len(it[1].pattern)))

    def of(self, path: str) -> Twin | None:
        for side, pattern, other in self._patterns if path.endswith(SUFFIXES) else ():
            if found := pattern.fullmatch(path):
                rest = "".join(found.groups())
                if other.endswith("*") or not _THIRD_LANGUAGE.search(rest):
                    return Twin(side, other.replace("*", rest))
        return None


def _matcher(pattern: str) -> re.Pattern[str]:
    return re.compile("(.+)".join(map(re.escape, pattern.split("*"))))


def is_named_chinese(path: str) -> bool:
    return any(mark["zh"] for mark in _LANGUAGE.finditer(path))


def find_twins(paths: Collection[str], is_chinese: Callable[[str], bool]) -> dict[str, str]:
    """Patterns for the pages whose paths differ only by the name of a language."""
    by_form: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for en, zh in _pairs(paths, is_chinese):
        by_form[_form(en, zh)].append((en, zh))
    patterns, taken, trees = dict[str, str](), set[str](), set[str]()
    for (english, chinese), pairs in sorted(by_form.items(), key=lambda it: -len(it[1])):
        if taken.issuperset(en for en, _ in pairs) or english in patterns:
            continue
        taken.update(en for en, _ in pairs)
        tree = english.partition("*")[0]
        if tree == chinese.partition("*")[0] or "*" not in english:
            patterns |= _suffix_patterns(english, chinese, pairs, paths)
        elif tree in trees:  # A second pattern for one tree would also take the pages of the first.
            patterns |= dict(pairs)
        else:
            patterns[english] = chinese
            trees.add(tree)
    return patterns


def _suffix_patterns(
    english: str, chinese: str, pairs: list[tuple[str, str]], paths: Collection[str]
) -> dict[str, str]:
    """A suffix holds for a whole folder only if most pages there have a twin."""
    if len(pairs) == 1 or "*" not in english:
        return dict(pairs)
    folder = posixpath.join(posixpath.commonpath([posixpath.dirname(en) for en, _ in pairs]), "")
    pages = [path for path in paths if path.startswith(folder)]
    if 3 * len(pairs) >= len(pages):
        return {folder + english: folder + chinese}
    by_entry: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for pair in pairs:
        by_entry[pair[0].removeprefix(folder).partition("/")[0]].append(pair)
    found = (_suffix_patterns(english, chinese, it, pages) for it in by_entry.values())
    return {en: zh for patterns in found for en, zh in patterns.items()}


def _pairs(paths: Collection[str], is_chinese: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    # Beside `x_en_zh.md`, the `_en` of `x_en.md` names its subject and not its language.
    translated = {_LANGUAGE.sub("", it) for it in paths if is_named_chinese(it)}
    for path in sorted(paths):
        plain = _DOCUSAURUS.sub(r"docs/\1/", path)
        is_subject = path in translated and not is_named_chinese(path)
        language, key = ("", plain) if is_subject else _without_language(plain)
        groups[key.replace("//", "/").lstrip("/")].setdefault(language, path)
    aside = groups.get("docs/README.md", {})
    if aside.keys() == {"zh"} and "README.md" in groups:  # The front page's Chinese, kept aside.
        groups["README.md"] = groups.pop("docs/README.md") | groups["README.md"]
    for group in groups.values():
        zh = group.get("zh") or group.get("")
        en = group.get("en") or group.get("")
        if en and zh and en != zh and is_chinese(zh):
            yield en, zh


def _without_language(path: str) -> tuple[str, str]:
    """The first language that a path names, and the path without any mention of that one."""
    marks = [("zh" if it["zh"] else "en", it) for it in _LANGUAGE.finditer(path)]
    for language, mark in reversed(marks):
        if language == marks[0][0]:
            path = path[: mark.start()] + path[mark.end() :]
    return marks[0][0] if marks else "", path


def _form(en: str, zh: str) -> tuple[str, str]:
    """Two trees, as `en/*` and `zh/*`; two endings, as `*.md` and `*.zh.md`; or both."""
    (*ours, en_name), (*theirs, zh_name) = en.split("/"), zh.split("/")
    stems = [_LANGUAGE.sub("", it).rpartition(".")[0] for it in (en_name, zh_name)]
    stem = en_name if en_name == zh_name else posixpath.commonprefix(stems)
    endings = f"*{en_name[len(stem) :]}", f"*{zh_name[len(stem) :]}"
    if ours == theirs:
        return endings
    if en_name != zh_name and not all(
        _LANGUAGE.search(f"{'/'.join(it)}/") for it in (ours, theirs)
    ):
        return en, zh
    shared = len(posixpath.commonprefix([ours[::-1], theirs[::-1]]))
    english, chinese = (it[: len(it) - shared] for it in (ours, theirs))
    return "/".join([*english, endings[0]]), "/".join([*chinese, endings[1]])
