"""A declaration that is typed so wrongly that its API would drop out of the check."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.page import Page
from doclint.model.text import Span
from doclint.rule import Context, Example, rule, whole_file

_KINDS = "function|class|(?:static|class)?method|property|attribute|data|exception|decorator"
_MARKS = "[ :：;；.。]"
_DECLARATION = re.compile(
    r"^[ \t]*(?P<marker>(?:[.。．｡…·,，、] ?){1,3}[ \u3000:]*"
    rf"(?P<domain>(?:p[a-z]|[a-z]y|yp){_MARKS}{{1,3}})?"
    rf"(?P<kind>{_KINDS}) ?[:：;；](?(domain)|[:：]){_MARKS}{{0,3}})"
    r"(?=[A-Za-z_][\w.]*(?:[(（]|[ \t]*$))",
    re.MULTILINE,
)
_WELL_FORMED = re.compile(r"\.\. +(?:py:)?[a-z]+ ?:: +")

_PYTHON = 'def f(x):\n    """Returns the input."""'
_PAGE = ".. py:function:: lib.f(x)\n\n返回输入。"


@rule(
    kind="input",
    severity="error",
    summary_zh="声明 API 的指令写错了，该 API 因此未被检查。",
    explanation_zh="""
    Sphinx 会把 `.. py::function::` 当作注释，把 `。。 py:function::` 当作普通文字，都不给出警告。
    构建出的页面里没有这个 API，它的文档也不会与 docstring 比较。
    """,
    failing=[
        Example(_PYTHON, _PAGE.replace("py:", "py::")),
        Example(_PYTHON, _PAGE.replace("..", "。。")),
    ],
    passing=[Example(_PYTHON, _PAGE)],
    fixable=True,
)
@whole_file
def mistyped_declaration(page: Page, context: Context) -> Iterator[Problem]:
    """The directive that declares an API is mistyped, so the API goes unchecked.

    Sphinx takes `.. py::function::` for a comment and `。。 py:function::` for text, and warns of
    neither. The built page lacks the API, and its text is not compared with the docstring.
    """
    text = context.text(page.path) if page.markup == "rst" else ""
    read = {declaration.head.position(0)[0] for declaration in page.declarations}
    read.update(problem.line for problem in page.problems)
    line, counted = 1, 0
    for match in _DECLARATION.finditer(text):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        written, right = match["marker"], f".. py:{match['kind']}::"
        if line in read or _WELL_FORMED.fullmatch(written):
            continue
        start, end = (offset - match.start() + 1 for offset in match.span("marker"))
        span = Span("zh", page.path, line, start, line, end)
        yield Problem(
            "page",
            "zh",
            Words(
                f"Sphinx does not read `{written.strip()}` as a directive, so it declares no API",
                f"Sphinx 不会把 `{written.strip()}` 当作指令，因此它没有声明任何 API",
            ),
            Words(f"write `{right}`", f"请写成 `{right}`"),
            (span,),
            key=page.path,
            fix=Fix((Edit(span, f"{right} "),), safe=True),
        )
