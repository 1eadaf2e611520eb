"""Code blocks and includes that differ between a guide's two pages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from doclint.model.doc import INCLUDE, Block, walk
from doclint.model.finding import LANGUAGE_NAMES, Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.model.text import other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import (
    PLACEHOLDER,
    SETTLE,
    differs,
    excerpt,
    facing,
    guide,
    is_local_site,
    spare_words,
    stands_among,
    stretches,
)

if TYPE_CHECKING:
    from doclint.compare.guides.code import CodeDifference
    from doclint.compare.guides.matching import Facing, Leaf

_OUTPUT = re.compile(r"te?xt|log|none|output|plain(?:text)?|console|markdown|md|mermaid")
_LOG_LINE = re.compile(r"\d\d:\d\d:\d\d|[│├└─|]\s|\d+%\|")
_COMMAND = re.compile(
    r"^\W*(?:python3?|pip3?|git|docker|cd|export|cmake|make|bash|sh|import|from|curl|conda)\b",
    re.MULTILINE,
)
_EDITION = re.compile(r"[/._-](?:zh[_-]?cn|zh|cn|en)(?![a-z])", re.IGNORECASE)
_MOST_SHOWN = 4
_CODE = Words("code", "代码")


def _fenced(code: str) -> str:
    return f"```shell\n{code}\n```"


@rule(
    kind="fact",
    severity="warning",
    summary_zh="指南两种语言中的代码或命令不同。",
    explanation_zh="""
    比较时不计注释、已翻译的字符串、空白、引号、选项的顺序，以及换用国内镜像的地址。
    程序输出中的差异只是提示。引入的文件不同也会报告。
    """,
    failing=[guide(_fenced("lib load --retries 3"), _fenced("lib load --retries 5"))],
    passing=[guide(_fenced("lib load  # Once"), _fenced("# 只加载一次\nlib load"))],
    units=("guide",),
)
def guide_code_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """A guide's two pages have different code or commands.

    Comments, translated strings, spacing, quotes, the order of options and a mirror in China are
    set aside. A difference in a program's output is an `info`. An include of another file counts.
    """
    from doclint.compare.guides.code import code_differences
    from doclint.compare.guides.matching import are_unrelated

    spare = spare_words(stretches(pair, context))
    for en, zh, nearby in facing(pair, context, "code", INCLUDE):
        if en.kind == INCLUDE:
            yield from _include_problem(pair, en, zh)
            continue
        found = [
            it
            for it in code_differences(en.block, zh.block)
            if not any(is_local_site(text.value, context.preset) for text in it)
            and not _has_moved(it, nearby)
        ]
        if not found or _are_swapped(en, zh, nearby):
            continue
        stands_elsewhere = stands_among(en, spare["zh"]) or stands_among(zh, spare["en"])
        if stands_elsewhere and are_unrelated([(en, zh)], 1):
            continue
        found.sort(key=lambda it: bool(PLACEHOLDER.search(f"{it.en} {it.zh}")))
        english, chinese = found[0]
        message = differs(_CODE, english.value, chinese.value)
        if not (english and chinese):
            having = english or chinese
            has, lacks = LANGUAGE_NAMES[having.side], LANGUAGE_NAMES[other_side(having.side)]
            message = Words(
                f"the {has.en} code has `{excerpt(having.value)}`, which the {lacks.en} lacks",
                f"{has.zh}的代码中有 `{excerpt(having.value)}`，{lacks.zh}中没有",
            )
        is_placeholder = PLACEHOLDER.search(f"{english} {chinese}")
        yield Problem(
            en.section.where,
            "both",
            message,
            SETTLE,
            tuple(text.span() for it in found[:_MOST_SHOWN] for text in (it.zh, it.en)),
            key="|".join("".join(excerpt(it.value).replace("|", " ").split()) for it in found[0]),
            severity="info" if is_placeholder else _severity(en.block, zh.block),
        )


def _include_problem(pair: Pair, en: Leaf, zh: Leaf) -> Iterator[Problem]:
    """Includes in another order are no difference."""
    english, chinese = (
        {_file(block) for it in doc.sections for block in walk(it.blocks) if block.name == INCLUDE}
        for doc in (pair.en, pair.zh)
    )
    ours, theirs = _file(en.block), _file(zh.block)
    if ours not in chinese or theirs not in english:
        message = differs(Words("include", "引入文件"), en.block.argument, zh.block.argument)
        spans = zh.block.span, en.block.span
        yield Problem(en.section.where, "both", message, SETTLE, spans, f"{ours}|{theirs}")


def _file(include: Block) -> str:
    return _EDITION.sub("", include.argument).lstrip("./")


def _are_swapped(en: Leaf, zh: Leaf, nearby: Sequence[Facing]) -> bool:
    """Whether two examples only stand in the other order."""
    from doclint.compare.guides.code import code_differences

    return any(
        not (code_differences(en.block, theirs.block) or code_differences(ours.block, zh.block))
        for ours, theirs in nearby
        if ours and theirs and ours is not en and ours.kind == "code"
    )


def _has_moved(difference: CodeDifference, nearby: Sequence[Facing]) -> bool:
    """Whether code that one block lacks stands in a block nearby, in that language alone."""
    if all(difference):
        return False
    lone = (difference.en or difference.zh).value.split("\n")[0].strip()
    for en, zh in nearby:
        ours, theirs = (en, zh) if difference.en else (zh, en)
        if (
            theirs
            and lone in theirs.block.text.value
            and not (ours and lone in ours.block.text.value)
        ):
            return True
    return False


def _severity(*blocks: Block) -> Severity | None:
    from doclint.compare.guides.code import language_of

    code = "\n".join(block.text.value for block in blocks)
    languages = {language_of(block) for block in blocks} - {""}
    is_code = not all(map(_OUTPUT.fullmatch, languages)) if languages else _COMMAND.search(code)
    return None if is_code and not _LOG_LINE.search(code) else "info"
