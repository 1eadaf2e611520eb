"""Defaults that only the other language can check."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.compare.defaults.stated import (
    StatedDefault,
    is_conditional,
    stated_defaults,
    stated_in,
)
from doclint.compare.defaults.values import same_value
from doclint.model.doc import Entry, sentences_in
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.rule import Context, Example, Preset, rule
from doclint_rules.helpers.examples import sample
from doclint_rules.helpers.structure.inputs import beyond_signature
from doclint_rules.helpers.structure.listing import is_variadic

_KEY = re.compile(r"""["']?([A-Za-z_]\w*)["']? ?[-–—:：(（]""", re.ASCII)


def _example(chinese: str) -> Example:
    english = "retries (int): How often to try. Default: 3."
    return sample("**options", [english], [f"**retries** (int) - 尝试次数。默认值：{chinese}。"])


@rule(
    kind="default",
    severity="warning",
    summary_zh="签名之外的参数，其默认值在两种语言中不一致。",
    explanation_zh="""
    指层的输入、代码通过 `**kwargs` 接收的关键字，或参数的嵌套列表中的键。取值的比较方式与
    `wrong-default` 相同，但代码无法判定哪一方正确。
    """,
    failing=[_example("5")],
    passing=[_example("3")],
)
def default_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages state different defaults for something that is not in the signature.

    That is an input of a layer, a keyword that the code takes through `**kwargs`, or a key in a
    parameter's nested list. The values are compared as `wrong-default` compares them, but the code
    does not say which is right.
    """
    preset = context.preset
    for name, *statements in _statements(pair, preset):
        if any(len(found) != 1 for found in statements):
            continue
        (english,), (chinese,) = statements
        if any(not it.firm or is_conditional(it, preset) for it in (english, chinese)):
            continue
        if same_value(english.source, chinese.source) is False:
            here, there = english.value.value, chinese.value.value
            yield Problem(
                name.partition(".")[0],
                "both",
                Words(
                    f"`{name}` defaults to `{here}` in English but to `{there}` in Chinese",
                    f"`{name}` 的默认值在英文中是 `{here}`，在中文中是 `{there}`",
                ),
                Words("state the code's default in both", "在两种语言中都写出代码中的默认值"),
                (chinese.value.span(), english.value.span()),
                key=f"{here} / {there}",
            )


def _statements(
    pair: Pair, preset: Preset
) -> Iterator[tuple[str, list[StatedDefault], list[StatedDefault]]]:
    """What each language states for each input, keyword, and `parameter.key`."""
    for en, zh in beyond_signature(pair, preset):
        if not _keys(en, preset):
            yield en.name, stated_defaults(en, preset), stated_defaults(zh, preset)
    chinese = {entry.name: entry for entry in pair.zh.parameters()}
    for entry in pair.en.parameters():
        if entry.name in chinese and (ours := _keys(entry, preset)):
            theirs = _keys(chinese[entry.name], preset)
            parameter = pair.signature and pair.signature.get(entry.name)
            prefix = "" if parameter and is_variadic(parameter) else f"{entry.name}."
            yield from ((prefix + key, ours[key], theirs[key]) for key in ours if key in theirs)


def _keys(entry: Entry, preset: Preset) -> dict[str, list[StatedDefault]]:
    """The defaults in the nested items that open with a name, as in `- depth (int): ...`."""
    keys: dict[str, list[StatedDefault]] = {}
    for item in (item for block in entry.blocks if block.kind == "list" for item in block.children):
        sentences = sentences_in(item.children)
        if sentences and (key := _KEY.match(sentences[0].plain.value)):
            stated = [it for sentence in sentences for it in stated_in(sentence, preset)]
            keys.setdefault(key[1], []).extend(stated)
    return keys
