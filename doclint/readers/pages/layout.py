"""The preset's `[layout]` table: which files are pages, and which words open which section."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from doclint.model.preset import Preset


@dataclass(frozen=True)
class _Fields:
    parameters: tuple[str, ...]
    keywords: tuple[str, ...]
    attributes: tuple[str, ...]
    raises: tuple[str, ...]
    returns: tuple[str, ...]
    return_type: tuple[str, ...]
    type: tuple[str, ...]


@dataclass(frozen=True)
class _Headings:
    parameters: tuple[str, ...]
    keywords: tuple[str, ...]
    returns: tuple[str, ...]
    return_type: tuple[str, ...]
    raises: tuple[str, ...]
    shape: tuple[str, ...]
    attributes: tuple[str, ...]
    examples: tuple[str, ...]
    references: tuple[str, ...]
    platforms: tuple[str, ...]
    methods: tuple[str, ...]
    note: tuple[str, ...]
    warning: tuple[str, ...]


@dataclass(frozen=True)
class PageLayout:
    """See `generic.layout.toml`."""

    pages: tuple[str, ...]
    skip: tuple[str, ...]
    suffixes: tuple[str, ...]
    label_prefix: str
    twin_suffix: str
    name_from_path: bool
    generated: tuple[str, ...]
    headings: _Headings
    fields: _Fields

    def label_of(self, api: str) -> str:
        """The label that the page of an API has by convention."""
        return self.label_prefix + api.replace(".", "_")


def layout_of(preset: Preset) -> PageLayout:
    return preset.table("layout", PageLayout)


# A number may be followed by a remark: `代码示例 2：多维输入`, `代码示例一 (单机)`.
_NUMBER = re.compile(r"(?:\d|[零一二三四五六七八九十](?=$|[ :：(（零一二三四五六七八九十]))")
_LONGEST_HEADING = 80


class PageHeadings:
    """From the words of a heading or field to its topic: a key of its table in the preset."""

    declares = True
    run_in: Container[str] = ("parameters", "returns", "return_type", "raises")

    def __init__(self, preset: Preset) -> None:
        layout = layout_of(preset)
        self._headings = _topics(layout.headings)
        self._fields = _topics(layout.fields)
        self.generated = re.compile("|".join(layout.generated) or "(?!)")
        self.heading = lru_cache(maxsize=1024)(self._heading)

    def _heading(self, words: str) -> str | None:
        if len(words) > _LONGEST_HEADING:
            return None
        words = words.strip(" *:：")
        topic = self._headings.get(_folded(words))
        if topic is None and (number := _NUMBER.search(words)):
            numbered = self._headings.get(_folded(words[: number.start()]))
            return numbered if numbered == "examples" else None
        return topic

    def field(self, name: str) -> str | None:
        return self._fields.get(_folded(name))


def _topics(table: _Headings | _Fields) -> dict[str, str]:
    return {_folded(word): topic for topic, words in vars(table).items() for word in words}


def _folded(words: str) -> str:
    return "".join(words.lower().split())
