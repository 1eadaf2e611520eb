"""Which side the rules on content blame, how sure they are, and what they leave alone."""

from dataclasses import replace

import pytest

from doclint.compare.facts.differences import unmatched
from doclint.compare.facts.prose import Mention, Prose
from doclint.testing import check_example
from doclint_rules.helpers.examples import described, parameter, returning

KINDS = ("choices", "fact", "block", "meaning")
LOOKUP = 'mode = {"box": 0, "tent": 1}.get(mode, mode)'
CHECK = "check_variable_and_dtype(x, 'x', ['float32', 'float64'], 'f')"
BRANCH = f"if in_static_mode():\n    {CHECK}"
NOTE = "Smooth a signal.\n\nNote:\n    The gradient is not computed for sparse input."


def findings(example):
    report = check_example(example, *KINDS)
    assert not report.failures
    return report.findings


def verdicts(example):
    return [(f.rule, f.where, f.side, f.severity) for f in findings(example)]


def mode(english, chinese, body=LOOKUP, type="str|int"):
    return parameter(english, chinese, name="mode", type=type, body=body)


def mended(example):
    """The example with the edits of its one finding applied."""
    (finding,) = findings(example)
    assert not finding.fix.safe
    field = "python" if finding.side == "en" else "page"
    lines = getattr(example, field).split("\n")
    for span, text in sorted(finding.fix.edits, reverse=True):
        line = lines[span.line - 1]
        lines[span.line - 1] = line[: span.column - 1] + text + line[span.end_column - 1 :]
    return replace(example, **{field: "\n".join(lines)})


@pytest.mark.parametrize(
    ("english", "chinese", "body", "side", "severity"),
    [
        ("float32, float64", "float32", "", "zh", "warning"),
        ("float32, int8", "float32、int16", "", "both", "warning"),
        ("float32, float64", "float32", CHECK, "zh", "error"),
        ("float32, int8", "float32、float64", CHECK, "en", "error"),
        ("float32, float64", "float32、float64、int8", CHECK, "zh", "error"),
        ("float32, float64", "float32", BRANCH, "zh", "error"),
        ("float32, int8", "float32、float64", BRANCH, "en", "warning"),
        ("float32, float64", "float32、float64、int8", BRANCH, "zh", "warning"),
    ],
)
def test_the_check_in_the_code_says_which_dtypes_are_right(english, chinese, body, side, severity):
    example = parameter(f"The signal, {english}.", f"信号，{chinese}。", body=body)
    assert verdicts(example) == [("dtype-mismatch", "x", side, severity)]


def test_a_check_in_one_branch_removes_no_dtype():
    example = parameter("It is float32 or float64.", "支持 float32、float64、int8。", body=BRANCH)
    assert [finding.fix for finding in findings(example)] == [None]


@pytest.mark.parametrize(
    ("english", "chinese", "rules"),
    [
        ("Its shape is (n, size[2]).", "形状为 (n, sizes[3])。", ["shape-mismatch"]),
        ("Its shape is (n, in_dim).", "形状为 (n, out_dim)。", ["shape-mismatch"]),
        ("Its shape is (num_boxes, 4).", "形状为 (boxes_num, 4)。", []),
        ("It is greater than 0 and at most 1.", "取值范围是 [0, 1]。", ["range-mismatch"]),
        ("It is greater than 0 and at most 1.", "取值范围是 (0, 1]。", []),
        ("It has 130,000 rows.", "共有 130000 行。", []),
        ("It has 130,000 rows.", "共有 13000 行。", ["number-mismatch"]),
        ("The range is [0, input size - 1].", "取值范围是 [0，输入维度 - 1]。", []),
        ("It has at most one -1.", "最多有一个 -1。", []),
        ("The data type is complex.", "数据类型为实数或复数。", ["dtype-mismatch"]),
        ("The data type is complex.", "数据类型为复数。", []),
        (
            "If True, sort the rows, otherwise shuffle.",
            "为 False 时对行排序，否则打乱。",
            ["contradiction"],
        ),
        ("If True, sort the rows, otherwise shuffle.", "为 False 时打乱，否则对行排序。", []),
    ],
)
def test_near_misses_are_told_from_other_wordings(english, chinese, rules):
    found = findings(parameter(english, chinese))
    assert [finding.rule for finding in found if finding.reaches("warning")] == rules


def test_a_misprinted_value_is_found_outside_the_parameters():
    example = returning("in the format 'NCHW' or 'NHWC'.", "格式为 'NCHW' 或 'MHWC'。")
    assert verdicts(example) == [("choices-mismatch", "returns", "both", "warning")]


