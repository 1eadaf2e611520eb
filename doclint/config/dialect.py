"""What the preset says a new page looks like."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from doclint.model.doc import SectionKind
from doclint.model.errors import DoclintError
from doclint.model.preset import Preset


@dataclass(frozen=True)
class Dialect:
    """See `generic.scaffold.toml`."""

    file: str
    folder: str
    title: str
    underline: str
    form: Literal["indented", "headings"]
    property_option: bool
    copy_from: bool
    omit: tuple[SectionKind, ...]
    default: str
    headings: dict[str, str]
    translations: dict[str, str]
    stock: dict[str, str]


@dataclass(frozen=True)
class _Language:
    marker: str


def dialect_of(preset: Preset) -> Dialect:
    return preset.table("scaffold", Dialect)


def translation_marker(preset: Preset) -> str:
    """What stands before English that is still to be translated."""
    marker = preset.table("language", _Language).marker
    if not marker.strip():
        raise DoclintError(f"preset {preset.name}: language.marker must not be empty")
    return marker


def fill(template: str, api: str) -> str:
    """A file name, folder or title for an API."""
    module, _, name = api.rpartition(".")
    for field, value in (("api", api), ("name", name), ("module", module.replace(".", "/"))):
        template = template.replace(f"{{{field}}}", value)
    return template
