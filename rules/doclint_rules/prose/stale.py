"""A sentence that has stayed behind its counterpart."""

from collections.abc import Iterator, Sequence

from doclint.compare.changes.stale import StaleSentence
from doclint.compare.changes.unit_history import UnitHistory
from doclint.model.checks import over_time
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.text import other_side
from doclint.rule import Example, rule
from doclint_rules.helpers.content.wording import or_accept

_MOST_MARKS = 12
_CONTEXT = 120
"""Characters that a message quotes on each side of what changed."""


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

    原先的文本来自审校记录（由 `doclint accept --all` 建立）及其后的 git 历史，或来自 `--since`
    指定的版本；两者都没有时，本规则不报告任何问题。

    每个改动的词都算数，但重新换行、标记、代码之外的标点、冠词和词形变化、改正拼错的词除外。
    使两种语言更接近的改动，以及对中文的同义润色，也不算。
    """,
    failing=[_texts("The result is a copy of the input.", "结果与输入共享内存。", _BEFORE)],
    passing=[
        _texts("The result is a copy of the input.", "结果是输入的副本。", _BEFORE),
        _texts("The result shares memory with the ``input``", "结果与输入共享内存。", _BEFORE),
    ],
)
@over_time
def stale_translation(unit: UnitHistory) -> Iterator[Problem]:
    """A sentence has stayed as it was while its counterpart has changed.

    A sentence of one language was changed, added or removed, and the other did not follow. The
    finding points at the stale sentence, and quotes its counterpart as it was and as it is, with
    `[-removed words-]` and `{+added words+}` marked. Translating the sentence settles it. If it
    needs no change, run `doclint accept API:PLACE`.

    The earlier texts come from the review record, which `doclint accept --all` starts, and git's
    history since; or from the revision of `--since`. With neither, this rule finds nothing.

    Every changed word counts, but for wrapping, markup, punctuation outside code, articles and
    inflection, and a non-word that became a word. Words that bring the two languages closer do not
    count either, nor does other Chinese for the same English.
    """
    return (_problem(unit.api.name, stale) for stale in unit.changed.stale)


def _problem(api: str, stale: StaleSentence) -> Problem:
    where, change = stale.where, stale.change
    side = other_side(change.language)
    changed, unchanged = LANGUAGE_NAMES[change.language], LANGUAGE_NAMES[side]
    old = _marked(change.old, change.old_marks, "[-{}-]")
    new = _marked(change.new, change.new_marks, "{{+{}+}}")
    if not change.old:
        what = Words(f'it now also says "{new}"', f"新增了“{new}”")
    elif not change.new:
        what = Words(f'it no longer says "{old}"', f"删去了“{old}”")
    else:
        what = Words(f'"{old}" became "{new}"', f"“{old}”改成了“{new}”")
    removed = (word for it in stale.edit.words for word in it.old)
    added = (word for it in stale.edit.words for word in it.new)
    return Problem(
        where,
        side,
        Words(
            f"the {changed.en} changed and the {unchanged.en} did not: {what.en}",
            f"{changed.zh}已改，{unchanged.zh}未改：{what.zh}",
        ),
        or_accept(
            Words(f"bring the {unchanged.en} up to date", f"请更新{unchanged.zh}"), api, where
        ),
        (stale.span, change.span) if change.span else (stale.span,),
        key=",".join([*(f"-{word}" for word in removed), *(f"+{word}" for word in added)]),
        change=change,
    )


def _marked(text: str, marks: Sequence[tuple[int, int]], mark: str) -> str:
    pieces, done = [], max(marks[0][0] - _CONTEXT, 0) if marks else 0
    pieces.append("…" * bool(done))
    for start, end in marks[:_MOST_MARKS]:
        if end > done:
            pieces += [_cut(text[done:start]), mark.format(_cut(text[max(start, done) : end]))]
            done = end
    return "".join(pieces) + _cut(text[done:])


def _cut(text: str) -> str:
    return text if len(text) <= 3 * _CONTEXT else f"{text[:_CONTEXT]}…{text[-_CONTEXT:]}"