def test_what_alone_is_supported_agrees_with_what_raises():
    example = described(
        "Smooth a signal.\n\nRaises:\n    ValueError: Only supported if x is False.",
        "平滑信号。\n\n异常\n::::\n\n- **ValueError** - x 不是 False。",
    )
    assert not [finding for finding in findings(example) if finding.reaches("warning")]


def test_a_note_is_missing_though_its_words_stand_in_other_sentences():
    english = "Smooth a sparse input signal.\n\nNote:\n    The input signal must be sparse."
    assert verdicts(described(english, "平滑稀疏的输入信号。")) == [
        ("one-sided-note", "description", "zh", "warning")
    ]


def test_an_entry_with_a_placeholder_is_not_compared():
    english = "The signal, float32 or float64. It is copied to the device first."
    example = parameter(english, "TODO(doclint)：请补充此参数的说明。")
    assert not check_example(example, *KINDS, "sentence").findings


def test_a_name_in_a_wrong_default_is_one_finding():
    example = parameter("The name. Default: 'box_filter'.", "名称。默认值：'box_fitter'。")
    python = example.python.replace("f(x)", "f(x='box_fitter')")
    found = check_example(replace(example, python=python), *KINDS, "default").findings
    assert [finding.rule for finding in found if finding.reaches("warning")] == ["wrong-default"]


def test_a_key_does_not_depend_on_spacing():
    shapes = ("(B, M)", "(B,M)")
    assert len({findings(parameter("The signal.", f"形状为 {s}。"))[0].key for s in shapes}) == 1


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("float32 或 int8", "float32 或 float64"),
        ("float64", "float32、float64"),
        ("int8，float64", "float32，float64"),
        ("int8，int16，float64 或 float32", "float64 或 float32"),
        ("float64、int8 或 float32", "float64 或 float32"),
    ],
)
def test_a_dtype_list_is_mended_name_by_name(wrong, right):
    example = parameter("The signal, float32 or float64.", f"信号，支持 {wrong}。", body=CHECK)
    assert f"信号，支持 {right}。" in mended(example).page
    assert not findings(mended(example))


@pytest.mark.parametrize(
    "listed", ["``float32``、``int8``", "posit16、float32", "float32 或 float"]
)
def test_a_dtype_list_in_markup_or_with_an_unknown_name_gets_no_fix(listed):
    example = parameter("It is float32 or float64.", f"支持 {listed}。", body=CHECK)
    assert [finding.fix for finding in findings(example)] == [None]


def test_same_dtypes_in_other_sentences_conflict():
    example = parameter(
        "It supports int64 and float32. An empty list is converted to float32.",
        "支持 int64 和 float32。空列表会转换为 int64。",
    )
    assert verdicts(example) == [("dtype-mismatch", "x", "both", "warning")]


def test_a_mapping_is_mended_on_the_side_that_the_code_contradicts():
    example = mode("'box' (1) or 'tent' (0).", "'box'、'tent' 分别为 0、1。")
    assert verdicts(example) == [("int-mapping-mismatch", "mode", "en", "error")]
    assert "'box' (0) or 'tent' (1)." in mended(example).python


def test_two_texts_that_agree_can_both_contradict_the_code():
    example = mode("'box' (1) or 'tent' (0).", "'box'、'tent' 分别为 1、0。")
    assert {finding.side for finding in findings(example)} == {"en", "zh"}


def test_mappings_without_code_are_a_warning():
    example = mode("'box' (1) or 'tent' (0).", "'box'、'tent' 分别为 0、1。", body="")
    assert verdicts(example) == [("int-mapping-mismatch", "mode", "both", "warning")]


def test_unexplained_ints_are_quoted_from_the_code():
    (finding,) = findings(mode("'box' or 'tent'.", "'box'、'tent' 分别为 0、1。"))
    assert (finding.rule, finding.side) == ("unexplained-int-choices", "en")
    assert "`box = 0`, `tent = 1`" in finding.advice


@pytest.mark.parametrize(("accepted", "side"), [('"tent", "bell"', "zh"), ('"tent"', "en")])
def test_the_code_says_which_list_of_values_is_wrong(accepted, side):
    body = f'if mode not in ("box", {accepted}):\n    raise ValueError(mode)'
    example = mode("'box', 'tent' or 'bell'.", "可选值为 'box'、'tent'。", body, "str")
    assert verdicts(example) == [("choices-mismatch", "mode", side, "warning")]


