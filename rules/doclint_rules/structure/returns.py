"""What the two languages say an API returns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from doclint.compare.layers import outputs_of
from doclint.compare.omissions import text_at
from doclint.compare.types.comparison import (
    TypeDifference,
    at_fault,
    difference,
    fits_annotation,
    is_readable,
)
from doclint.compare.types.parsing import Alternative, TypeUnion, fingerprint, read_type
from doclint.compare.types.vocabulary import TypeNames
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_word
from doclint.model.doc import Doc, Entry, Section, Sentence, sentences_in
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Side, Span
from doclint.readers.markup.returns import returned_type
from doclint.rule import Context, Example, Preset, rule
from doclint_rules.helpers.structure.exemptions import has_several_forms

_LONGEST_QUOTE = 60
_OPENING = re.compile(r"An? (\w+) (?:which|that|of|containing|with)\b")
_PLAIN_CONTAINERS = ("tuple", "list", "dict")
"""Unlike "a set of" and "a sequence of", these words are seldom meant loosely."""
_SUBJECT = re.compile(any_word(english.THIS_FUNCTION, chinese.THIS_FUNCTION))


class _SettledType(NamedTuple):
    """The type that the code gives its result."""

    written: str
    evidence: Words


def _example(en: str, zh: str) -> Example:
    english = f"\n\n    Returns:\n        {en}\n    " if en else ""
    chinese = f"\n返回\n::::\n{zh}\n" if zh else ""
    return Example(
        f'def f():\n    """Count the rows.{english}"""\n',
        f".. py:function:: lib.f()\n\n统计行数。\n{chinese}",
    )


@rule(
    kind="returns",
    severity="warning",
    summary_zh="只有一种语言说明了返回值。",
    explanation_zh="""
    只写了 "None" 或“无”的一节，缺了也无大碍，因此只是提示。只是让读者参见另一个 API 的文档，
    或在预设 `layers.outputs` 所列标题（如“输出”）下说明结果的文档，不会被报告。若文档字符串的
    这一节只会写出类型，返回值注解可以代替它。
    """,
    failing=[_example("int, the count.", ""), _example("", "int，行数。")],
    passing=[_example("int, the count.", "int，行数。"), _example("", "")],
)
def missing_returns(pair: Pair, context: Context) -> Iterator[Problem]:
    """Only one language has a Returns section.

    A section that says only "None" or 无 is hardly missed, so its absence is `info`. Nothing is
    reported against text that merely refers the reader to another API, or that describes the
    result under a heading in the preset's `layers.outputs`, such as Outputs. A return
    annotation stands in for a docstring's section that would only name the type.
    """
    vocabulary = context.preset.derive(TypeNames)
    for having, lacking in ((pair.en, pair.zh), (pair.zh, pair.en)):
        section = having.section("returns")
        if not section or not lacking or _covers_returns(lacking, context.preset):
            continue
        is_annotated = lacking is pair.en and pair.signature and pair.signature.returns
        if not (_sentences(section) or (section.type and not is_annotated)):
            continue
        here, there = LANGUAGE_NAMES[having.side], LANGUAGE_NAMES[lacking.side]
        gist = _gist(section)
        yield Problem(
            where="returns",
            side=lacking.side,
            message=Words(
                f'{here.en} has a Returns section ("{gist}") but {there.en} has none',
                f"{here.zh}说明了返回值（“{gist}”），{there.zh}没有",
            ),
            advice=Words(f"add the section in {there.en}", f"在{there.zh}中补上返回值的说明"),
            locations=(_place_for_returns(lacking), section.span),
            omitted=text_at(having, section.span),
            severity="info" if _is_nothing(_union(section, vocabulary)) else None,
        )


@rule(
    kind="returns",
    severity="warning",
    summary_zh="返回值的类型在两种语言中不一致。",
    explanation_zh="""
    类型取自该节的开头，比较方式与 `type-mismatch` 比较参数类型相同。另一种语言只要在该节中任何
    地方提到某个类型，就算写出了它。多个返回值按名称逐一比较。若返回值注解（或函数体实际返回的
    值）只与一方相符，则另一方有误，问题为错误。
    """,
    failing=[_example("list, the counts.", "int，行数。"), _example("None.", "int，行数。")],
    passing=[
        _example("List[int]: the counts.", "list，行数。"),
        _example("int, the count.", "表中的行数。"),
    ],
)
def return_type_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages name different types for the result.

    The type is the one that the section opens with, compared as `type-mismatch` compares a
    parameter's. A type that the other language mentions anywhere in its section counts as named.
    Several results are compared name by name.
    Where the return annotation, or else what the body returns, fits one side only, the other is
    wrong and the finding is an error.
    """
    vocabulary = context.preset.derive(TypeNames)
    en, zh = _result(pair.en, context.preset), _result(pair.zh, context.preset)
    if not en or not zh or en.kind != zh.kind or has_several_forms(pair):
        return
    if found := _difference(en, zh, vocabulary):
        settled = _settled_type(pair, context) if en.kind == "returns" else None
        yield _mismatch(en, zh, found, settled, pair, vocabulary)
    elif max(len(en.entries), len(zh.entries)) > 1:
        translated = {entry.name: _alone(zh, entry) for entry in zh.entries if entry.type}
        for entry in en.entries:
            if entry.type and (theirs := translated.get(entry.name)):
                ours = _alone(en, entry)
                if found := _difference(ours, theirs, vocabulary):
                    yield _mismatch(ours, theirs, found, None, pair, vocabulary)


