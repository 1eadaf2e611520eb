"""Faults that the code, or a word with only one meaning, proves."""

from textwrap import indent

import pytest

from doclint.testing import check_example, check_files
from doclint_rules.helpers.examples import described


def found(source, page, *rules):
    report = check_files(
        {"lib/__init__.py": source}, {"f.rst": page}, preset="mindspore", select=rules
    )
    assert report.apis and not report.failures
    return [(f.rule, f.side) for f in report.findings if f.reaches("warning")]


def function(english, chinese, signature="rows, cols", body="pass"):
    source = f'def f({signature}):\n    """Make a grid.\n\n{indent(english, "    ")}\n    """\n'
    page = f".. py:function:: lib.f({signature})\n\n    创建网格。\n\n{indent(chinese, '    ')}\n"
    return source + indent(body, "    "), page


def raising(english, chinese, **options):
    return function(
        "Raises:" + "".join(f"\n    TypeError: {line}" for line in english.split("|")),
        "异常：" + "".join(f"\n    - **TypeError** - {line}" for line in chinese.split("|")),
        **options,
    )


@pytest.mark.parametrize(
    ("english", "chinese", "expected"),
    [
        ("If `rows` is not an int.", "`rows` 不是int。", []),
        ("If `rows` is not an int.", "`cols` 不是int。", [("wrong-parameter-named", "both")]),
        ("If `rows` is not an int.", "`height` 不是int。", [("unknown-parameter-named", "zh")]),
        ("If `height` is not an int.", "`rows` 不是int。", [("unknown-parameter-named", "en")]),
        ("If `size` is not an int.", "`size` 不是int。", [("unknown-parameter-named", "both")]),
        ("If `rows` is not an int.", "`rows` 不是float。", [("dtype-mismatch", "both")]),
        ("If `rows` is not a tuple.", "`rows` 不是列表。", [("dtype-mismatch", "both")]),
        ("If `rows` is not an int or a float.", "`rows` 不是浮点数或整数。", []),
        ("If `rows` is not `auto`.", "`rows` 不是 `auto` 。", []),
        ("If `rows` is less than 0.", "`rows` 必须大于等于0。", []),
        ("If `self` is empty.", "`self` 为空。", []),
        ("If `rows` is no int.|If `cols` is no str.", "`cols` 不是str。|`rows` 不是int。", []),
    ],
)
def test_names_and_types_under_raises(english, chinese, expected):
    assert found(*raising(english, chinese), "fact", "meaning") == expected


def test_a_name_may_be_a_keyword_or_be_introduced():
    texts = "If `size` is not an int.", "`size` 不是int。"
    assert not found(*raising(*texts, signature="rows, **options"), "unknown-parameter-named")
    source, page = raising(*texts)
    source = source.replace("Make a grid.", "Make a grid, whose `size` is the number of cells.")
    assert not found(source, page, "unknown-parameter-named")


def test_a_condition_that_may_be_about_a_setting_is_no_warning():
    source, page = raising("If `cards` is odd.", "`cards` 是奇数。")
    assert found(source, page, "unknown-parameter-named")
    files = (text.replace("TypeError", "RuntimeError") for text in (source, page))
    assert not found(*files, "unknown-parameter-named")


def test_a_misprinted_parameter_is_one_finding():
    files = raising("If `row_count` is not an int.", "`row_total` 不是int。", signature="row_count")
    assert len(found(*files, "fact", "meaning")) == 1


def test_an_unmarked_parameter_shows_another_name_to_be_wrong():
    english = "Returns:\n    Tensor, a scalar if both x1 and x2 are scalars."
    files = function(english, "返回：\n    Tensor，如果 `x` 是标量，则为标量。", "x1, x2")
    assert found(*files, "meaning") == [("unknown-parameter-named", "zh")]


@pytest.mark.parametrize(
    ("english", "chinese", "rules"),
    [
        ("The delay in milliseconds.", "延迟，单位为毫秒。", []),
        ("The delay in milliseconds.", "延迟，单位为秒。", ["number-mismatch"]),
        ("The size of the cache in MB.", "缓存的大小，单位为 GB。", ["number-mismatch"]),
        ("The size of the cache in bytes.", "缓存的大小，单位为字节。", []),
        ("Return the ceil of each element.", "返回每个元素向下取整的结果。", ["contradiction"]),
        ("Return the ``ceil`` of each element.", "返回每个元素的 ``floor`` 。", ["contradiction"]),
        ("Center the input tensor.", "对输入矩阵做中心化，开关的类型为 bool。", []),
    ],
)
def test_units_types_and_rounding(english, chinese, rules):
    report = check_example(described(english, chinese), "fact", "meaning")
    assert [f.rule for f in report.findings if f.reaches("warning")] == rules


