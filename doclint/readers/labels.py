"""The labels and objects that the docs define, and the labels that they refer to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.model.preset import Preset
from doclint.readers.pages.reader import is_page

LABEL = re.compile(r"\.\. +_`?([^\s:`][^:`\n]*)`?:[ \t]*$", re.MULTILINE)
_MARKDOWN_LABEL = re.compile(r"^\(([^\s()]+)\)=[ \t]*$", re.MULTILINE)
_REFERENCE = re.compile(r"ref[:}]`(?:[^`<]*<)?([^`<>]+)>?`")
_OBJECT = re.compile(r"\.\. +(?:py:)?(currentmodule|module|[a-z]+) ?:: +([A-Za-z_][\w.]*)")
_DECLARING = ("function", "class", "method", "property", "attribute", "data", "exception")
_WILDCARD = re.compile(r"[*?]|\[.*?\]")


def names_in(path: str, text: str, preset: Preset) -> Iterator[str]:
    """Each name has its kind before it, so that one pass over the files finds all kinds."""
    if path.endswith(".po"):
        return
    is_english = path.endswith(".rst") and not is_page(path, preset)
    kind = "english" if is_english else "label"
    labels = LABEL.findall(text) + (_MARKDOWN_LABEL.findall(text) if ")=" in text else [])
    yield from (f"{kind} {label.lower()}" for label in labels)
    yield from {f"reference {label.strip().lower()}": None for label in _REFERENCE.findall(text)}
    module = ""
    for directive, name in _OBJECT.findall(text):
        if directive.endswith("module"):
            module = f"{name}."
        if directive.endswith(_DECLARING) or directive == "module":
            yield f"object {name if name.startswith(module[:-1]) else module + name}"


def is_definition(name: str) -> bool:
    return not name.startswith("reference ")


def literal_part(pattern: str) -> tuple[str, bool]:
    """The longest stretch of a glob that has no wildcard, and whether that is all of it."""
    parts = _WILDCARD.split(pattern)
    return max(parts, key=len), len(parts) == 1
