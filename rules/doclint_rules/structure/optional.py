"""The `optional` / `可选` marker of an entry, held against the code's defaults."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.compare.defaults.stated import mentions_default
from doclint.model.code import Parameter
from doclint.model.doc import Entry
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.readers.markup.conventions import any_of
from doclint.readers.markup.conventions import conventions as markup_conventions
from doclint.rule import Context, Preset, rule
from doclint_rules.helpers.examples import sample
from doclint_rules.helpers.structure.blame import blame, fix_of, language, quoted
from doclint_rules.helpers.structure.conventions import conventions, has_placeholder
from doclint_rules.helpers.structure.entry_edits import add_marker, remove_marker
from doclint_rules.helpers.structure.inputs import beyond_signature
from doclint_rules.helpers.structure.listing import Listings, is_variadic, listings

_PLAIN, _PLAIN_ZH = ["axis (int): The axis."], ["**axis** (int) - 轴。"]
_MARKED, _MARKED_ZH = ["axis (int, optional): The axis."], ["**axis** (int，可选) - 轴。"]


@rule(
    kind="optional",
    severity="error",
    summary_zh="有默认值的参数没有标注为可选。",
    explanation_zh="""
    预设的 `require-optional` 决定何处需要标注。`paddle` 总是需要。`generic` 和 `mindspore` 只在
    另一种语言已标注、且本条目写有类型时才需要，也可以在正文中说明。

    层的输入或通过 `**kwargs` 接收的关键字，若只有一种语言标注，则为警告。文档字符串若把类型留给
    类型注解，则无需标注。
    """,
    failing=[sample("axis=0", _PLAIN, _MARKED_ZH), sample("axis=0", _PLAIN, _PLAIN_ZH)],
    passing=[sample("axis=0", _MARKED, _MARKED_ZH), sample("axis=0", _PLAIN, _PLAIN_ZH, "generic")],
    fixable=True,
)
def missing_optional(pair: Pair, context: Context) -> Iterator[Problem]:
    """A parameter has a default, but its entry is not marked `optional` or `可选`.

    The preset's `require-optional` says where the marker is due. With `paddle` it is always due.
    With `generic` and `mindspore` it is due only where the other language has it and the entry has
    a type, and the entry's text may say it instead.

    On an input of a layer, or a keyword that the code takes through
    `**kwargs`, a marker in one language only is a warning. None is due in a docstring that leaves
    the type to the annotation.
    """
    words = conventions(context.preset)
    if words.require_optional == "never":
        return
    lists = listings(pair, context)
    for name, parameter in lists.parameters.items():
        if parameter.default is None:
            continue
        entries = lists.entries_of(name)
        bare = {side: entry for side, entry in entries.items() if entry.optional is None}
        marked = [entry for side, entry in entries.items() if side not in bare]
        bare = {
            side: entry
            for side, entry in bare.items()
            if not _needs_none(entry, parameter)
            and (entry.type or not has_placeholder(entry, context.preset))
        }
        if words.require_optional == "paired":
            is_due = any(map(_has_marker_word, marked))
            bare = {s: e for s, e in bare.items() if is_due and _could_follow(e, context.preset)}
        if not bare:
            continue
        text, markers = language(bare), quoted(map(words.optional_marker.on, bare))
        edits = [
            add_marker(e, context) for e in bare.values() if _speaks_alone(e, parameter, lists)
        ]
        yield Problem(
            name,
            blame(bare),
            Words(
                f"`{name}` defaults to `{parameter.default}`, "
                f"but is not marked optional in {text.en}",
                f"`{name}` 的默认值为 `{parameter.default}`，但{text.zh}没有标注可选",
            ),
            Words(f"add {markers} after the type", f"在类型后加上 {markers}"),
            tuple(entry.head.span() for entry in [*bare.values(), *marked]),
            code=parameter.span,
            fix=fix_of(edits, safe=True),
        )
    for en, zh in beyond_signature(pair, context.preset):
        has, lacks = (en, zh) if en.optional else (zh, en)
        if has.optional and not (
            lacks.optional or _is_typed_optional(lacks) or _says_so(lacks, context.preset)
        ):
            yield _one_sided(has, lacks)


def _one_sided(marked: Entry, bare: Entry) -> Problem:
    text = language([marked.span.side])
    return Problem(
        marked.name,
        bare.span.side,
        Words(
            f"`{marked.name}` is marked optional only in {text.en}",
            f"只有{text.zh}把 `{marked.name}` 标注为可选",
        ),
        Words("mark it in both languages, or in neither", "中英文都应标注，或都不标注"),
        (bare.head.span(), marked.head.span()),
        severity="warning",
    )


@rule(
    kind="optional",
    severity="error",
    summary_zh="没有默认值的参数被标注为可选。",
    explanation_zh="""
    省略该参数的调用会失败。若标注的本意是接受 None，请把 `None` 写进类型。若条目提到了默认值，
    修复不安全。
    """,
    failing=[sample("axis", _PLAIN, _MARKED_ZH)],
    passing=[sample("axis", _PLAIN, _PLAIN_ZH), sample("*axis", _MARKED, _MARKED_ZH)],
    fixable=True,
)
def wrong_optional(pair: Pair, context: Context) -> Iterator[Problem]:
    """An entry is marked `optional` or `可选`, but the parameter has no default.

    A call that leaves the parameter out fails. If the marker was meant to say that None is
    accepted, put `None` among the types. The fix is unsafe where the entry speaks of a default.
    """
    lists = listings(pair, context)
    overloads = pair.code.overloads if pair.code else ()
    for name, parameter in lists.parameters.items():
        if parameter.default is not None or is_variadic(parameter):
            continue
        entries = lists.entries_of(name)
        marked = {side: entry for side, entry in entries.items() if entry.optional}
        variants = [overload.get(name) for overload in overloads]
        if not marked or any(variant is None or variant.default for variant in variants):
            continue
        text = language(marked)
        markers = [entry.optional for entry in marked.values() if entry.optional]
        written = quoted(marker.value for marker in markers)
        edits = [
            remove_marker(e)
            for e in marked.values()
            if _has_marker_word(e) and _speaks_alone(e, parameter, lists)
        ]
        yield Problem(
            name,
            blame(marked),
            Words(
                f"`{name}` has no default, but is marked optional in {text.en}",
                f"`{name}` 没有默认值，但{text.zh}把它标注为可选",
            ),
            Words(f"remove {written}", f"删除 {written}"),
            (
                *(marker.span() for marker in markers),
                *(entry.head.span() for side, entry in entries.items() if side not in marked),
            ),
            code=parameter.span,
            fix=fix_of(
                edits, safe=not any(mentions_default(e, context.preset) for e in marked.values())
            ),
        )


def _has_marker_word(entry: Entry) -> bool:
    """NumPy's `int, default 1` makes an entry optional too, but is no marker to copy or remove."""
    return entry.optional is not None and entry.optional.value.lower() != "default"


