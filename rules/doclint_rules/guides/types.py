"""Types that differ where both pages of a guide describe one name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.compare.types.comparison import difference, is_readable
from doclint.compare.types.parsing import fingerprint, parse_type
from doclint.compare.types.vocabulary import TypeNames
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import Value, facing, guide, mismatch

_TYPED_NAME = re.compile(r"([A-Za-z_][\w.]*) ?[(（]([ -'*-~，]+)[)）] ?(?:[:：]|$)", re.ASCII)


@rule(
    kind="type",
    severity="warning",
    summary_zh="指南的两种语言为同一名称给出了不同的类型。",
    explanation_zh="只比较段落或表格行开头的名称后、括号中的类型，且两者须各有一个对方没有的类型。",
    failing=[guide("- `retries` (int): How often.", "- `retries` (bool)：次数。")],
    passing=[guide("- `retries` (int, optional): How often.", "- `retries`（int，可选）：次数。")],
    units=("guide",),
)
def guide_type_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """A guide's two pages give a name different types.

    The name starts a paragraph or row, and each has a type in its brackets that the other lacks.
    """
    for en, zh, _ in facing(pair, context, "paragraph", "item"):
        texts = [leaf.sentences[0].plain for leaf in (en, zh) if leaf.sentences]
        heads = [head for text in texts if (head := _TYPED_NAME.match(text.value))]
        if len(heads) < 2 or heads[0][1] != heads[1][1] or heads[0][2] == heads[1][2]:
            continue
        names = context.preset.derive(TypeNames)
        unions = [parse_type(head[2], names) for head in heads]
        is_known = any(it.name in names.known for union in unions for it in union)
        are_types = is_known and all(map(is_readable, unions))
        if are_types and all(difference(unions[0], unions[1], names, loosely=True)):
            ours, theirs = (
                Value(f"{head[1]} {fingerprint(union)}", head[2], text.span(*head.span(2)))
                for text, head, union in zip(texts, heads, unions, strict=True)
            )
            yield mismatch(en, Words("type", "类型"), ours, theirs)
