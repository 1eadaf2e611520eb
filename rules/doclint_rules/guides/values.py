"""Names, numbers and link targets that differ between the counterpart paragraphs of a guide."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import product
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from doclint.model.doc import HEADING, Sentence, sentences_in
from doclint.model.finding import Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.model.text import Span
from doclint.rule import Context, Preset, rule
from doclint_rules.helpers.guides import SETTLE, differs, facing, guide, is_local_site, span_of
from doclint_rules.helpers.references.destinations import ARTICLE, address_of, link_conventions

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf

_NAME = re.compile(r"(?<![\w/.-])-{0,2}[A-Za-z_]\w*(?:[-./]\w+)*", re.ASCII)
_CODE_LIKE = re.compile(r"_|[a-z][A-Z]|[A-Z]-[A-Z]|[A-Za-z]\d")
_NUMBER = re.compile(
    r"(?<![\w.,/:-])v?(\d+(?:\.\d+)*)(?![\w/:-]|[.,]\d)"
    r"(?! ?(?:[万亿千百折成月日]|[KMBk]\b|[mb]illion))",
    re.ASCII,
)
_NEARLY = 0.75
_MOST_VALUES = 3
"""Where more differ, the paragraphs say different things altogether."""


class _Value(NamedTuple):
    key: str
    written: str
    span: Span
    is_marked: bool = False


_Reader = Callable[[Sentence, Preset], Iterator[_Value]]


def _conflicts(
    pair: Pair, context: Context, read: _Reader, has: Callable[[Leaf, _Value], bool]
) -> Iterator[tuple[str, list[_Value], list[_Value]]]:
    """Where each of two counterparts has values that the other lacks, and so do its neighbours."""

    def lone(leaf: Leaf, theirs: list[Leaf]) -> list[_Value]:
        values = {v.key: v for it in sentences_in([leaf.block]) for v in read(it, context.preset)}
        return [value for value in values.values() if not any(has(it, value) for it in theirs)]

    for stretch, en, zh in facing(pair, context, "paragraph", HEADING, "item"):
        if chinese := lone(zh, [en]):
            spare = [
                it for one, other in stretch.pairs if not (one and other) and (it := one or other)
            ]
            english = lone(en, [zh, *(it for it in spare if it.block.span.side == "zh")])
            chinese = lone(zh, [en, *(it for it in spare if it.block.span.side == "en")])
            if len(english) > 0 and 0 < len(chinese) <= _MOST_VALUES:
                yield en.section.where, english, chinese


def _problem(where: str, noun: Words, en: _Value, zh: _Value, *, is_sure: bool = True) -> Problem:
    message, key = differs(noun, en.written, zh.written), f"{en.key}|{zh.key}"
    severity: Severity | None = None if is_sure else "info"
    return Problem(where, "both", message, SETTLE, (zh.span, en.span), key, severity=severity)


def _plain(leaf: Leaf) -> str:
    return " ".join(it.plain.value for it in sentences_in([leaf.block])) or leaf.block.text.value


@rule(
    kind="fact",
    severity="warning",
    summary_zh="指南的两个对应段落使用了不同的名称。",
    explanation_zh="两段各有一个对方没有的名称，且两者非常相似，或者都是该段中唯一不同的代码名称。",
    failing=[guide("Set `max_retries` first.", "先设置 `max_retry_count`。")],
    passing=[guide("Set `max_retries` first.", "先设置 max_retries。")],
    units=("guide",),
)
def guide_name_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """Two counterpart paragraphs of a guide name different things.

    Each has a name that the other lacks, and the two nearly match or are the only such code.
    """
    for where, english, chinese in _conflicts(pair, context, _names, _has_name):
        pairs = [(_likeness(en, zh), en, zh) for en, zh in product(english, chinese)]
        likeness, en, zh = max(pairs)
        is_only = len(english) == len(chinese) == 1 and en.is_marked and zh.is_marked
        if ((likeness >= _NEARLY or is_only) and not (en.key in zh.key or zh.key in en.key)) or (
            is_only and likeness < _NEARLY
        ):
            yield _problem(where, Words("name", "名称"), en, zh)


def _names(sentence: Sentence, preset: Preset) -> Iterator[_Value]:
    """Code, and words that are written like it."""
    plain = sentence.plain
    for found in _NAME.finditer(plain.value):
        round_it = [it for it in sentence.inlines if it.start <= found.start() < it.end]
        if any(it.kind == "math" or plain.value[it.start :].startswith("http") for it in round_it):
            continue
        whole = [
            it
            for it in round_it
            if len(plain.value[it.start : it.end].strip("@()")) == len(found[0])
        ]
        is_code = any(it.kind in ("literal", "reference") for it in whole)
        if len(found[0]) > 2 and (is_code or _CODE_LIKE.search(found[0])):
            yield _Value(_folded(found[0]), found[0], plain.span(*found.span()), is_code)


def _folded(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


def _has_name(leaf: Leaf, value: _Value) -> bool:
    return value.key.removesuffix("s") in _folded(_plain(leaf)) and (
        not value.is_marked
        or len(value.key) > 12
        or any(
            value.key.removesuffix("s") == _folded(part).removesuffix("s")
            for name in _NAME.findall(_plain(leaf))
            for part in (name, *re.split("[./]", name))
        )
        or "_" in value.written
        or value.written[0].isupper()
    )


def _likeness(en: _Value, zh: _Value) -> float:
    return SequenceMatcher(None, en.key, zh.key).ratio()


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

    Each has a number that the other lacks. The numbers of headings and dates are not compared.
    """
    for where, english, chinese in _conflicts(pair, context, _numbers, _has_number):
        alike = [(en, zh) for en, zh in product(english, chinese) if en.is_marked == zh.is_marked]
        for en, zh in alike[:1]:
            is_sure = en.is_marked or len(english) == len(chinese) == 1
            yield _problem(where, Words("number", "数字"), en, zh, is_sure=is_sure)