def _settled_type(pair: Pair, context: Context) -> _SettledType | None:
    if annotation := pair.signature and pair.signature.returns:
        said = Words(f"; the annotation is `{annotation}`", f"；类型注解是 `{annotation}`")
        return _SettledType(annotation, said)
    returned = context.returned(pair.name)
    if not returned or not all(returned):
        return None
    union = " | ".join(dict.fromkeys(returned))
    return _SettledType(union, Words(f"; the code returns `{union}`", f"；代码返回的是 `{union}`"))


def _alone(section: Section, entry: Entry) -> Section:
    """One of several results, as if it were the only one."""
    return replace(section, blocks=(), entries=(entry,), type=entry.type)


def _mismatch(
    en: Section,
    zh: Section,
    found: TypeDifference,
    settled: _SettledType | None,
    pair: Pair,
    vocabulary: TypeNames,
) -> Problem:
    unions: dict[Side, TypeUnion] = {"en": _union(en, vocabulary), "zh": _union(zh, vocabulary)}
    refuted = _refuted(unions, settled.written, vocabulary) if settled else None
    wrong = refuted or at_fault(found, unions["en"], vocabulary)
    english, chinese = ("|".join(one.written for one in union) for union in unions.values())
    evidence = settled.evidence if settled and refuted else Words("", "")
    in_order = (en, zh) if wrong == "en" else (zh, en)
    return Problem(
        where="returns",
        side=wrong or "both",
        message=Words(
            f"the result is `{english}` in English but `{chinese}` in Chinese{evidence.en}",
            f"返回值在英文中是 `{english}`，在中文中是 `{chinese}`{evidence.zh}",
        ),
        advice=Words(
            "name the type that the code returns in both languages",
            "在两种语言中都写出代码实际返回的类型",
        ),
        locations=tuple(s.type.span() if s.type else s.span for s in in_order),
        key=" / ".join(map(fingerprint, unions.values())),
        code=pair.code.span if refuted and pair.code else None,
        severity="error" if refuted else None,
    )


def _result(doc: Doc, preset: Preset) -> Section | None:
    """The Returns section, or else the outputs of a layer."""
    if section := doc.section("returns"):
        return section
    if section := outputs_of(doc, preset):
        return replace(section, type=returned_type(section.blocks, section.entries, preset))
    return None


def _difference(en: Section, zh: Section, vocabulary: TypeNames) -> TypeDifference | None:
    """How the types differ, if that is beyond doubt."""
    if en.type and zh.type and en.type.value == zh.type.value:
        return None
    english, chinese = _union(en, vocabulary), _union(zh, vocabulary)
    if not is_readable(english) or not is_readable(chinese):
        return None
    names = {alternative.name for alternative in english + chinese}
    is_container = not en.type and _opening_container(en, vocabulary)
    if not ((en.type or is_container) and zh.type) and not names <= vocabulary.returns_kinds:
        return None
    if en.title and en.title.value.lower().startswith("yield"):
        # One side may name the item and the other the iterator.
        return None
    found = difference(english, chinese, vocabulary, loosely=True)
    # After "A list of", the other language's type is that of an item.
    is_said = not is_container and _is_said(found.zh, en, vocabulary)
    return None if is_said or _is_said(found.en, zh, vocabulary) else found


