"""The name and manual page of `stale-translation`.

`doclint.history.record` makes its findings, because they take an earlier state of the texts.
"""

from collections.abc import Iterable

from doclint.model.finding import Problem
from doclint.model.pair import Pair
from doclint.model.rule import Context
from doclint.rule import Example, rule


def _texts(english: str, chinese: str, earlier: Example | None = None) -> Example:
    python = f'''
        def f():
            """{english}"""
        '''
    page = f"""
        .. py:function:: lib.f()

        {chinese}
        """
    return Example(python, page, earlier=earlier)


_BEFORE = _texts("The result shares memory with the input.", "结果与输入共享内存。")


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="一句话的对应句已经改动，而它没有。",
    explanation_zh="""
    一种语言的句子被修改、增加或删除，而另一种语言没有跟进。问题指向过时的句子，并给出对应句的新旧文本，
    其中 `[-删去的词-]` 和 `{+新增的词+}` 已标出。翻译这句话即可解决；若无需修改，请运行
    `doclint accept API:位置`。

    原先的文本来自审校记录（由 `doclint accept --all` 建立），或来自 `--since` 指定的版本；
    两者都没有时，本规则不报告任何问题。重新换行、标点、标记、语法调整和改正错别字不算改动；
    修复其他问题的改动，以及使两种语言更接近的改动，也不算。换成同义词只作为提示报告。
    """,
    failing=[_texts("The result is a copy of the input.", "结果与输入共享内存。", _BEFORE)],
    passing=[
        _texts("The result is a copy of the input.", "结果是输入的副本。", _BEFORE),
        _texts("The result shares memory with the ``input``", "结果与输入共享内存。", _BEFORE),
    ],
    statuses=(),
)
def stale_translation(pair: Pair, context: Context) -> Iterable[Problem]:
    """A sentence has stayed as it was while its counterpart has changed.

    A sentence of one language was changed, added or removed, and the other did not follow. The
    finding points at the stale sentence, and quotes its counterpart as it was and as it is, with
    `[-removed words-]` and `{+added words+}` marked. Translating the sentence settles it. If it
    needs no change, run `doclint accept API:PLACE`.

    The earlier texts come from the review record, which `doclint accept --all` starts, or from the
    revision of `--since`; with neither, this rule finds nothing. Rewrapping, punctuation, markup,
    grammar and a mended typo are no change. Nor is an edit that mends another finding, or that
    brings the two languages closer. A word replaced by its synonym is an info.
    """
    return ()
