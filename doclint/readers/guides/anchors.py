"""The anchors that a link can reach on a page in Markdown."""

import re

from doclint.model.page import Anchors

_HEADING = re.compile(r"^[ \t>]*#{1,6} +(.+?)[ #]*$|^(.+)\n(?:={3,}|-{3,})[ \t]*$", re.MULTILINE)
# Each starts with a fixed character, which is searched for many times faster.
_NAMED = (
    re.compile(r"""=(?:(?<=\bid=)|(?<=\bid =)|(?<=\bname=)|(?<=\bname =)) *["']?([^"'\s>]+)"""),
    re.compile(r"\{:? *#([^\s}]+)"),
    re.compile(r"\((?<![^\n]\()(\S+)\)="),
)
_LINK_TAIL = re.compile(r"\]\([^)]*\)|<[^>]+>|\{[^}]*\}")
_GENERATED = re.compile(r"^ *(?::::+ +\w+\.|\{[*!]|-+8<-+|```\{(?:include|eval-rst))", re.MULTILINE)
_NUMBERED = re.compile(r"(?:id|_)\d+$|[-_]\d+$")


def anchors_in(markdown: str) -> Anchors:
    if not markdown or _GENERATED.search(markdown):
        return Anchors(bool(markdown), None)
    titles = [_LINK_TAIL.sub("", "".join(it)) for it in _HEADING.findall(markdown)]
    names = [name for pattern in _NAMED for name in pattern.findall(markdown)]
    # mkdocs and docutils drop what is not ASCII, and docutils also the digits at the start.
    plain = [title.encode("ascii", "ignore").decode() for title in titles]
    spellings = [*titles, *names, *plain, *(it.lstrip("0123456789. ") for it in plain)]
    return Anchors(True, tuple(sorted(set(map(_slug, spellings)))))


def may_have(anchors: Anchors, anchor: str) -> bool:
    wanted = {_slug(anchor), _slug(_NUMBERED.sub("", anchor))}
    return anchors.slugs is None or not wanted.isdisjoint(("", "top", *anchors.slugs))


def _slug(text: str) -> str:
    """Builders differ in what they make of spaces and punctuation."""
    return "".join(filter(str.isalnum, text.lower()))