def _refuted(unions: dict[Side, TypeUnion], annotation: str, vocabulary: TypeNames) -> Side | None:
    unfit = [side for side in unions if not fits_annotation(unions[side], annotation, vocabulary)]
    return unfit[0] if len(unfit) == 1 else None


def _sentences(section: Section) -> list[Sentence]:
    blocks = (*section.blocks, *(block for entry in section.entries for block in entry.blocks))
    return sentences_in(blocks)


def _gist(section: Section) -> str:
    sentences = _sentences(section)
    gist = sentences[0].plain.value if sentences else str(section.type)
    return gist if len(gist) <= _LONGEST_QUOTE else gist[: _LONGEST_QUOTE - 1] + "…"


def _covers_returns(doc: Doc, preset: Preset) -> bool:
    """Whether it has the section or a stand-in, or leaves the whole matter to another text."""
    if doc.section("returns") or outputs_of(doc, preset):
        return True
    if any(section.kind not in ("description", "examples") for section in doc.sections):
        return False
    inlines = [inline for s in _sentences(doc.sections[0]) for inline in s.inlines]
    return any(inline.kind == "reference" and inline.role != "attr" for inline in inlines)


def _place_for_returns(doc: Doc) -> Span:
    """The end of the section that Returns would follow."""
    ahead = ("description", "parameters", "keywords", "shape")
    before = [section for section in doc.sections if section.kind in ahead] or doc.sections
    return before[-1].span.at_end()


def _union(section: Section, vocabulary: TypeNames) -> TypeUnion:
    """The type that it opens with, or else the one kind of result that it speaks of."""
    if section.type:
        union = read_type(section.type, vocabulary)
        if len(union) == 1 and _is_result_name(union[0], vocabulary):
            return union[0].items
        # A function that always succeeds returns `True`, or `bool`.
        return tuple(one._replace(name="bool") if one.name == "true" else one for one in union)
    sentences = _sentences(section)
    if section.entries or not sentences:
        return ()
    if container := _opening_container(section, vocabulary):
        return (Alternative(container, container),)
    prose = _SUBJECT.sub("", sentences[0].plain.value)
    kinds = vocabulary.mentioned_in(prose) & vocabulary.returns_kinds
    return tuple(Alternative(kind, kind) for kind in kinds) if len(kinds) == 1 else ()


def _opening_container(section: Section, vocabulary: TypeNames) -> str | None:
    """The type in "A tuple which holds ...", where no punctuation sets it off."""
    sentences = [] if section.entries else _sentences(section)
    opening = _OPENING.match(sentences[0].plain.value) if sentences else None
    name = vocabulary.usual(opening[1].lower()) if opening else None
    return name if name in _PLAIN_CONTAINERS else None


def _is_result_name(first: Alternative, vocabulary: TypeNames) -> bool:
    """In `state_dict (dict)` and `array (Tensor)` the first word is no type."""
    if not first.items or "_" in first.name:
        return bool(first.items)
    is_set_apart = " (" in first.written and first.name not in vocabulary.containers
    return is_set_apart and any(item.name in vocabulary.known for item in first.items)


def _is_nothing(union: TypeUnion) -> bool:
    return [alternative.name for alternative in union] == ["none"]


def _is_said(alternatives: TypeUnion, other: Section, vocabulary: TypeNames) -> bool:
    """Whether there are any, and the other language mentions them all, not just as items."""
    texts = [s.plain.value for s in _sentences(other)] + [e.head.value for e in other.entries]
    names = {alternative.name for alternative in alternatives}
    items = {item.name for one in _union(other, vocabulary) for item in one.items}
    return bool(names) and names <= vocabulary.mentioned_in(" ".join(texts)) - items
