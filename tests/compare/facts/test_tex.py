import pytest

from doclint.compare.facts.tex import equations


def skeletons(tex):
    return [equation.skeleton for equation in equations(tex)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"y = \frac{a + b}{2}", r"\text{out} &= \left(p + q\right) / 2"),
        (r"y = \\frac{1}{n} \\sum_{i=1}^{n} x_i", r"m = \frac{\sum_k v_k}{N}"),
        (r"y = e^{-x}", r"y = \exp(-x)"),
        (r"h^\prime = s[0] \times h", "H' = stride * H"),
        (r"y = \begin{cases} x & x \geq 0 \\ 0 & \text{else} \end{cases}", "y = x if x ≥ 0 else 0"),
    ],
)
def test_markup_and_names_do_not_count(one, other):
    assert skeletons(one) == skeletons(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("y = a + b", "y = a - b"),
        ("y = x^2", "y = x^3"),
        (r"y = \max(a, b)", r"y = \min(a, b)"),
        (r"y = \lfloor x \rfloor", r"y = \lceil x \rceil"),
    ],
)
def test_operators_and_numbers_count(one, other):
    assert skeletons(one) != skeletons(other)


def test_a_row_without_an_equals_sign_goes_on():
    rows = equations("a = b \\\\ + c \\\\\nd = e")
    assert [row.source for row in rows] == ["a = b + c", "d = e"]
