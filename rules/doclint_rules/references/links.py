"""Cross-references and URLs that differ between the languages."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from doclint.model.code import same_definition
from doclint.model.finding import LANGUAGE_NAMES, Blame, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import other_side
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.references.destinations import (
    ARTICLE,
    Destination,
    are_twin_addresses,
    destinations,
    resolve,
)

_MOST_COMPARED = 20
_ALIKE = 0.85
_DOTTED = re.compile(r"(?<![\w./])(?:[A-Za-z_]\w*\.)+([A-Za-z_]\w*)", re.ASCII)


def _example(english: str, chinese: str) -> Example:
    python = (
        f'def f():\n    """Computes the sine of the input, see {english} ."""\n\n'
        "def sin(): ...\ndef sinh(): ...\ndef cos(): ..."
    )
    return Example(python, f".. py:function:: lib.f()\n\n计算输入的正弦，参见 {chinese} 。")


@rule(
    kind="link",
    severity="warning",
    summary_zh="中英文的引用或链接指向不同的地方。",
    failing=[
        _example(":ref:`api_lib_sin`", ":ref:`cn_api_lib_sinh`"),
        _example(":func:`lib.sin`", "``lib.cos``"),
        _example("https://example.org/sine", "https://example.org/cosine"),
    ],
    passing=[
        _example(":ref:`api_lib_sin`", ":ref:`cn_api_lib_sin`"),
        _example("https://example.org/en/sine.html", "https://example.org/zh_CN/sine.html"),
    ],
    explanation_zh="""
    如果两个链接都没有出现在另一种语言中，且位于互为翻译的句子里，或是所在小节、参数中仅有的链接、
    同一网站的页面，就对它们进行比较。以普通文字写出的 API 也会与引用比较。
    同一页面的中文版或其他版本、同一 API 的别名、同一论文的摘要页和 PDF，
    都算同一处。如果两个引用中只有一个指向 API，应修改的是另一个。
    """,
)
def different_link(pair: Pair, context: Context) -> Iterator[Problem]:
    """A cross-reference or URL leads somewhere else in the other language.

    Two links are compared when neither is found anywhere on the other side, and they stand in
    sentences that translate each other or in one section or parameter as its only such links or as
    pages of one site. An API that is named in plain text also counts against a reference.
    The Chinese edition or another release of a page, another name of the same API, and the abstract
    and the PDF of one paper all count as the same place. Where only one of two references leads to
    an API, the other is the one to change.
    """
    if pair.page and pair.page.follows_english:
        return  # `entry-markup` compares the links of a catalogue.
    english, chinese = _unshared(pair, context)
    for ours, theirs in _facing(english, chinese, pair):
        side = _blame(ours, theirs, context)
        yield Problem(
            ours.where,
            side,
            Words(
                f"the English links to `{ours.written}`, the Chinese to `{theirs.written}`",
                f"英文指向 `{ours.written}`，中文指向 `{theirs.written}`",
            ),
            Words("make both lead to the same place", "请让两者指向同一处"),
            (ours.span, theirs.span) if side == "en" else (theirs.span, ours.span),
            key=f"{ours.written} {theirs.written}",
        )


@rule(
    kind="link",
    severity="info",
    summary_zh="某个网址只出现在一种语言中。",
    failing=[_example("https://example.org/sine", "教科书")],
    passing=[_example("https://example.org/sine", "`正弦 <https://example.org/sine>`_")],
    defers_to=("different-link",),
    explanation_zh="""
    另一种语言的读者会错过这篇论文或指南。交叉引用不予报告，因为直接写出名称也能表达同样的意思。
    """,
)
def one_sided_link(pair: Pair, context: Context) -> Iterator[Problem]:
    """One language links to a URL, and the other has no link at all in that place.

    Readers of the other language miss the paper or guide. Cross-references are not reported: a
    name in plain text says as much.
    """
    if not pair.en or not pair.zh:
        return
    package = pair.name.partition(".")[0]
    for doc, other in ((pair.en, pair.zh), (pair.zh, pair.en)):
        urls = [d for d in destinations(doc, package, context.preset) if d.family == "url"]
        if not urls:
            continue
        known = {d.key for d in destinations(other, package, context.preset)}
        places = {passage.where: passage for passage in other.passages()}
        linked = {
            passage.where
            for passage in other.passages()
            if any(i.kind == "link" for s in passage.sentences() for i in s.inlines)
        }
        for url in urls:
            if url.key in known or url.where in linked or url.where not in places:
                continue
            known.add(url.key)
            place = places[url.where].entry or places[url.where].section
            name = LANGUAGE_NAMES[doc.side]
            yield Problem(
                url.where,
                other.side,
                Words(
                    f"only the {name.en} links to {url.written}",
                    f"只有{name.zh}链接到 {url.written}",
                ),
                Words("add the link, or remove it there", "请补上该链接，或将其删去"),
                (place.span, url.span),
                key=url.written,
            )


def _unshared(pair: Pair, context: Context) -> tuple[list[Destination], list[Destination]]:
    """Each language's links that lead where none of the other's does."""
    package = pair.name.partition(".")[0]
    english, chinese = (list(destinations(d, package, context.preset)) for d in (pair.en, pair.zh))
    english, chinese = (
        english + _cited_for(chinese, english, pair, context),
        chinese + _cited_for(english, chinese, pair, context),
    )
    shared = {d.key for d in english} & {d.key for d in chinese} | {ARTICLE}

    def without(ours: list[Destination], theirs: list[Destination]) -> list[Destination]:
        others = list({d.key: d for d in theirs}.values())[:_MOST_COMPARED]
        doubtful = [d for d in ours if d.key not in shared][:_MOST_COMPARED]
        return [
            d
            for d in doubtful
            if not any(_is_same(d, other, context) for other in others)
            and not _is_itself(d, pair, context)
        ]

    return (without(english, chinese), without(chinese, english)) if chinese else ([], [])


def _cited_for(
    references: list[Destination], known: list[Destination], pair: Pair, context: Context
) -> list[Destination]:
    """The APIs that a translation names in plain text, where it lacks the name of a reference."""
    keys = {destination.key for destination in known}
    lone = [it for it in references if it.family == "api" and it.key not in keys]
    package, link_of = pair.name.partition(".")[0], pair.links_by_sentence() if lone else {}
    cited = []
    for reference in lone[:_MOST_COMPARED]:
        link = link_of.get(reference.sentence)
        sentences = link.on(other_side(reference.span.side)) if link else ()
        name = re.split(r"[._](?=.)", reference.key)[-1]
        for sentence in () if any(name in it.plain.value for it in sentences) else sentences:
            for match in _DOTTED.finditer(sentence.plain.value):
                full = f"{package}.{match[0].removeprefix(f'{package}.')}"
                is_new = full not in keys and match[1] not in reference.sentence.plain.value
                if is_new and context.locate(full).kind in ("function", "class", "method"):
                    where, span = reference.where, sentence.plain.span(*match.span())
                    cited.append(Destination("api", full, match[0], where, sentence, span))
    return cited


def _facing(
    english: list[Destination], chinese: list[Destination], pair: Pair
) -> Iterator[tuple[Destination, Destination]]:
    if not english or not chinese:
        return
    link_of = pair.links_by_sentence()
    counts = Counter((d.span.side, d.family, d.where) for d in (*english, *chinese))
    free = list(chinese)
    for ours in english:
        alone = counts["en", ours.family, ours.where] == counts["zh", ours.family, ours.where] == 1
        link = link_of.get(ours.sentence)
        for theirs in free:
            aligned = link is not None and link is link_of.get(theirs.sentence)
            in_place = theirs.where == ours.where and _may_stand_for(ours, theirs, alone)
            if theirs.family == ours.family and (aligned or in_place):
                free.remove(theirs)
                yield ours, theirs
                break


def _may_stand_for(ours: Destination, theirs: Destination, alone: bool) -> bool:
    """Sentences that say different things refer to different APIs, and that is no second fault."""
    if ours.family == "url":
        return alone or ours.written.split("/")[2] == theirs.written.split("/")[2]
    return alone and SequenceMatcher(None, ours.key, theirs.key).ratio() >= _ALIKE


def _is_same(first: Destination, second: Destination, context: Context) -> bool:
    if "url" in (first.family, second.family):
        return are_twin_addresses(first.written, second.written)
    one, other = (resolve(d.key, context) if d.family == "api" else None for d in (first, second))
    if one and other:
        return same_definition(one, other)
    # A label that dates from before an API moved still ends in the API's name.
    known = one or other
    name = known.name.rpartition(".")[2] if known else re.split(r"[._](?=.)", first.key)[-1]
    return all(
        f"_{d.key}".replace(".", "_").lower().endswith(f"_{name.lower()}") for d in (first, second)
    )


def _is_itself(destination: Destination, pair: Pair, context: Context) -> bool:
    """A method's text may send the reader to the function that the method is."""
    target = resolve(destination.key, context) if destination.family == "api" else None
    return target is not None and same_definition(target, context.locate(pair.name))


def _blame(english: Destination, chinese: Destination, context: Context) -> Blame:
    if english.family != "api":
        return "both"
    en_leads, zh_leads = (resolve(d.key, context) is not None for d in (english, chinese))
    return "both" if en_leads == zh_leads else "zh" if en_leads else "en"
