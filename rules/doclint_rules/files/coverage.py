"""Coverage: an API that lacks its code, its page or its docstring."""

from __future__ import annotations

from collections.abc import Iterator

from doclint.model import shell
from doclint.model.finding import ANYWHERE, LANGUAGE_NAMES, Part, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Side
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.references.exports import not_exported

_PYTHON = 'def smooth():\n    """Smooths the curve."""'
_PAGE = ".. py:function:: lib.smooth()\n\n平滑曲线。"


@rule(
    kind="coverage",
    severity="error",
    summary_zh="页面描述的 API 在源码中不存在。",
    explanation_zh="""
    该 API 已改名、移动或删除，或者页面拼错了名称。报告会给出名称最接近的公开 API。
    不存在的类，其方法不再重复报告。
    原生或生成的 API 属于 `opaque`，不算问题。属性可以由任何代码设置，因此只作提示。

    如果页面有意使用与源码不同的名称，请把它加入 `aliases`。
    """,
    failing=[Example(_PYTHON, _PAGE.replace("smooth", "smoothe"))],
    passing=[Example(_PYTHON, _PAGE)],
    statuses=("no-source",),
)
def unknown_api(pair: Pair, context: Context) -> Iterator[Problem]:
    """The page is about an API that the source does not have.

    The API was renamed, moved or removed, or the page misspells it. The finding names the public
    API whose name is nearest. The methods of a class that does not exist are not reported again.
    A native or generated API is `opaque` and is no fault. An attribute, which any code can set on
    an object, is only worth a look.

    If the pages use another name than the source on purpose, add it to `aliases`.
    """
    page = pair.page
    if page is None or (page.parent and context.locate(page.parent).status == "missing"):
        return
    message = Words(f"the source has no `{pair.name}`", f"源码中没有 `{pair.name}`")
    advice = Words("correct the name, or remove the text", "请更正名称，或删除这段文档")
    if unexported := not_exported(pair.name, context):
        message = unexported
        advice = Words("export it, or correct the name", "请导出它，或更正名称")
    elif nearest := context.nearest(pair.name):
        message = Words(
            f"{message.en}; did you mean `{nearest}`?", f"{message.zh}；是否应为 `{nearest}`？"
        )
    yield Problem(
        "page",
        "zh",
        message,
        advice,
        (page.head.span(),),
        severity="info" if page.parent and page.kind == "attribute" else None,
    )


@rule(
    kind="coverage",
    severity="info",
    summary_zh="公开 API 没有中文页面。",
    explanation_zh="""
    `doclint new` 可以生成初稿。要保证一定比例的 API 有文档，
    可使用 `doclint coverage --fail-under`，或提高本规则的级别。
    """,
    failing=[Example(f'{_PYTHON}\n\ndef sharpen():\n    """Sharpens the curve."""', _PAGE)],
    passing=[Example(f"{_PYTHON}\n\ndef _sharpen(): ...", _PAGE)],
    statuses=("no-page",),
)
def missing_page(pair: Pair, context: Context) -> Iterator[Problem]:
    """A public API has no Chinese page.

    `doclint new` starts one. To hold a project to a share of documented APIs, use
    `doclint coverage --fail-under`, or raise this rule's severity.
    """
    if pair.code is not None and pair.page is None:
        command = shell.command("new", pair.name)
        yield Problem(
            "page",
            "zh",
            Words(f"`{pair.name}` has no Chinese page", f"`{pair.name}` 没有中文页面"),
            Words(f"start one with `{command}`", f"可用 `{command}` 生成初稿"),
            (pair.code.span,),
        )


