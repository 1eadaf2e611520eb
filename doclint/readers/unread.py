"""Chinese API text in the forms that no reader takes, so that it can at least be named."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from doclint.files.workspace import Workspace
from doclint.languages.characters import HAN
from doclint.languages.detection import HAN_CHARACTER, is_traditional
from doclint.model.errors import InputError
from doclint.model.finding import Words
from doclint.model.preset import Preset
from doclint.model.text import TreeName, tree_of
from doclint.readers.attached import attaching_functions
from doclint.readers.catalogues.conventions import (
    CatalogueConventions,
    declared_language,
    locale_in,
)
from doclint.readers.guides.twins import MARKDOWN_SUFFIXES, Twins

MARKDOWN = Words(
    "Markdown pages that declare an API with mkdocstrings or reStructuredText",
    "用 mkdocstrings 或 reStructuredText 声明 API 的 Markdown 页面",
)
PASSED_STRINGS = Words(
    "strings that are passed to a function or added to `__doc__`",
    "传给函数或追加到 `__doc__` 的字符串",
)
TRADITIONAL = Words("traditional characters", "繁体字")
REVERSED = Words("catalogues that translate Chinese into English", "把中文译成英文的翻译文件")
COMPILED = Words("compiled catalogues with no `.po` file", "没有 `.po` 文件的已编译翻译文件")

_PASSED_STRING = re.compile(
    r"""(?:\b(?P<f>\w{0,60}doc\w*)\(\s*(?:["']?[\w.]+["']?\s*,\s*)?|__doc__ *\+= *)"""
    r"""[rf]?(?P<quotes>"{3}|'{3})"""
    rf"(?:(?!(?P=quotes))[^{HAN}]){{0,300}}[{HAN}]"
)
_CHINESE_MSGID = re.compile(
    rf'^#:(?=.*\bof\b).*:\d.*\n(?:#.*\n)*msgid (?:""\n)?"[^"\n]*[{HAN}]{{5}}', re.M
)
_EXAMPLES = 3


@dataclass(frozen=True)
class DetectionTable:
    """See `generic/detection.toml`."""

    signs: tuple[str, ...]
    markdown_signs: tuple[str, ...]


class UnreadFiles(NamedTuple):
    form: Words
    paths: list[str]

    def said(self) -> Words:
        """The form, and the files that have it."""
        count, named = len(self.paths), ", ".join(self.paths[:_EXAMPLES])
        more = count - _EXAMPLES
        return Words(
            f"{self.form.en} ({named}{f' and {more} more' if more > 0 else ''})",
            f"{self.form.zh}（{named}{f' 等 {count} 个文件' if more > 0 else ''}）",
        )

    def notice(self) -> Words:
        said = self.said()
        return Words(
            f"not checked, since doclint cannot read Chinese in this form: {said}",
            f"doclint 无法读取以下形式的中文，因此没有检查：{said.zh}",
        )


def unread_files(
    paths: Iterable[str], text_of: Callable[[str], str], preset: Preset
) -> list[UnreadFiles]:
    """By form, the commonest first. `text_of` may raise `InputError`."""
    listed = frozenset(paths)
    found: dict[Words, list[str]] = defaultdict(list)
    for path in sorted(listed):
        with suppress(InputError):
            if form := _form_of(path, listed, text_of, preset):
                found[form].append(path)
    return sorted((UnreadFiles(*item) for item in found.items()), key=lambda it: -len(it.paths))


def _form_of(
    path: str, listed: frozenset[str], text_of: Callable[[str], str], preset: Preset
) -> Words | None:
    if path.lower().endswith(MARKDOWN_SUFFIXES):
        text = text_of(path)
        signs = preset.derive(_markdown_signs)
        declares = HAN_CHARACTER.search(text) and signs.search(_without_code(text))
        return MARKDOWN if declares else None
    if path.endswith(".py"):
        text = text_of(path)
        calls = () if text.isascii() else _PASSED_STRING.finditer(text)
        known = preset.derive(attaching_functions).values()
        is_read = all(any(it.fullmatch(call["f"] or "") for it in known) for call in calls)
        return None if is_read else PASSED_STRINGS
    if path.endswith(".mo"):
        chinese = (locale_in(path) or "zh").startswith("zh")
        return COMPILED if chinese and f"{path[:-3]}.po" not in listed else None
    if path.endswith(".po"):
        locale = locale_in(path) or declared_language(text_of(path))
        if not locale or preset.derive(CatalogueConventions).is_read(locale):
            return None
        if locale.startswith("en"):
            return REVERSED if _CHINESE_MSGID.search(text_of(path)) else None
        return TRADITIONAL if locale.startswith("zh") else None
    return None


def _without_code(markdown: str) -> str:
    """A fence with a name in braces, or `eval_rst`, holds a directive and stays."""
    kept = []
    fenced = is_code = False
    for line in markdown.split("\n"):
        if line.lstrip().startswith("```"):
            fenced = not fenced
            is_code = fenced and "{" not in line and "eval" not in line
        if not is_code:
            kept.append(line)
    return "\n".join(kept)


def _markdown_signs(preset: Preset) -> re.Pattern[str]:
    signs = preset.table("detection", DetectionTable).markdown_signs
    return re.compile("|".join(f"(?:{sign})" for sign in signs) or "(?!)", re.MULTILINE)


def unread_notices(workspace: Workspace, tree: TreeName, preset: Preset) -> Iterator[Words]:
    twins = preset.derive(Twins)
    others = (it for it in workspace.tree(tree).paths() if not it.endswith(".rst"))
    paths = [it for it in others if tree_of(it) == tree and not twins.of(it)]
    for form, found in unread_files(paths, partial(workspace.text, tree), preset):
        yield UnreadFiles(form, [workspace.shown_path(tree, path) for path in found]).notice()


def refuse_traditional(path: str, text: str) -> None:
    """Its headings and words would not be known, and every sentence would seem to differ."""
    if is_traditional(text):
        raise InputError(
            path,
            1,
            "it is written in traditional characters, which doclint cannot compare",
            "文件使用繁体字，doclint 无法比较",
        )
