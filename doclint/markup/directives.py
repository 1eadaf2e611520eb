"""The kind of block that each reStructuredText directive makes."""

from __future__ import annotations

from doclint.model.doc import BlockKind

_NAMES: dict[BlockKind, str] = {
    "note": "note notes hint tip important seealso admonition",
    "warning": "warning warnings caution attention danger error",
    "formula": "math",
    "code": "code code-block sourcecode literalinclude doctest testcode testoutput parsed-literal",
    "table": "table csv-table list-table",
    "figure": "image figure",
    "version": "deprecated versionadded versionchanged versionremoved",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}

PROSE_KINDS: frozenset[BlockKind] = frozenset({"note", "warning", "version"})
"""The kinds of directive whose content is further blocks."""


def block_kind(directive: str) -> BlockKind:
    """`note` for `.. tip::`, `formula` for `.. math::`, and `other` for what is not known."""
    return _KINDS.get(directive.lower().strip(": "), "other")
