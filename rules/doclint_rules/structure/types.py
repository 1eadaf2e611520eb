"""The types that the two languages give a parameter."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from doclint.compare.types.comparison import (
    admits,
    at_fault,
    by_witness,
    difference,
    fits_annotation,
    is_readable,
)
from doclint.compare.types.parsing import TypeUnion, fingerprint, read_type, shown
from doclint.compare.types.vocabulary import TypeNames
from doclint.model.code import Parameter
from doclint.model.doc import Entry, sentences_in
from doclint.model.finding import LANGUAGE_NAMES, Blame, Edit, Fix, Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.model.text import Side, Span, Text
from doclint.rule import Context, Example, Preset, rule
from doclint_rules.helpers.structure.conventions import has_placeholder
from doclint_rules.helpers.structure.exemptions import has_several_forms
from doclint_rules.helpers.structure.inputs import shared_inputs

_SLIP = 0.8
"""Entries whose names are this alike are for one parameter, misspelt on one side."""


def _example(signature: str, en: str, zh: str) -> Example:
    python = f'''
        def f({signature}):
            """Pad a row.

            Args:
                width{en}: How much to add.
            """
    '''
    page = f"""
        .. py:function:: lib.f({signature})

        填充一行。

        参数
        ::::
            - **width**{zh} - 填充的长度。
    """
    return Example(python, page)


class _Verdict(NamedTuple):
    wrong: Side
    evidence: Words


@rule(
    kind="type",
    severity="warning",
    summary_zh="参数的类型在两种语言中不一致。",
    explanation_zh="""
    类型按可选项的集合比较，因此顺序、大小写、模块名和写法（`Union[a, b]`、`a|b`、`a or b`）都不
    算差异，预设 `[types.aliases]` 中的其他拼法也不算。

    若类型注解或默认值只与一方相符，则另一方有误：问题为错误，`doclint fix --unsafe` 会把正确的
    类型复制过去。否则归咎于缺少某个可选项、拼错类型或在正文中说的是对方类型的一方，再不然就是双
    方。只差一个 `None`，或只是 `int` 与 `int64` 这类相近的名称，则为提示。
    """,
    failing=[
        _example("width", " (int|list|tuple)", " (int|tuple)"),
        _example("width=0.5", " (float, optional)", " (str，可选)"),
    ],
    passing=[
        _example("width", " (Union[string, List[int]])", " (list of int 或 str)"),
        _example("width", " (Sequence[int])", " (list|tuple)"),
    ],
    fixable=True,
)
def type_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """A parameter, or an input of a layer, has different types in the two languages.

    Types are compared as sets of alternatives, so order, case, modules and notation (`Union[a, b]`,
    `a|b`, `a or b`) do not count, nor do the other spellings in the preset's `[types.aliases]`.

    Where the annotation or the default fits one side only, the other is wrong: the finding is an
    error, and `doclint fix --unsafe` copies the right type over. Otherwise the side that lacks an
    alternative, misspells one, or speaks of the other's type in its own text is blamed, or else
    both. A difference in `None` alone, or between near names such as `int` and `int64`, is `info`.
    """
    vocabulary = context.preset.derive(TypeNames)
    for en, zh, parameter in _counterparts(pair, context.preset):
        if en.type and zh.type and en.type.value != zh.type.value:
            problem = _compare(en, zh, parameter, vocabulary)
            if problem:
                yield problem


@rule(
    kind="type",
    severity="warning",
    summary_zh="只有一种语言给出了参数的类型。",
    explanation_zh="""
    `*args` 和 `**kwargs`，以及把类型留给类型注解的文档字符串，不会被报告。有多个条目却完全不写
    类型的列表只是提示。类型注解能证实该类型时，`doclint fix --unsafe` 会补上它。
    """,
    failing=[_example("width", " (int)", ""), _example("width", "", " (int)")],
    passing=[_example("width", " (int)", " (int)"), _example("width", "", "")],
    fixable=True,
)
def missing_type(pair: Pair, context: Context) -> Iterator[Problem]:
    """Only one language gives a parameter's type.

    Nothing is reported for `*args` and `**kwargs`, or for a docstring that leaves the type to the
    annotation. A list of several entries that gives no type at all is only `info`. Where the
    annotation bears the type out, `doclint fix --unsafe` adds it.
    """
    vocabulary = context.preset.derive(TypeNames)
    if all(entry.type for doc in (pair.en, pair.zh) for it in doc.sections for entry in it.entries):
        return
    couples = list(_counterparts(pair, context.preset))
    typed = {entry.head.side for couple in couples for entry in couple[:2] if entry.type}
    for en, zh, parameter in couples:
        written = en.type or zh.type
        if not written or (en.type and zh.type) or en.stars or zh.stars:
            continue
        if parameter and parameter.kind in ("args", "kwargs"):
            continue
        annotation = parameter.annotation if parameter else None
        union = read_type(written, vocabulary)
        if not is_readable(union) or (annotation and zh.type):
            continue
        lacking = zh if en.type else en
        if has_placeholder(lacking, context.preset):
            continue  # `missing-parameter` asks for the whole entry.
        side, name, given = lacking.head.side, lacking.name, shown(written)
        settled = annotation and fits_annotation(union, annotation, vocabulary)
        yield Problem(
            where=name,
            side=side,
            message=Words(
                f"`{name}` is `{given}` in {LANGUAGE_NAMES[written.side].en} "
                f"but has no type in {LANGUAGE_NAMES[side].en}",
                f"`{name}` 在{LANGUAGE_NAMES[written.side].zh}中是 `{given}`，"
                f"{LANGUAGE_NAMES[side].zh}没有给出类型",
            ),
            advice=Words(f"add the type `{given}`", f"补上类型 `{given}`"),
            locations=(lacking.head.span(), written.span()),
            key=fingerprint(union),
            code=parameter.span if parameter and settled else None,
            fix=_addition(lacking, _portable(union)) if settled else None,
            severity=None if side in typed or len(couples) == 1 else "info",
        )


def _counterparts(pair: Pair, preset: Preset) -> Iterator[tuple[Entry, Entry, Parameter | None]]:
    """The two entries of each parameter; of `x, y (int)` in both languages, only the first."""
    yield from ((en, zh, None) for en, zh in shared_inputs(pair, preset))
    if has_several_forms(pair):
        return
    chinese = {entry.name: entry for entry in reversed(pair.zh.parameters())}
    parameters = {p.name: p for p in pair.signature.parameters} if pair.signature else {}
    seen = set()
    unpaired = []
    for en in pair.en.parameters():
        if not (zh := chinese.pop(en.name, None)):
            unpaired.append(en)
        elif (en.span, zh.span) not in seen:
            seen.add((en.span, zh.span))
            yield en, zh, parameters.get(en.name)
    for en, zh in zip(unpaired, reversed(chinese.values()), strict=False):
        meant = [entry.name for entry in (en, zh) if entry.name in parameters]
        if len(meant) == 1 and SequenceMatcher(None, en.name, zh.name).ratio() >= _SLIP:
            yield replace(en, name=meant[0]), replace(zh, name=meant[0]), parameters[meant[0]]


def _compare(
    english: Entry, chinese: Entry, parameter: Parameter | None, vocabulary: TypeNames
) -> Problem | None:
    name, en, zh = english.name, english.type, chinese.type
    assert en is not None and zh is not None
    texts: dict[Side, Text] = {"en": en, "zh": zh}
    unions = {side: read_type(text, vocabulary) for side, text in texts.items()}
    if not all(map(is_readable, unions.values())):
        return None
    clear = difference(unions["en"], unions["zh"], vocabulary, loosely=True)
    found = clear or difference(unions["en"], unions["zh"], vocabulary, loosely=False)
    if not found:
        return None
    verdict = _settle(unions, parameter, vocabulary) if clear and parameter else None
    wrong = verdict.wrong if verdict else at_fault(found, unions["en"], vocabulary)
    if wrong is None:
        wrong = by_witness(found, {"en": _prose(english), "zh": _prose(chinese)}, vocabulary)
    blamed: Blame = wrong or "both"
    first: Side = wrong or "zh"
    second: Side = "en" if first == "zh" else "zh"
    right = _portable(unions[second])
    evidence = verdict.evidence if verdict else Words("", "")
    severity: Severity = "error" if verdict else "warning" if clear else "info"
    return Problem(
        where=name,
        side=blamed,
        message=Words(
            f"`{name}` is `{shown(en)}` in English but `{shown(zh)}` in Chinese{evidence.en}",
            f"`{name}` 的类型在英文中是 `{shown(en)}`，在中文中是 `{shown(zh)}`{evidence.zh}",
        ),
        advice=_advice(wrong, right, settled=bool(verdict)),
        locations=(texts[first].span(), texts[second].span()),
        key=f"{fingerprint(unions['en'])} / {fingerprint(unions['zh'])}",
        code=parameter.span if verdict and parameter else None,
        fix=_fix(texts[first].span(), right) if verdict else None,
        severity=severity,
    )


def _prose(entry: Entry) -> str:
    return " ".join(s.plain.value for s in sentences_in(entry.blocks))


def _settle(
    unions: dict[Side, TypeUnion], parameter: Parameter, vocabulary: TypeNames
) -> _Verdict | None:
    annotation, default = parameter.annotation, parameter.default_value or parameter.default
    if annotation:
        fits = {side: fits_annotation(u, annotation, vocabulary) for side, u in unions.items()}
        if fits["en"] != fits["zh"]:
            said = Words(f"; the annotation is `{annotation}`", f"；类型注解是 `{annotation}`")
            return _Verdict("zh" if fits["en"] else "en", said)
    if default:
        admitted = {side: admits(union, default, vocabulary) for side, union in unions.items()}
        if set(admitted.values()) == {True, False}:
            said = Words(f"; the default is `{default}`", f"；默认值是 `{default}`")
            return _Verdict("zh" if admitted["en"] else "en", said)
    return None


def _advice(wrong: Side | None, right: str, *, settled: bool) -> Words:
    if wrong is None:
        return Words(
            "see what the code accepts, and give that type in both languages",
            "确认代码接受的类型，并在两种语言中写成一致",
        )
    doubt = Words("", "") if settled else Words(", if the code accepts it", "如果代码确实接受，")
    return Words(
        f"write `{right}` in {LANGUAGE_NAMES[wrong].en} too{doubt.en}",
        f"{doubt.zh}把{LANGUAGE_NAMES[wrong].zh}的类型也写成 `{right}`",
    )


def _portable(union: TypeUnion) -> str:
    """The type in a notation that suits both languages."""
    return "|".join(dict.fromkeys(alternative.written for alternative in union))


def _fix(span: Span, written: str, template: str = "{}") -> Fix | None:
    """No edit is offered for a type that would need escapes or translation."""
    plain = written.isascii() and not set(written) & set("\\\"'")
    return Fix((Edit(span, template.format(written)),), safe=False) if plain else None


def _addition(entry: Entry, written: str) -> Fix | None:
    if entry.brackets:
        template = "{}，" if entry.head.side == "zh" else "{}, "
        return _fix(entry.brackets.span().at_start(), written, template)
    head = entry.head.span()
    # A field has no brackets to put a type in, nor has a NumPy entry, whose text starts below it.
    if entry.head.value[0] == ":" or not entry.blocks or entry.blocks[0].span.line > head.end_line:
        return None
    return _fix(head.at_end(), written, " ({})")
