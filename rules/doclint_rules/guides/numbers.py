"""Numbers and versions that differ between the counterpart paragraphs of a guide."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from doclint.languages import chinese, english
from doclint.languages.numerals import HAN_NUMBER, figure, spelt_value
from doclint.languages.wordlists import any_of, any_word, not_after, pattern
from doclint.model.doc import Sentence
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words, key_on
from doclint.model.pair import Pair
from doclint.model.text import other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import (
    LIMIT,
    SETTLE,
    Value,
    conflicts,
    facing,
    guide,
    is_close_translation,
    is_local_note,
    mismatch,
    written_words,
)

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf

_FIGURE = pattern(
    r"(?:(?<![\w.,/:@第-])(?<!第 )[vV]?|(?<=[a-z]{3})(?=\d+\.\d))"
    r"(\d+(?:\.\d+)*(?:e-?\d+|(?:[x×]\d+)+)?)(?![\w/:-]|[.,]\d|\.x)"
    r"(?! ?(?:[万亿千百折成年月日多]|[KMBk]\b|[mb]illion))"
)
_MEASURE = pattern(r"(?<![\w.,/:@-])(\d+(?:\.\d+)?) ?(?:[GT]i?B?|[KM]i?B|ms)(?![\w/-])")
"""Memory or time, with its unit."""
_LARGE = pattern(
    r"(?<![\w.,/:@-])(\d[\d,]*(?:\.\d+)?)(?: ?[多余])?"
    rf"(?=( ?{any_of(english.MAGNITUDES, chinese.MAGNITUDES)})(?![a-z千万亿]))"
)
_COUNT = {
    "en": pattern(rf"(?<![\w-])(?<!ty ){any_word(english.NUMBERS_ABOVE_ONE)}(?!-)"),
    "zh": pattern(
        rf"{not_after(chinese.BEFORE_NO_COUNT)}{HAN_NUMBER}(?={any_of(chinese.MEASURE_WORDS)})"
    ),
}
_SPELT = re.compile(f"{any_word(english.NUMBERS)}|{HAN_NUMBER}", re.ASCII | re.IGNORECASE)
_ABOVE_ONE = [word for word, value in (chinese.NUMBERS | chinese.PLACE_VALUES).items() if value > 1]
_ANY_NUMBER = pattern(rf"\d[\d.,ex×-]*(?<=\d)|{any_of(_ABOVE_ONE)}")
_STEP = re.compile(r"[\d.]+")
"""At the start of a sentence, this numbers a step or a heading."""
_YEAR = re.compile(r"20[1-4]\d")


@rule(
    kind="fact",
    severity="warning",
    summary_zh="指南的两个对应段落给出了不同的数字或版本。",
    explanation_zh="""
    两段各有一个对方没有的数字，或者逐句对应的两段中只有一方限定了版本。序号和日期不比较。
    """,
    failing=[guide("It needs Python 3.10.", "需要 Python 3.8。")],
    passing=[guide("It tries three times.", "会尝试 3 次。")],
    units=("guide",),
)
def guide_number_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """Two counterpart paragraphs of a guide give different numbers or versions.

    Each has a number that the other lacks, or only one side of a close translation limits a
    version. The numbers of headings, steps and dates are not compared.
    """
    reported = set()
    for conflict in conflicts(pair, context, _numbers, _has_number, _all_numbers):
        ours, theirs = conflict.english, conflict.chinese
        alike = [(en, zh) for en, zh in product(ours, theirs) if en.is_marked == zh.is_marked]
        for en, zh in alike[:1]:
            reported.add(conflict.leaves)
            is_sure = en.is_marked or len(ours) == len(theirs) == 1
            yield mismatch(conflict.leaves[0], Words("number", "数字"), en, zh, is_sure=is_sure)
    for first, second, _ in facing(pair, context, "paragraph", "item"):
        if (first, second) not in reported:
            yield from _other_magnitude(first, second)
            yield from _lone_limit(first, second, context)
            yield from _lone_limit(second, first, context)


def _all_numbers(leaf: Leaf) -> set[str]:
    return set(_ANY_NUMBER.findall(leaf.text))


def _numbers(sentence: Sentence) -> Iterator[Value]:
    plain = sentence.plain
    for found in _FIGURE.finditer(plain.value):
        if found.start() > 1 or found.end() == len(plain) or not _STEP.fullmatch(found[0]):
            key = found[1].replace("×", "x")
            yield Value(key, found[0], plain.span(*found.span()), not key.isdigit())
    for found in _MEASURE.finditer(plain.value):
        if not _FIGURE.match(plain.value, found.start()):
            yield Value(found[1].removesuffix(".0"), found[0], plain.span(*found.span()), True)
    for found in _COUNT[plain.side].finditer(plain.value):
        if (count := spelt_value(found[0])) > 1:
            yield Value(str(count), found[0], plain.span(*found.span()))


def _has_number(leaf: Leaf, value: Value) -> bool:
    """A year may lack its century, a decimal may end in zeros, and a count may be a word."""
    number = f"(?:20)?{value.key[-2:]}" if _YEAR.fullmatch(value.key) else re.escape(value.key)
    zeros = "0*" if "." in value.key else ""
    written = rf"(?<![\d.])0?{number.replace('x', ' ?[x×*] ?')}{zeros}(?!\d|\.[1-9])"
    return any(re.search(written, text) for text in (leaf.text, leaf.text.replace(",", ""))) or any(
        str(spelt_value(it.lower())) == value.key for it in _SPELT.findall(leaf.text)
    )


def _other_magnitude(en: Leaf, zh: Leaf) -> Iterator[Problem]:
    """The same digits before words of another size, as when a billion becomes 亿."""
    if "illion" in en.text:
        ours, theirs = (list(_large_numbers(it)) for it in (en, zh))
        agreed = {it.key for _, it in ours} & {it.key for _, it in theirs}
        chinese_by_digits = {digits: it for digits, it in theirs if it.key not in agreed}
        for digits, first in ours:
            if first.key not in agreed and (second := chinese_by_digits.get(digits)):
                yield mismatch(en, Words("number", "数字"), first, second)
                return


def _large_numbers(leaf: Leaf) -> Iterator[tuple[str, Value]]:
    """Each with its digits, less the point and the zeros at their end."""
    for plain in (it.plain for it in leaf.sentences):
        for found in _LARGE.finditer(plain.value):
            size = figure(found[1], plain.value, found.end())
            written = plain[found.start() : found.end(2)]
            yield re.sub(r"\D", "", found[1]).strip("0"), Value(size, written.value, written.span())


def _lone_limit(leaf: Leaf, other: Leaf, context: Context) -> Iterator[Problem]:
    """A table's row is read by itself. In prose, the other page may give the version elsewhere."""
    if not LIMIT.search(leaf.text) or not is_close_translation(leaf, other):
        return
    side = other.block.span.side
    theirs = other.text if leaf.kind == "item" else written_words(other.block.span.path, context)
    for sentence in leaf.sentences:
        for limit in LIMIT.finditer(sentence.plain.value):
            is_given = (
                limit[1].removesuffix(".0") in theirs or limit[1].replace(".", "") in other.text
            )
            if not is_given and not is_local_note(leaf.text, context.preset):
                has = LANGUAGE_NAMES[other_side(side)]
                message = Words(
                    f"only the {has.en} has the limit `{limit[0]}`",
                    f"只有{has.zh}有限定 `{limit[0]}`",
                )
                spans = other.block.span, sentence.plain.span(*limit.span())
                key = key_on(side, limit[1])
                yield Problem(leaf.section.where, side, message, SETTLE, spans, key)
                return
