"""Entries of a parameter list that are unknown, misspelt, repeated or out of order."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.model.doc import PARAMETER_SECTIONS, Doc, Entry, walk
from doclint.model.finding import Part, Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.model.text import Side, other_side
from doclint.rule import Context, Preset, rule
from doclint_rules.helpers.examples import sample
from doclint_rules.helpers.structure.blame import blame, fix_of, language, quoted
from doclint_rules.helpers.structure.conventions import has_partial_list, points_at_neighbour
from doclint_rules.helpers.structure.entry_edits import rename, reorder
from doclint_rules.helpers.structure.exemptions import is_inherited
from doclint_rules.helpers.structure.listing import (
    Listing,
    Listings,
    is_variadic,
    listings,
    words_in,
)

_WORD = re.compile(r"\w+", re.ASCII)
_X, _X_ZH = "x (Table): The table.", "**x** (Table) - 表格。"
_KEY, _KEY_ZH = "column (str): The column.", "**column** (str) - 列名。"
_RIGHT = sample("x, column", [_X, _KEY], [_X_ZH, _KEY_ZH])


@rule(
    kind="params",
    severity="error",
    summary_zh="参数列表中的名称与代码不一致。",
    explanation_zh="""
    若某个条目的名称代码中没有，但它与列表缺少的某个参数名字相近，或恰好处在该参数的位置上，就认
    为它指的是该参数。正文中没有沿用的拼写错误可以安全修复。若是另一个词，修复不安全：该条目描述
    的可能是已经删除的东西。若另一种语言给该参数的类型完全不同，则不提供修复。
    """,
    failing=[
        sample("x, column", [_X, "colunm (str): The column."], [_X_ZH, _KEY_ZH]),
        sample("x, column", [_X, _KEY], ["**input** (Table) - 表格。", _KEY_ZH]),
    ],
    passing=[_RIGHT],
    fixable=True,
)
def misnamed_parameter(pair: Pair, context: Context) -> Iterator[Problem]:
    """A parameter is listed under a name that is not the code's.

    An entry with an unknown name is taken for a parameter that the list lacks if the two names are
    nearly the same, or if it stands just where that parameter should. The fix is safe for a slip of
    spelling that the prose does not repeat. For another word it is unsafe: the entry may describe
    something that is gone. There is none if the other language gives the parameter quite another
    type.
    """
    lists = listings(pair, context)
    for name, parameter in lists.parameters.items():
        wrong = {s: it.misnamed[name] for s, it in lists.sides.items() if name in it.misnamed}
        if not wrong:
            continue
        text, written = language(wrong), quoted(it.entry.name for it in wrong.values())
        plain = [it for it in wrong.values() if it.plainly]
        counterparts = [e for side, e in lists.entries_of(name).items() if side not in wrong]
        renamed = plain or [it for it in wrong.values() if _fits_type(it.entry, counterparts)]
        edits = [rename(it.entry, name, context) for it in renamed]
        is_used = any(_is_used(it.entry, lists.sides[side].doc) for side, it in wrong.items())
        entries = [*(it.entry for it in wrong.values()), *counterparts]
        yield Problem(
            name,
            blame(wrong),
            Words(
                f"`{name}` is listed as {written} in {text.en}",
                f"{text.zh}把 `{name}` 写成了 {written}",
            ),
            Words(f"rename the entry to `{name}`", f"将参数名改为 `{name}`"),
            tuple(entry.name_text.span() for entry in entries),
            key=written,
            code=parameter.span,
            fix=fix_of(edits, safe=bool(plain) and not is_used),
            severity="warning" if is_variadic(parameter) else None,
        )


def _is_used(entry: Entry, doc: Doc) -> bool:
    """Whether the prose has the entry's name too, and not as an ordinary word."""
    for sentence in (it for passage in doc.passages() for it in passage.sentences()):
        plain = sentence.plain.value
        marked = [plain[inline.start : inline.end] for inline in sentence.inlines]
        if entry.name in (_WORD.findall(plain) if "_" in entry.name else marked):
            return True
    return False


def _fits_type(entry: Entry, counterparts: list[Entry]) -> bool:
    types = [
        set(re.findall(r"\w+", e.type.value.lower())) for e in (entry, *counterparts) if e.type
    ]
    return not types or bool(set.intersection(*types))


@rule(
    kind="params",
    severity="error",
    summary_zh="参数列表中有代码不接受的参数。",
    explanation_zh="""
    代码若有 `*args` 或 `**kwargs`，很可能也接受这个名称。这时该条目只是警告，而且仅在另一种语言
    完全没有提到它时才报告。对继承的方法则为提示，因为子类的页面很可能在说明星号参数的含义。
    """,
    failing=[sample("x", [_X], [_X_ZH, _KEY_ZH])],
    passing=[_RIGHT, sample("x, **options", [_X, _KEY], [_X_ZH, _KEY_ZH])],
)
def unknown_parameter(pair: Pair, context: Context) -> Iterator[Problem]:
    """A parameter list has an entry for something that the code does not take.

    Where the code takes `*args` or `**kwargs` it may well accept the name. The entry is then a
    warning, and only if the other language does not name it anywhere. It is `info` on an inherited
    method, since a subclass's page may well say what the stars stand for there.
    """
    lists = listings(pair, context)
    if pair.signature is None:
        return
    extra: dict[str, dict[Side, Entry]] = {}
    for side, listing in lists.sides.items():
        for entry in listing.extra:
            extra.setdefault(entry.name, {})[side] = entry
    if extra and any(is_variadic(parameter) for parameter in lists.parameters.values()):
        yield from _one_sided_keywords(lists, "info" if is_inherited(pair) else "warning")
        return
    for name, entries in extra.items():
        text = language(entries)
        yield Problem(
            name,
            blame(entries),
            Words(
                f"`{name}` is listed in {text.en}, but the code takes no such parameter",
                f"{text.zh}列出了 `{name}`，但代码中没有这个参数",
            ),
            Words("remove the entry", "删除这一项"),
            tuple(entry.name_text.span() for entry in entries.values()),
            code=pair.signature.span,
        )


