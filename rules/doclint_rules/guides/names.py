"""Names that differ between the counterpart paragraphs of a guide."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from doclint.compare.types.comparison import abbreviates
from doclint.languages.spelling import NAME_PART, PLACEHOLDER, bare_letters, one_slip_apart
from doclint.model.doc import HEADING, Sentence
from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Side, Span, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import (
    Conflict,
    Value,
    conflicts,
    facing,
    guide,
    is_close_translation,
    mismatch,
    page_words,
)

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf

_NAME = re.compile(r"(?<![\w/.-])(?:--?|\.|(?:\.\.?/)+)?[A-Za-z_]\w*(?:[-./]\w+)*", re.ASCII)
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]+")
_CODE_LIKE = re.compile(r"_|[a-z][A-Z]|[A-Z]-[A-Z]|[A-Za-z]-\d|(?!^v)[A-Za-z]\d")
_NEARLY = 0.75
_RELATED = 0.6
"""So alike must two names in prose be, if they are all that differs in a close translation."""
_SHORTEST_SLIP = 5
_SLIP = 2
"""So many letters more or fewer are a slip of the pen."""
_EDITIONS = ("en", "zh", "cn")
_NOUN = Words("name", "名称")


@rule(
    kind="fact",
    severity="warning",
    summary_zh="指南的两个对应段落使用了不同的名称。",
    explanation_zh="""
    两段各有一个对方没有的名称，且两者非常相似；或者两段逐句对应，而这是唯一不同的名称。
    两个词只差一个字母，且其中一个在另一页中完全没有出现，也会报告。
    若源码或两个页面都只用其中一个名称，则另一方有误，并提供不安全修复。
    """,
    failing=[guide("Set `retries` first.", "先设置 `retires`。")],
    passing=[guide("Set `max_retries` first.", "先设置 max_retries。")],
    units=("guide",),
    fixable=True,
    defers_to=("guide-number-mismatch", "guide-type-mismatch"),
)
def guide_name_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """Two counterpart paragraphs of a guide name different things.

    Each has a name that the other lacks. The two nearly match, or the paragraphs are a close
    translation and differ in no other name. Any two words count that are a letter apart, if one is
    nowhere on the other page. If only one of the two is in the source, or else on both pages, the
    other is wrong, and an unsafe fix replaces it.
    """
    titles = frozenset(section.title.value for section in pair.zh.sections if section.title)
    pages = page_words(pair, context)
    found = [
        (en, *names)
        for en, zh, _ in facing(pair, context, "paragraph", HEADING, "item")
        for names in (*_slips(en, zh, pages), *_other_code(en, zh, context))
    ]
    found += [
        (conflict.leaves[0], *names)
        for conflict in conflicts(pair, context, partial(_names, titles), _has_name, _all_names)
        for names in _exchanged(conflict)
    ]
    reported: dict[Leaf, list[Span]] = {}
    for leaf, en, zh in found:
        spans = reported.setdefault(leaf, [])
        is_inflected = en.written == f"{zh.written.removesuffix('e')}ing"
        if not is_inflected and not any(
            it.overlaps(en.span) or it.overlaps(zh.span) for it in spans
        ):
            spans += en.span, zh.span
            yield _settled(leaf, en, zh, pages, context)


def _other_code(en: Leaf, zh: Leaf, context: Context) -> Iterator[tuple[Value, Value]]:
    """Code that nearly matches. If both pages have both, they are two things and no slip."""
    from doclint.compare.guides.inline_code import differing_code, has_code

    for texts in differing_code(en, zh):
        if len({bool(PLACEHOLDER.search(it.value)) for it in texts}) > 1:
            continue
        ours, theirs = (Value(_folded(it.value), it.value, it.span(), True, True) for it in texts)
        has_en, has_zh = (has_code(context.text(b.path), a.value) for a, b in (texts, texts[::-1]))
        is_plural = ours.written == f"{theirs.written}s" and not has_en
        if is_plural and (context.has_word(theirs.written) or not context.has_word(ours.written)):
            continue
        if not has_zh or (not has_en and is_close_translation(en, zh)):
            yield ours, theirs


def _slips(
    en: Leaf, zh: Leaf, pages: Mapping[Side, frozenset[str]]
) -> Iterator[tuple[Value, Value]]:
    """Two words that are a letter apart, of which one is nowhere on the other page."""
    lone = (it for it in zh.words - en.words if f"{it}s" not in en.words)
    for chinese in sorted(it for it in lone if len(it) >= _SHORTEST_SLIP):
        for english in sorted(it for it in en.words if _is_slip(it, chinese)):
            ours, theirs = _word_in(en, english), _word_in(zh, chinese)
            if ours and theirs:
                is_name = ours.is_code or not _PLAIN_WORD.fullmatch(ours.written)
                if chinese not in pages["en"] or (is_name and english not in pages["zh"]):
                    yield ours, theirs
                    break


def _is_slip(english: str, chinese: str) -> bool:
    """An ending, a digit or an underscore is none."""
    if len(english) < _SHORTEST_SLIP or not one_slip_apart(english, chinese):
        return False
    shorter, longer = sorted((re.sub(r"[\d_]", "", it) for it in (english, chinese)), key=len)
    endings = ("", "s", "d", "r") if shorter.endswith("e") else ("", "s")
    return longer.removeprefix(shorter) not in endings


def _word_in(leaf: Leaf, word: str) -> Value | None:
    whole = re.compile(rf"(?<![a-z_]){re.escape(word)}(?![a-z\d_])", re.IGNORECASE | re.ASCII)
    for sentence in leaf.sentences:
        if found := whole.search(sentence.plain.value):
            kinds = {it.kind for it in sentence.inlines if it.start <= found.start() < it.end}
            if "math" not in kinds:
                span = sentence.plain.span(*found.span())
                return Value(word, found[0], span, is_code="literal" in kinds)
    return None


def _all_names(leaf: Leaf) -> set[str]:
    return set(_NAME.findall(leaf.text))


def _names(titles: frozenset[str], sentence: Sentence) -> Iterator[Value]:
    """Code, a word that is a whole heading of the Chinese page, and words written like code."""
    plain = sentence.plain
    for start, end in _name_ranges(sentence):
        name = plain.value[start:end]
        marked = {
            it.kind: plain.value[it.start : it.end]
            for it in sentence.inlines
            if it.start <= start < it.end
        }
        if len(name) < 3 or "math" in marked or marked.get("link", "").startswith("http"):
            continue
        is_code = any(marked.get(it, "").strip("@()") == name for it in ("literal", "reference"))
        is_name = is_code or name in titles
        if is_name or "literal" in marked or _CODE_LIKE.search(name):
            yield Value(_folded(name), name, plain.span(start, end), is_name, "literal" in marked)


def _name_ranges(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Code is a name of its own, even where it touches the word beside it."""
    text = sentence.plain.value
    edges = {at for it in sentence.inlines if it.kind == "literal" for at in (it.start, it.end)}
    for start, end in pairwise(sorted({0, len(text), *edges})):
        yield from (
            (start + it.start(), start + it.end()) for it in _NAME.finditer(text[start:end])
        )


