"""House style: wording that the preset asks writers to avoid."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from doclint.model.doc import Sentence, sentences_by_passage
from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Side
from doclint.rule import Context, Example, Preset, rule


@dataclass(frozen=True)
class _Advice:
    en: str
    zh: str = ""


@dataclass(frozen=True)
class _AvoidedPhrase:
    side: Side
    pattern: str
    replacement: str | None = None
    advice: _Advice = _Advice("reword it", "请换一种说法")


@dataclass(frozen=True)
class _Style:
    phrases: tuple[_AvoidedPhrase, ...]


class _Use(NamedTuple):
    phrase: _AvoidedPhrase
    sentence: Sentence
    match: re.Match[str]


def _example(english: str, chinese: str) -> Example:
    return Example(f'def f():\n    """{english}"""', f".. py:function:: lib.f()\n\n{chinese}")


@rule(
    kind="style",
    severity="warning",
    summary_zh="使用了项目写作规范不建议的措辞。",
    failing=[
        _example("This function clears the cache.", "清空缓存。"),
        _example("Clears the cache.", "该OP用于清空缓存。"),
    ],
    passing=[_example("Clears the cache.", "清空缓存。")],
    statuses=("paired", "opaque", "no-source"),
    fixable=True,
    explanation_zh="""
    这些措辞来自预设的 `[[style.phrases]]`，团队可以自行添加。
    `paddle` 预设包含 "This function" 和“该OP”，其他预设没有。代码和公式不检查。
    同一措辞在一个小节或参数中出现多次，只报告一次。
    """,
)
def house_style(pair: Pair, context: Context) -> Iterator[Problem]:
    """The text uses wording that the project's style rules out.

    The phrases are the preset's `[[style.phrases]]`, which a team can add to. The `paddle` preset
    has "This function" and 该OP; the others have none. Code and formulas are not searched. A
    phrase that is used several times in one section or parameter gives one finding.
    """
    for doc in (pair.en, pair.zh):
        patterns = context.preset.derive(_patterns)[doc.side]
        found: dict[tuple[str, str], list[_Use]] = {}
        for passage, sentences in sentences_by_passage(doc) if patterns else ():
            for sentence in sentences:
                for use in _uses(sentence, patterns):
                    found.setdefault((passage.where, use.match[0].strip()), []).append(use)
        for (where, words), uses in found.items():
            advice = uses[0].phrase.advice
            edits = tuple(edit for use in uses if (edit := _edit(use, context)))
            yield Problem(
                where,
                doc.side,
                Words(f'the house style avoids "{words}"', f"写作规范不建议使用“{words}”"),
                Words(advice.en, advice.zh or advice.en),
                (uses[0].sentence.plain[slice(*uses[0].match.span())].strip().span(),),
                key=words,
                fix=Fix(edits, safe=False) if edits else None,
            )


def _patterns(preset: Preset) -> dict[Side, list[tuple[re.Pattern[str], _AvoidedPhrase]]]:
    patterns: dict[Side, list[tuple[re.Pattern[str], _AvoidedPhrase]]] = {"en": [], "zh": []}
    for phrase in preset.table("style", _Style).phrases:
        patterns[phrase.side].append((re.compile(phrase.pattern), phrase))
    return patterns


def _uses(sentence: Sentence, patterns: list[tuple[re.Pattern[str], _AvoidedPhrase]]) -> list[_Use]:
    uses: dict[int, _Use] = {}
    text = sentence.plain.value
    for pattern, phrase in patterns:
        for match in pattern.finditer(text) if pattern.search(text) else ():
            if match[0].strip():
                uses.setdefault(match.start(), _Use(phrase, sentence, match))
    if not uses:
        return []
    quoted = [i for i in sentence.inlines if i.kind not in ("strong", "emphasis")]
    covered = {offset for inline in quoted for offset in range(inline.start, inline.end)}
    return [use for start, use in sorted(uses.items()) if start not in covered]


def _edit(use: _Use, context: Context) -> Edit | None:
    text, plain = use.phrase.replacement, use.sentence.plain
    if text is None:
        return None
    start, end = use.match.span()
    following = plain.value[end : end + 1]
    if not text and not start and following.islower():
        text, end = following.upper(), end + 1
    elif use.phrase.side == "zh" and text[-1:].isascii() and text and following.isalpha():
        text += " "
    span = plain.span(start, end)
    # Where markup or a line break stands inside the phrase, a person has to reword it.
    return Edit(span, text) if context.quote(span) == plain.value[start:end] else None
