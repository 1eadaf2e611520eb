"""Markup that Sphinx warns of, or silently renders as something that was not meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.page import Page
from doclint.model.pair import Status
from doclint.model.text import Text
from doclint.rule import Context, Example, rule
from doclint_rules.helpers import markup_wording as wording
from doclint_rules.helpers.examples import described
from doclint_rules.helpers.written import WrittenText, each_text

if TYPE_CHECKING:
    from doclint.readers.markup.strict.reading import MarkupFault

_ANY: tuple[Status, ...] = ("paired", "opaque", "no-source")
_ESCAPE = re.compile(r"\\(?:([abfrtv0-7])[A-Za-z]*|n[a-z]*|x[0-9a-fA-F]{2}|.)", re.DOTALL)
_OPENING = re.compile(r"[rR][uU]?(?:\"{1,3}|'{1,3})$")
_TEX_AFTER_N = (
    "nabla",
    "ne",
    "neq",
    "neg",
    "not",
    "notin",
    "nu",
    "nonumber",
    "newline",
    "nolimits",
)


def _page(text: str) -> Example:
    return described("Smooth a signal.", text)


def _docstring(text: str) -> Example:
    return described(text, "平滑信号。")


def _problem(
    written: WrittenText, fault: MarkupFault, said: Mapping[str, wording.Saying]
) -> Problem:
    values = {"text": written.quote(fault.start, fault.end), "name": fault.detail}
    message_en, advice_en, message_zh, advice_zh = (t.format(**values) for t in said[fault.cause])
    return written.problem(
        fault.start,
        fault.end,
        Words(message_en, message_zh),
        Words(advice_en, advice_zh),
        edits=fault.edits,
        safe=fault.safe,
    )


def _problems(written: WrittenText, said: Mapping[str, wording.Saying]) -> list[Problem]:
    return [_problem(written, f, said) for f in written.reading.faults if f.cause in said]


@rule(
    kind="style",
    severity="warning",
    summary_zh="行内标记无法按预期渲染。",
    explanation_zh="""
    标记紧挨着汉字或字母、没有闭合、内侧有空格、互相嵌套，或者角色写错了。
    页面上会出现反引号、星号或角色名，
    Sphinx 往往不给警告。全角逗号、句号和冒号可以紧挨标记；左括号不能紧跟在标记之后。
    """,
    failing=[
        _page("使用长度为``x`` 的窗口。"),
        _page("形状与 ``x` 相同。"),
        _docstring("Scales by :math: `2^x`."),
    ],
    passing=[_page("窗口（``x``）的长度为 :math:`2 * x`，即 x*2。")],
    statuses=_ANY,
    fixable=True,
)
@each_text
def broken_inline_markup(written: WrittenText, context: Context) -> Iterator[Problem]:
    """Inline markup does not render as it was meant.

    It touches a Chinese character or a letter, is not closed, has a space inside its marks, is
    nested, or has a mistyped role. The page then shows backquotes, stars or the role's name, often
    with no warning from Sphinx. A full-width comma, stop or colon may touch markup; an opening
    bracket may not follow it.
    """
    yield from _problems(written, wording.INLINE)
    for use in _undefined(written, "substitution", context):
        # A name can be defined for all pages in conf.py, but `|x|` is an absolute value.
        if not re.fullmatch(r"\|[^\W\d][\w .-]{2,}\|", use.detail):
            yield _problem(written, use, wording.INLINE)


@rule(
    kind="style",
    severity="warning",
    summary_zh="链接不会被渲染成链接。",
    explanation_zh="""
    链接缺少结尾的下划线或 `<` 前的空格，用了 Markdown 的写法，
    网址紧挨着汉字，或者 `name_` 指向的目标不存在。
    本规则不访问网络，不检查网址是否有效。
    """,
    failing=[
        _page("参见 `论文 <https://example.org/a>` 。"),
        _page("参见 [论文](https://example.org/a)。"),
        _docstring("Like smooth_ but in place."),
    ],
    passing=[
        _page("参见 `论文 <https://example.org/a>`_ 和 指南_ 。\n\n.. _指南: https://example.org")
    ],
    statuses=_ANY,
    fixable=True,
)
@each_text
def broken_link_markup(written: WrittenText, context: Context) -> Iterator[Problem]:
    """A link will not become one.

    It lacks its final underscore or the space before `<`, it is written as in Markdown, a bare
    address touches Chinese, or `name_` refers to a target that the file does not define. Nothing
    is fetched, so whether an address answers is not checked.
    """
    yield from _problems(written, wording.LINKS)
    for use in _undefined(written, "target", context):
        yield _problem(written, use, wording.LINKS)


def _undefined(written: WrittenText, cause: str, context: Context) -> Iterator[MarkupFault]:
    """Targets belong to the built page, which may join several docstrings, files or entries."""
    reading, owner = written.reading, written.owner
    uses = [use for use in reading.uses if use.cause == cause and use.detail not in reading.names]
    if not uses or (isinstance(owner, Page) and hasattr(owner, "messages")):
        return
    is_whole = not isinstance(owner, Page) or (written.path == owner.path and reading.names)
    if not is_whole and not (isinstance(owner, Page) and owner.declarations):
        return  # A fragment, whose page may define them.
    is_page = isinstance(owner, Page)
    paths = [owner.path, *owner.includes] if isinstance(owner, Page) else [written.path]
    for use in uses:
        name = use.detail
        # A citation is known to all pages, and a docstring's footnote may be on the page.
        if name[0] == "[" and not name[1:-1].isdigit() and (name[1] != "#" or not is_page):
            continue
        forms = f"_{name}:", f"_`{name}`", f".. {name}", f"`{name} <"
        around = (_lower(context.text(path)) for path in paths)
        if not any(form in text for text in around if name in text for form in forms):
            yield use


@lru_cache(4)
def _lower(text: str) -> str:
    """The docstrings of one module follow each other."""
    return text.lower()


@rule(
    kind="style",
    severity="warning",
    summary_zh="指令写错了，或者没有内容。",
    explanation_zh="""
    指令没有内容、内容没有缩进、与内容之间缺少空行，或者名称、冒号、选项写错了。
    写错的指令会被 Sphinx 当作注释，连同其内容一起消失，且没有任何警告。扩展提供的指令不受检查。
    """,
    failing=[
        _page("平滑信号。\n\n.. note::\n不检查输入。"),
        _docstring("Smooth a signal.\n\n.. warning:\n    The input is not checked."),
        _docstring("Smooth a signal.\n\n.. code-block:: python\n    y = f(x)"),
    ],
    passing=[_page("平滑信号。\n\n.. note::\n    不检查输入。")],
    statuses=_ANY,
    fixable=True,
)
@each_text
def broken_directive(written: WrittenText, context: Context) -> Iterator[Problem]:
    """A directive is mistyped, or has no content.

    Its content is missing, is not indented or lacks the blank line before it, or its name, colons
    or options are wrong. Sphinx takes a mistyped directive for a comment and drops it with its
    content, without a warning. The directives of extensions are left alone.
    """
    unread = written.owner.problems if isinstance(written.owner, Page) else ()
    for problem in _problems(written, wording.DIRECTIVES):
        place = problem.locations[0]
        # What kept a page from being read as it is written is `unreadable-file`'s.
        if not any((error.path, error.line) == (place.path, place.line) for error in unread):
            yield problem


@rule(
    kind="style",
    severity="warning",
    summary_zh="列表、表格、标题或缩进块无法按预期渲染。",
    explanation_zh="""
    缺少空行、缩进不对，或者表格的边框、单元格对不上（一个汉字占两列）。
    docstring 按 Sphinx 的 napoleon 扩展的方式读取。
    """,
    failing=[
        _page("支持两种方式：\n- 均值\n- 中位数"),
        _page("平滑信号。\n\n- 均值\n- 中位数\n两者都保持长度不变。"),
        _page("平滑信号。\n\n+------+\n| 均值   |\n+------+"),
    ],
    passing=[_page("支持两种方式：\n\n- 均值\n- 中位数\n\n+------+\n| 均值 |\n+------+")],
    statuses=_ANY,
    fixable=True,
)
@each_text
def broken_block(written: WrittenText, context: Context) -> Iterator[Problem]:
    """A list, table, title or indented block breaks.

    A blank line is missing, a line is indented wrongly, or the borders or cells of a table do not
    line up; a Chinese character is two columns wide. Docstrings are read as Sphinx's napoleon
    extension reads them.
    """
    yield from _problems(written, wording.BLOCKS)


@rule(
    kind="style",
    severity="info",
    summary_zh="标题的下划线比标题短。",
    explanation_zh="""
    Sphinx 会给出警告，但标题仍能正常显示，因此默认只是提示。
    使用 `sphinx-build -W` 的项目可以调高它的级别。
    """,
    failing=[_page("平滑信号。\n\n代码示例\n:::::\n\n略。")],
    passing=[_page("平滑信号。\n\n代码示例\n::::::::\n\n略。")],
    statuses=_ANY,
    fixable=True,
)
@each_text
def short_underline(written: WrittenText, context: Context) -> Iterator[Problem]:
    """A title's underline is shorter than the title.

    Sphinx warns, but shows the title as it was meant, so this is only worth a look. A project that
    builds with `sphinx-build -W` will want to raise its severity.
    """
    yield from _problems(written, wording.UNDERLINES)


@rule(
    kind="style",
    severity="warning",
    summary_zh="公式不是合法的 TeX。",
    explanation_zh="""
    括号、`\\left` 或环境没有配对，缺少参数，上下标重复，或者常用命令拼错了。
    Sphinx 不给警告，读者看到的是 MathJax 的报错。
    其他未知命令可能是项目自定义的宏，不予报告。
    """,
    failing=[_page("计算 :math:`\\frac{x}{2` 。"), _docstring("Computes :math:`\\sqart{x}`.")],
    passing=[_page("计算 :math:`\\left\\{ \\frac{x_i^2}{2} \\right.` 。")],
    statuses=_ANY,
    fixable=True,
)
@each_text
def broken_formula(written: WrittenText, context: Context) -> Iterator[Problem]:
    """A formula is not valid TeX.

    A brace, `\\left` or environment is not paired, an argument is missing, a symbol has two
    subscripts, or a common command is misspelt. Sphinx is silent, and the reader sees an error from
    MathJax. Any other unknown command may be a macro of the project, and is left alone.
    """
    for formula in written.reading.formulas:
        from doclint.readers.markup.strict.tex import tex_faults

        for fault in tex_faults(written.value, formula):
            yield _problem(written, fault, wording.FORMULAS)


@rule(
    kind="style",
    severity="warning",
    summary_zh="反斜杠在 Sphinx 读到之前就被 Python 转义掉了。",
    explanation_zh="""
    在没有 `r` 前缀的 docstring 中，`\\times` 是一个制表符加 `imes`，`\\frac` 是一个换页符加 `rac`。
    修复会把反斜杠写成两个；也可以给 docstring 加上 `r` 前缀。
    """,
    failing=[
        Example(
            'def f():\n    """Gives :math:`2 \\times 2`."""', ".. py:function:: lib.f()\n\n求积。"
        )
    ],
    passing=[_docstring("Gives :math:`2 \\times 2`.")],
    statuses=_ANY,
    fixable=True,
)
@each_text
def eaten_backslash(written: WrittenText, context: Context) -> Iterator[Problem]:
    """Python takes a backslash for an escape before Sphinx sees it.

    In a docstring without the prefix `r`, `\\times` is a tab and `imes`, and `\\frac` is a form
    feed and `rac`. The fix doubles the backslash; giving the docstring the prefix does as well.
    """
    if isinstance(written.owner, Page):
        return
    whole = written.text.span()
    # Reading has turned `\\n` into a line end, which the file lacks.
    if "\\" not in written.value and written.value.count("\n") <= whole.end_line - whole.line:
        return
    opening = context.quote(whole._replace(column=1, end_line=whole.line, end_column=whole.column))
    if _OPENING.search(opening):
        return
    source = Text.at(context.quote(whole), "en", whole.path, whole.line, whole.column)
    eaten = [m for m in _ESCAPE.finditer(source.value) if _is_eaten(m)]
    if eaten:
        first = eaten[0]
        places = [source.span(match.start(), match.start()) for match in eaten]
        said = (text.format(text=first[0]) for text in wording.EATEN)
        message_en, advice_en, message_zh, advice_zh = said
        span = source.span(*first.span())
        yield Problem(
            written.where(span),
            "en",
            Words(message_en, message_zh),
            Words(advice_en, advice_zh),
            (span,),
            key=",".join(sorted({match[0] for match in eaten})) + "|",
            fix=Fix(tuple(Edit(place, "\\") for place in places), safe=True),
        )


def _is_eaten(escape: re.Match[str]) -> bool:
    """A `\\n` or `\\t` in prose may be meant, and click's help texts have `\\b` on a line alone."""
    text, (start, end) = escape.string, escape.span()
    if escape[0][1:] in _TEX_AFTER_N or (escape[1] and escape[0][2:].islower() and end - start > 3):
        return True
    if not escape[1] and escape[0][1] != "n":
        return False
    before = text[text.rfind("\n", 0, start) + 1 : start]
    is_code = before.lstrip().startswith((">>>", "...")) or before.count("``") % 2 == 1
    return (
        is_code
        or before[-1:] in ("'", '"', "`")
        or (escape[1] not in (None, "t") and end - start > 2)
    )
