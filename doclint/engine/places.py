"""Naming the place of a finding that lies under a layer's Inputs or Outputs.

Both are read as `shape` sections, so that they compare with a Shape section of the other language.
To a reader, though, an input is a parameter and the outputs are what the layer returns.
"""

from dataclasses import dataclass, replace

from doclint.model.doc import Section
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.text import Span
from doclint.preset import Preset


@dataclass(frozen=True)
class LayerHeadings:
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


def is_under(section: Section, headings: tuple[str, ...]) -> bool:
    title = section.title.value.strip(" *:：").lower() if section.title else ""
    return any(title == heading.lower() for heading in headings)


def placed(finding: Finding, pair: Pair, preset: Preset) -> Finding:
    """The finding, renamed if all its locations agree on an input or on the outputs."""
    if finding.where != "shape":
        return finding
    headings = preset.table("layers", LayerHeadings)
    places = {
        _place(section, span, headings)
        for span in finding.locations
        for section in (*pair.en.sections, *pair.zh.sections)
        if section.kind == "shape" and _holds(section.span, span)
    }
    return replace(finding, where=places.pop()) if len(places) == 1 else finding


def _place(section: Section, span: Span, headings: LayerHeadings) -> str:
    if is_under(section, headings.outputs):
        return "returns"
    entries = section.entries if is_under(section, headings.inputs) else ()
    return next((entry.name for entry in entries if _holds(entry.span, span)), "shape")


def _holds(outer: Span, inner: Span) -> bool:
    return outer[:2] == inner[:2] and outer.start <= inner.start <= outer.end
