"""A language model's verdicts. The review record holds them; the rule is their manual."""

from collections.abc import Iterable

from doclint.model.finding import Problem
from doclint.model.pair import Pair
from doclint.rule import Context, Example, rule


def _example(chinese: str, objection: tuple[str, str, str] | None = None) -> Example:
    python = 'def f():\n    """Return the oldest checkpoint."""'
    return Example(python, f".. py:function:: lib.f()\n\n{chinese}", objection=objection)


_OBJECTION = ("oldest", "最大", "The English says oldest, the Chinese largest.")


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="语言模型认为两种语言的说法不一致。",
    explanation_zh="""
    `doclint review` 请模型阅读两种语言的文字，并把结论写入审校记录。`check` 离线读取这些结论，
    并注明模型的名称。模型可能出错：如果译文无误，请用 `doclint accept` 确认此处。
    任一方的文字改动后，结论即告失效，下一次审校会重新发送此处。
    """,
    failing=[_example("返回最大的检查点。", _OBJECTION)],
    passing=[_example("返回最早的检查点。")],
    statuses=(),
)
def mistranslation(pair: Pair, context: Context) -> Iterable[Problem]:
    """A language model found that the two languages differ in what they say.

    `doclint review` has a model read both texts, and keeps its verdicts in the review record.
    `check` reads them there, offline, and names the model. A model can be wrong: if the translation
    is right, say so with `doclint accept`. A verdict lapses when either text changes, and the next
    review sends that place again.
    """
    return ()