def _one_sided_keywords(lists: Listings, severity: Severity) -> Iterator[Problem]:
    for side, listing in lists.sides.items():
        opposite = lists.sides.get(other_side(side))
        if not listing.extra or opposite is None or not opposite.entries:
            continue
        named, text = words_in(opposite.doc.sections), language([side])
        for entry in listing.extra:
            if entry.name not in named:
                yield Problem(
                    entry.name,
                    # The docstring stands beside the code, so it is the likelier to be right.
                    "zh",
                    Words(
                        f"`{entry.name}` is not in the signature, and only {text.en} lists it",
                        f"签名中没有 `{entry.name}`，且只有{text.zh}列出了它",
                    ),
                    Words(
                        "list it in both languages if the code accepts it, and else in neither",
                        "若代码接受此参数，中英文都应列出；否则都不应列出",
                    ),
                    (entry.name_text.span(), opposite.entries[-1].head.span())[
                        :: 1 if side == "zh" else -1
                    ],
                    severity=severity,
                )


@rule(
    kind="params",
    severity="warning",
    summary_zh="同一个参数在列表中出现了两次。",
    explanation_zh="""
    第二个条目通常是复制来的，本应改成另一个参数的条目。
    """,
    failing=[sample("x, column", [_X, _KEY], [_X_ZH, _KEY_ZH, _X_ZH])],
    passing=[_RIGHT],
)
def repeated_parameter(pair: Pair, context: Context) -> Iterator[Problem]:
    """A parameter list has two entries of the same name.

    The second is usually a copy that was meant to become the entry of another parameter.
    """
    repeated: dict[str, dict[Side, Entry]] = {}
    for side, listing in listings(pair, context).sides.items():
        for entry in listing.repeated:
            repeated.setdefault(entry.name, {}).setdefault(side, entry)
    for name, entries in repeated.items():
        text = language(entries)
        yield Problem(
            name,
            blame(entries),
            Words(f"`{name}` is listed twice in {text.en}", f"{text.zh}重复列出了 `{name}`"),
            Words(
                "remove one of the entries, or correct its name", "删除其中一项，或改正它的参数名"
            ),
            tuple(entry.name_text.span() for entry in entries.values()),
        )


@rule(
    kind="params",
    severity="warning",
    summary_zh="参数列表的顺序与代码不一致。",
    explanation_zh="""
    按位置传参的读者会以列表为准。仅限关键字的参数可以按任意顺序排列。修复会整条移动，不改动条目
    的内容。若条目依赖相邻的条目（如“同上”），修复不安全。
    """,
    failing=[sample("x, column", [_X, _KEY], [_KEY_ZH, _X_ZH])],
    passing=[_RIGHT, sample("*, x, column", [_KEY, _X], [_KEY_ZH, _X_ZH])],
    fixable=True,
)
def parameter_order(pair: Pair, context: Context) -> Iterator[Problem]:
    """A parameter list is not in the order of the code.

    A reader who passes arguments by position goes by the list. Keyword-only parameters may stand in
    any order. The fix moves whole entries and changes nothing in them. It is unsafe for an entry
    that leans on its neighbour, as "same as above" does.
    """
    lists = listings(pair, context)
    rank = {
        name: index
        for index, (name, parameter) in enumerate(lists.parameters.items())
        if parameter.kind in ("positional-only", "positional")
    }
    wrong = {s: found for s, it in lists.sides.items() if (found := _disorder(it, rank))}
    if not wrong or pair.signature is None:
        return
    edits, places, moved, is_safe = [], [], set(), True
    for entries in wrong.values():
        names = sorted(entries, key=rank.__getitem__)
        astray = [name for name, due in zip(entries, names, strict=True) if name != due]
        moved.update(astray)
        is_safe &= all(_is_movable(entries[name], context.preset) for name in astray)
        places.append(entries[astray[0]].name_text.span())
        edits.append(reorder([*entries.values()], [entries[name] for name in names], context))
    text, right = language(wrong), quoted(name for name in rank if name in moved)
    written = quoted(name for entries in wrong.values() for name in entries if name in moved)
    yield Problem(
        "parameters",
        blame(wrong),
        Words(
            f"the parameters are out of order in {text.en}: {written}; the code has {right}",
            f"{text.zh}的参数顺序为 {written}，代码中为 {right}",
        ),
        Words("list them in the order of the code", "按代码中的顺序排列"),
        tuple(places),
        key=right,
        parts=tuple(Part(side, name) for side in wrong for name in rank if name in moved),
        code=pair.signature.span,
        fix=fix_of(edits, safe=is_safe),
        severity="info" if has_partial_list(pair, context.preset) else None,
    )


def _is_movable(entry: Entry, preset: Preset) -> bool:
    """A note or formula that ends an entry may belong to the whole list."""
    if any(block.kind not in ("paragraph", "list") for block in entry.blocks[-1:]):
        return False
    return not any(points_at_neighbour(block.text.value, preset) for block in walk(entry.blocks))


def _disorder(listing: Listing, rank: dict[str, int]) -> dict[str, Entry]:
    """The positional entries of the first section that is out of order."""
    for section in listing.doc.sections:
        if section.kind in PARAMETER_SECTIONS:
            inside = set(section.entries)
            entries = {n: e for n, e in listing.found.items() if n in rank and e in inside}
            if list(entries) != sorted(entries, key=rank.__getitem__):
                return entries
    return {}
