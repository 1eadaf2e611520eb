"""Entries that the signature says nothing of, so that only the other language can check them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from doclint.engine.places import LayerHeadings, is_under
from doclint.model.doc import Doc, Entry, Section
from doclint.model.pair import Pair
from doclint.preset import Preset
from doclint_rules.structure.latitude import has_several_forms
from doclint_rules.structure.listing import is_variadic


def inputs_of(doc: Doc, preset: Preset) -> Section | None:
    """The list of what a layer takes when it is called."""
    headings = preset.table("layers", LayerHeadings)
    section = next((it for it in doc.sections if is_under(it, headings.inputs)), None)
    return _up_to_outputs(section, headings) if section else None


def outputs_of(doc: Doc, preset: Preset) -> Section | None:
    """The section on what a layer gives back when it is called."""
    headings = preset.table("layers", LayerHeadings)
    return next((it for it in doc.sections if is_under(it, headings.outputs)), None)


def _up_to_outputs(section: Section, headings: LayerHeadings) -> Section:
    """Among underlined headings, a bare `输出：` opens no section but trails the last input."""
    for count, entry in enumerate(section.entries, start=1):
        last = entry.blocks[-1].text.value if len(entry.blocks) > 1 else ""
        if last.rstrip(":：") in headings.outputs:
            return replace(section, entries=section.entries[:count])
    return section


def shared_inputs(pair: Pair, preset: Preset) -> Iterator[tuple[Entry, Entry]]:
    """The English and the Chinese entry of each input that both list."""
    en = inputs_of(pair.en, preset)
    if en and (zh := inputs_of(pair.zh, preset)):
        yield from _namesakes(list(en.entries), list(zh.entries))


def beyond_signature(pair: Pair, preset: Preset) -> Iterator[tuple[Entry, Entry]]:
    """The shared inputs, and the keywords of `**kwargs` or of a signature that is not known."""
    yield from shared_inputs(pair, preset)
    parameters = pair.signature.parameters if pair.signature else ()
    is_open = pair.signature is None or any(map(is_variadic, parameters))
    if is_open and not has_several_forms(pair):
        named = {parameter.name for parameter in parameters}
        english = [entry for entry in pair.en.parameters() if entry.name not in named]
        yield from _namesakes(english, pair.zh.parameters())


def _namesakes(english: list[Entry], chinese: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    by_name = {entry.name: entry for entry in reversed(chinese)}
    return ((en, by_name.pop(en.name)) for en in english if en.name in by_name)
