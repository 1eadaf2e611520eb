"""Code blocks and includes that differ between a guide's two pages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from posixpath import splitext
from typing import TYPE_CHECKING

from doclint.languages.spelling import PLACEHOLDER
from doclint.model.doc import INCLUDE, Block, walk
from doclint.model.errors import InputError
from doclint.model.finding import LANGUAGE_NAMES, Problem, Severity, Words, key_on
from doclint.model.pair import Pair
from doclint.model.text import other_side
from doclint.readers.examples import Snippet, is_python
from doclint.rule import Context, rule
from doclint_rules.helpers.example_uses import syntax_tree
from doclint_rules.helpers.guides import (
    SETTLE,
    differs,
    excerpt,
    facing,
    guide,
    has_moved,
    is_local_site,
    spare_words,
    stands_among,
    stretches,
)

if TYPE_CHECKING:
    from doclint.compare.guides.code import CodeDifference
    from doclint.compare.guides.matching import Facing, Leaf

_OUTPUT = re.compile(r"te?xt|log|none|output|plain(?:text)?|console|markdown|md|mermaid")
_LOG_LINE = re.compile(r"\d\d:\d\d:\d\d|[│├└─]\s|^\s*\|[\s-]|\d+%\|", re.MULTILINE)
_COMMAND = re.compile(
    r"^\W*(?:python3?|pip3?|git|docker|cd|export|cmake|make|bash|sh|import|from|curl|conda)\b",
    re.MULTILINE,
)
_NESTED_KEYS = re.compile(r"^[a-z_]+:\n +[a-z_]+: ", re.MULTILINE)
_EDITION = re.compile(r"[/._-](?:zh[_-]?cn|zh|cn|en)(?![a-z])", re.IGNORECASE)
_OMISSION = re.compile(r"\.{3}|…|。{3}")
_MOST_SHOWN = 12
_CODE = Words("code", "代码")


def _fenced(code: str) -> str:
    return f"```shell\n{code}\n```"


@rule(
    kind="fact",
    severity="warning",
    summary_zh="指南两种语言中的代码或命令不同。",
    explanation_zh="""
    比较时不计注释、已翻译的字符串、空白、引号、选项的顺序，以及换用国内镜像的地址。
    程序输出中的差异只是提示。引入的文件不同、注释中的版本号或网址不同，
    缩进层级不同、漏掉续行符，以及只有一页的 Python 代码有语法错误，也会报告。
    """,
    failing=[guide(_fenced("lib load --retries 3"), _fenced("lib load --retries 5"))],
    passing=[guide(_fenced("lib load  # Once"), _fenced("# 只加载一次\nlib load"))],
    units=("guide",),
    defers_to=("broken-markdown",),
)
def guide_code_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """A guide's two pages have different code or commands.

    Comments, translated strings, spacing, quotes, the order of options and a mirror in China are
    set aside. A difference in a program's output is an `info`. An include of another file counts,
    as do a version or an address in a comment, a lost indent or backslash, and Python that is
    valid on one page alone.
    """
    from doclint.compare.guides.code import (
        code_differences,
        commented_differences,
        differ_beyond_comments,
    )
    from doclint.compare.guides.matching import are_unrelated

    spare = spare_words(stretches(pair, context))
    for en, zh, nearby in facing(pair, context, "code", INCLUDE):
        if en.kind == INCLUDE:
            yield from _include_problem(pair, en, zh)
            continue
        is_other_code = differ_beyond_comments(en.block, zh.block)
        found = code_differences(en.block, zh.block) if is_other_code else []
        found = [
            it
            for it in (*found, *commented_differences(en.block, zh.block))
            if not any(is_local_site(text.value, context.preset) for text in it)
            and not _has_moved(it, nearby)
        ]
        if not found or not are_unrelated([(en, zh)], 1):
            checks = (_syntax_problem, _nesting_problem) * is_other_code + (_continuation_problem,)
            problem = next((it for check in checks for it in check(en, zh)), None)
            if problem:
                yield problem
                found = [it for it in found if not _shares_a_line(it, problem)]
        if not found:
            continue
        stands_elsewhere = stands_among(en, spare["zh"]) or stands_among(zh, spare["en"])
        if stands_elsewhere and are_unrelated([(en, zh)], 1):
            continue
        found.sort(key=_is_placeholder)
        english, chinese = found[0]
        message = differs(_CODE, english.value, chinese.value)
        if not (english and chinese):
            having = english or chinese
            has, lacks = LANGUAGE_NAMES[having.side], LANGUAGE_NAMES[other_side(having.side)]
            message = Words(
                f"the {has.en} code has `{excerpt(having.value)}`, which the {lacks.en} lacks",
                f"{has.zh}的代码中有 `{excerpt(having.value)}`，{lacks.zh}中没有",
            )
        yield Problem(
            en.section.where,
            "both",
            message,
            SETTLE,
            tuple(text.span() for it in _first_of_each_line(found) for text in (it.zh, it.en)),
            key="|".join("".join(excerpt(it.value).replace("|", " ").split()) for it in found[0]),
            severity="info" if _is_placeholder(found[0]) else _severity(en.block, zh.block),
        )


def _shares_a_line(difference: CodeDifference, problem: Problem) -> bool:
    lines = {(it.side, it.line) for it in problem.locations}
    return any((it.side, it.span().line) in lines for it in difference)


def _first_of_each_line(found: Sequence[CodeDifference]) -> list[CodeDifference]:
    by_line: dict[int, CodeDifference] = {}
    for difference in found:
        by_line.setdefault(difference.en.span().line, difference)
    return list(by_line.values())[:_MOST_SHOWN]


def _is_placeholder(difference: CodeDifference) -> bool:
    """A file name that both have says nothing of the folders before it. A suffix is real."""
    english, chinese = (it.value.split("/") for it in difference)
    if len({splitext(it[-1])[1] for it in (english, chinese)} - {""}) > 1:
        return False
    shared = english[-1] == chinese[-1]
    return any(PLACEHOLDER.search("/".join(it[: len(it) - shared])) for it in (english, chinese))


def _syntax_problem(en: Leaf, zh: Leaf) -> Iterator[Problem]:
    """Python that only one page has right, as when a translation loses a bracket or an indent."""
    if not is_python(en.block):
        return
    shown = [Snippet(it.block.text, it.block.span, "", False) for it in (en, zh)]
    trees = [syntax_tree(it) for it in shown]
    for broken, sound, error, tree in zip(shown, shown[::-1], trees, trees[::-1], strict=True):
        if isinstance(error, InputError) and not isinstance(tree, InputError):
            line, sound_line = _first_difference(broken.code(), sound.code(), error.line)
            span = broken.line_span(line)
            if not _OMISSION.search(broken.code()[min(error.line, len(broken.code())) - 1]):
                name = LANGUAGE_NAMES[span.side]
                yield Problem(
                    en.section.where,
                    span.side,
                    Words(
                        f"only the {name.en} code cannot run: {error.reason}",
                        f"只有{name.zh}的代码无法运行：{error.reason_zh}",
                    ),
                    Words("write it as the other page has it", "请按另一页的写法修改"),
                    (span, sound.line_span(sound_line)),
                    key=key_on(span.side, "syntax"),
                )


def _first_difference(broken: Sequence[str], sound: Sequence[str], start: int) -> tuple[int, int]:
    """Python blames the line where a statement starts. These are the lines that differ in it."""
    ours, theirs = ([it.partition("#")[0].rstrip() for it in own] for own in (broken, sound))
    for kind, first, end, their_first, _ in SequenceMatcher(None, ours, theirs).get_opcodes():
        lines = "".join(ours[first:end])
        if kind != "equal" and end >= start and lines.strip() and lines.isascii():
            return max(first + 1, start), their_first + 1
    return start, start


def _nesting_problem(en: Leaf, zh: Leaf) -> Iterator[Problem]:
    from doclint.compare.guides.code import nesting_differences

    for english, chinese in nesting_differences(en.block, zh.block):
        shown = excerpt(english.value)
        message = Words(
            f"the two pages indent the line of `{shown}` to different depths",
            f"两页中 `{shown}` 所在行的缩进层级不同",
        )
        spans = chinese.span(), english.span()
        yield Problem(en.section.where, "both", message, SETTLE, spans, f"{shown}|indent")


def _continuation_problem(en: Leaf, zh: Leaf) -> Iterator[Problem]:
    from doclint.compare.guides.code import lost_continuations

    for broken, sound in lost_continuations(en.block, zh.block):
        name, shown = LANGUAGE_NAMES[broken.side], excerpt(broken.value)
        yield Problem(
            en.section.where,
            broken.side,
            Words(
                f"the {name.en} command ends before `{shown}`",
                f"{name.zh}的命令在 `{shown}` 之前就结束了",
            ),
            Words("end the line before it with `\\`", "请在上一行末尾加上 `\\`"),
            (broken.span(), sound.span()),
            key_on(broken.side, f"{shown}|continuation"),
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


def _has_moved(difference: CodeDifference, nearby: Sequence[Facing]) -> bool:
    """Only code that one block lacks can have."""
    if all(difference):
        return False
    lone = difference.en or difference.zh
    first_line = lone.value.split("\n")[0].strip()
    return has_moved(lone.side, nearby, lambda leaf, it: it in leaf.block.text.value, first_line)


def _severity(*blocks: Block) -> Severity | None:
    from doclint.compare.guides.code import language_of

    code = "\n".join(block.text.value for block in blocks)
    languages = {language_of(block) for block in blocks} - {""}
    looks_like_code = _COMMAND.search(code) or _NESTED_KEYS.search(code)
    is_code = not all(map(_OUTPUT.fullmatch, languages)) if languages else looks_like_code
    return None if is_code and not _LOG_LINE.search(code) else "info"
