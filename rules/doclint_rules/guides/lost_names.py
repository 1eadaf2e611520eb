"""Names in code that one of a guide's counterpart paragraphs leaves out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from doclint.model.finding import LANGUAGE_NAMES, Problem, Words, key_on
from doclint.model.pair import Pair
from doclint.model.text import Text, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.content.wording import say_it_too
from doclint_rules.helpers.guides import (
    Value,
    excerpt,
    facing,
    guide,
    has_moved,
    is_local_note,
    mismatch,
)

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Facing, Leaf


@rule(
    kind="fact",
    severity="warning",
    summary_zh="指南的一种语言漏掉了代码中的名称。",
    explanation_zh="""
    该名称是一组名称之一，或是列表项的开头。
    """,
    failing=[guide("Set `path` and `max_retries`.", "设置 `path`。")],
    passing=[guide("Call `load` on it.", "加载它。")],
    units=("guide",),
    defers_to=("guide-name-mismatch", "guide-number-mismatch", "broken-markdown"),
)
def guide_missing_name(pair: Pair, context: Context) -> Iterator[Problem]:
    """One language of a guide leaves out a name in code.

    The name is one of a list, or starts an item.
    """
    for en, zh, nearby in facing(pair, context, "paragraph", "item"):
        translates_code = not all(map(str.isascii, zh.code))  # Such as a placeholder in a path.
        if en.code == zh.code or translates_code or is_local_note(zh.text, context.preset):
            continue
        english = _lost_name(en, zh, nearby, context)
        chinese = _lost_name(zh, en, nearby, context)
        if english and chinese:
            ours, theirs = (Value(it.value, it.value, it.span()) for it in (english, chinese))
            yield mismatch(en, Words("name", "名称"), ours, theirs)
        elif name := english or chinese:
            yield _problem(name, zh if english else en)


def _lost_name(ours: Leaf, theirs: Leaf, nearby: list[Facing], context: Context) -> Text | None:
    from doclint.compare.guides.identifiers import mentions

    for name in _needed_names(ours, theirs, context.text(theirs.block.span.path)):
        if not has_moved(name.side, nearby, lambda leaf, it: mentions(leaf.text, it), name.value):
            return name
    return None


def _needed_names(ours: Leaf, theirs: Leaf, other_page: str) -> Iterator[Text]:
    """Those of our names that their paragraph lacks, and that even a free translation keeps."""
    from doclint.compare.guides.identifiers import identifiers, listed_beside, mentions

    are_items = ours.starts_item and theirs.starts_item
    for name in identifiers(ours, unless_in=theirs.text):
        is_first = are_items and name.sentence is ours.sentences[0] and name.code.start == 0
        is_new_entry = is_first and not mentions(other_page, name.text.value)
        if is_new_entry or any(mentions(theirs.text, it) for it in listed_beside(name)):
            yield name.text


def _problem(name: Text, theirs: Leaf) -> Problem:
    has, lacking, shown = LANGUAGE_NAMES[name.side], other_side(name.side), excerpt(name.value)
    return Problem(
        theirs.section.where,
        lacking,
        Words(f"only the {has.en} names `{shown}`", f"只有{has.zh}提到了 `{shown}`"),
        say_it_too(lacking),
        (theirs.block.span, name.span()),
        key_on(lacking, name.value),
    )
