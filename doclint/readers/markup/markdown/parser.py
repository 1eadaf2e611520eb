"""markdown-it-py, set up for CommonMark with what GitHub, MyST and mkdocs-material add."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

Environment = dict[str, Any]
"""What one part of a page defines for the others, such as the addresses of reference links."""

_TAB = re.compile(r'^([ \t]*)===[+!]{0,2} (?=".*"[ \t]*$)', re.MULTILINE)
_SLASHES = re.compile(r"^([ \t]*)(/{3,})(?= +[a-z]|[ \t]*$)", re.MULTILINE)
MKDOCSTRINGS = re.compile(r"^([ \t]*)::: +(\w+(?:\.\w+)+)[ \t]*$", re.MULTILINE)
_PLAIN = re.compile(r"(?:[^\n!$&*<\[\\\]_`{]+|(?<=[^\W_])_(?=[^\W_]))+")
"""An underscore inside a word is no emphasis."""
_PLACED = ("escape", "backticks", "link", "image", "autolink", "html_inline", "entity")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
    for plugin in (front_matter_plugin, admon_plugin, colon_fence_plugin, myst_role_plugin):
        parser.use(plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[method-assign,assignment]
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(), strict=True):
        if name in (*_PLACED, "myst_role", "math_inline"):
            ruler.at(name, _noting_place(rule))
    ruler.at("text", _text)
    return parser


def _text(state: StateInline, silent: bool) -> bool:
    """markdown-it's own rule stops at every mark that any plugin might want, which is slow."""
    found = _PLAIN.match(state.src, state.pos, state.posMax)
    if found:
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def _noting_place(rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    """markdown-it keeps no columns, so the last token of each construct gets its offsets."""

    def placed(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count and state.tokens[-1].type != "text":
            state.tokens[-1].meta["place"] = start, state.pos
        return matched

    return placed


def block_tokens(markdown: str, environment: Environment) -> list[Token]:
    """mkdocs-material's tabs are read as admonitions, and its `///` blocks as colon fences.

    mkdocstrings' `::: name` opens no fence, and is read as a paragraph.
    """
    if ":::" in markdown:
        markdown = MKDOCSTRINGS.sub(r"\1;;; \2", markdown)
    if "===" in markdown:
        markdown = _TAB.sub(r"\1!!! tab ", markdown)
    if "///" in markdown:
        markdown = _SLASHES.sub(lambda it: it[1] + ":" * len(it[2]), markdown)
    return _parser().parse(markdown, environment)


def inline_tokens(line: str, environment: Environment) -> list[Token]:
    """They may be shared, and must not be changed."""
    if environment.get("references") and "[" in line:
        return _parser().inline.parse(line, _parser(), environment, [])
    return _without_references(line)


@lru_cache(4096)
def _without_references(line: str) -> list[Token]:
    """The two pages of a guide have many cells and links in common."""
    return _parser().inline.parse(line, _parser(), {}, [])
