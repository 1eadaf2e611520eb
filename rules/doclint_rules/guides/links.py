"""Link targets that differ between the counterpart paragraphs of a guide."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import TYPE_CHECKING
from urllib.parse import unquote

from doclint.model.doc import Sentence
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.readers.guides.twins import Twins
from doclint.rule import Context, Preset, rule
from doclint_rules.helpers.guides import (
    Value,
    conflicts,
    facing,
    guide,
    is_local_site,
    linked_path,
    links_in,
    mismatch,
    span_of,
)
from doclint_rules.helpers.references.destinations import ARTICLE, address_of, link_conventions

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf

_FOLDER_PAGE = re.compile(r"(?<=\w/)readme(?:[._-](?:zh|cn|en)[\w-]*)?\.md$", re.IGNORECASE)
"""A link to a folder shows this page."""
_VIEW = re.compile(r"/(?:tree|raw|resolve)/(?:refs/heads/)?")
"""A forge's other addresses for one file."""
_RELATIVE = re.compile(r"[\w.][^:#]*/")
_API_NAME = re.compile(r"\w+(?:\.\w+){2,}")
"""MyST links to an API by its name."""


@rule(
    kind="link",
    severity="warning",
    summary_zh="指南的两个对应段落链接到不同的地方。",
    explanation_zh="""
    同一页面的中文版、其他版本或分支、锚点，以及国内站点都不算不同。指向不同网站只是提示。
    """,
    failing=[guide("See [saving](save.md).", "参见[保存](copy.md)。")],
    passing=[
        guide("See [it](https://example.org/en/a).", "参见[这里](https://example.org/zh/a)。")
    ],
    units=("guide",),
)
def guide_link_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """Two counterpart paragraphs of a guide link to different places.

    The Chinese edition of a page, another version or branch, an anchor and a site in China are no
    difference. Links to two different sites are an `info`.
    """

    read = partial(_links, context.preset)

    def has(leaf: Leaf, value: Value) -> bool:
        keys = {it.key for own in leaf.sentences for it in read(own)}
        # The address of a site, beside those of its pages, does not stand for yet another page.
        most_exact = (it for it in keys if not any(other.startswith(f"{it} ") for other in keys))
        return value.key in keys or any(_lead_alike(key, value.key) for key in most_exact)

    for conflict in conflicts(
        pair, context, read, has, lambda leaf: {it.target for it in links_in(leaf)}
    ):
        english, chinese = conflict.english, conflict.chinese
        en, zh = max(product(english, chinese), key=_likeness)
        hosts = {it.written.split("/")[2] if it.is_marked else "" for it in (en, zh)}
        is_prose = conflict.leaves[0].kind == "paragraph"
        is_alike = len(english) == len(chinese) or (is_prose and _likeness((en, zh)) > 0)
        is_sure = len(hosts) == 1 and is_alike
        yield mismatch(conflict.leaves[0], Words("link", "链接"), en, zh, is_sure=is_sure)
    for english_leaf, chinese_leaf, _ in facing(pair, context, "paragraph", "item"):
        for en, zh in _pasted_twice(english_leaf, chinese_leaf, context.preset):
            yield mismatch(english_leaf, Words("link", "链接"), en, zh)
        ours, theirs = (_files(it, context.preset) for it in (english_leaf, chinese_leaf))
        for name in sorted(ours.keys() & theirs.keys()):
            if ours[name].key != theirs[name].key and ours[name].written != theirs[name].written:
                yield mismatch(english_leaf, Words("link", "链接"), ours[name], theirs[name])


def _likeness(links: tuple[Value, Value]) -> int:
    """How many words the last parts of two addresses share."""
    ours, theirs = (
        {*re.split(r"[\W_]+", posixpath.basename(it.written).lower())}.intersection(it.key.split())
        for it in links
    )
    return len(ours & theirs)


def _pasted_twice(en: Leaf, zh: Leaf, preset: Preset) -> Iterator[tuple[Value, Value]]:
    """One paragraph repeats an address where the other has a further one."""
    targets = [[it.target for it in links_in(leaf)] for leaf in (en, zh)]
    if len(targets[0]) == len(targets[1]) and len(set(targets[0])) != len(set(targets[1])):
        ours, theirs = (
            [it for own in leaf.sentences for it in _links(preset, own)] for leaf in (en, zh)
        )
        keys = {it.key for it in ours}, {it.key for it in theirs}
        if len(ours) == len(theirs) and (keys[0] < keys[1] or keys[1] < keys[0]):
            facing_links = zip(ours, theirs, strict=True)
            yield next(it for it in facing_links if it[0].key != it[1].key)


def _files(leaf: Leaf, preset: Preset) -> dict[str, Value]:
    """By their last parts, the relative links that leave the guides, where none is followed."""
    found = {}
    for sentence in leaf.sentences:
        for link in sentence.inlines:
            if link.kind == "link" and _RELATIVE.match(link.target):
                path = linked_path(sentence.span.path, unquote(link.target.partition("#")[0]))
                if not preset.derive(Twins).of(path):
                    words = re.split(r"[/_-]", path.lower())
                    key = " ".join(
                        it for it in words if it not in link_conventions(preset).editions
                    )
                    found[posixpath.basename(path)] = Value(
                        key, link.target, span_of(sentence, link)
                    )
    return found


def _links(preset: Preset, sentence: Sentence) -> Iterator[Value]:
    conventions = link_conventions(preset)
    for inline in (it for it in sentence.inlines if it.kind == "link"):
        target = _FOLDER_PAGE.sub("", inline.target.partition("#")[0])
        if not target or is_local_site(target, preset):
            continue
        key = address_of(_VIEW.sub("/blob/", target), conventions)
        is_absolute = key is not None
        if key is None and (_API_NAME.fullmatch(target) or _switches(sentence, target, preset)):
            continue
        if key is None:
            stem = posixpath.splitext(posixpath.basename(unquote(target).rstrip("/")))[0].lower()
            key = " ".join(it for it in re.split(r"[\W_]+", stem) if it not in conventions.editions)
        if key != ARTICLE and key.isascii():
            yield Value(key, inline.target, span_of(sentence, inline), is_absolute)


def _switches(sentence: Sentence, target: str, preset: Preset) -> bool:
    """Whether a relative link leads to a page of the other language."""
    twin = preset.derive(Twins).of(linked_path(sentence.span.path, target))
    return twin is not None and twin.side != sentence.span.side


def _lead_alike(one: str, other: str) -> bool:
    """One address may be the start of the other, or a relative link to the same page."""
    ours, theirs = set(one.split()), set(other.split())
    return ours <= theirs or theirs <= ours
