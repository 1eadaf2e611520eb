"""`COPY-FROM: api[:name]` lines, which stand for an example of a docstring."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches

from doclint.model.code import Definition, same_definition
from doclint.model.doc import Block, Doc, sentences_by_passage, walk
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Text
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
        >>> ceil(1.5)
    """
'''


def _example(target: str) -> Example:
    page = (
        f".. py:function:: lib.floor(x)\n\n向下取整。\n\n代码示例\n::::::::\n\nCOPY-FROM: {target}"
    )
    return Example(_PYTHON, page)


@rule(
    kind="link",
    severity="error",
    summary_zh="COPY-FROM 指向的示例不存在。",
    failing=[_example("lib.flor"), _example("lib.floor:vector")],
    passing=[_example("lib.floor"), _example("lib.floor:scalar")],
    statuses=("paired", "opaque"),
)
def broken_copy_from(pair: Pair, context: Context) -> Iterator[Problem]:
    """A COPY-FROM line leads to no example, so the built page has none.

    The API does not exist, its docstring has no code block, or none of its blocks has the `:name:`
    (or the number) that follows the colon. Any name that leads to the API will do, that of its
    defining module included. A docstring that cannot be read statically is taken on trust.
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
        examples = _examples(api, pair, context)
        used = re.compile(rf"(?<![A-Za-z0-9]){re.escape(short)}(?![A-Za-z0-9])")
        # A class is rightly shown by the example of the function that says it makes one.
        other = context.define(api)
        if examples and other and other.docstring and not used.search(other.docstring.value):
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
    examples = _examples(api, pair, context)
    if examples is None:
        return None
    if not examples:
        return (
            Words(
                f"the docstring of `{api}` has no example to copy",
                f"`{api}` 的 docstring 中没有示例",
            ),
            Words(
                "add one there, or write it on the page", "请在 docstring 中补充，或直接写在页面上"
            ),
        )
    names = [example.name for example in examples if example.name]
    if not name or name in names or name in map(str, range(1, len(examples) + 1)):
        return None
    advice = Words(f"give a block `:name: {name}`", f"请给代码块加上 `:name: {name}`")
    if nearest := get_close_matches(name, names, n=1, cutoff=0):
        advice = Words(
            f"write `{nearest[0]}`, or {advice.en}", f"改为 `{nearest[0]}`，或{advice.zh[1:]}"
        )
    return Words(
        f"no example of `{api}` is named `{name}`", f"`{api}` 没有名为 `{name}` 的示例"
    ), advice


def _examples(api: str, pair: Pair, context: Context) -> list[Block] | None:
    """The code blocks of an API's docstring; None if it is not known until the code runs."""
    from doclint.readers.docstrings.reader import read_docstring

    definition = pair.code if api == pair.name else context.define(api)
    if definition is None:
        return None
    doc = pair.en if api == pair.name else read_docstring(definition, context.preset)
    blocks = [b for passage in doc.passages() for b in walk(passage.blocks) if b.kind == "code"]
    return blocks if blocks or _plainly_lacks_examples(definition, doc) else None


def _plainly_lacks_examples(definition: Definition, doc: Doc) -> bool:
    written = definition.docstring.value if definition.docstring else ""
    return bool(doc) and doc.section("examples") is None and "${" not in written
