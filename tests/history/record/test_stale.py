"""Which edits to one language leave the other stale, and which do not."""

import pytest

from doclint.model.rule import Example
from doclint.testing import check_example

ENGLISH = (
    "Sorts the elements of the input in ascending order. The result shares memory with the input. "
    "If ``x`` is empty, an error is raised. The gradient is computed before each step, and is "
    "clipped to [0, 1). Rows with negative values are skipped. It does not modify the optimizer."
)
CHINESE = (
    "将输入的元素按升序排序。结果与输入共享内存。如果 ``x`` 为空，则会报错。"
    "梯度在每一步之前计算，并被裁剪到 [0, 1)。含有负值的行会被跳过。它不会修改优化器。"
)
TEXTS = {"en": ENGLISH, "zh": CHINESE}


def example(texts, earlier=None):
    python = f'def f():\n    r"""{texts["en"]}\n    """\n'
    page = f".. py:function:: lib.f()\n\n{texts['zh']}\n"
    return Example(python, page, preset="generic", earlier=earlier)


def edited(side, old, new, texts=TEXTS):
    assert old in texts[side]
    return {**texts, side: texts[side].replace(old, new, 1)}


def findings(before, after, rule="stale-translation"):
    report = check_example(example(after, example(before)))
    return [f for f in report.findings if f.reaches("warning") and rule in (f.rule, None)]


def stale_text(finding, texts):
    span = finding.locations[0]
    margin = len('    r"""') if span.side == "en" else 0
    return texts[span.side][span.column - 1 - margin : span.end_column - 1 - margin]


@pytest.mark.parametrize(
    ("side", "old", "new", "stale"),
    [
        ("en", "shares memory with", "is a copy of", "结果与输入共享内存。"),
        ("en", "The result shares memory with the input.", "A fresh tensor is made.", "结果与"),
        ("en", "The result shares memory with the input. ", "", "结果与"),
        ("en", "shares", "may share", "结果与"),
        ("en", "shares", "never shares", "结果与"),
        ("en", "ascending", "descending", "将输入"),
        ("en", "order", "order, in place", "将输入"),
        ("en", " in ascending order", "", "将输入"),
        ("en", "``x``", "``y``", "如果"),
        ("en", "an error", "a warning", "如果"),
        ("en", "before", "after", "梯度"),
        ("en", "[0, 1)", "[0, 1]", "梯度"),
        ("en", "[0, 1)", "[-1, 1)", "梯度"),
        ("en", "Rows", "Columns", "含有"),
        ("en", "negative", "non-negative", "含有"),
        ("en", "with negative", "without negative", "含有"),
        ("en", "does not modify", "modifies", "它不会"),
        ("en", "``x``", "``x[1:]``", "如果"),
        ("en", "``x``", "``X``", "如果"),
        ("en", "each step", "steps", "梯度"),
        ("en", "is clipped", "is flipped", "梯度"),
        ("en", "Rows with negative", "Rows with", "含有"),
        ("en", "is computed", "is calculated", "梯度"),
        ("zh", "与输入共享内存", "是输入的副本", "The result"),
        ("zh", "升序", "降序", "Sorts"),
        ("zh", "之前", "之后", "The gradient"),
        ("zh", "的行", "的列", "Rows"),
        ("zh", "不会修改", "会修改", "It does not"),
        ("zh", "被跳过。", "被跳过，且不计入总数。", "Rows"),
    ],
)
def test_a_changed_meaning_points_at_the_counterpart(side, old, new, stale):
    after = edited(side, old, new)
    (finding,) = findings(TEXTS, after)
    assert finding.side != side == finding.change.language
    assert stale_text(finding, after).startswith(stale)


def test_one_finding_shows_both_texts_with_the_changed_words_marked():
    (finding,) = findings(TEXTS, edited("en", "shares memory with", "is a copy of"), rule=None)
    assert "The result [-shares memory with-] the input." in finding.message
    assert "The result {+is a copy of+} the input." in finding.message
    assert "doclint accept lib.f:description" in finding.advice


@pytest.mark.parametrize("sentence", ["Not thread-safe.", "Ties keep their order.", "GPU only."])
def test_an_added_sentence_is_reported_once(sentence):
    (finding,) = findings(TEXTS, edited("en", "skipped.", f"skipped. {sentence}"), rule=None)
    assert finding.side == "zh"


