"""The names that each language gives the results, as in `total (int): the sum`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

from doclint.compare.facts.prose import CONJUNCTION, Mention, Prose, runs
from doclint.compare.types.vocabulary import TypeNames
from doclint.model.doc import Doc, Section, sentences_in, walk
from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Span, Text
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.structure.blame import blame, language, quoted
from doclint_rules.helpers.structure.listing import words_in

_NAMED = re.compile(r"([A-Za-z_]\w{0,60}) ?[(（]", re.ASCII)
_WORD = re.compile(r"\w+", re.ASCII)
_JOINT = re.compile(rf" ?(?:, ?(?:{CONJUNCTION})?|{CONJUNCTION})(?: the)? ?")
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


def _pair_example(names: str) -> Example:
    python = '''
        def f():
            """Fit a line.

            Returns:
                tuple, ``slope`` and ``offset``.
            """
            return slope, offset
    '''
    return Example(
        python, f".. py:function:: lib.f()\n\n拟合直线。\n\n返回\n::::\ntuple，{names}。\n"
    )


@rule(
    kind="returns",
    severity="warning",
    summary_zh="返回值的顺序与 `return` 语句不一致。",
    explanation_zh="""
    函数以 `return a, b` 结束，而文档在条目或并列的列举中以另一种顺序写出了全部这些名称。
    按文档解包的读者会把它们弄反。
    """,
    failing=[_pair_example("``offset`` 和 ``slope``")],
    passing=[
        _pair_example("``slope`` 和 ``offset``"),
        _pair_example("``offset`` 位于 ``slope`` 之后"),
    ],
)
def result_order(pair: Pair, context: Context) -> Iterator[Problem]:
    """The results are named in another order than the `return` statement has.

    The function ends in `return a, b`, and the text gives all of those names, as entries or as a
    list in a sentence, in another order. A reader who unpacks them that way gets them mixed up.
    """
    names = pair.code.returned_names if pair.code else ()
    if pair.code is None or len(set(names)) < max(2, len(names)):
        return
    if pair.signature and all(map(pair.signature.get, names)):
        return  # The text may then speak of the arguments.
    listed = {doc.side: _listed(doc, names) for doc in (pair.en, pair.zh)}
    wrong = {side: it for side, it in listed.items() if it and tuple(it) != names}
    if wrong:
        text, right, written = language(wrong), quoted(names), quoted(next(iter(wrong.values())))
        yield Problem(
            "returns",
            blame(wrong),
            Words(
                f"the results are {written} in {text.en}, but the code returns {right}",
                f"{text.zh}中返回值的顺序为 {written}，代码返回的是 {right}",
            ),
            Words("name them in the order of the code", "按代码中的顺序写出"),
            tuple(next(iter(it.values())) for it in wrong.values()),
            key=right,
            code=pair.code.span,
        )


def _listed(doc: Doc, names: tuple[str, ...]) -> dict[str, Span]:
    """The first list under Returns that has just these names, in its order."""
    if (section := doc.section("returns")) is None:
        return {}
    prose = Prose(doc.side, (), sentences_in(section.blocks))
    words = [Mention(m[0], *m.span()) for m in _WORD.finditer(prose.text) if m[0] in names]
    lists = [{entry.name: entry.name_text.span() for entry in section.entries}]
    lists += [
        {m.value: prose.span(m.start, m.end) for m in it} for it in runs(prose, words, _JOINT)
    ]
    return next((it for it in lists if it.keys() == set(names)), {})


def _dict_example(key: str) -> Example:
    python = '''
        def f():
            """Fit a line.

            Returns:
                dict, with ``slope`` and ``offset_x``.
            """
            return {"slope": 1, "offset_x": 0}
    '''
    page = (
        f".. py:function:: lib.f()\n\n拟合直线。\n\n返回\n::::\ndict，含 ``slope`` 和 ``{key}``。\n"
    )
    return Example(python, page)


@rule(
    kind="returns",
    severity="warning",
    summary_zh="文档中的键不在函数返回的字典里。",
    explanation_zh="""
    函数只返回直接写出的字典，文档写出了其中一些键，另有一个键与未提到的键相近但不相同。
    """,
    failing=[_dict_example("offsets")],
    passing=[_dict_example("offset_x")],
    fixable=True,
)
def wrong_result_key(pair: Pair, context: Context) -> Iterator[Problem]:
    """The text names a key that the returned dict does not have.

    The function returns only dicts that it writes out. The text names some of their keys as code,
    and another name that nearly matches a key which it leaves out.
    """
    if pair.code is None or not (keys := pair.code.returned_keys):
        return
    for section in filter(None, (doc.section("returns") for doc in (pair.en, pair.zh))):
        named = {
            text.value: text.span()
            for sentence in sentences_in(section.blocks)
            for it in sentence.inlines
            if it.kind == "literal" and (text := sentence.plain[it.start : it.end].strip("'\""))
        }
        left_out = [key for key in keys if key not in named]
        for name, span in named.items() if len(left_out) < len(keys) else ():
            is_known = name in keys or (pair.signature and pair.signature.get(name))
            for key in () if is_known else get_close_matches(name, left_out, 1, _ALIKE):
                yield Problem(
                    "returns",
                    span.side,
                    Words(
                        f"the result has no key `{name}`; the code has `{key}`",
                        f"返回的字典中没有 `{name}` 键，代码中是 `{key}`",
                    ),
                    Words(f"write `{key}`", f"请写作 `{key}`"),
                    (span,),
                    key=name,
                    code=pair.code.span,
                    fix=Fix((Edit(span, key),), safe=False),
                )
