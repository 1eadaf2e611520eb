"""Parameters that a list lacks, in either language."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from doclint.compare.omissions import text_at
from doclint.model.code import Parameter, starred
from doclint.model.doc import Doc, Entry
from doclint.model.finding import Part, Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.model.text import Side, Span, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.examples import sample
from doclint_rules.helpers.structure.blame import blame, fix_of, language, quoted
from doclint_rules.helpers.structure.conventions import (
    conventions,
    has_notice,
    has_partial_list,
    has_placeholder,
    refers_elsewhere,
)
from doclint_rules.helpers.structure.entry_edits import add_placeholder
from doclint_rules.helpers.structure.exemptions import is_shown_uncalled
from doclint_rules.helpers.structure.listing import Listings, is_variadic, listings

_X, _X_ZH = "x (Table): The table.", "**x** (Table) - 表格。"
_KEY, _KEY_ZH = "key (str): The column.", "**key** (str) - 列名。"


@rule(
    kind="params",
    severity="error",
    summary_zh="参数列表缺少代码中的参数。",
    explanation_zh="""
    以下划线开头的名称、`*args` 和 `**kwargs`，只在另一种语言列出时才需要条目；两种语言都没有列
    出时，后两者只是提示。文档可以把其余参数留给另一个 API 说明：见预设中的
    `other-parameters`。

    不安全的修复会添加带占位标记的条目，在有人写出说明之前会一直报告。`doclint fix --draft` 则从
    另一种语言取得说明。
    """,
    failing=[sample("x, key", [_X, _KEY], [_X_ZH])],
    passing=[sample("x, key", [_X, _KEY], [_X_ZH, _KEY_ZH])],
    fixable=True,
)
def missing_parameter(pair: Pair, context: Context) -> Iterator[Problem]:
    """A parameter of the code has no entry in a parameter list.

    A name that starts with an underscore, `*args` and `**kwargs` need an entry only where the other
    language has one; where neither has, the last two are `info`. A text
    may leave its other parameters to another API: see `other-parameters` in the preset.

    The unsafe fix adds an entry with a placeholder, which is reported until someone writes the
    description. `doclint fix --draft` takes the description from the other language.
    """
    lists = listings(pair, context)
    implicit = conventions(context.preset).implicit
    previous: dict[Side, Entry] = {}
    for name, parameter in lists.parameters.items():
        present = lists.entries_of(name)
        sides = [side for side, it in lists.sides.items() if it.entries and it.lacks(name)]
        if sides and not present and has_partial_list(pair, context.preset):
            continue
        if is_variadic(parameter):
            # A list may name what the stars stand for instead.
            spelt_out = [side for side, it in lists.sides.items() if it.extra]
            sides = [s for s in sides if s not in spelt_out and (present or not spelt_out)]
        if sides and (present or not (name.startswith("_") or name in implicit)):
            problem = _missing(parameter, sides, lists, previous, context)
            if is_variadic(parameter):
                problem = replace(problem, severity="warning" if present else "info")
            yield problem
        previous.update(present)
    yield from _placeholders(lists, context)


def _missing(
    parameter: Parameter,
    sides: list[Side],
    lists: Listings,
    previous: dict[Side, Entry],
    context: Context,
) -> Problem:
    """`previous` holds the entries that a placeholder goes after."""
    name, text = starred(parameter), language(sides)
    counterparts = lists.entries_of(parameter.name)
    edits = [
        add_placeholder(
            parameter,
            counterparts.get(other_side(side)),
            previous.get(side) or lists.sides[side].entries[0],
            context,
            before=side not in previous,
        )
        for side in sides
    ]
    return Problem(
        parameter.name,
        blame(sides),
        Words(
            f"`{name}` is missing from the parameters in {text.en}",
            f"{text.zh}的参数列表缺少 `{name}`",
        ),
        Words(f"add an entry for `{name}`", f"补充 `{name}` 的说明"),
        (
            *(_list_span(lists.sides[side].doc) for side in sides),
            *(entry.span for entry in counterparts.values()),
        ),
        code=parameter.span,
        fix=fix_of(edits, safe=False),
        omitted="\n".join(text_at(lists.sides[s].doc, it.span) for s, it in counterparts.items()),
    )


def _placeholders(lists: Listings, context: Context) -> Iterator[Problem]:
    for name, parameter in lists.parameters.items():
        entries = {
            side: entry
            for side, entry in lists.entries_of(name).items()
            if has_placeholder(entry, context.preset)
        }
        if entries:
            text = language(entries)
            yield Problem(
                name,
                blame(entries),
                Words(
                    f"`{name}` has only a placeholder in {text.en}",
                    f"{text.zh}中 `{name}` 只有占位文字",
                ),
                Words("put a description in its place", "将占位文字替换为参数说明"),
                tuple(entry.span for entry in entries.values()),
                code=parameter.span,
                severity="warning" if is_variadic(parameter) else None,
            )


@rule(
    kind="params",
    severity="error",
    summary_zh="代码有参数，文档却没有参数列表。",
    explanation_zh="""
    另一种语言有参数列表时为错误，两种语言都没有时为警告。只是让读者参见另一个 API 的文档不需要
    列表：见预设中的 `referrals`。把每个参数都当作属性来说明的类也不需要。对于只有描述的方法、已
    弃用的 API 和 inplace 版本，两种语言都没有列表只是提示：见 `notices`。
    """,
    failing=[sample("x, key", [_X, _KEY], [])],
    passing=[sample("", [], [])],
)
def missing_parameter_list(pair: Pair, context: Context) -> Iterator[Problem]:
    """The code takes parameters, but a text has no parameter list.

    It is an error where the other language has the list, and a warning where neither has. A text
    that only sends its reader to another API needs no list: see `referrals` in the preset.
    Nor does a class that describes every parameter as an attribute. A list that neither language
    gives is only `info` for a method that has only a description, a deprecated API or an in-place
    twin: see `notices`.
    """
    lists = listings(pair, context)
    implicit = conventions(context.preset).implicit
    names = [
        name
        for name, parameter in lists.parameters.items()
        if not (is_variadic(parameter) or name.startswith("_") or name in implicit)
    ]
    bare = [side for side, listing in lists.sides.items() if not listing.entries]
    if not bare or is_shown_uncalled(pair):
        return
    listed = [lists.sides[s] for s in map(other_side, bare) if s in lists.sides and s not in bare]
    names = names or [name for listing in listed for name in listing.found]
    if not names or pair.signature is None:
        return
    sides = [side for side in bare if not _does_without(lists.sides[side].doc, names, context)]
    if not sides or (sides != bare and not listed):
        return
    severity: Severity | None = None
    if all(is_variadic(lists.parameters[name]) for name in names):
        severity = "warning"
    elif not listed:
        is_excused = any(has_notice(doc, context.preset) for doc in (pair.en, pair.zh))
        is_method = pair.code is not None and pair.code.kind == "method"
        is_excused |= is_method and all(len(doc.sections) <= 1 for doc in (pair.en, pair.zh))
        # The languages of a catalogue or a docstring agree then, and no page has to be complete.
        is_excused |= pair.page is not None and pair.page.translated is not None
        severity = "info" if is_excused else "warning"
    text, wanted = language(sides), quoted(names)
    yield Problem(
        "parameters",
        blame(sides),
        Words(
            f"the parameter list is missing from {text.en}; the code takes {wanted}",
            f"{text.zh}缺少参数列表，代码的参数为 {wanted}",
        ),
        Words(f"add a list that describes {wanted}", f"补充 {wanted} 的说明"),
        (
            *(_list_span(lists.sides[side].doc) for side in sides),
            *(_list_span(listing.doc) for listing in listed),
        ),
        code=pair.signature.span,
        parts=tuple(Part(side, "", "missing-parameter", name) for side in sides for name in names),
        omitted="\n".join(names),
        severity=severity,
    )


def _does_without(doc: Doc, names: list[str], context: Context) -> bool:
    attributes = {e.name for s in doc.sections if s.kind == "attributes" for e in s.entries}
    return attributes.issuperset(names) or refers_elsewhere(doc, context.preset)


def _list_span(doc: Doc) -> Span:
    """The title of the parameter list, or the place that lacks one."""
    section = doc.section("parameters") or doc.section("keywords") or doc.sections[0]
    return section.title.span() if section.title else section.span
