"""Where cross-references and URLs lead, told apart from how they are written."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import unquote

from doclint.model.code import Target
from doclint.model.doc import PAIRS_AT_ONCE, Doc, Inline, Sentence, sentences_by_passage
from doclint.model.text import Span
from doclint.readers.pages.layout import layout_of
from doclint.rule import Context, Preset

ARTICLE = "an article"
"""The key of every page of a site whose addresses differ from language to language."""

_URL = re.compile(r"https?://(?:www\.)?([^/?#]+)([^#]*)", re.IGNORECASE)
_ARXIV = re.compile(r"\d{4}\.\d{4,5}|[a-z-]+/\d{7}")
_DOI = re.compile(r"\b10\.\d{4,9}/[^?]+")
_URL_WORD = re.compile(r"[^\W_]+")
_NOISE = frozenset({"html", "htm", "pdf", "index", "develop", "master", "main", "latest", "stable"})
_RELEASE = re.compile(r"(?<=/)[rv]?\d{1,2}\.\d{1,2}(?:\.\w+)?(?:-\w+)?(?=/)")
_SEARCH_TERM = re.compile(r"\?highlight=.*")
_API_ANCHOR = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+")
_API_ROLES = frozenset({"class", "func", "meth", "exc", "obj"})
_LONG_FILE_NAME = 20
_MOST_LABEL_WORDS = 12


@dataclass(frozen=True)
class LinkConventions:
    api_prefixes: tuple[str, ...]
    editions: tuple[str, ...]
    translated_sites: tuple[str, ...]
    former_names: tuple[str, ...]
    api_addresses: tuple[str, ...]


def link_conventions(preset: Preset) -> LinkConventions:
    return preset.table("links", LinkConventions)


class Destination(NamedTuple):
    family: Literal["url", "api", "label"]
    """Only two of one family can be compared."""
    key: str
    """The same for two that lead to one place, in whichever language."""
    written: str
    where: str
    sentence: Sentence
    span: Span


@lru_cache(2 * PAIRS_AT_ONCE)
def destinations(doc: Doc, package: str, preset: Preset) -> tuple[Destination, ...]:
    """Relative links and named targets are left out: only a build can tell where they lead."""
    links, twin = link_conventions(preset), layout_of(preset).twin_suffix
    return tuple(
        Destination(
            *found,
            inline.target,
            passage.where,
            sentence,
            sentence.plain.span(inline.start, inline.end),
        )
        for passage, sentences in sentences_by_passage(doc)
        for sentence in sentences
        for inline in sentence.inlines
        if inline.target and (found := _classify(inline, package, links, twin))
    )


def _classify(
    inline: Inline, package: str, links: LinkConventions, twin: str
) -> tuple[Literal["url", "api", "label"], str] | None:
    if (address := address_of(inline.target, links)) is not None:
        return "url", address
    role = inline.role.removeprefix("py:")
    if role in _API_ROLES:
        name, *editions = inline.target.replace(" ", "").strip("~.!()").split("-")
        return "api", "-".join([name, *(word for word in editions if word not in links.editions)])
    if role != "ref":
        return None
    prefix = next((p for p in links.api_prefixes if inline.target.startswith(p)), "")
    label = inline.target.removeprefix(prefix).removesuffix(twin)
    if label.startswith((f"{package}_", f"{package}.")):
        return "api", label
    words = re.split(r"[_-]", label.lower())
    return "label", "_".join(word for word in words if word not in links.editions)


def address_of(target: str, links: LinkConventions) -> str | None:
    """The same for the editions and versions of one page; None for what is no URL."""
    if not (url := _URL.match(target)):
        return None
    host, path = url[1].lower(), unquote(url[2]).lower()
    if host.endswith(links.translated_sites):
        return ARTICLE
    if host.endswith("arxiv.org") and (paper := _ARXIV.search(path)):
        return f"arxiv {paper[0]}"
    if doi := _DOI.search(path):
        return f"doi {doi[0].rstrip('/').removesuffix('.pdf')}"
    file = path.rstrip("/").rpartition("/")[2]
    if len(file) >= _LONG_FILE_NAME and file.endswith(".pdf"):
        return file  # The same paper on a mirror.
    path = _RELEASE.sub("", _SEARCH_TERM.sub("", path))
    words = _URL_WORD.findall(f"{host}/{path}")
    return " ".join(w for w in words if w not in _NOISE and w not in links.editions)


def are_twin_addresses(first: str, second: str) -> bool:
    """A paper and its PDF, or the anchor of one API on two pages of a site."""
    (one, anchor), (other, other_anchor) = (url.partition("#")[::2] for url in (first, second))
    if anchor == other_anchor and _API_ANCHOR.fullmatch(anchor):
        return one.split("/")[:3] == other.split("/")[:3]
    return one.removesuffix(".pdf") == other.removesuffix(".pdf")


def resolve(key: str, context: Context) -> Target | None:
    """The API of a dotted name, or of a label in which any underscore may stand for a dot."""
    if "." in key:
        target = context.locate(key)
        return None if target.status == "missing" else target
    package, *words = key.split("_")
    return _descend(package, words, context) if 0 < len(words) <= _MOST_LABEL_WORDS else None


def _descend(holder: str, words: list[str], context: Context) -> Target | None:
    for count in range(len(words), 0, -1):
        part = "_".join(words[:count])
        target = context.locate(f"{holder}.{part}") if part else None
        if target is None or target.status == "missing":
            continue
        if count == len(words):
            return target
        holds = target.kind in ("module", "class")
        if holds and (found := _descend(f"{holder}.{part}", words[count:], context)):
            return found
    return None
