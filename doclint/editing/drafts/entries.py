"""Writing the parameter list from the code, and other lists from the other language."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from doclint.compare.defaults.stated import only_states_default, stated_in
from doclint.config.dialect import dialect_of, marks_of
from doclint.editing.drafts.blocks import INDENT, Lines, apart, hanging, stacked, write_blocks
from doclint.editing.drafts.originals import joined, offset_in
from doclint.editing.drafts.translator import DraftWriter
from doclint.editing.entries import IN_DOCSTRING, ON_PAGE
from doclint.languages.characters import unwrap
from doclint.model.code import Parameter, Signature
from doclint.model.doc import Block, Doc, Entry, Sentence
from doclint.model.preset import Preset
from doclint.model.text import Span, Text

_STARS = {"args": 1, "kwargs": 2}
_STOP_FOR_COMMA = {",": ".", "，": "。"}
_QUOTED = re.compile(r"[\"']([^\"']+)[\"']")


def parameter_lists(signature: Signature | None, doc: Doc, writer: DraftWriter) -> dict[str, Lines]:
    """The `parameters` and `keywords` lists, divided as `doc` divides them."""
    keywords = {e.name for s in doc.sections if s.kind == "keywords" for e in s.entries}
    lists: dict[str, list[Lines]] = {"parameters": [], "keywords": []}
    for name, lines in _parameters(signature, doc, writer):
        lists["keywords" if name in keywords else "parameters"].append(lines)
    return {kind: stacked(items) for kind, items in lists.items()}


def entry_list(entries: Sequence[Entry], writer: DraftWriter) -> Lines:
    return stacked([_copied(entry, writer) for entry in entries])


def _parameters(
    signature: Signature | None, doc: Doc, writer: DraftWriter
) -> Iterator[tuple[str, Lines]]:
    entries = {entry.name: entry for entry in reversed(doc.parameters())}
    parameters = signature.parameters if signature else ()
    names = {parameter.name for parameter in parameters}
    # What the text lists beyond the signature is passed through `*args` or `**kwargs`.
    open_ended = signature is None or any(p.kind in _STARS for p in parameters)
    further = [e for e in doc.parameters() if e.name not in names and open_ended]
    if not open_ended:
        entries |= _misnamed(parameters, entries)
    for parameter in parameters:
        if parameter.name in entries or not (parameter.kind in _STARS and further):
            yield parameter.name, _parameter(parameter, entries.get(parameter.name), writer)
    for entry in further:
        if entries[entry.name] is entry:
            yield entry.name, _copied(entry, writer.at(entry.name))


def _misnamed(parameters: Sequence[Parameter], entries: dict[str, Entry]) -> dict[str, Entry]:
    """The entries that describe a parameter under another name, by the name in the code."""
    names = {parameter.name for parameter in parameters}
    lacking = [parameter.name for parameter in parameters if parameter.name not in entries]
    spare = [name for name in reversed(entries) if name not in names]
    if len(lacking) == len(spare):
        return {name: entries[other] for name, other in zip(lacking, spare, strict=True)}
    close = {name: get_close_matches(name, spare, n=1) for name in lacking}
    return {name: entries[found[0]] for name, found in close.items() if found}


def _parameter(parameter: Parameter, entry: Entry | None, writer: DraftWriter) -> Lines:
    type_ = unwrap(entry.type).value if entry and entry.type else _annotated(parameter)
    optional = parameter.default is not None and _marks_optional(entry, writer.preset)
    if parameter.kind in _STARS:
        optional = bool(entry and entry.optional)
    head = _head(parameter.name, _STARS.get(parameter.kind, 0), type_, optional, writer)
    return hanging(head, parameter_text(parameter, entry, writer), _margin(writer))


def parameter_text(parameter: Parameter, entry: Entry | None, writer: DraftWriter) -> Lines:
    """What the other language's `entry` says of a parameter, with the code's default."""
    dialect, writer = dialect_of(writer.preset), writer.at(parameter.name)
    stock = dialect.stock.get(f"{parameter.name}={parameter.default}")
    if stock and parameter.default is not None and writer.side == "zh":
        # An uneven docstring can leave a formula or a note in its last entry.
        further = [b for b in entry.blocks if b.kind != "paragraph"] if entry else []
        return apart([[stock], write_blocks(further, writer)])
    required = parameter.default is None and parameter.kind not in _STARS
    text = _described(_without_default(entry, writer.preset, required) if entry else [], writer)
    if parameter.default is not None:
        statement = dialect.default if writer.side == "zh" else dialect.english_default
        text[0] = joined([text[0], statement.replace("{value}", parameter.default)])
    return text


def _annotated(parameter: Parameter) -> str | None:
    """The annotation, less the quotes of a forward reference."""
    quoted = _QUOTED.fullmatch(parameter.annotation or "")
    return quoted[1] if quoted else parameter.annotation


def _marks_optional(entry: Entry | None, preset: Preset) -> bool:
    """Where the marker is only wanted in both languages or neither, the original decides."""
    convention = preset.data["parameters"]["require-optional"]
    return convention == "always" or entry is None or entry.optional is not None


def _copied(entry: Entry, writer: DraftWriter) -> Lines:
    type_ = unwrap(entry.type).value if entry.type else None
    head = _head(entry.name, entry.stars, type_, entry.optional is not None, writer)
    return hanging(head, _described(entry.blocks, writer), _margin(writer))


def _head(name: str, stars: int, type_: str | None, optional: bool, writer: DraftWriter) -> str:
    form = IN_DOCSTRING if writer.in_docstring else ON_PAGE
    details = form.details(type_, optional, writer.side, writer.preset)
    return form.lines("*" * stars + name, details, "")[0]


def _margin(writer: DraftWriter) -> str:
    return INDENT if writer.in_docstring else "  "


def _described(blocks: Sequence[Block], writer: DraftWriter) -> Lines:
    """The first line stands beside the name, so it must be prose."""
    opens_with_prose = bool(blocks) and blocks[0].kind == "paragraph"
    opening = [] if opens_with_prose else [marks_of(writer.preset).untranslated]
    return apart([opening, write_blocks(blocks, writer)])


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
        if not stated.firm or not (
            required or plain.value[stated.end :].strip() in ("", ".", "。")
        ):
            continue
        if not before:
            return sentence.span
        if before[-1] in _STOP_FOR_COMMA and before.count("(") == before.count(")"):
            return plain.span(len(before) - 1).to(sentence.span)
    return None


def _cut(text: Text, spans: Sequence[Span]) -> Text:
    parts, start = [], 0
    for span in spans:
        end = offset_in(text, span.start)
        parts.append(text[start:end])
        if stop := _STOP_FOR_COMMA.get(text.value[end : end + 1]):
            parts.append(text[:1].reading(stop))  # The full stop went with the clause.
        start = offset_in(text, span.end)
    return Text.join([*parts, text[start:]])
