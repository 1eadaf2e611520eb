"""The top of a page: its label, its title and its directive must be there and name one API."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from doclint.model.code import same_definition
from doclint.model.doc import walk
from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.page import Declaration
from doclint.model.pair import Pair
from doclint.model.text import Span, Text
from doclint.readers.pages.layout import layout_of
from doclint.readers.pages.naming import name_from_path
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.references.destinations import resolve
from doclint_rules.helpers.references.index import DocsIndex

_DOTTED_NAME = re.compile(r"[A-Za-z_][\w.]{0,200}", re.ASCII)
_MISSPELT = 0.8

_PYTHON = '''\
def floor(x):
    """Rounds down."""

def ceil(x):
    """Rounds up."""
'''


def _example(
    label: str = "floor", title: str = "floor", body: str = ".. py:function:: lib.floor(x)"
) -> Example:
    page = f".. _cn_api_lib_{label}:\n\n{title}\n-----\n\n{body}\n\n向下取整。"
    return Example(_PYTHON, page, page_path="lib/floor_cn.rst")


@rule(
    kind="style",
    severity="warning",
    summary_zh="页面的标签与 API 名称不符。",
    failing=[_example(label="math_floor")],
    passing=[_example()],
    statuses=("paired", "opaque"),
    defers_to=("wrong-title",),
    fixable=True,
    explanation_zh="""
    其他页面根据 API 的名称推出标签来引用它：预设的 `layout.label-prefix`，
    加上把点换成下划线的名称。换用别的标签，这些引用就会失效。API 有多个公开名称时，
    标签可以跟随页面路径中的那个。页面完全没有标签时只给出提示。预设没有前缀时，标签不受限制。
    如果有页面引用旧标签，修复会保留它，并加上正确的标签。
    """,
)
def wrong_label(pair: Pair, context: Context) -> Iterator[Problem]:
    """The page's label is not the one that its API's name gives.

    Other pages refer to an API by a label that they work out from its name: the preset's
    `layout.label-prefix`, then the name with underscores for dots. Under any other label those
    references lead nowhere. Where an API has several public names, the label may follow the one in
    the page's path. A page without any label is only worth a look. A preset without a prefix
    leaves labels free. Where a page refers to the old label, the fix keeps it beside the right one.
    """
    page, layout = pair.page, layout_of(context.preset)
    if page is None or page.parent or page.markup != "rst" or not layout.label_prefix:
        return
    right = layout.label_of(pair.name)
    if page.label is None:
        if page.title is not None:
            yield Problem(
                "page",
                "zh",
                Words("the page has no label", "页面没有标签"),
                Words(f"start it with `.. _{right}:`", f"请在开头加上 `.. _{right}:`"),
                (page.title.span(),),
                severity="info",
            )
        return
    written = page.label.value
    # Sphinx ignores the case of labels.
    if written.removesuffix(layout.twin_suffix).lower() == right.lower():
        return
    other = name_from_path(page.span.path, written, layout)
    follows_path = written.removesuffix(layout.twin_suffix) == layout.label_of(other)
    if follows_path and same_definition(context.locate(other), context.locate(pair.name)):
        return
    holder = DocsIndex(context).file_of("label", right)
    if holder == page.span.path:
        return  # It has both.
    yield Problem(
        "page",
        "zh",
        Words(
            f"the label is `{written}`, but the page is about `{pair.name}`",
            f"标签是 `{written}`，但页面描述的是 `{pair.name}`",
        ),
        Words(f"write `{right}`", f"改为 `{right}`"),
        (page.label.span(),),
        key=written,
        fix=None if holder else _relabelling(page.label, right, pair, context),
    )


def _relabelling(label: Text, right: str, pair: Pair, context: Context) -> Fix:
    """No reference may be left without its label."""
    index, span = DocsIndex(context), label.span()
    rename = (Edit(span, right),)
    if not index.file_of("reference", label.value):
        return Fix(rename, safe=True)
    if index.file_of("label", label.value) != span.path:
        return Fix(rename, safe=True)  # Another page has it too, and keeps it.
    named = resolve(label.value.removeprefix(layout_of(context.preset).label_prefix), context)
    if named and not same_definition(named, context.locate(pair.name)):
        return Fix(rename, safe=False)  # The references may mean either API.
    margin = " " * max(span.column - len(".. _") - 1, 0)
    return Fix((Edit(span.at_start(), f"{right}:\n{margin}.. _"),), safe=True)


@rule(
    kind="link",
    severity="warning",
    summary_zh="页面标题与指令声明的不是同一个 API。",
    failing=[_example(title="ceil"), _example(title="flor"), _example(title="lib_floor")],
    passing=[_example(), _example(title="Rounding")],
    statuses=("paired", "opaque"),
    explanation_zh="""
    这通常说明页面是从相邻页面复制来的。两者都可能是错的一方，因此没有自动修复。
    与标题一致的标签或 COPY-FROM 行也算在这条结果中。用普通词语或同一 API 的别名作标题没有问题。
    """,
)
def wrong_title(pair: Pair, context: Context) -> Iterator[Problem]:
    """The title names another API than the directive does, or misspells it.

    It is the mark of a page that was copied from its neighbour. Either may be the wrong one, so
    there is no fix. A label or COPY-FROM line that goes with the title is part of this finding.
    A title in ordinary words, or another name of the same API, is fine.
    """
    page = pair.page
    if page is None or page.title is None or page.parent:
        return
    title = page.title.value.replace("\\", "").strip("`").removesuffix("()")
    if not _DOTTED_NAME.fullmatch(title) or f".{pair.name}".endswith(f".{title}"):
        return
    module, _, short = pair.name.rpartition(".")
    other = title if "." in title else f"{module}.{title}"
    target = context.locate(other)
    if target.kind == "module" or same_definition(target, context.locate(pair.name)):
        return
    is_label = title == pair.name.replace(".", "_")
    if target.status != "python" and not (
        is_label or _is_misspelt(other.rpartition(".")[2], short)
    ):
        return
    yield Problem(
        "page",
        "zh",
        Words(
            f"the title says `{title}`, but the directive declares `{pair.name}`",
            f"标题是 `{title}`，但指令声明的是 `{pair.name}`",
        ),
        Words(
            "make the label, title and directive name one API", "请让标签、标题和指令指向同一个 API"
        ),
        (page.title.span(), page.head.span(), *_agreeing(page, other, context)),
        key=title,
    )


def _is_misspelt(title: str, name: str) -> bool:
    """`Floor` over `floor` is a title's capital letter."""
    return title not in (name, name.capitalize()) and (
        SequenceMatcher(None, title.lower(), name.lower()).ratio() >= _MISSPELT
    )


