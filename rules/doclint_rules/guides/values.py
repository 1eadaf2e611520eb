"""Numbers and link targets that differ between the counterpart paragraphs of a guide."""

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
    mismatch,
    span_of,
)
from doclint_rules.helpers.references.destinations import ARTICLE, address_of, link_conventions

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf

_NUMBER = re.compile(
    r"(?<![\w.,/:@第-])(?<!第 )v?(\d+(?:\.\d+)*)(?![\w/:-]|[.,]\d)"
    r"(?! ?(?:[万亿千百折成月日]|[KMBk]\b|[mb]illion))",
    re.ASCII,
)
_YEAR = re.compile(r"20[1-4]\d")
_API_NAME = re.compile(r"\w+(?:\.\w+){2,}")
"""MyST links to an API by its name."""


@rule(
    kind="fact",
    severity="warning",
    summary_zh="指南的两个对应段落给出了不同的数字或版本。",
    explanation_zh="两段各有一个对方没有的数字。序号和日期不比较。",
    failing=[guide("It needs Python 3.10.", "需要 Python 3.8。")],
    passing=[guide("It tries three times.", "会尝试 3 次。")],
    units=("guide",),
)
def guide_number_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """Two counterpart paragraphs of a guide give different numbers or versions.

    Each has a number that the other lacks. Those of headings, steps and dates are not compared.
    """
    for conflict in conflicts(pair, context, _numbers, _has_number):
        english, chinese = conflict.english, conflict.chinese
        alike = [(en, zh) for en, zh in product(english, chinese) if en.is_marked == zh.is_marked]
        for en, zh in alike[:1]:
            is_sure = en.is_marked or len(english) == len(chinese) == 1
            yield mismatch(conflict.leaves[0], Words("number", "数字"), en, zh, is_sure=is_sure)


def _numbers(sentence: Sentence) -> Iterator[Value]:
    for found in _NUMBER.finditer(sentence.plain.value):
        if found.start() > 1 or found.end() == len(sentence.plain):
            yield Value(found[1], found[0], sentence.plain.span(*found.span()), "." in found[1])


def _has_number(leaf: Leaf, value: Value) -> bool:
    """A year may be written without its century."""
    number = f"(?:20)?{value.key[-2:]}" if _YEAR.fullmatch(value.key) else re.escape(value.key)
    return bool(re.search(rf"(?<![\d.]){number}(?!\.?[1-9])", leaf.text.replace(",", "")))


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
        links = (it for own in leaf.sentences for it in read(own))
        return any(_lead_alike(link.key, value.key) for link in links)

    for conflict in conflicts(pair, context, read, has):
        english, chinese = conflict.english, conflict.chinese
        en, zh = english[0], chinese[0]
        hosts = {it.written.split("/")[2] if it.is_marked else "" for it in (en, zh)}
        is_sure = len(hosts) == 1 and len(english) == len(chinese)
        yield mismatch(conflict.leaves[0], Words("link", "链接"), en, zh, is_sure=is_sure)
    for english_leaf, chinese_leaf, _ in facing(pair, context, "paragraph", "item"):
        ours, theirs = (_files(it, context.preset) for it in (english_leaf, chinese_leaf))
        for name in sorted(ours.keys() & theirs.keys()):
            if ours[name].key != theirs[name].key and ours[name].written != theirs[name].written:
                yield mismatch(english_leaf, Words("link", "链接"), ours[name], theirs[name])


def _files(leaf: Leaf, preset: Preset) -> dict[str, Value]:
    """By their last parts, the relative links that leave the guides, where none is followed."""
    found = {}
    for sentence in leaf.sentences:
        for link in sentence.inlines:
            if link.kind == "link" and link.target.startswith("../"):
                folder, target = (
                    posixpath.dirname(sentence.span.path),
                    link.target.partition("#")[0],
                )
                path = posixpath.normpath(posixpath.join(folder, unquote(target)))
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
    for inline in sentence.inlines:
        target = inline.target.partition("#")[0]
        if inline.kind != "link" or not target or is_local_site(target, preset):
            continue
        key = address_of(target.replace("/tree/", "/blob/"), conventions)
        is_absolute = key is not None
        if key is None and _API_NAME.fullmatch(target):
            continue
        if key is None:
            stem = posixpath.splitext(posixpath.basename(unquote(target).rstrip("/")))[0].lower()
            key = " ".join(it for it in re.split(r"[\W_]+", stem) if it not in conventions.editions)
        if key != ARTICLE and key.isascii():
            yield Value(key, inline.target, span_of(sentence, inline), is_absolute)


def _lead_alike(one: str, other: str) -> bool:
    """One address may be the start of the other, or a relative link to the same page."""
    ours, theirs = set(one.split()), set(other.split())
    return ours <= theirs or theirs <= ours
