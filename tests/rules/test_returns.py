import pytest

from doclint.testing import check_files


def verdict(en, zh, annotation=""):
    source = f'def f(){annotation}:\n    """Count.\n\n    {en}\n    """\n'
    page = f".. py:function:: lib.f()\n\n计数。\n\n{zh}\n"
    report = check_files({"lib/__init__.py": source}, {"lib/f_cn.rst": page}, select=["returns"])
    return [(finding.rule, finding.side, finding.severity) for finding in report.findings]


def english(text, heading="Returns"):
    return f"{heading}:\n        {text}"


def chinese(text, heading="返回"):
    return f"{heading}\n::::::::\n{text}"


@pytest.mark.parametrize(
    ("en", "zh", "expected"),
    [
        (english("int, the count."), "", ("zh", "warning")),
        ("", chinese("int，个数。"), ("en", "warning")),
        (english("None."), "", ("zh", "info")),
        ("", chinese("无"), ("en", "info")),
    ],
)
def test_a_section_on_one_side(en, zh, expected):
    assert verdict(en, zh) == [("missing-returns", *expected)]


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        (english("int, the count."), "请参考 :ref:`cn_api_lib_g`"),
        (english("int, the count."), chinese("int，个数。", "输出")),
        (english("None"), chinese("无返回值。")),
        (english("Instance of Table."), chinese("`Table` 实例。")),
        (english("Bool, true."), chinese("True。")),
        (english("array (Tensor or Parameter)"), chinese("Tensor 或 Parameter。")),
        (english("This function gives back the axes."), chinese("Tensor，坐标轴。")),
        (english("out (Tensor): the counts."), chinese("``Tensor``，个数。")),
        (english("Rows: a list of rows."), chinese("list，各行。")),
        (english("Row: the next row.", "Yields"), chinese("iterator，各行。")),
        (english("The tensors, one to a row."), chinese("list，各行。")),
        (
            english("dict: the state."),
            chinese("状态。\n\n" + chinese("row_state(dict)", "返回类型")),
        ),
    ],
)
def test_what_is_no_difference(en, zh):
    assert verdict(en, zh) == []


@pytest.mark.parametrize(
    ("en", "zh", "annotation", "expected"),
    [
        ("int|float, the count.", "int，个数。", "", ("zh", "warning")),
        ("list, the counts.", "dict，个数。", "", ("both", "warning")),
        ("list, the counts.", "dict，个数。", " -> dict[str, int]", ("en", "error")),
        ("list[int], the counts.", "int，个数。", "", ("both", "warning")),
        ("A Table object.", "`Sheet` 实例。", "", ("both", "warning")),
        ("A callable that counts.", "计数所得的 Tensor。", "", ("both", "warning")),
    ],
)
def test_another_type(en, zh, annotation, expected):
    assert verdict(english(en), chinese(zh), annotation) == [("return-type-mismatch", *expected)]


@pytest.mark.parametrize(("text", "side"), [("直线的 slope。", "zh"), ("结果。", "both")])
def test_a_result_with_unrelated_names(text, side):
    found = verdict(english("slope (float), the rise."), chinese(f"Offset(float)，{text}"))
    assert found == [("result-name-mismatch", side, "warning")]


@pytest.mark.parametrize(("kind", "count"), [("list", 0), ("dict", 1)])
def test_several_results_are_compared_by_name(kind, count):
    en = english("- **total** (int) - The sum.\n        - **rows** (list) - The counts.")
    zh = chinese(f"- **rows** ({kind}) - 个数。\n- **total** (int) - 总和。")
    assert verdict(en, zh) == [("return-type-mismatch", "both", "warning")] * count


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return Space(4)", ("en", "error")),
        ("return 4, 2", ("zh", "error")),
        ("return make()", ("both", "warning")),
    ],
)
def test_what_the_body_returns_settles_the_type(body, expected):
    returns = english("A tuple which is the space.")
    source = f'def f():\n    """Get.\n\n    {returns}\n    """\n    {body}\n'
    page = f".. py:function:: lib.f()\n\n获取。\n\n{chinese('Space，空间。')}\n"
    report = check_files({"lib/__init__.py": source}, {"lib/f_cn.rst": page}, select=["returns"])
    assert [(finding.side, finding.severity) for finding in report.findings] == [expected]


def test_a_container_that_both_languages_speak_of_is_no_mismatch():
    assert verdict(english("A list of the tensors."), chinese("Tensor，由各张量组成的列表。")) == []