@pytest.mark.parametrize(
    "example",
    [
        mode("'edge', 'wrap' or a width.", "'EDGE'、'WRAP' 或宽度。", "", "str|int|list"),
        mode("A file name, such as 'a' or 'b'.", "文件名。", "", "str"),
        parameter("It must be no less than the width.", "必须大于等于宽度。"),
        parameter("Whether or not to sort the result.", "是否对结果排序。"),
        parameter("If it is not set, zeros are used.", "如果为 None，则使用零。"),
        parameter("If True, it is sorted.", "如果为 True，则排序，否则不排序。"),
        parameter("It is padded unless pad is True.", "当 pad 为 False 时会填充。"),
        described("Apply 2-D pooling to a matrix.", "对矩阵做二维池化。"),
        described(NOTE, "平滑信号。\n\n.. warning::\n    对稀疏输入不计算梯度。"),
        described("Smooth.\n\nExamples:\n    >>> f(1)", "平滑。\n\n代码示例\n::::::::\n\n见上文。"),
        described("Pick the least likely label.", "选择最不可能的标签。"),
        described("It fails if any weight is not positive.", "如果权重有非正数则失败。"),
        described("It must be Mode.FAST or None.", "必须在 [Mode.FAST, None] 中。"),
        described("${comment}", "平滑信号，支持 float32。\n\n.. note::\n    不计算梯度。"),
        described(
            "Smooth a float32 signal.\n\n.. math::\n    y = x + 1\n\nArgs:\n    x (Tensor): It.",
            "请参考 :ref:`cn_api_lib_smooth`",
        ),
        replace(
            described(
                "Smooth a signal.\n\nSupported Platforms:\n    ``GPU``\n\nExamples:\n    >>> f(1)",
                "平滑信号。",
            ),
            preset="mindspore",
        ),
    ],
)
def test_texts_that_agree(example):
    assert verdicts(example) == []


@pytest.mark.parametrize(
    ("example", "rule"),
    [
        (described(NOTE, "平滑信号。对稀疏输入不计算梯度。"), "one-sided-note"),
        (described("Smooth.\n\n.. versionadded:: 2.1", "平滑。2.1 版本新增。"), "one-sided-note"),
        (described("It is deprecated.", "平滑。\n\n.. deprecated:: 2.1"), "one-sided-note"),
        (returning("the smoothed signal.", "平滑后的三维信号。"), "rank-mismatch"),
        (returning("of shape [B, T], the same as x.", "形状与 x 相同。"), "shape-mismatch"),
        (
            parameter("If True, it is sorted, otherwise copied.", "为 False 时复制，否则排序。"),
            "contradiction",
        ),
    ],
)
def test_what_is_uncertain_is_info(example, rule):
    found = findings(example)
    assert [(finding.rule, finding.severity) for finding in found] == [(rule, "info")]
    assert 0 < found[0].confidence < 0.7


@pytest.mark.parametrize(
    ("english", "chinese", "marked"),
    [
        ("Keep the last row.", "保留第一行。", ["第一", "last"]),
        ("Sum each row of the matrix.", "对矩阵的每一列求和。", ["列", "row"]),
        ("Run the forward transform.", "执行逆变换。", ["逆", "forward"]),
        ("Drop values greater than the limit.", "丢弃小于阈值的值。", ["小于", "greater"]),
        ("Return the standard deviation.", "返回方差。", ["方差", "standard deviation"]),
        ("Apply ``nn.Softplus`` to it.", "对它应用 ``nn.Softpuls``。", ["Softpuls", "Softplus"]),
        ("It has four corners.", "它有三个角。", ["三", "four"]),
        ("The weight is in (0, 1].", "权重的范围是【0，1】。", ["【0，1】", "(0, 1]"]),
        ("The input is copied.", "输入不会被复制。", ["不", "The input is copied."]),
    ],
)
def test_a_conflict_marks_its_words_in_both_files(english, chinese, marked):
    example = described(english, chinese)
    (finding,) = findings(example)
    files = {"en": example.python.split("\n"), "zh": example.page.split("\n")}
    words = [files[s.side][s.line - 1][s.column - 1 : s.end_column - 1] for s in finding.locations]
    assert (finding.side, finding.severity, words) == ("both", "warning", marked)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Pad it by ``[pad_top, pad_left]``.", "按 [padding_top, padding_left] 填充 padding_top。"),
        ("Smooth the ``window``.", "平滑各个 windows。"),
        ("Smooth a signal with a filter.", "用 fitler 平滑信号。"),
    ],
)
def test_symbols_plurals_and_plain_words_are_no_misprinted_names(english, chinese):
    assert not [f for f in findings(described(english, chinese)) if f.reaches("warning")]


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("If the dtypes of a and b are not the same.", "如果 a 和 b 的数据类型不同。"),
        ("It fails if the axis is out of the valid range.", "如果轴不在有效范围则失败。"),
        ("If dim is not in range [-ndim, ndim).", "如果 dim 超出范围[-ndim, ndim)。"),
        ("The weight must be zero or positive.", "权重必须大于等于零。"),
        ("The weight must be zero or positive.", "权重必须为零或正数。"),
        ("The length is less than 20,000.", "长度小于 20000。"),
        ("The length is less than 100 million.", "长度小于1亿。"),
        ("It reads 450,000 samples.", "读取45万个样本。"),
        ("The index is in [0, the first dimension size of x).", "索引的取值范围是 [0, len(x))。"),
        ("The angle is selected from (-a, a).", "角度在 (-a, +a) 范围内选择。"),
        ("The number of bins in the given range (10, by default).", "给定范围内桶的数量。"),
        ("The phase, in shape of (freq, 1).", "相位，shape为<freq, 1>。"),
        ("Apply a logical OR over all dimensions.", "对所有维度进行逻辑或(OR)操作。"),
        ("It can be broadcast to the shape of y.", "支持广播，使其形状与 y 的形状保持一致。"),
        ("Data type is scalar or Tensor with the same shape.", "标量或者形状相同的 Tensor。"),
        ("Input, the data type is RealNumber.", "输入，数据类型为实数。"),
        ("A tensor that has the data type of y.", "张量，数据类型与 y 相同。"),
    ],
)
def test_one_fact_in_other_words_is_no_warning(english, chinese):
    assert not [f for f in findings(parameter(english, chinese)) if f.reaches("warning")]


