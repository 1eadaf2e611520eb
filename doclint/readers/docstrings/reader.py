"""From a definition's docstring to a `Doc`."""

from __future__ import annotations

import re

from doclint.model.code import Definition
from doclint.model.doc import PARAMETER_SECTIONS, Doc
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.docstrings import numpydoc
from doclint.readers.docstrings.lines import Lines, split_lines, trimmed
from doclint.readers.docstrings.sections import SectionCollector

_LINK_TARGET = re.compile(r"\.\. _([^:\n]{1,100}): +(\S+)")
_SIGNATURE = re.compile(r"[A-Za-z_][\w.]*\((?:[^)`]|\)(?! )){0,5000}\)(?: ?->.+)?$")
"""A first line such as `f(x, y=1) -> int`, which Sphinx takes out of the text."""


def read_docstring(definition: Definition, preset: Preset) -> Doc:
    """The docstring, in whichever styles it is written.

    A class that lists no parameters takes them from its constructor's docstring, and a class with
    no docstring takes the whole of that one.
    """
    signature = definition.signature
    names = frozenset(parameter.name for parameter in (signature.parameters if signature else ()))
    doc = parse(definition.docstring, preset, names)
    if doc.parameters() or definition.constructor_docstring is None:
        return doc
    constructor = parse(definition.constructor_docstring, preset, names)
    if not doc:
        return constructor
    lists = [section for section in constructor.sections if section.kind in PARAMETER_SECTIONS]
    doc.sections = (doc.sections[0], *lists, *doc.sections[1:])
    return doc


def parse(docstring: Text | None, preset: Preset, names: frozenset[str] = frozenset()) -> Doc:
    """One docstring. `names` are the parameters that it is expected to list."""
    if docstring is None:
        return Doc("en")
    assembly = SectionCollector(preset, names)
    lines: Lines = split_lines(docstring)
    if ":meta " in docstring.value:
        lines = trimmed([line for line in lines if not line.value.startswith(":meta ")])
    if len(lines) > 1 and _SIGNATURE.match(lines[0].value):
        lines = trimmed(lines[1:])
    numpydoc.read(lines, assembly)
    doc = Doc(docstring.side, docstring.span(), tuple(assembly.sections()))
    if ".. _" in docstring.value:
        _resolve_links(doc, docstring.value)
    return doc


def _resolve_links(doc: Doc, docstring: str) -> None:
    """Give a link written as `name`_ the address in its `.. _name: address` line."""
    targets = {name.strip("`").lower(): url for name, url in _LINK_TARGET.findall(docstring)}
    for passage in doc.passages():
        for sentence in passage.sentences():
            for inline in sentence.inlines:
                if inline.kind == "link":
                    inline.target = targets.get(inline.target.lower(), inline.target)
