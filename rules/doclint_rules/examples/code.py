"""The examples of both languages, read but never run."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from doclint.model.doc import walk
from doclint.model.errors import InputError
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.readers.examples import Snippet, snippets
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.example_uses import syntax_tree

_LONGEST_QUOTE = 70
# Python's own words can name a line of the example, which is no line of the file.
_LINE_NUMBER = re.compile(r" on line \d+| \(detected at line \d+\)")


def _example(en: str, zh: str = "") -> Example:
    def block(code: str, margin: str) -> str:
        lines = [".. code-block:: python", "", *(f"    {line}" for line in code.split("\n"))]
        return "\n".join((margin + line).rstrip() for line in lines)

    python = f'def f(x):\n    """Double it.\n\n    Examples:\n{block(en, " " * 8)}\n    """\n'
    chinese = block(zh, "") if zh else "COPY-FROM: lib.f"
    return Example(
        python, f".. py:function:: lib.f(x)\n\n加倍。\n\n代码示例\n::::::::\n\n{chinese}\n"
    )


@rule(
    kind="example",
    severity="error",
    summary_zh="示例代码不是合法的 Python。",
    failing=[_example(">>> f([1, 2)\n[2, 4]"), _example(">>> f(1)", "f（1）")],
    passing=[_example(">>> for x in (1, 2):\n...     print(f(x))\n2\n4", "print(f(1))  # 输出 2")],
    statuses=("paired", "opaque"),
    explanation_zh="""
    解析两种语言的示例小节中的 Python 代码块和 `>>>` 会话，不含提示符和输出。不运行任何代码，
    那是 `doclint examples` 的工作。标有 `+SKIP` 或有意演示 SyntaxError 的示例不检查。
    """,
)
def example_syntax(pair: Pair, context: Context) -> Iterator[Problem]:
    """An example is not valid Python.

    The Python blocks and `>>>` sessions of the Examples section are parsed, in both languages,
    without their prompts and output. Nothing is run: that is the job of `doclint examples`. An
    example that is marked `+SKIP`, or that shows a SyntaxError on purpose, is left alone.
    """
    for snippet in (*snippets(pair.en), *snippets(pair.zh)):
        value = snippet.text.value
        if not snippet.in_examples or "+SKIP" in value or "SyntaxError" in value:
            continue
        if isinstance(error := syntax_tree(snippet), InputError):
            code = snippet.code()
            number = min(error.line, len(code))
            line = _shortened(code[number - 1])
            reason, reason_zh = (_LINE_NUMBER.sub("", r) for r in (error.reason, error.reason_zh))
            yield Problem(
                where="examples",
                side=snippet.span.side,
                message=Words(
                    f"the example fails at `{line}`: {reason}", f"示例在 `{line}` 处{reason_zh}"
                ),
                advice=Words("mend the code", "修正这段代码"),
                locations=(snippet.line_span(number),),
                key=line,
            )


class _Statement(NamedTuple):
    code: str
    """In a normal form, without comments and with uniform spaces and quotes."""
    snippet: Snippet
    line: int


@rule(
    kind="example",
    severity="warning",
    summary_zh="中文页面内嵌的示例与英文示例的代码不同。",
    failing=[_example(">>> y = f(1)\n>>> print(y)\n2", "y = f(3)\nprint(y)")],
    passing=[_example(">>> print('twice', f(1))\ntwice 2", 'print("两倍", f( 1 ))  # 两倍 2')],
    explanation_zh="""
    比较的是语句，因此提示符、输出、注释、排版和翻译过的字符串都不算差异。页面可以省略整个示例。
    以英文为准，因为 `doclint examples` 运行的是英文示例；使用 `COPY-FROM` 可以让两者始终一致。
    """,
)
def example_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """An example written out on the Chinese page has other code than the English one.

    Statements are compared, so prompts, output, comments, layout and translated strings do not
    count. The page may leave out whole examples. The English is taken to be right, since it is the
    one that `doclint examples` runs; a `COPY-FROM` line keeps the two the same for good.
    """
    chinese = [_statements(snippet) for snippet in snippets(pair.zh) if snippet.in_examples]
    if not chinese or any(
        b.kind == "copy-from" for p in pair.zh.passages() for b in walk(p.blocks)
    ):
        return
    english = [_statements(snippet) for snippet in snippets(pair.en) if snippet.in_examples]
    if not english or not all(english):
        return
    together = [statement for statements in english for statement in statements]
    if _first_difference(together, [s for statements in chinese for s in statements]) is None:
        return
    for zh in filter(None, chinese):
        en = max(english, key=lambda candidate: _likeness(candidate, zh))
        if (index := _first_difference(en, zh)) is not None:
            yield _mismatch(en, zh, index)


def _mismatch(en: list[_Statement], zh: list[_Statement], index: int) -> Problem:
    english, chinese = (f"`{_shortened(s[index].code)}`" if s[index:] else "" for s in (en, zh))
    places = (statements[min(index, len(statements) - 1)] for statements in (zh, en))
    return Problem(
        where="examples",
        side="zh",
        message=Words(
            f"the Chinese example has {chinese or 'no more code'} "
            f"where the English one has {english or 'no more code'}",
            f"中文示例此处{'是 ' + chinese if chinese else '已经结束'}，"
            f"英文示例{'是 ' + english if english else '已经结束'}",
        ),
        advice=Words("copy the English example's code", "改用英文示例的代码"),
        locations=tuple(place.snippet.line_span(place.line) for place in places),
        key=_unshared(en, zh) or f"{english} / {chinese}",
    )


def _unshared(en: list[_Statement], zh: list[_Statement]) -> str:
    """Every statement that one side alone has, so that a baseline hides no further one."""
    ours, theirs = (
        [s.code for s in one if all(s.code != o.code for o in other)]
        for one, other in ((en, zh), (zh, en))
    )
    translated = {code for a in ours for b in theirs if _is_translation(a, b) for code in (a, b)}
    halves = [
        ", ".join(f"`{_shortened(code)}`" for code in side if code not in translated)
        for side in (ours, theirs)
    ]
    return " / ".join(halves) if any(halves) else ""


def _statements(snippet: Snippet) -> list[_Statement]:
    tree = syntax_tree(snippet)
    if not isinstance(tree, ast.Module):
        return []
    return [_Statement(ast.unparse(node), snippet, node.lineno) for node in tree.body]


def _likeness(en: list[_Statement], zh: list[_Statement]) -> float:
    return SequenceMatcher(None, [s.code for s in en], [s.code for s in zh]).quick_ratio()


def _first_difference(en: list[_Statement], zh: list[_Statement]) -> int | None:
    for index, (english, chinese) in enumerate(zip(en, zh, strict=False)):
        if english.code != chinese.code and not _is_translation(english.code, chinese.code):
            return index
    return None if len(en) == len(zh) else min(len(en), len(zh))


def _is_translation(en: str, zh: str) -> bool:
    """Whether the statements differ only in their strings, of which some are in Chinese."""
    return not zh.isascii() and _without_strings(en) == _without_strings(zh)


def _without_strings(code: str) -> str:
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


def _shortened(code: str) -> str:
    line = " ".join(code.split())
    return line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + "…"
