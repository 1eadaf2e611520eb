import pytest

from doclint.testing import check_example
from doclint_rules.helpers.examples import parameter


def typos(english="The value.", chinese="值。", name="axis"):
    report = check_example(parameter(english, chinese, name=name), "doubled-word", "misspelt-name")
    return [(finding.side, finding.fix.edits[0].text) for finding in report.findings]


@pytest.mark.parametrize("text", ["输入的的轴。", "默认默认为 0。", "轴。。", "可以可以为负。"])
def test_a_doubled_word(text):
    assert typos(chinese=text) == [("zh", "")]


@pytest.mark.parametrize(
    "text",
    [
        "此目的的轴。",
        "但是是否为负。",
        "为了了解它。",
        "等等。。。",
        "如 ``的的`` 。",
        "求和和求积。",
    ],
)
def test_a_word_that_rightly_stands_twice(text):
    assert typos(chinese=text) == []


@pytest.mark.parametrize(
    ("word", "name", "meant"),
    [
        ("aixs", "axis", "axis"),
        ("xais", "axis", "axis"),
        ("axsi", "axis", "axis"),
        ("axiss", "axis", "axis"),
        ("axxis", "axis", "axis"),
        ("indeces", "indices", "indices"),
        ("kernel_sze", "kernel_size", "kernel_size"),
        ("floatt32", "x", "float32"),
        ("float23", "x", "float32"),
        ("unit8", "x", "uint8"),
        ("axes", "axis", None),
        ("axis2", "axis", None),
        ("inputs", "input", None),
        ("trail", "trial", None),
        ("qubit", "qudit", None),
        ("stride_w", "stride_h", None),
        ("qint8", "x", None),
        ("float128", "x", None),
    ],
)
def test_a_near_miss_in_either_language(word, name, meant):
    found = typos(f"Along {word} here.", f"沿{word}计算。", name)
    assert sorted(found) == ([("en", meant), ("zh", meant)] if meant else [])


def test_a_symbol_of_a_formula_is_no_typo():
    assert typos(chinese="即 :math:`aixs` ，aixs 是符号。") == []
