"""Words in each other's places, other names, and what is only another way to say the same."""

from pathlib import Path

import pytest

from doclint.rule import Example
from doclint.testing import check_example
from doclint_rules.helpers.examples import described, parameter

KINDS = ("choices", "fact", "block", "meaning")


def findings(example, *rules):
    report = check_example(example, *(rules or KINDS))
    assert not report.failures
    return report.findings


def warnings(example):
    return [finding.rule for finding in findings(example) if finding.reaches("warning")]


@pytest.mark.parametrize(
    ("english", "right", "wrong", "rule"),
    [
        (
            "The last dimension of x must equal the first dimension of w.",
            "w 的第一维必须等于 x 的最后一维。",
            "x 的第一维必须等于 w 的最后一维。",
            "swapped-roles",
        ),
        (
            "The first column is the time, and the second column is the frequency.",
            "第二列是频率，第一列是时间。",
            "第一列是频率，第二列是时间。",
            "swapped-roles",
        ),
        (
            "The rows of a must match the columns of b.",
            "b 的列必须与 a 的行匹配。",
            "a 的列必须与 b 的行匹配。",
            "swapped-roles",
        ),
        (
            "If True, the signal is sorted; if False, the signal is not sorted.",
            "如果为 False，则不对信号排序；如果为 True，则对信号排序。",
            "如果为 True，则不对信号排序；如果为 False，则对信号排序。",
            "swapped-roles",
        ),
        (
            "Copy the data from the host to the device.",
            "将数据从主机拷贝到设备。",
            "将数据从设备拷贝到主机。",
            "swapped-roles",
        ),
        (
            "Convert degrees to radians.",
            "将角度转换为弧度。",
            "将弧度转换为角度。",
            "swapped-roles",
        ),
        (
            "Normalize the signal before padding.",
            "先归一化信号，在归一化之后填充。",
            "在填充之后归一化信号。",
            "swapped-roles",
        ),
        (
            "The width must be greater than the stride.",
            "步长必须小于宽度。",
            "步长必须大于宽度。",
            "swapped-roles",
        ),
        ("Subtract the mean from the signal.", "信号减去均值。", "均值减去信号。", "swapped-roles"),
        ("The loss is divided by the weight.", "损失除以权重。", "权重除以损失。", "swapped-roles"),
        (
            "It is a subclass of Filter.",
            "它是 Filter 的子类。",
            "它是 Filter 的基类。",
            "swapped-roles",
        ),
        ("Sum along the second axis.", "沿第 1 个轴求和。", "沿第三个轴求和。", "number-mismatch"),
        ("The layout is NHWTC.", "布局为 NHWTC。", "布局为 MHWTC。", "identifier-mismatch"),
        ("The current, at most 20.", "电流，最大为 20。", "电流，最大为 10。", "range-mismatch"),
        (
            "The index. The data type is int.",
            "索引，数据类型为整型。",
            "索引，数据类型为 float。",
            "dtype-mismatch",
        ),
        (
            "Cut a row.\n\n.. code-block:: text\n\n    starts = [0, 1]\n    axis = [0]",
            "切分一行。\n\n.. code-block:: text\n\n    starts = [0,1]\n    axis = 0",
            "切分一行。\n\n.. code-block:: text\n\n    starts = [1,3]\n    axis = 0",
            "number-mismatch",
        ),
        ("Rotate the image clockwise.", "顺时针旋转图像。", "逆时针旋转图像。", "contradiction"),
        ("The start time of the window.", "窗口的起始时间。", "窗口的结束时间。", "contradiction"),
        ("Save the model weights.", "保存模型权重。", "加载模型权重。", "contradiction"),
        (
            "There are 20 kinds of filter.",
            "共有二十种滤波器。",
            "共有十二种滤波器。",
            "number-mismatch",
        ),
        (
            "It uses lib.filters.Box.",
            "使用 lib.Box。",
            "使用 lib.windows.Box。",
            "identifier-mismatch",
        ),
        ("It calls numpy.dot.", "调用 np.dot。", "调用 numpy.outer。", "identifier-mismatch"),
        (
            "If need_save is set, the file is kept.",
            "如果 need_save 为真，则保留文件。",
            "如果 keep_cache 为真，则保留文件。",
            "identifier-mismatch",
        ),
        (
            "It supports 'box', 'tent' and 'bell' filters.",
            "支持 'bell'、'box' 和 'tent' 滤波器。",
            "支持 'box' 和 'tent' 滤波器。",
            "choices-mismatch",
        ),
        (
            "The length is :math:`n * s[0] + p`.",
            "长度为 :math:`m * s[0] + q`。",
            "长度为 :math:`n * s[1] + p`。",
            "formula-mismatch",
        ),
        (
            "The loss.\n\n.. math::\n    y = a - b * \\log(a)",
            "损失。\n\n.. math::\n    y = c - b * \\log(c)",
            "损失。\n\n.. math::\n    y = a - b * \\log(b)",
            "formula-mismatch",
        ),
    ],
)
def test_a_wrong_translation_and_a_free_one(english, right, wrong, rule):
    assert warnings(described(english, wrong)) == [rule]
    assert warnings(described(english, right)) == []