def test_the_same_time_in_another_unit_is_no_other_unit():
    report = check_example(described("Wait for 1000 milliseconds.", "等待 1 秒。"), "fact")
    assert not [finding for finding in report.findings if "unit" in finding.message]


@pytest.mark.parametrize(
    ("english", "body", "expected"),
    [
        ("tuple, `low` and `high`.", "return low, high", []),
        ("tuple, `high` and `low`.", "return low, high", [("result-order", "en")]),
        ("A tuple (high, low).", "return self.low, self.high", [("result-order", "en")]),
        ("- high (int): Top.\n    - low (int): End.", "return low, high", [("result-order", "en")]),
        ("tuple, `high` and `low`.", "if rows:\n    return high, low\nreturn low, high", []),
        ("tuple, `high` and `low`.", "return low, high, step", []),
        ("tuple, `cols` and `rows` exchanged.", "return rows, cols", []),
    ],
)
def test_the_order_of_results(english, body, expected):
    assert found(*function(f"Returns:\n    {english}", "", body=body), "result-order") == expected


@pytest.mark.parametrize(
    ("factory", "written", "is_wrong"),
    [
        ("list", "[]", False),
        ("list", "<factory>", False),
        ("list", "<class 'list'>", True),
        ("dict", "[]", True),
        ("int", "1", True),
        ("Table", "None", True),
        ("make_table", "None", False),
    ],
)
def test_a_default_that_a_factory_gives(factory, written, is_wrong):
    source = (
        "from dataclasses import dataclass, field\n@dataclass\nclass C:\n"
        f'    """Hold."""\n    a: object = field(default_factory={factory})\n'
    )
    page = f".. py:class:: lib.C(a={written})\n\n    保存。\n"
    assert bool(found(source, page, "wrong-signature")) == is_wrong


@pytest.mark.parametrize(("decorator", "is_one_sided"), [("deprecated", False), ("traced", True)])
def test_a_decorator_on_the_constructor_states_a_deprecation(decorator, is_one_sided):
    source = f'class C:\n    """Hold rows."""\n    @{decorator}("2.0")\n    def __init__(self): ...'
    page = ".. py:class:: lib.C\n\n    保存行。从 2.0 版本开始已被弃用，并将在未来版本中被移除。\n"
    assert bool(found(source, page, "fact", "sentence", "block")) == is_one_sided


def test_an_inherited_method_must_not_drop_the_stars_that_its_docstring_describes():
    source = (
        'class Base:\n    def score(self, x, *args):\n        """Score.\n\n        Args:\n'
        '            x (int): Some.\n            *args (list): More.\n        """\n'
        "class Leaf(Base): ...\n"
    )
    page = (
        ".. py:class:: lib.Leaf\n\n    .. py:method:: score(x)\n\n        打分。\n\n"
        "        参数：\n            - **x** (int) - 若干。\n"
    )
    assert sorted(found(source, page, "params", "signature")) == [
        ("missing-parameter", "zh"),
        ("wrong-signature", "zh"),
    ]


@pytest.mark.parametrize(
    ("call", "is_reported"),
    [
        ("drain(level=1)", True),
        ("drain_all(level=1)", False),
        ("drain(speed=1)", False),
        ("make_tank(1)", False),
        ("from pipes import drain; drain(1)", False),
        ("from pipes import *; drain(1)", False),
    ],
)
def test_an_example_that_calls_its_api_by_a_former_name(call, is_reported):
    source = f'def drain_all(level):\n    """Do.\n\n    Examples:\n        >>> {call}\n    """\n'
    page = ".. py:function:: lib.drain_all(level)\n\n    做。\n"
    assert bool(found(source, page, "example-unknown-name")) == is_reported


@pytest.mark.parametrize(
    ("tex", "is_broken"),
    [
        (r"\sqrt\hat{v}", True),
        (r"\frac{1}\sqrt{v}", True),
        (r"\sqrt{\hat{v}}", False),
        (r"\sqrt\frac{a}{b}", False),
        (r"\sqrt\pi + x^\mathbf{T}", False),
    ],
)
def test_a_command_that_takes_an_argument_is_no_argument_without_braces(tex, is_broken):
    report = check_example(described("Scale.", f"按 :math:`{tex}` 缩放。"), "broken-formula")
    assert bool(report.findings) == is_broken


def test_other_pages_of_one_site_differ_whatever_their_sentences():
    english = "Start `one <https://a.org/one>`_ first. Stop `two <https://a.org/two>`_ later."
    report = check_example(
        described(english, "详见 `说明 <https://a.org/six>`_ 。"), "different-link"
    )
    assert [finding.key for finding in report.findings] == ["https://a.org/one https://a.org/six"]
