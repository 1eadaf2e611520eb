"""The name that each language gives a result, as in `total (int): the sum`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from doclint.compare.types.vocabulary import TypeNames
from doclint.model.doc import Section, walk
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Text
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.structure.blame import blame
from doclint_rules.helpers.structure.listing import words_in

_NAMED = re.compile(r"([A-Za-z_]\w{0,60}) ?[(（]", re.ASCII)
_ALIKE = 0.6
_SHORTEST = 3


def _example(name: str) -> Example:
    return Example(
        'def f():\n    """Fit a line.\n\n    Returns:\n        slope (float): It.\n    """\n',
        f".. py:function:: lib.f()\n\n拟合直线。\n\n返回\n::::\n{name} (float)，结果。\n",
    )


@rule(
    kind="returns",
    severity="warning",
    summary_zh="返回值的名称在两种语言中不一致。",
    explanation_zh="""
    这往往说明该节是从另一个 API 复制来的。`out` 之类没有含义的名称与任何名称都相容：见预设中的
    `types.plain-results`。
    """,
    failing=[_example("offset")],
    passing=[_example("slopes"), _example("out")],
    defers_to=("return-type-mismatch",),
)
def result_name_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages give the one result unrelated names.

    It is the mark of a section that was copied from another API. A name that says nothing, such as
    `out`, goes with any other: see `types.plain-results` in the preset.
    """
    en, zh = pair.en.section("returns"), pair.zh.section("returns")
    if not (en and zh and (english := _name(en)) and (chinese := _name(zh))):
        return
    vocabulary = context.preset.derive(TypeNames)
    words = english.value.lower(), chinese.value.lower()
    plain = vocabulary.plain_results | vocabulary.known
    if any(len(word) < _SHORTEST or word in plain for word in words):
        return
    if SequenceMatcher(None, *words).ratio() >= _ALIKE:
        return
    # A section that goes on to speak of the other language's name has the wrong one.
    astray = [s.span.side for s, word in ((en, words[1]), (zh, words[0])) if _mentions(s, word)]
    places = chinese.span(), english.span()
    yield Problem(
        "returns",
        blame(astray),
        Words(
            f"the result is called `{english}` in English but `{chinese}` in Chinese",
            f"返回值在英文中叫 `{english}`，在中文中叫 `{chinese}`",
        ),
        Words("give it the same name in both languages", "在两种语言中使用同一个名称"),
        places[::-1] if astray == ["en"] else places,
        key=f"{english} / {chinese}",
    )


def _mentions(section: Section, word: str) -> bool:
    return word in {said.lower() for said in words_in([section])}


def _name(section: Section) -> Text | None:
    """The name before the brackets that hold the section's type."""
    if section.type is None:
        return None
    if section.entries:
        entry = section.entries[0]
        return entry.name_text if entry.type is section.type else None
    first = next(
        (block.sentences[0].plain for block in walk(section.blocks) if block.sentences), None
    )
    named = _NAMED.match(first.value) if first else None
    if first and named and first.position(named.end()) == section.type.span().start:
        return first[: named.end(1)]
    return None
