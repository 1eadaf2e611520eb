import pytest

from doclint.compare.facts.names import identifiers, versions
from doclint.compare.facts.numbers import numbers
from doclint.compare.facts.ranges import bounds, has_bound, has_interval, intervals


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Three rows, each below 1e-3 and above -2.0.", ["3", "0.001", "-2"]),
        ("包含三个整数的二元组。", ["3", "2"]),
        ("一个列表，第二个元素是宽度。", []),
        ("A list must contain one integer.", ["1"]),
        ("A 3-D float32 tensor of shape [2, 4], scaled by :math:`2^5`. Default: 7.", []),
    ],
)
def test_numbers(stated, text, expected):
    assert stated(numbers, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It lies in [0, 1].", ["[0, 1]"]),
        ("取值范围是（0，1]。", ["(0,1]"]),
        ("Pick from [-(R+1), R+1).", ["[-(R+1), R+1)"]),
        ("A string in ['left', 'right'].", []),
        ("For p in (2, -2).", []),
        ("A pair (low, high).", []),
    ],
)
def test_intervals(stated, text, expected):
    assert stated(intervals, text) == expected


@pytest.mark.parametrize(
    ("interval", "text", "equal"),
    [
        ("[0, n)", "范围是 [0, size - 1]", True),
        ("[0.0, 1.0]", "a number from 0 to 1", True),
        ("[1, inf)", r"范围是 :math:`[1, +\infty]`", True),
        ("[2, 4]", "greater than 1 and less than 5", True),
        ("[0, 1)", "范围是 [0, 1]", False),
        ("[-R, R)", "范围是 [-R, R]", False),
        ("[0, 1]", "范围是 [0, 2]", False),
    ],
)
def test_intervals_are_compared_by_their_ends(prose, interval, text, equal):
    (mention,) = intervals(prose(f"In the range {interval}"))
    assert has_interval(prose(text))(mention.value) is equal


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It must be greater than or equal to zero.", [">= 0"]),
        ("It is no less than 1.0 and at most 8.", [">= 1", "<= 8"]),
        ("必须大于0且不超过 0.5。", ["> 0", "<= 0.5"]),
        ("0 <= index", [">= 0"]),
        ("Larger than 8k, or than x.", []),
    ],
)
def test_bounds(stated, text, expected):
    assert stated(bounds, text) == expected


@pytest.mark.parametrize(
    ("bound", "text", "implied"),
    [
        ("greater than 0", "必须是正数", True),
        ("at least 0", "不能为负", True),
        ("less than 0", "大于等于 0 时不变", True),
        ("more than one", "有多个输入", True),
        ("greater than 0", "必须非负", False),
    ],
)
def test_a_bound_can_be_implied(prose, bound, text, implied):
    (mention,) = bounds(prose(bound))
    assert has_bound(prose(text))(mention.value) is implied


def test_versions(stated):
    assert stated(versions, "Since version 2.1.0 the value is 0.9.") == ["2.1"]
    assert stated(versions, "需要 1.13 及以上版本。") == ["1.13"]


def test_identifiers(stated):
    text = "Pass max_len to lib.text_io.BoxFilter, with (pad_top, pad_left) and :math:`in_size`."
    assert stated(identifiers, text) == ["max_len", "BoxFilter"]
