"""Defaults that only the other language can check."""

from __future__ import annotations

from collections.abc import Iterator

from doclint.defaults.stated import is_conditional, stated_defaults
from doclint.defaults.values import same_value
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.rule import Context, Example, rule
from doclint_rules.structure.inputs import beyond_signature
from doclint_rules.structure.samples import sample


def _example(chinese: str) -> Example:
    english = "retries (int): How often to try. Default: 3."
    return sample("**options", [english], [f"**retries** (int) - 尝试次数。默认值：{chinese}。"])


@rule(
    kind="default",
    severity="warning",
    summary_zh="签名之外的参数，其默认值在两种语言中不一致。",
    failing=[_example("5")],
    passing=[_example("3")],
)
def default_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages state different defaults for something that is not in the signature.

    That is an input of a layer, or a keyword that the code takes through `**kwargs`. The values are
    compared as `wrong-default` compares them, but the code does not say which is right.
    """
    preset = context.preset
    for en, zh in beyond_signature(pair, preset):
        statements = stated_defaults(en, preset), stated_defaults(zh, preset)
        if any(len(found) != 1 for found in statements):
            continue
        (english,), (chinese,) = statements
        if any(not it.firm or is_conditional(it, preset) for it in (english, chinese)):
            continue
        if same_value(english.source, chinese.source) is False:
            here, there = english.value.value, chinese.value.value
            yield Problem(
                en.name,
                "both",
                Words(
                    f"`{en.name}` defaults to `{here}` in English but to `{there}` in Chinese",
                    f"`{en.name}` 的默认值在英文中是 `{here}`，在中文中是 `{there}`",
                ),
                Words("state the code's default in both", "在两种语言中都写出代码中的默认值"),
                (chinese.value.span(), english.value.span()),
                key=f"{here} / {there}",
            )
