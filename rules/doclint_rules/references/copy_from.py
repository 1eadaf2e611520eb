"""`COPY-FROM: api[:name]` lines, which stand for an example of a docstring."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches

from doclint.config.dialect import dialect_of
from doclint.model.code import same_definition
from doclint.model.doc import sentences_by_passage, walk
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Text
from doclint.readers.examples import copied_block, copyable_blocks, snippets
from doclint.rule import Context, Example, rule

_PYTHON = '''\
def floor(x):
    """Rounds down.

    Examples:
        .. code-block:: python
            :name: scalar

            >>> floor(1.5)
    """

def ceil(x):
    """Rounds up.

    Examples:
        .. code-block:: python
            :name: up

            >>> ceil(1.5)

        .. code-block:: python
            :name: negative

            >>> ceil(-1.5)
    """
'''


def _example(target: str, api: str = "floor") -> Example:
    page = f".. py:function:: lib.{api}(x)\n\n取整。\n\n代码示例\n::::::::\n\nCOPY-FROM: {target}"
    return Example(_PYTHON, page)


@rule(
    kind="link",
    severity="error",
    summary_zh="COPY-FROM 指向的示例不存在。",
    failing=[_example("lib.flor"), _example("lib.floor:vector")],
    passing=[_example("lib.floor"), _example("lib.floor:scalar")],
    statuses=("paired", "opaque"),
    explanation_zh="""
    API 不存在，它的 docstring 在 `Examples:` 之下没有 `code-block:: python`，
    或者没有哪个代码块具有冒号之后的 `:name:`（或序号）。指向该 API 的任何名称都可以，
    包括定义它的模块中的名称。无法静态读取的 docstring 不予报告。
    """,
)
def broken_copy_from(pair: Pair, context: Context) -> Iterator[Problem]:
    """A COPY-FROM line leads to no example, so the built page has none.

    The API does not exist, its docstring has no `code-block:: python` under `Examples:`, or none of
    its blocks has the `:name:` (or the number) that follows the colon. Any name that leads to the
    API will do, that of its defining module included. A docstring that cannot be read statically
    is taken on trust.
    """
    for target, api, name in _requests(pair):
        fault = _absent_api(api, context) or _absent_example(api, name, pair, context)
        if fault:
            yield Problem("examples", "zh", *fault, (target.span(),), key=target.value)


@rule(
    kind="link",
    severity="warning",
    summary_zh="COPY-FROM 引用的是另一个 API 的示例。",
    failing=[_example("lib.ceil")],
    passing=[_example("lib.floor")],
    defers_to=("broken-copy-from",),
    explanation_zh="""
    只要对方的 docstring 提到了本页的 API，共用示例就没有问题。类使用其方法的示例也没有问题。
    """,
)
def foreign_copy_from(pair: Pair, context: Context) -> Iterator[Problem]:
    """A COPY-FROM line takes the example of another API, in which this one does not appear.

    Sharing an example is fine as long as its docstring names the API that the page is about. So is
    a class that takes an example from one of its methods.
    """
    short = pair.name.rpartition(".")[2]
    title = pair.page.title.value if pair.page and pair.page.title else short
    for target, api, _ in _requests(pair):
        if f"{api}.".startswith(f"{pair.name}.") or api.rpartition(".")[2] in (short, title):
            continue  # A title that names the other API too is `wrong-title`'s to report.
        if same_definition(context.locate(api), context.locate(pair.name)):
            continue
        used = re.compile(rf"(?<![A-Za-z0-9]){re.escape(short)}(?![A-Za-z0-9])")
        # A class is rightly shown by the example of the function that says it makes one.
        other = _docstring(api, pair, context)
        if other and copyable_blocks(other) and not used.search(other):
            yield Problem(
                "examples",
                "zh",
                Words(
                    f"COPY-FROM takes the example of `{api}`, which does not use `{short}`",
                    f"COPY-FROM 引用了 `{api}` 的示例，其中没有用到 `{short}`",
                ),
                Words(f"write `COPY-FROM: {pair.name}`", f"改为 `COPY-FROM: {pair.name}`"),
                (target.span(),),
                key=api,
            )


@rule(
    kind="example",
    severity="warning",
    summary_zh="页面只引用了多个具名示例中的一部分。",
    explanation_zh="""
    一行 COPY-FROM 只显示一个代码块，中文读者看不到其余的示例。给示例起名就是为了逐个引用，
    因此只统计 `Examples:` 之下带 `:name:` 的代码块。页面自己写出了代码时不予报告。
    """,
    failing=[_example("lib.ceil", "ceil"), _example("lib.ceil:negative", "ceil")],
    passing=[_example("lib.ceil:up\nCOPY-FROM: lib.ceil:2", "ceil"), _example("lib.floor")],
    defers_to=("broken-copy-from",),
)
def partial_copy_from(pair: Pair, context: Context) -> Iterator[Problem]:
    """A page copies only some of several named examples.

    A COPY-FROM line shows one block, so Chinese readers miss the others. Examples are named in
    order to be copied one by one, so only the blocks under `Examples:` that have a `:name:` count.
    A page that writes out code of its own is left alone.
    """
    docstring = _docstring(pair.name, pair, context) or ""
    if docstring.count(":name:") < 2 or any(s.in_examples for s in snippets(pair.zh)):
        return
    own = context.locate(pair.name)
    requests = [r for r in _requests(pair) if same_definition(context.locate(r[1]), own)]
    # A method's heading may copy a block of its class, so the whole page counts.
    page = context.text(requests[0][0].path) if requests else ""
    copied = [copied_block(docstring, name) for _, _, name in requests]
    left = [
        block.name
        for block in copyable_blocks(docstring)
        if block.name and block.in_examples and block not in copied
        if not re.search(rf"{re.escape(pair.name)}: ?{re.escape(block.name)}\s", f"{page}\n")
    ]
    if requests and left:
        target, api, _ = requests[-1]
        listing = ", ".join(f"`{name}`" for name in left)
        yield Problem(
            "examples",
            "zh",
            Words(f"the page does not copy the examples {listing}", f"页面没有引用示例 {listing}"),
            Words(f"add `COPY-FROM: {api}:{left[0]}`", f"请加上 `COPY-FROM: {api}:{left[0]}`"),
            (target.span(),),
            key=",".join(left) + "|",
        )


def _requests(pair: Pair) -> Iterator[tuple[Text, str, str]]:
    """Each line's target as it is written, the API in it, and the name of the block."""
    for passage, _ in sentences_by_passage(pair.zh):
        for block in walk(passage.blocks):
            if block.kind == "copy-from":
                api, _, name = block.text.value.replace("：", ":").partition(":")
                yield block.text, api.strip(), name.strip()


