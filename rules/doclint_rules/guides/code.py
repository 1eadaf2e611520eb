"""Code blocks and includes that differ between a guide's two pages."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.model.doc import INCLUDE, Block
from doclint.model.finding import LANGUAGE_NAMES, Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.model.text import other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import SETTLE, differs, excerpt, facing, guide, is_local_site

_OUTPUT = (
    "text",
    "txt",
    "log",
    "none",
    "output",
    "plain",
    "plaintext",
    "console",
    "markdown",
    "md",
    "mermaid",
)
_LOG_LINE = re.compile(r"\d\d:\d\d:\d\d|[│├└─|]\s|\d+%\|")
_COMMAND = re.compile(
    r"^\W*(?:python3?|pip3?|git|docker|cd|export|cmake|make|bash|sh|import|from|curl|conda)\b",
    re.MULTILINE,
)
_PLACEHOLDER = re.compile(r"x{3}|your|path[_/ -]to|[/_]to[/_]", re.IGNORECASE)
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

    for _, en, zh in facing(pair, context, "code", INCLUDE):
        if en.kind == INCLUDE:
            ours, theirs = (_EDITION.sub("", it.block.argument).lstrip("./") for it in (en, zh))
            if ours != theirs:
                message = differs(
                    Words("include", "引入文件"), en.block.argument, zh.block.argument
                )
                spans = zh.block.span, en.block.span
                yield Problem(en.section.where, "both", message, SETTLE, spans, f"{ours}|{theirs}")
            continue
        found = [
            it
            for it in code_differences(en.block, zh.block)
            if not any(is_local_site(text.value, context.preset) for text in it)
        ]
        if not found:
            continue
        found.sort(key=lambda it: bool(_PLACEHOLDER.search(f"{it.en} {it.zh}")))
        english, chinese = found[0]
        message = differs(_CODE, english.value, chinese.value)
        if not (english and chinese):
            having = english or chinese
            has, lacks = LANGUAGE_NAMES[having.side], LANGUAGE_NAMES[other_side(having.side)]
            message = Words(
                f"the {has.en} code has `{excerpt(having.value)}`, which the {lacks.en} lacks",
                f"{has.zh}的代码中有 `{excerpt(having.value)}`，{lacks.zh}中没有",
            )
        is_placeholder = _PLACEHOLDER.search(f"{english} {chinese}")
        yield Problem(
            en.section.where,
            "both",
            message,
            SETTLE,
            tuple(text.span() for it in found[:_MOST_SHOWN] for text in (it.zh, it.en)),
            key="|".join("".join(excerpt(it.value).replace("|", " ").split()) for it in found[0]),
            severity="info" if is_placeholder else _severity(en.block, zh.block),
        )


def _severity(*blocks: Block) -> Severity | None:
    from doclint.compare.guides.code import language_of

    code = "\n".join(block.text.value for block in blocks)
    languages = {language_of(block) for block in blocks} - {""}
    is_code = languages - set(_OUTPUT) or (not languages and _COMMAND.search(code))
    return None if is_code and not _LOG_LINE.search(code) else "info"
