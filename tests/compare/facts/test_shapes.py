import pytest

from doclint.compare.facts.ranks import has_rank, is_of_data, ranks
from doclint.compare.facts.shapes import has_shape, shapes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A tensor of shape [B, T] or (T,).", ["[B, T]", "(T,)"]),
        ("形状为（B，T）的张量。", ["(B,T)"]),
        ("一个 [B, T] 的 Tensor。", ["[B, T]"]),
        ("The shape is [].", ["[]"]),
        ("It must be below x.shape[0].", []),
        ("The shape (see below) is free.", []),
        ("The padding of the first dimension should be [0, 0].", []),
        ("The dimension to cut, in the range [0, n).", []),
    ],
)
def test_shapes(stated, text, expected):
    assert stated(shapes, text) == expected


@pytest.mark.parametrize(
    ("shape", "text", "equal"),
    [
        ("[batch, time]", r":math:`\left(B, T_{in}\right)`", True),
        ("[..., M]", "[*, M]", True),
        ("[N_1, N_2, ..., N_k]", "[N_1, ..., N_n]", True),
        ("(H x W x C)", "the layout HWC", True),
        ("[]", "a scalar", True),
        ("[B, T]", "[T, B]", False),
        ("[B, T]", "[B, T, C]", False),
        ("[B, M, M]", "[B, M, K]", False),
        ("[B, 1]", "[B, 2]", False),
        ("[B, T/2]", "[B, T]", False),
    ],
)
def test_shapes_are_equal_but_for_names(prose, shape, text, equal):
    (mention,) = shapes(prose(f"The shape is {shape}"))
    assert has_shape(prose(f"It is {text}"))(mention.value) is equal


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A 2-D or 3D tensor.", ["2-D", "3-D"]),
        ("A three-dimensional array.", ["3-D"]),
        ("Its rank can be 2, 3 or 4.", ["2-D", "3-D", "4-D"]),
        ("二维或 3 维的张量。", ["2-D", "3-D"]),
        ("沿第三维和最后一维求和。", []),
        ("Sum over the last two dimensions.", []),
        ("The process with rank=0 sends.", []),
    ],
)
def test_ranks(stated, text, expected):
    assert stated(ranks, text) == expected


def test_the_rank_of_an_operation_is_not_that_of_data(prose):
    text = prose("Apply 2-D pooling to a 3-D or 4-D sparse tensor.")
    assert [is_of_data(text, mention) for mention in ranks(text)] == [False, True, True]


@pytest.mark.parametrize("text", ["形状为 [B, T]。", "一个矩阵。", "调用 Pool2D 的结果。"])
def test_a_rank_can_be_implied(prose, text):
    two, three = (mention.value for mention in ranks(prose("2-D or 3-D")))
    assert has_rank(prose(text))(two)
    assert not has_rank(prose(text))(three)
