import pytest

from doclint.compare.facts.dtypes import DtypeReader
from doclint.compare.facts.sameness import implies_sameness, same_aspects
from doclint.config.presets import load_preset

READER = DtypeReader(load_preset("generic"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is ``float32``, 'int64' or bool.", ["float32", "int64", "bool"]),
        ("支持int32/64、FP16和bfloat16。", ["int32", "int64", "float16", "bfloat16"]),
        ("One of lib.float64 and lib.bool.", ["float64", "bool"]),
        ("Its data type is bool.", ["bool"]),
        ("A bool that turns it on.", []),
        ("The type of the result. Default: 'float32'.", []),
        ("Call to_float32 or float320.", []),
    ],
)
def test_dtypes(stated, text, expected):
    assert stated(READER.stated, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "It is float32 or float64 on CPU, and float16 on the GPU.",
        "在 CPU 上为 float32 或 float64，在 GPU 上为 float16。",
        "CPU: float32, float64; GPU: float16.",
    ],
)
def test_a_list_belongs_to_its_device(stated, text):
    assert stated(READER.by_device, text) == ["float32 (CPU)", "float64 (CPU)", "float16 (GPU)"]


def test_a_preset_can_give_a_name_another_meaning():
    assert DtypeReader(load_preset("paddle")).allowed(("uint16", "bfloat16")) == ["bfloat16"]
    assert READER.allowed(("uint16",)) == ["uint16"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A tensor with the same shape and dtype as x.", {"shape", "data type"}),
        ("Its shape is [N, 1] and its data type is the same as x.", {"data type"}),
        ("数据类型，形状与 x 一致。", {"shape", "data type"}),
        ("沿指定维度求和的结果，数据类型同输入。", {"data type"}),
        ("两个输入的形状不一致时会广播。", set()),
        ("数据类型和 dtype 相同。", set()),
        ("A negative dimension works the same way.", set()),
        ("Nodes of the same type are merged.", set()),
    ],
)
def test_sameness(stated, text, expected):
    assert set(stated(same_aspects, text)) == expected


def test_likeness_with_no_aspect_bears_out_either(prose):
    assert implies_sameness(prose("It is the same as the mask."))("shape")
    assert not implies_sameness(prose("Its dtype is the same as that of the mask."))("shape")
