"""Writing the parameter list from the code, and other lists from the docstring."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from doclint.commands.new.blocks import Lines, apart, hanging, stacked, write_blocks
from doclint.compare.defaults.stated import only_states_default, stated_in
from doclint.config.dialect import dialect_of, translation_marker
from doclint.languages.characters import unwrap
from doclint.model.code import Parameter, Signature
from doclint.model.doc import Block, Doc, Entry, Sentence
from doclint.model.preset import Preset
from doclint.model.text import Span, Text

_STARS = {"args": 1, "kwargs": 2}
_QUOTED = re.compile(r"[\"']([^\"']+)[\"']")


def parameter_lists(signature: Signature | None, doc: Doc, preset: Preset) -> dict[str, Lines]:
    """The `parameters` and `keywords` lists, divided as the docstring divides them."""
    keywords = {e.name for s in doc.sections if s.kind == "keywords" for e in s.entries}
    lists: dict[str, list[Lines]] = {"parameters": [], "keywords": []}
    for name, lines in _parameters(signature, doc, preset):
        lists["keywords" if name in keywords else "parameters"].append(lines)
    return {kind: stacked(items) for kind, items in lists.items()}


def entry_list(entries: Sequence[Entry], preset: Preset) -> Lines:
    return stacked([_copied(entry, preset) for entry in entries])


def _parameters(
    signature: Signature | None, doc: Doc, preset: Preset
) -> Iterator[tuple[str, Lines]]:
    english = {entry.name: entry for entry in reversed(doc.parameters())}
    parameters = signature.parameters if signature else ()
    names = {parameter.name for parameter in parameters}
    # What the docstring lists beyond the signature is passed through `*args` or `**kwargs`.
    open_ended = signature is None or any(p.kind in _STARS for p in parameters)
    further = [e for e in doc.parameters() if e.name not in names and open_ended]
    if not open_ended:
        english |= _misnamed(parameters, english)
    for parameter in parameters:
        if parameter.name in english or not (parameter.kind in _STARS and further):
            yield parameter.name, _parameter(parameter, english.get(parameter.name), preset)
    for entry in further:
        if english[entry.name] is entry:
            yield entry.name, _copied(entry, preset)


def _misnamed(parameters: Sequence[Parameter], english: dict[str, Entry]) -> dict[str, Entry]:
    """The entries that describe a parameter under another name, by the name in the code."""
    names = {parameter.name for parameter in parameters}
    lacking = [parameter.name for parameter in parameters if parameter.name not in english]
    spare = [name for name in reversed(english) if name not in names]
    if len(lacking) == len(spare):
        return {name: english[other] for name, other in zip(lacking, spare, strict=True)}
    close = {name: get_close_matches(name, spare, n=1) for name in lacking}
    return {name: english[found[0]] for name, found in close.items() if found}


def _parameter(parameter: Parameter, entry: Entry | None, preset: Preset) -> Lines:
    dialect, marker = dialect_of(preset), translation_marker(preset)
    type_ = unwrap(entry.type).value if entry and entry.type else _annotated(parameter)
    optional = parameter.default is not None and _marks_optional(entry, preset)
    if parameter.kind in _STARS:
        optional = bool(entry and entry.optional)
    head = _head(parameter.name, _STARS.get(parameter.kind, 0), type_, optional, preset)
    stock = dialect.stock.get(f"{parameter.name}={parameter.default}")
    if stock and parameter.default is not None:
        # An uneven docstring can leave a formula or a note in its last entry.
        further = [b for b in entry.blocks if b.kind != "paragraph"] if entry else []
        return hanging(head, apart([[stock], write_blocks(further, marker)]))
    required = parameter.default is None and parameter.kind not in _STARS
    blocks = _without_default(entry, preset, required) if entry else []
    text = _described(blocks, marker)
    if parameter.default is not None:
        text[0] += " " + dialect.default.replace("{value}", parameter.default)
    return hanging(head, text)


def _annotated(parameter: Parameter) -> str | None:
    """The annotation, less the quotes of a forward reference."""
    quoted = _QUOTED.fullmatch(parameter.annotation or "")
    return quoted[1] if quoted else parameter.annotation


def _marks_optional(entry: Entry | None, preset: Preset) -> bool:
    """Where the marker is only wanted in both languages or neither, the docstring decides."""
    convention = preset.data["parameters"]["require-optional"]
    return convention == "always" or entry is None or entry.optional is not None


def _copied(entry: Entry, preset: Preset) -> Lines:
    type_ = unwrap(entry.type).value if entry.type else None
    head = _head(entry.name, entry.stars, type_, entry.optional is not None, preset)
    return hanging(head, _described(entry.blocks, translation_marker(preset)))


def _head(name: str, stars: int, type_: str | None, optional: bool, preset: Preset) -> str:
    words = preset.data["parameters"]
    inside = [type_ or "", words["optional-marker"]["zh"] if optional else ""]
    brackets = words["optional-comma"]["zh"].join(filter(None, inside))
    escaped = "\\*" * stars + name
    return f"- **{escaped}** ({brackets}) - " if brackets else f"- **{escaped}** - "


def _described(blocks: Sequence[Block], marker: str) -> Lines:
    """The first line stands beside the name, so it must be prose."""
    opens_with_prose = bool(blocks) and blocks[0].kind == "paragraph"
    return apart([[] if opens_with_prose else [marker], write_blocks(blocks, marker)])


def _without_default(entry: Entry, preset: Preset, required: bool) -> list[Block]:
    """The description less its plain statements of a default: the code's is written instead."""
    blocks = []
    for block in entry.blocks:
        dropped = [span for s in block.sentences if (span := _statement(s, preset, required))]
        kept = replace(block, text=_cut(block.text, dropped)) if dropped else block
        if kept.kind != "paragraph" or kept.text.value.strip():
            blocks.append(kept)
    return blocks


def _statement(sentence: Sentence, preset: Preset, required: bool) -> Span | None:
    """A sentence, or a sentence's last clause, that says only what the default is.

    A required parameter has no default, so there the words that explain one go with it.
    """
    if only_states_default(sentence, preset):
        return sentence.span
    plain = sentence.plain
    for stated in stated_in(sentence, preset):
        before = plain.value[: stated.start].rstrip()
        if not stated.firm or not (required or plain.value[stated.end :].strip() in ("", ".")):
            continue
        if not before:
            return sentence.span
        if before.endswith(",") and before.count("(") == before.count(")"):
            return plain.span(len(before) - 1).to(sentence.span)
    return None


def _cut(text: Text, spans: Sequence[Span]) -> Text:
    parts, start = [], 0
    offsets = range(len(text))
    for span in spans:
        end = bisect_left(offsets, span.start, key=text.position)
        parts.append(text[start:end])
        if text.value.startswith(",", end):
            parts.append(text[:1].reading("."))  # The full stop went with the clause.
        start = bisect_left(offsets, span.end, key=text.position)
    return Text.join([*parts, text[start:]])