def _could_follow(entry: Entry, preset: Preset) -> bool:
    """Whether an entry has a place for the other language's marker, and nothing in its stead."""
    return (entry.brackets is not None or entry.type is not None) and not _says_so(entry, preset)


def _needs_none(entry: Entry, parameter: Parameter) -> bool:
    """A docstring that leaves the type to the annotation leaves the marker to the signature too.

    In numpydoc's `{'mean', 'sum'}`, the first choice is the default.
    """
    is_annotated = entry.span.tree == "source" and not entry.type and parameter.annotation
    has_choices = entry.type is not None and entry.type.value.startswith("{")
    return bool(is_annotated) or has_choices or _is_typed_optional(entry)


def _is_typed_optional(entry: Entry) -> bool:
    """`Optional[int]` is no marker, but a reader takes it for one, so none is asked for."""
    return entry.type is not None and entry.type.value.lstrip("`").startswith("Optional[")


def _says_so(entry: Entry, preset: Preset) -> bool:
    """Whether the text has the marker as a remark. A field has no brackets: its default will do."""
    if entry.head.value.startswith(":") and mentions_default(entry, preset):
        return True
    remark = preset.derive(_remark)
    return any(remark.search(s.plain.value) for block in entry.blocks for s in block.sentences)


def _remark(preset: Preset) -> re.Pattern[str]:
    marker = any_of(markup_conventions(preset).optional)
    return re.compile(rf"(?:^|[(（,，] ?)(?:{marker})(?:$|[)）,，.。;；])", re.IGNORECASE)


def _speaks_alone(entry: Entry, parameter: Parameter, lists: Listings) -> bool:
    """Whether the marker is right for every name of an entry such as `x, y (int): ...`."""
    names = lists.sides[entry.span.side].names_at[entry.span]
    return all((lists.parameters[n].default is None) == (parameter.default is None) for n in names)
