"""Terms that a project always translates in the same way, and misspelt terms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from doclint.compare.align.tables import glossary, required_terms
from doclint.model.doc import Sentence
from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.pair import Link, Pair
from doclint.model.text import Text
from doclint.rule import Context, Example, Preset, rule
from doclint_rules.helpers.examples import described

_SURE_LINK = 0.4
"""Below this score, the Chinese may be no translation of the English at all."""


class _RequiredTerm(NamedTuple):
    english: str
    pattern: re.Pattern[str]
    accepted: tuple[str, ...]
    rivals: tuple[str, ...]
    """The glossary's other translations, the longest first."""


def _terms(preset: Preset) -> list[_RequiredTerm]:
    known = glossary(preset)
    terms = []
    for english, accepted in required_terms(preset).items():
        if accepted and english.strip():
            words = r"[\s-]".join(re.escape(word) for word in english.split())
            pattern = re.compile(rf"(?<!\w){words}(?:e?s)?(?!\w)", re.IGNORECASE)
            rivals = sorted(known.get(english, ()), key=len, reverse=True)
            terms.append(_RequiredTerm(english, pattern, accepted, tuple(rivals)))
    return terms


def _example(chinese: str) -> Example:
    python = '''
        def f():
            """Return the learning rate of the current step."""
        '''
    return Example(python, f".. py:function:: lib.f()\n\n{chinese}\n")


@rule(
    kind="style",
    severity="warning",
    summary_zh="术语没有使用项目规定的译法。",
    explanation_zh="""
    读者只会用一个名字搜索术语。请在配置的 `required-terms`
    或预设的 `[terminology.required]` 中列出要强制的术语及其允许的译法。
    如果中文句子用了词汇表中的另一种译法，结果为 warning；
    如果一种也没有用，则为 info，因为句子可能只是换了说法。
    """,
    failing=[_example("返回当前步的学习速率。")],
    passing=[_example("返回当前步的学习率。")],
)
def wrong_term(pair: Pair, context: Context) -> Iterable[Problem]:
    """A term is not translated in the way that the project requires.

    Readers search for a term by one name. List the terms to enforce under `required-terms` in the
    configuration, or under `[terminology.required]` in a preset, each with its accepted
    translations. It is a warning where the Chinese sentence uses another translation that the
    glossary knows, and an info where it has none: the sentence may only be put differently.
    """
    for term in context.preset.derive(_terms):
        opening = term.english.split()[0].lower()
        for link in pair.alignment:
            has_term = link.zh and any(opening in s.plain.value.lower() for s in link.en)
            if has_term and link.score >= _SURE_LINK:
                yield from _check(term, link)


def _check(term: _RequiredTerm, link: Link) -> Iterator[Problem]:
    english = _first(term.pattern, link.en)
    if english is None or any(word in s.plain.value for s in link.zh for word in term.accepted):
        return
    rivals = (_first(re.compile(re.escape(rival)), link.zh) for rival in term.rivals)
    rival = next((found for found in rivals if found), None)
    wanted = term.accepted[0]
    if rival:
        message = Words(
            f'"{english}" is translated as "{rival}", not as "{wanted}"',
            f"“{english}”译作了“{rival}”，而不是“{wanted}”",
        )
    else:
        message = Words(
            f'the Chinese does not translate "{english}" as "{wanted}"',
            f"中文没有把“{english}”译作“{wanted}”",
        )
    yield Problem(
        where=link.zh_where,
        side="zh",
        message=message,
        advice=Words(f'write "{wanted}"', f"请写作“{wanted}”"),
        locations=(rival.span() if rival else link.zh[0].span, english.span()),
        key=term.english,
        severity=None if rival else "info",
        confidence=link.score,
    )


def _first(pattern: re.Pattern[str], sentences: Iterable[Sentence]) -> Text | None:
    """The first match in prose. Code, formulas and references are not translated."""
    for sentence in sentences:
        marked = [i for i in sentence.inlines if i.kind in ("literal", "math", "reference")]
        for match in pattern.finditer(sentence.plain.value):
            if not any(inline.start <= match.start() < inline.end for inline in marked):
                return sentence.plain[match.start() : match.end()]
    return None


@rule(
    kind="style",
    severity="warning",
    summary_zh="术语中有一个同音的别字。",
    explanation_zh="""
    英文中的某个词没有译文，而中文里恰有一个词与它的译法只差一个同音字，如把“矩阵”写成“矩正”。
    正确的写法取自术语表，或取自同一 API 的其他句子。
    """,
    failing=[described("Return the gradient of a signal.", "返回信号的剃度。")],
    passing=[described("Return the gradient of a signal.", "返回信号的梯度。")],
    fixable=True,
)
def misspelt_term(pair: Pair, context: Context) -> Iterable[Problem]:
    """A Chinese term has a wrong character of the same sound.

    An English word has no translation, and the Chinese has one but for a character that sounds the
    same, as 剃度 for 梯度. The right spelling is the glossary's, or that of another sentence of the
    same API.
    """
    from doclint.compare.terms.homophones import HomophoneFinder

    found = {it.slip: it for it in context.preset.derive(HomophoneFinder).find(pair)}
    for where, written, meant, english in found.values():
        span = written.span()
        yield Problem(
            where,
            "zh",
            Words(
                f'"{written}" sounds like "{meant}", which translates "{english}"',
                f"“{written}”疑为“{meant}”之误，英文是“{english}”",
            ),
            Words(f'write "{meant}"', f"改为“{meant}”"),
            (span, english.span()),
            key=f"|{written}",
            fix=Fix((Edit(span, meant),), safe=False),
            confidence=0.9,
        )
