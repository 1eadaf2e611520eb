"""What the preset says new pages and drafts look like."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from doclint.model.doc import SectionKind
from doclint.model.errors import DoclintError
from doclint.model.preset import Preset


@dataclass(frozen=True)
class Dialect:
    """See `generic/scaffold.toml`."""

    file: str
    folder: str
    title: str
    underline: str
    form: Literal["indented", "headings"]
    property_option: bool
    copy_from: bool
    copy_sessions: bool
    omit: tuple[SectionKind, ...]
    default: str
    headings: dict[str, str]
    translations: dict[str, str]
    stock: dict[str, str]
    english_default: str
    english_headings: dict[str, str]


@dataclass(frozen=True)
class _Language:
    marker: str
    draft_marker: str


class DraftMarks(NamedTuple):
    untranslated: str
    """Stands before text that is still in the other language, or alone for text to be written."""
    draft: str
    """Stands before a model's translation that nobody has accepted yet."""


def dialect_of(preset: Preset) -> Dialect:
    return preset.table("scaffold", Dialect)


def marks_of(preset: Preset) -> DraftMarks:
    table = preset.table("language", _Language)
    for key, mark in (("marker", table.marker), ("draft-marker", table.draft_marker)):
        if not mark.strip():
            raise DoclintError(
                f"preset {preset.name}: language.{key} must not be empty",
                f"预设 {preset.name}：language.{key} 不能为空",
            )
    return DraftMarks(table.marker, table.draft_marker)


def fill(template: str, api: str) -> str:
    """A file name, folder or title for an API."""
    module, _, name = api.rpartition(".")
    for field, value in (("api", api), ("name", name), ("module", module.replace(".", "/"))):
        template = template.replace(f"{{{field}}}", value)
    return template