def _agreeing(page: Declaration, other: str, context: Context) -> Iterator[Span]:
    if page.label and page.label.value == layout_of(context.preset).label_of(other):
        yield page.label.span()
    for passage in page.doc.passages():
        for block in walk(passage.blocks):
            if block.kind == "copy-from" and block.text.value.partition(":")[0] == other:
                yield block.text.span()


@rule(
    kind="signature",
    severity="error",
    summary_zh="API 页面缺少声明指令。",
    failing=[_example(body="参数\n::::\n\n- **x** (float) - 输入。")],
    passing=[_example()],
    statuses=("paired", "opaque", "no-source"),
    explanation_zh="""
    预设开启 `layout.name-from-path` 时，列出了参数或返回值的页面被视为描述其路径所指的 API，
    并按此检查。
    """,
)
def missing_directive(pair: Pair, context: Context) -> Iterator[Problem]:
    """A page about one API has no directive, so it shows no signature.

    With the preset's `layout.name-from-path`, a page that lists parameters or a result is taken to
    be about the API that its path names, and is checked as such.
    """
    page = pair.page
    if page is None or page.directive is not None or page.parent is not None:
        return
    if page.translated is not None or page.markup != "rst":  # The other forms need no directive.
        return
    directive = f".. py:{'class' if page.kind == 'class' else 'function'}:: {pair.name}(...)"
    yield Problem(
        "signature",
        "zh",
        Words(f"no directive declares `{pair.name}`", f"没有声明 `{pair.name}` 的指令"),
        Words(f"add `{directive}` under the title", f"请在标题下加上 `{directive}`"),
        (page.head.span(),),
    )


@rule(
    kind="signature",
    severity="error",
    summary_zh="页面上的签名无法解析。",
    failing=[Example("from ._native import f", ".. py:function:: lib.f(x, axis=(0, 1)")],
    passing=[Example("from ._native import f", ".. py:function:: lib.f（x，axis=(0, 1)）:")],
    statuses=("paired", "opaque", "no-source"),
    defers_to=("wrong-signature",),
    explanation_zh="""
    括号或引号没有闭合，或者缺少逗号。全角标点、类型注解以及末尾的逗号或冒号会按本意读取。
    已知代码的签名时，改由 `wrong-signature` 报告，并附带修复。
    """,
)
def unreadable_signature(pair: Pair, context: Context) -> Iterator[Problem]:
    """The signature on the page cannot be read.

    A bracket or a quotation mark is not closed, or a comma is missing. Full-width punctuation,
    annotations and a trailing comma or colon are read as they are meant. Where the code's signature
    is known, `wrong-signature` reports this instead, with a fix.
    """
    page = pair.page
    if page is not None and (error := page.signature_error):
        yield Problem(
            "signature",
            "zh",
            Words(f"the signature cannot be read: {error.en}", f"无法解析签名：{error.zh}"),
            Words("write it as it would stand after `def`", "请按 `def` 之后的写法书写"),
            (page.head.span(),),
        )