def test_a_magnitude_counts():
    example = parameter("It reads 450,000 samples.", "读取45亿个样本。")
    assert verdicts(example) == [("number-mismatch", "x", "both", "warning")]


@pytest.mark.parametrize(("last", "count"), [(".. include:: sizes.txt", 0), ("", 1)])
def test_nothing_is_missing_from_a_docstring_that_includes_a_file(last, count):
    example = described(f"Smooth a signal.\n\n{last}", "平滑信号。\n\n.. image:: sizes.png")
    assert len(findings(example)) == count


def test_outputs_face_a_returns_section():
    english = "Smooth a signal.\n\nOutputs:\n    Tensor of shape [B, T]."
    example = described(english, "平滑信号。\n\n返回\n::::\n\nTensor，形状为 [B]。")
    assert verdicts(example) == [("shape-mismatch", "returns", "both", "warning")]


def test_an_entry_need_not_repeat_its_own_name():
    example = parameter("The max_len of a signal.", "信号的最大长度。", name="max_len", type="int")
    assert verdicts(example) == []


def test_a_note_after_the_parameters_belongs_to_the_description():
    example = parameter("The signal.", "信号。\n\n.. note::\n    对稀疏输入不计算梯度。")
    assert verdicts(example) == [("one-sided-note", "description", "en", "warning")]


def test_a_one_sided_section_is_one_finding():
    chinese = (
        "平滑信号。\n\n形状\n::::\n\n- 输入：形状为 [B, T]，float32。\n\n.. math::\n    T = 2 * B"
    )
    found = verdicts(described("Smooth a signal.", chinese))
    assert found == [("one-sided-section", "shape", "en", "warning")]


def test_sections_are_left_out_only_by_a_convention():
    example = described("Smooth a signal.\n\nRaises:\n    ValueError: If x is empty.", "平滑信号。")
    assert verdicts(example) == []
    assert verdicts(replace(example, preset="generic")) == [
        ("one-sided-section", "raises", "zh", "warning")
    ]


def test_a_sentence_names_another_parameter():
    example = described(
        "Smooth a signal. The edges are dropped when ``strict`` is True.",
        "平滑信号。当 ``window`` 为 True 时丢弃边缘。",
    )
    example = replace(example, python=example.python.replace("(x)", "(x, window, strict)"))
    assert verdicts(example) == [("wrong-parameter-named", "description", "both", "warning")]


def test_versions_in_directives_are_compared():
    example = described("Smooth.\n\n.. versionadded:: 2.1", "平滑。\n\n.. versionadded:: 2.3")
    assert verdicts(example) == [("version-mismatch", "description", "both", "warning")]


def test_a_deprecated_directive_on_one_side():
    example = described("Smooth.\n\n.. deprecated:: 2.1", "平滑。")
    assert [(f.side, f.severity) for f in findings(example)] == [("zh", "warning")]


def test_a_missing_docstring_is_not_also_a_missing_section():
    example = replace(described("", "平滑稀疏信号。"), python="def f(x): ...")
    assert not check_example(example, "one-sided-section").findings


def test_a_table_on_one_side():
    table = "平滑信号。\n\n.. csv-table::\n\n    宽度, 耗时\n    8, 20"
    found = verdicts(described("Smooth a signal.", table))
    assert found == [("one-sided-block", "description", "en", "warning")]


def test_a_repeated_fact_is_sought_once_in_the_other_language():
    asked = []
    mentions = [Mention("0", start, start + 1) for start in range(50)]
    left = unmatched(mentions, (), Prose("en", (), ()), lambda prose: asked.append)
    assert (left, asked) == (mentions, ["0"])