def _absent_api(api: str, context: Context) -> tuple[Words, Words] | None:
    if api and context.locate(api).status != "missing":
        return None
    advice = Words("name the API whose example this is", "请写出示例所属的 API")
    if api and (nearest := context.nearest(api)):
        advice = Words(f"did you mean `{nearest}`?", f"是否应为 `{nearest}`？")
    message = Words(
        f"COPY-FROM names `{api}`, which does not exist", f"COPY-FROM 的 `{api}` 不存在"
    )
    return message, advice


def _absent_example(
    api: str, name: str, pair: Pair, context: Context
) -> tuple[Words, Words] | None:
    docstring = _docstring(api, pair, context)
    sessions = dialect_of(context.preset).copy_sessions
    if docstring is None or copied_block(docstring, name, sessions=sessions):
        return None
    blocks = copyable_blocks(docstring)
    if not blocks and "${" in docstring:
        return None  # A template, which is filled in when the code runs.
    if not blocks or not name:
        return (
            Words(
                f"the docstring of `{api}` has no example to copy",
                f"`{api}` 的 docstring 中没有示例",
            ),
            Words(
                "add a `code-block:: python` under `Examples:`, or write the example on the page",
                "请在 `Examples:` 之下加上 `code-block:: python`，或把示例直接写在页面上",
            ),
        )
    advice = Words(f"give a block `:name: {name}`", f"请给代码块加上 `:name: {name}`")
    if nearest := get_close_matches(name, [b.name for b in blocks if b.name], n=1, cutoff=0):
        advice = Words(
            f"write `{nearest[0]}`, or {advice.en}", f"改为 `{nearest[0]}`，或{advice.zh[1:]}"
        )
    return Words(
        f"no example of `{api}` is named `{name}`", f"`{api}` 没有名为 `{name}` 的示例"
    ), advice


def _docstring(api: str, pair: Pair, context: Context) -> str | None:
    """None if it is not known until the code runs."""
    definition = pair.code if api == pair.name else context.define(api)
    text = definition and (definition.docstring or definition.constructor_docstring)
    return text.value if text else None