def _numbers(sentence: Sentence, preset: Preset) -> Iterator[_Value]:
    for found in _NUMBER.finditer(sentence.plain.value):
        if found.start() > 1 or found.end() == len(sentence.plain):
            yield _Value(found[1], found[0], sentence.plain.span(*found.span()), "." in found[1])


def _has_number(leaf: Leaf, value: _Value) -> bool:
    return bool(
        re.search(rf"(?<![\d.]){re.escape(value.key)}(?!\.?[1-9])", _plain(leaf).replace(",", ""))
    )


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

    def has(leaf: Leaf, value: _Value) -> bool:
        links = (it for own in sentences_in([leaf.block]) for it in _links(own, context.preset))
        return any(_lead_alike(link.key, value.key) for link in links)

    for where, english, chinese in _conflicts(pair, context, _links, has):
        en, zh = english[0], chinese[0]
        hosts = {it.written.split("/")[2] if it.is_marked else "" for it in (en, zh)}
        is_sure = len(hosts) == 1 and len(english) == len(chinese)
        yield _problem(where, Words("link", "链接"), en, zh, is_sure=is_sure)


def _links(sentence: Sentence, preset: Preset) -> Iterator[_Value]:
    conventions = link_conventions(preset)
    for inline in sentence.inlines:
        target = inline.target.partition("#")[0]
        if inline.kind != "link" or not target or is_local_site(target, preset):
            continue
        key = address_of(target, conventions)
        is_absolute = key is not None
        if key is None:
            stem = posixpath.splitext(posixpath.basename(unquote(target).rstrip("/")))[0].lower()
            key = " ".join(it for it in re.split(r"[\W_]+", stem) if it not in conventions.editions)
        if key != ARTICLE and key.isascii():
            yield _Value(key, inline.target, span_of(sentence, inline), is_absolute)


def _lead_alike(one: str, other: str) -> bool:
    """One address may be the start of the other, or a relative link to the same page."""
    ours, theirs = set(one.split()), set(other.split())
    return ours <= theirs or theirs <= ours