@pytest.mark.parametrize(
    ("english", "chinese", "rules"),
    [
        ("One of 'cpu' and 'npu:0'.", "可选值为 'cpu' 和 'npu:1'。", ["choices-mismatch"]),
        ("'O1' or 'O2', for float16.", "'O1'，用于 float16。", ["choices-mismatch"]),
        ("Its shape is (*, m, n).", "形状为 (m, n) 或 (b, m, n)。", []),
        ("The step, which must be positive.", "步长。", ["range-mismatch"]),
        ("The step, which must be positive.", "步长，至少为 1。", []),
        ("A 1-D signal of shape [N].", "一维信号。", []),
        (
            "Each item has the shape [1]. It is a 1-D tensor.",
            "每项是形状为 [] 的 0-D 张量。它是一维张量。",
            ["shape-mismatch"],
        ),
        (
            "It is from -90 to 90, and in the range (-a, a).",
            "范围是 [-90, 90]，且在 (-a, a) 范围内。",
            [],
        ),
        ("The signal.", "信号，见 `LLM.int8(): Fast <https://example.org>`_ 。", []),
        ("The signal.", "信号，见 `Training in float16 <https://example.org>`_ 。", []),
        ("Use dtype if it is not None.", "如果为 None，则自动推断。", []),
    ],
)
def test_entries(english, chinese, rules):
    assert list(warnings(parameter(english, chinese, type="str"))) == rules


def test_an_attribute_with_a_heading_of_its_own_is_not_missing():
    def layer(headings):
        page = ".. py:class:: lib.F()\n\n滤波层。\n\n属性\n::::\n\n"
        page += "".join(f"{name}\n''''''\n\n可学习的参数。\n\n" for name in headings)
        python = '''
            class F:
                """A filter layer.

                Attributes:
                    weight (Parameter): The learnable weights of the filter.
                    bias (Parameter): The learnable offset of the filter.
                """
        '''
        return Example(python, page, page_path="lib/F_cn.rst")

    assert not findings(layer(["weight", "bias"]), "one-sided-section")
    assert len(findings(layer(["weight"]), "one-sided-section")) == 1


def test_formulas_and_the_lines_that_introduce_them_are_one_finding():
    cases = "如果补零：\n\n.. math::\n    m = n + 2\n\n如果截断：\n\n.. math::\n    m = n / 2"
    (finding,) = findings(described("Smooth a signal.", f"平滑信号。\n\n{cases}"))
    assert [(span.line, span.end_line) for span in finding.locations[1:]] == [(5, 13)]


def test_a_note_that_stands_at_another_place_is_not_missing():
    english = (
        "Smooth a signal.\n\nNote:\n    Sparse input is not supported.\n\nReturns:\n    Tensor."
    )
    chinese = "平滑信号。\n\n返回\n::::\n\nTensor，结果。\n\n.. note::\n    不支持稀疏输入。"
    assert not findings(described(english, chinese), "one-sided-note")


TRANSLATIONS = Path(__file__).with_name("translations.txt").read_text("utf-8").splitlines()
"""`+` marks a wrong translation and `-` a right one. `@` makes the text a parameter's."""


@pytest.mark.parametrize("line", TRANSLATIONS, ids=range(1, len(TRANSLATIONS) + 1))
def test_a_wrong_translation_is_one_warning(line):
    english, chinese = line[2:].replace("\\n", "\n").split(" ==> ")
    if english.startswith("@"):
        example = parameter(english[1:], chinese, type="str")
    else:
        plain = described(english, chinese)
        texts = (it.replace("f(x)", "f(x, y, weight, label)") for it in (plain.python, plain.page))
        example = Example(*texts)
    assert len(warnings(example)) == (line[0] == "+")


@pytest.mark.parametrize(
    ("english", "chinese", "keys"),
    [
        (
            "It keeps three samples. It drops 8 columns.",
            "保留两个样本。丢弃 9 列。",
            ["3|2", "8|9"],
        ),
        (
            "It calls box_filter. It uses ``Sigmoid``. It ends with box_filter.",
            "调用 box_fitler。使用 Sigmod。以 box_fitler 结束。",
            ["Sigmoid|Sigmod", "box_filter|box_fitler"],
        ),
    ],
)
def test_one_fault_hides_no_other_at_its_place(english, chinese, keys):
    assert sorted(finding.key for finding in findings(described(english, chinese))) == keys


def test_the_width_of_a_plain_int_is_only_worth_a_look():
    example = parameter("The number of rows.", "行数，数据类型为 int32。", type="int")
    assert [(f.rule, f.severity) for f in findings(example)] == [("dtype-mismatch", "info")]


@pytest.mark.parametrize(
    ("chinese", "rules"),
    [("in32", ["misspelt-name"]), ("in32、int8", ["dtype-mismatch", "misspelt-name"])],
)
def test_a_misspelt_dtype_is_one_finding(chinese, rules):
    example = parameter("The signal, float32 or int32.", f"信号，float32、{chinese}。")
    assert sorted(f.rule for f in findings(example, "dtype-mismatch", "misspelt-name")) == rules


def test_the_entrys_own_name_is_no_opposite():
    english = "The columns hold the column index of each element."
    example = parameter(english, "保存每一行元素的列索引。", name="columns")
    assert not findings(example, "contradiction")


@pytest.mark.parametrize(("shape", "found"), [("[n, 2]", 0), ("[n, 3]", 1)])
def test_a_shape_in_a_line_that_reads_as_code_counts(shape, found):
    english = "Smooth a signal.\n\n:return: shape=[n, 2], similarity loss"
    chinese = f"平滑信号。\n\n:return: shape={shape}的tensor，相似损失"
    assert len(findings(described(english, chinese), "shape-mismatch")) == found
