"""The places under a layer's Inputs and Outputs.

Both are read as `shape` sections, so that they compare with a Shape section of the other language.
To a reader, though, an input is a parameter and the outputs are what the layer returns.
"""

from dataclasses import dataclass, replace

from doclint.model.doc import Doc, Section
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.text import Span


@dataclass(frozen=True)
class LayerHeadings:
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


def inputs_of(doc: Doc, preset: Preset) -> Section | None:
    """The list of what a layer takes when it is called."""
    headings = preset.table("layers", LayerHeadings)
    section = next((it for it in doc.sections if _is_under(it, headings.inputs)), None)
    return _up_to_outputs(section, headings) if section else None


def outputs_of(doc: Doc, preset: Preset) -> Section | None:
    """The section on what a layer gives back when it is called."""
    headings = preset.table("layers", LayerHeadings)
    return next((it for it in doc.sections if _is_under(it, headings.outputs)), None)


def _up_to_outputs(section: Section, headings: LayerHeadings) -> Section:
    """Among underlined headings, a bare `输出：` opens no section but trails the last input."""
    for count, entry in enumerate(section.entries, start=1):
        last = entry.blocks[-1].text.value if len(entry.blocks) > 1 else ""
        if last.rstrip(":：") in headings.outputs:
            return replace(section, entries=section.entries[:count])
    return section


def set_layers_apart(en: Doc, zh: Doc, preset: Preset) -> None:
    """Give the outputs, and each input, a place of their own if both languages have them.

    Otherwise the shape of an input would bear out a wrong shape of the output.
    """
    if not (en.section("shape") or zh.section("shape")):
        return
    results = [outputs_of(doc, preset) or doc.section("returns") for doc in (en, zh)]
    if not all(results):
        return
    for result in filter(None, results):
        result.where = "returns"
    lists = [section.entries for doc in (en, zh) if (section := inputs_of(doc, preset))]
    names = [{entry.name for entry in entries} for entries in lists]
    if len(lists) == 2 and names[0] == names[1]:
        for entry in (*lists[0], *lists[1]):
            entry.where = entry.name


def _is_under(section: Section, headings: tuple[str, ...]) -> bool:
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
    if _is_under(section, headings.outputs):
        return "returns"
    entries = section.entries if _is_under(section, headings.inputs) else ()
    return next((entry.name for entry in entries if _holds(entry.span, span)), "shape")


def _holds(outer: Span, inner: Span) -> bool:
    return outer[:2] == inner[:2] and outer.start <= inner.start <= outer.end
