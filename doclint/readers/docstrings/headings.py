"""The preset's `[docstring]` table: what the headings of a docstring mean."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from doclint.model.doc import SectionKind
from doclint.model.preset import Preset
from doclint.readers.pages.layout import layout_of

RemarkKind = Literal["note", "warning"]

MAIN_KINDS = ("parameters", "keywords", "returns", "raises", "examples")
"""Sections whose headings mean nothing else, wherever they stand and however they are spelt."""


@dataclass(frozen=True)
class _DocstringTable:
    parameters: tuple[str, ...]
    keywords: tuple[str, ...]
    returns: tuple[str, ...]
    raises: tuple[str, ...]
    shape: tuple[str, ...]
    attributes: tuple[str, ...]
    examples: tuple[str, ...]
    references: tuple[str, ...]
    platforms: tuple[str, ...]
    other: tuple[str, ...]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    return_type: tuple[str, ...]
    not_names: tuple[str, ...]


class Headings:
    """The Chinese part of a docstring takes its headings from `[layout.headings]`."""

    declares = False
    run_in: Container[str] = ("note", "warning")

    def __init__(self, preset: Preset) -> None:
        table = preset.table("docstring", _DocstringTable)
        sections: dict[SectionKind, tuple[str, ...]] = {
            "other": table.other,
            "parameters": table.parameters,
            "keywords": table.keywords,
            "returns": table.returns + table.return_type,
            "raises": table.raises,
            "shape": table.shape,
            "attributes": table.attributes,
            "examples": table.examples,
            "references": table.references,
            "platforms": table.platforms,
        }
        remarks: dict[RemarkKind, tuple[str, ...]] = {
            "note": table.notes,
            "warning": table.warnings,
        }
        self._sections = {t.lower(): kind for kind, titles in sections.items() for t in titles}
        self._remarks = {t.lower(): kind for kind, titles in remarks.items() for t in titles}
        self._main = [t for t, kind in self._sections.items() if kind in MAIN_KINDS and len(t) > 6]
        chinese = {
            topic: [title for title in titles if not title.isascii()]
            for topic, titles in vars(layout_of(preset).headings).items()
        }
        self._sections |= {t: kind for kind in sections for t in chinese.get(kind, ())}
        self._sections |= dict.fromkeys(chinese["return_type"], "returns")
        self._remarks |= {title: kind for kind in remarks for title in chinese[kind]}
        self.return_type = frozenset(
            t.lower() for t in (*table.return_type, *chinese["return_type"])
        )
        self.not_names = frozenset(word.lower() for word in table.not_names)

    def section(self, title: str) -> SectionKind | None:
        return self._sections.get(title.lower())

    def remark(self, title: str) -> RemarkKind | None:
        return self._remarks.get(title.lower())

    heading = remark
    """Inside a section, only a note or a warning has one."""

    def field(self, _: str) -> None:
        """Fields are taken out before a section's text is read."""

    def misspelt(self, title: str) -> SectionKind | None:
        """The section that a heading such as `Retruns` was meant to be."""
        like = [known for known in self._main if known[:2] == title[:2].lower()]
        nearest = get_close_matches(title.lower(), like, n=1, cutoff=0.85)
        return self._sections[nearest[0]] if nearest else None