@rule(
    kind="coverage",
    severity="warning",
    summary_zh="API 有中文文档，但没有英文 docstring。",
    explanation_zh="""
    英文读者什么也看不到，页面也只能与签名比较。
    装饰器或存根背后的编译模块可能在运行时提供 docstring，这些 API 只作提示。
    """,
    failing=[Example("def smooth(): ...", _PAGE)],
    passing=[Example(_PYTHON, _PAGE)],
)
def missing_docstring(pair: Pair, context: Context) -> Iterator[Problem]:
    """An API has Chinese text but no docstring.

    English readers get nothing, and there is nothing to compare the page with but the signature.
    A decorator can supply a docstring when the code runs, and so can the compiled module behind a
    stub, so those APIs are only worth a look.
    """
    code, page = pair.code, pair.page
    if code is None or page is None or page.translated or pair.en or not pair.zh:
        return
    if code.docstring and code.docstring.value.strip():
        return  # A template, which is filled in when the code runs.
    decorated = set(code.decorators) - {"property", "staticmethod", "classmethod"}
    yield Problem(
        "description",
        "en",
        Words(f"`{pair.name}` has no docstring", f"`{pair.name}` 没有 docstring"),
        Words("write one that says what the page says", "请参照中文页面补写"),
        (code.span, page.head.span()),
        parts=_all_text("en"),
        severity="info" if decorated or code.span.path.endswith(".pyi") else None,
    )


@rule(
    kind="coverage",
    severity="warning",
    summary_zh="页面声明了 API，但没有任何说明。",
    explanation_zh="只报告一条，而不是为 docstring 的每个句子和参数各报告一条。",
    failing=[Example(_PYTHON, ".. py:function:: lib.smooth()")],
    passing=[Example(_PYTHON, _PAGE)],
)
def empty_page(pair: Pair, context: Context) -> Iterator[Problem]:
    """The page declares an API and says nothing about it, though the docstring does.

    This is one finding, in the place of one for each sentence and parameter of the docstring.
    """
    if pair.page is None or pair.zh or pair.en.span is None:
        return
    if any(passage.sentences() for passage in pair.en.passages() if passage.where != "examples"):
        yield Problem(
            "description",
            "zh",
            Words(f"the page has no text for `{pair.name}`", f"页面没有 `{pair.name}` 的说明"),
            Words("translate the docstring", "请翻译英文 docstring"),
            (pair.page.head.span(), pair.en.span),
            parts=_all_text("zh"),
        )


def _all_text(side: Side) -> tuple[Part, ...]:
    """Whatever a first, short text still lacks is part of the fault of having had none."""
    rules = "one-sided-*", "missing-parameter*", "missing-returns"
    return tuple(Part(side, "", rule, ANYWHERE) for rule in rules)


def _bilingual(docstring: str) -> Example:
    both = 'def sharpen():\n    """锐化曲线。\n\n    Sharpens the curve.\n    """'
    return Example(f'{both}\n\ndef smooth():\n    """{docstring}"""', "", "bilingual", "index.txt")


@rule(
    kind="coverage",
    severity="info",
    summary_zh="docstring 只有一种语言。",
    explanation_zh="""
    适用于在 docstring 里同时写两种语言的项目。`doclint coverage` 把这样的 API 算作未翻译。
    """,
    failing=[_bilingual("Smooths the curve."), _bilingual("平滑曲线。")],
    passing=[_bilingual("平滑曲线。 / Smooths the curve.")],
    statuses=("paired", "no-page", "opaque"),
)
def one_language_docstring(pair: Pair, context: Context) -> Iterator[Problem]:
    """A docstring has only one of the two languages.

    This is for projects that keep both in their docstrings. `doclint coverage` counts such an API
    as not translated.
    """
    page = pair.page
    if page and page.translated == (0, 1) and not page.follows_english:
        side: Side = "en" if pair.zh else "zh"
        name = LANGUAGE_NAMES[side]
        yield Problem(
            "page",
            side,
            Words(f"the docstring has no {name.en}", f"docstring 没有{name.zh}"),
            Words(f"add the {name.en} part", f"请补上{name.zh}部分"),
            (page.head.span(),),
        )
