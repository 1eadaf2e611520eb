import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.config.presets import load_preset
from doclint.model.text import Text
from doclint.readers.markup.blocks import paragraph
from doclint.readers.markup.entries import split_entry
from doclint.readers.markup.returns import returned_type

PRESET = load_preset("generic")


def split(source):
    return split_entry(Text.at(source, "en", "f.py"), PRESET)


@pytest.mark.parametrize(
    ("source", "names", "written_type", "marker"),
    [
        ("x(int): Rest", "x", "int", None),
        ("x (int, Optional) : Rest", "x", "int", "Optional"),
        ("x (bool|optional): Rest", "x", "bool", "optional"),
        ("x (optional, int): Rest", "x", "int", "optional"),
        ("x (int), optional: Rest", "x", "int", "optional"),
        ("x (Optional[int]): Rest", "x", "Optional[int]", None),
        ("x (int, default 1): Rest", "x", "int", None),
        ("x (list(int), optional) Rest", "x", "list(int)", "optional"),
        ("x (:class:`Grid`): Rest", "x", ":class:`Grid`", None),
        ("x (int,\n    optional): Rest", "x", "int", "optional"),
        ("x (list(int, optional): Rest", "x", "list(int", "optional"),
        ("x (int)|str): Rest", "x", "int)|str", None),
        ("x (int, optional: Rest", "x", "int", "optional"),
        ("x: (int, optional): Rest", "x", "int", "optional"),
        ("- **x** - (int, 可选) - Rest", "x", "int", "可选"),
        ("- **step size** (int) - Rest", "step size", "int", None),
        ("- **d$_{k}$** (int) - Rest", "d$_{k}$", "int", None),
        ("*args, **kwargs: Rest", "*args **kwargs", None, None),
        ("- **x** （Tensor，可选）– Rest", "x", "Tensor", "可选"),
        ("- **x**\u00a0(float，默认 0.1)-Rest", "x", "float", None),
        ("- **x** (str，可选值见下) — Rest", "x", "str，可选值见下", None),
        ("- **x**，**y** (int): - Rest", "x y", "int", None),
        (r"- **\*\*kwargs** (可选)：Rest", "**kwargs", None, "可选"),
        ("- **x(int, 可选)** : Rest", "x", "int", "可选"),
        ("- **``x``** Rest", "x", None, None),
    ],
)
def test_heads(source, names, written_type, marker):
    head, rest = split(source)
    assert " ".join("*" * name.stars + name.text.value for name in head.names) == names
    assert (head.type and head.type.value) == written_type
    assert (head.optional and head.optional.value) == marker
    assert rest.value == "Rest"


@pytest.mark.parametrize(
    "source", ["Two words: no", "well-known words", "see :ref:`guide`", "默认值：1", "x -1", ""]
)
def test_what_is_no_head(source):
    assert split(source) is None


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"x*\\`（()]，: -\n", "**", "可选", "default"]), max_size=16))
def test_the_parts_of_a_head_are_cut_from_the_text(pieces):
    source = "x" + "".join(pieces)
    if found := split(source):
        head, rest = found
        assert source.startswith(head.text.value)
        assert source.rstrip().endswith(rest.value)
        assert all(part.value in head.text.value for part in (head.type, head.optional) if part)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("``Tensor``，和。", "Tensor"),
        ("N-D Tensor. The sum.", "Tensor"),
        ("out (Tensor), the sum.", "Tensor"),
        ("tuple(Tensor, int): both.", "tuple(Tensor, int)"),
        ("list of Layer, all of them.", "list of Layer"),
        ("numpy.ndarray或None，矩阵。", "numpy.ndarray或None"),
        ("无。", "无"),
        ("A Tensor with the sums.", None),
        ("total, as a number.", None),
        ("Otherwise, nothing.", None),
    ],
)
def test_the_type_that_returns_names(source, expected):
    found = returned_type([paragraph(Text.at(source, "en", "f.py"))], [], PRESET)
    assert (found and found.value) == expected