@pytest.mark.parametrize(
    ("side", "old", "new"),
    [
        ("en", "memory with", "memory\n    with"),
        ("en", "skipped. ", "skipped.\n\n    "),
        ("en", "``x``", ":attr:`x`"),
        ("en", "memory", "**memory**"),
        ("en", "[0, 1)", ":math:`[0.0, 1.0)`"),
        ("en", "order. The", "order; the"),
        ("en", "step, and is", "step. It is"),
        ("en", "does not", "doesn't"),
        ("en", "Sorts", "Sort"),
        ("en", "is raised", "will be raised"),
        ("en", "optimizer", "optimiser"),
        ("zh", "共享内存。", "共享内存；"),
        ("zh", "共享内存", "共享\n内存"),
        ("zh", "，并被", "。并被"),
        ("zh", "[0, 1)", "［0，1）"),
        ("zh", "的元素", "元素"),
        ("zh", "将输入的元素按升序排序", "对输入的元素按升序进行排序"),
        ("zh", "不会修改", "不会更改"),
        ("zh", "则会报错", "就会抛出错误"),
    ],
)
def test_form_alone_raises_nothing(side, old, new):
    assert findings(TEXTS, edited(side, old, new)) == []


def test_sentences_may_change_places():
    first, second, *rest = ENGLISH.split(". ")
    assert findings(TEXTS, {**TEXTS, "en": ". ".join([second, first, *rest])}) == []


@pytest.mark.parametrize(
    ("side", "right", "typo"),
    [
        ("en", "memory", "memroy"),
        ("en", "the input", "teh input"),
        ("en", "the input", "the the input"),
        ("en", "gradient", "gradiant"),
        ("en", "skipped", "skiped"),
        ("en", "ascending", "acsendng"),
        ("en", "each step", "eachstep"),
        ("en", "empty", "empy"),
        ("zh", "内存", "内纯"),
        ("zh", "输入共享", "输人共享"),
        ("zh", "排序", "排续"),
        ("zh", "的元素", "的的元素"),
        ("zh", "梯度", "剃度"),
    ],
)
def test_a_mended_typo_raises_nothing(side, right, typo):
    assert findings(edited(side, right, typo), TEXTS) == []


TRANSLATED = [
    ("shares memory with", "is a copy of", "与输入共享内存", "是输入的副本"),
    ("before", "after", "之前", "之后"),
    ("does not modify", "modifies", "不会修改", "会修改"),
    ("The result shares memory with the input. ", "", "结果与输入共享内存。", ""),
    ("skipped.", "skipped. NaN comes last.", "被跳过。", "被跳过。NaN 排在最后。"),
    (" in ascending order", "", "按升序", ""),
]


@pytest.mark.parametrize("edit", TRANSLATED)
def test_translating_settles_it_at_once_or_later(edit):
    english, chinese = edited("en", *edit[:2]), edited("zh", *edit[2:])
    both = edited("zh", *edit[2:], english)
    assert [findings(before, both) for before in (TEXTS, english, chinese)] == [[], [], []]


@pytest.mark.parametrize(("old", "new"), [("共享内存。", "共享内存；"), ("升序", "从小到大的顺序")])
def test_another_edit_at_the_place_does_not_silence_it(old, new):
    after = edited("zh", old, new, edited("en", "shares memory with", "is a copy of"))
    assert [f.side for f in findings(TEXTS, after)].count("zh") == 1


def test_a_misspelt_name_that_the_translation_copied_is_stale():
    before = {"en": "Applies the sigmiod to the input.", "zh": "对输入应用 sigmiod。"}
    (finding,) = findings(before, edited("en", "sigmiod", "sigmoid", before))
    assert finding.side == "zh"


def test_mending_a_finding_is_no_change_but_the_rest_of_its_sentence_is_watched():
    before = {"en": "Returns the 3 largest rows of the input.", "zh": "返回输入中最大的 4 行。"}
    assert [it.rule for it in check_example(example(before)).shown().findings] == [
        "number-mismatch"
    ]
    assert findings(before, edited("zh", "4", "5", before)) == []
    assert len(findings(before, edited("en", "input", "gradient", before))) == 1


def test_words_that_bring_the_two_closer_excuse_no_others():
    before = {"en": "Returns the mean of the first rows.", "zh": "返回最后几行的平均值。"}
    closer = edited("en", "first", "last", before)
    assert findings(before, closer) == []
    assert len(findings(before, edited("en", "mean", "median", closer))) == 1


def test_a_text_that_lacks_a_sentence_may_gain_that_one_but_no_other_words():
    before = edited("zh", "含有负值的行会被跳过。", "")
    assert [it.rule for it in check_example(example(before)).shown().findings] == [
        "one-sided-sentence"
    ]
    assert findings(before, edited("zh", "它不会", "负数所在的行不参与运算。它不会", before)) == []
    assert len(findings(before, edited("zh", "升序排序", "升序原地排序", before))) == 1
