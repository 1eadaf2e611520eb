"""Full-width digits, letters and signs give the findings of their ASCII forms."""

import pytest

from doclint.testing import check_example
from doclint_rules.helpers.examples import parameter, sample

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def rules(example):
    report = check_example(example, "default", "type", "fact", "choices", "meaning")
    return [(f.rule, f.severity) for f in report.findings]


@pytest.mark.parametrize("actual", ["0", "-1", "1.5", "1e-3", "True", "'sum'", "(1, 2)"])
@pytest.mark.parametrize("stated", ["0", "-1", "1.5", "1e-3", "True", "'sum'", "(1,2)"])
def test_a_default(actual, stated):
    english = [f"k (object, optional): The key. Default: {actual}."]
    wide, plain = (
        sample(f"k={actual}", english, [f"**k** (object，可选) - 键。默认值为 {value}。"])
        for value in (stated.translate(WIDE), stated)
    )
    assert rules(wide) == rules(plain)
    if actual == stated or {actual, stated} <= {"0", "-1", "1.5"}:
        assert rules(wide) == ([] if actual == stated else [("wrong-default", "error")])


@pytest.mark.parametrize(
    ("english", "chinese", "right", "wrong"),
    [
        ("The signal, in the range [-1, 1].", "信号，范围是 {}。", "[-1,1]", "[0,1]"),
        ("The signal, greater than 0.5.", "信号，大于 {}。", "0.5", "1.5"),
        ("A list of three integers.", "包含 {} 个整数的列表。", "3", "2"),
        ("A 3-D tensor.", "{} 维张量。", "3", "4"),
        ("The signal, of type float32.", "信号，类型为 {}。", "float32", "float64"),
    ],
)
def test_a_fact(english, chinese, right, wrong):
    assert not rules(parameter(english, chinese.format(right.translate(WIDE))))
    assert rules(parameter(english, chinese.format(wrong.translate(WIDE))))


def test_a_type():
    assert not rules(sample("k", ["k (int32): The key."], ["**k** (ｉｎｔ３２) - 键。"]))
