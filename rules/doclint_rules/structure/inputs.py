"""The inputs of a layer, which both languages list apart from its parameters."""

from __future__ import annotations

from collections.abc import Iterator

from doclint.compare.layers import inputs_of
from doclint.model.doc import Entry, Section
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import other_side
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.structure.blame import language
from doclint_rules.helpers.structure.listing import words_in


def _example(*names: str) -> Example:
    python = '''
        class Blend:
            """Mix two images.

            Inputs:
                - **front** (Tensor) - An image.
                - **back** (Tensor) - An image.
            """
    '''
    entries = "".join(f"        - **{name}** (Tensor) - 图像。\n" for name in names)
    page = f".. py:class:: lib.Blend\n\n    混合两张图像。\n\n    输入：\n{entries}"
    return Example(python, page, "mindspore")


@rule(
    kind="params",
    severity="warning",
    summary_zh="中英文列出的输入不一致。",
    explanation_zh="""
    输入是指预设 `layers.inputs` 所列标题（如 Inputs 和“输入”）之下的条目。只要另一种语言在该
    标题下任何地方提到这个名称，就算已经列出。
    """,
    failing=[_example("front"), _example("front", "rear")],
    passing=[_example("front", "back")],
)
def input_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages list different inputs for a layer.

    The inputs are the entries under a heading in the preset's `layers.inputs`, such as Inputs and
    输入. One that the other language names anywhere under that heading counts as listed.
    """
    en = inputs_of(pair.en, context.preset)
    zh = en and inputs_of(pair.zh, context.preset)
    if not (en and zh and en.entries and zh.entries):
        return
    english, chinese = _unmatched(en, zh), _unmatched(zh, en)
    if len(english) == len(chinese):
        yield from map(_renamed, english, chinese)
    else:
        yield from (_lacking(entry, zh) for entry in english)
        yield from (_lacking(entry, en) for entry in chinese)


def _unmatched(own: Section, opposite: Section) -> list[Entry]:
    """An entry without a type may be a symbol's gloss or the key of a dict."""
    named = words_in([opposite])
    return [entry for entry in own.entries if entry.type and entry.name not in named]


def _renamed(en: Entry, zh: Entry) -> Problem:
    return Problem(
        en.name,
        "both",
        Words(
            f"an input is `{en.name}` in English but `{zh.name}` in Chinese",
            f"同一个输入在英文中是 `{en.name}`，在中文中是 `{zh.name}`",
        ),
        Words("use the code's name in both languages", "在两种语言中都使用代码中的名称"),
        (zh.name_text.span(), en.name_text.span()),
        key=zh.name,
    )


def _lacking(entry: Entry, section: Section) -> Problem:
    text = language([entry.span.side])
    return Problem(
        entry.name,
        other_side(entry.span.side),
        Words(
            f"only {text.en} lists the input `{entry.name}`",
            f"只有{text.zh}列出了输入 `{entry.name}`",
        ),
        Words("list it in both languages, or in neither", "中英文都应列出，或都不列出"),
        (section.title.span() if section.title else section.span, entry.span),
    )