def _folded(text: str) -> str:
    return bare_letters(text).removesuffix("s")


def _has_name(leaf: Leaf, value: Value) -> bool:
    """In any spelling, and also as a part of a longer name."""
    return _folded(value.written.removeprefix("self.")) in _folded(leaf.text)


def _exchanged(conflict: Conflict) -> Iterator[tuple[Value, Value]]:
    """The English and Chinese names that stand for each other."""
    english, chinese = conflict.english, conflict.chinese
    for zh in chinese:
        likeness, en = max((_likeness(en, zh), en) for en in english)
        if _is_same_thing(en, zh) or all(map(_has_parts, conflict.leaves, (zh, en))):
            continue
        is_short = abbreviates(*sorted((en.key, zh.key), key=len))  # As TRT does TensorRT.
        if is_short and abs(len(en.key) - len(zh.key)) > _SLIP and not (en.is_code or zh.is_code):
            continue
        are_related = likeness >= _RELATED and not is_short
        is_only = len(english) == len(chinese) == 1 and is_close_translation(*conflict.leaves)
        if likeness >= _NEARLY or (is_only and (are_related or (en.is_marked and zh.is_marked))):
            yield en, zh


def _has_parts(leaf: Leaf, name: Value) -> bool:
    """Whether the parts of a dotted name all stand in a paragraph, though apart."""
    words = re.split(r"\W", leaf.text, flags=re.ASCII)
    return "." in name.written and set(name.written.split(".")) <= set(words)


def _is_same_thing(en: Value, zh: Value) -> bool:
    """An English plural, a shortened name, its words in another order, or a language's edition."""
    shorter, longer = sorted((en.key, zh.key), key=len)
    english, chinese = ([it for it in _words(name) if it not in _EDITIONS] for name in (en, zh))
    return (
        en.written.lower() == f"{zh.written.lower()}s"
        or (shorter in longer and len(longer) - len(shorter) > _SLIP)
        or (_words(en) != _words(zh) and sorted(english) == sorted(chinese))
    )


def _likeness(en: Value, zh: Value) -> float:
    """By letters, or by the words of which the two are made."""
    words = _words(en), _words(zh)
    shares_most = min(map(len, words)) > 2 and len(set(words[0]) & set(words[1])) > 1
    return max(SequenceMatcher(None, en.key, zh.key).ratio(), _NEARLY * shares_most)


def _words(name: Value) -> list[str]:
    return [part.lower() for part in NAME_PART.findall(name.written)]


def _settled(
    leaf: Leaf, en: Value, zh: Value, pages: Mapping[Side, frozenset[str]], context: Context
) -> Problem:
    """The right name is the one that the source has or, after a slip, that both pages have."""
    problem = mismatch(leaf, _NOUN, en, zh)
    known = [it for it in (en, zh) if context.has_word(it.written)]
    witness = Words("the source does", "按源码")
    if len(known) != 1 and _is_slip(en.written.lower(), zh.written.lower()):
        known = [it for it in (en, zh) if it.written.lower() in pages[other_side(it.span.side)]]
        witness = Words("both pages do elsewhere", "按两页中其他各处")
    if len(known) != 1:
        return problem
    right, wrong = (en, zh) if known[0] is en else (zh, en)
    return replace(
        problem,
        side=wrong.span.side,
        advice=Words(
            f"write `{right.written}`, as {witness.en}", f"请{witness.zh}写作 `{right.written}`"
        ),
        locations=(wrong.span, right.span),
        fix=Fix((Edit(wrong.span, right.written),), safe=False),
    )
