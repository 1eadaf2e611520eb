"""Ways of writing, met in real libraries, that are no fault; each beside one that is."""

from textwrap import dedent, indent

import pytest

from doclint.config.settings import Settings
from doclint.editing.planning import plan_fixes
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project
from doclint.testing import check_files

KINDS = ("signature", "params", "optional", "default", "type", "returns")


def found(python, page, *, select=KINDS, path="lib/__init__.py"):
    report = check_files({path: python}, {"f.rst": page}, preset="generic", select=select)
    return [f"{f.rule} {f.where} {f.side} {f.severity}" for f in report.findings]


def function(signature, english, chinese, written=None):
    python = f'def f({signature}):\n    """Mix.\n\n{indent(english, "    ")}\n    """\n'
    page = f".. py:function:: lib.f({written or signature})\n\n    混合。\n\n"
    return python, page + indent(chinese, "    ") + "\n"


def entries(signature, english, chinese, written=None, headings=("Args", "参数")):
    return function(
        signature,
        "\n    ".join([f"{headings[0]}:", *english]),
        "\n    - ".join([f"{headings[1]}：", *chinese]),
        written,
    )


def inputs(english, chinese):
    return entries("", [f"- {entry}" for entry in english], chinese, headings=("Inputs", "输入"))


@pytest.mark.parametrize(
    ("owner", "severity"), [("Leaf", {"info"}), ("Base", {"error", "warning"})]
)
def test_a_subclass_may_spell_out_the_stars_of_an_inherited_method(owner, severity):
    python = '''
        class Base:
            def score(self, x, *args):
                """Score.

                Args:
                    x (int): Some.
                    *args (list): For subclasses.
                """
        class Leaf(Base): ...
    '''
    page = f"""
        .. py:class:: lib.{owner}

            .. py:method:: score(x, rate)

                打分。

                参数：
                    - **x** (int) - 若干。
                    - **rate** (int) - 比率。
    """
    assert {line.split()[-1] for line in found(python, page)} == severity


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("low, high", []),
        ("low, top", ["wrong-signature signature zh error"]),
        ("low, **high", ["wrong-signature signature zh error"]),
    ],
)
def test_a_page_may_name_what_the_docstring_says_the_stars_stand_for(written, expected):
    english = ["low (int): Some.", "high (int): Some."]
    chinese = ["**low** (int) - 若干。", "**high** (int) - 若干。"]
    assert found(*entries("*bounds", english, chinese, written)) == expected


def test_a_docstring_of_several_forms_is_not_held_against_one():
    english = "Args:\n    x (int): Some.\n\nArgs:\n    x (list): Some.\n    dim (int): Some."
    assert found(*function("x, dim=None", english, "参数：\n    - **x** (int) - 若干。", "x")) == []


@pytest.mark.parametrize(
    ("python", "directive", "is_reported"),
    [
        ("def f(function):", "decorator", False),
        ("def f(function, depth=1):", "decorator", True),
        ("def f(function):", "function", True),
        (
            "class f(Exception):\n    'Mix.'\n    def __init__(self, code):\n    ",
            "exception",
            False,
        ),
    ],
)
def test_what_needs_no_brackets(python, directive, is_reported):
    page = f".. py:{directive}:: lib.f\n\n    混合。\n"
    assert bool(found(f"{python}\n        'Mix.'\n", page, select=["signature"])) == is_reported


@pytest.mark.parametrize(
    ("english", "severity"),
    [("It is deprecated.", "info"), ("In-place version of g.", "info"), ("Quickly.", "warning")],
)
def test_a_notice_excuses_a_list_that_both_languages_lack(english, severity):
    assert found(*function("x", english, "")) == [
        f"missing-parameter-list parameters both {severity}"
    ]


@pytest.mark.parametrize(("attribute", "count"), [("width", 0), ("height", 1)])
def test_attributes_may_stand_for_parameters(attribute, count):
    english = f"Attributes:\n    {attribute} (int): Some."
    assert len(found(*function("width", english, ":param int width: 若干。"))) == count


@pytest.mark.parametrize(
    ("chinese", "count"),
    [("个数（可选）。", 0), ("可选，个数。", 0), ("个数，默认为 1。", 0), ("可选值为 1 或 2。", 1)],
)
def test_the_text_may_say_optional(chinese, count):
    english = ":param n: Some.\n:type n: int, optional"
    files = function("n=1", english, f":param int n: {chinese}")
    assert len(found(*files, select=["optional"])) == count


@pytest.mark.parametrize(
    ("english", "chinese", "expected"),
    [
        ("**x** (Tensor) - Some.", "**x** (张量) - 若干。", None),
        ("**x** (Tensor) - Some.", "**x** (int) - 若干。", "type-mismatch x both"),
        ("**x** (Tensor, optional) - Some.", "**x** (Tensor) - 若干。", "missing-optional x zh"),
        ("**x** (int) - Default: 1.", "**x** (int) - 默认值：2。", "default-mismatch x both"),
        ("**x** (int) - Some.", "**y** (int) - 若干。", "input-mismatch x both"),
    ],
)
def test_inputs_are_compared_between_the_languages(english, chinese, expected):
    assert found(*inputs([english], [chinese])) == ([f"{expected} warning"] if expected else [])


def test_outputs_that_trail_the_inputs_are_no_inputs():
    python, _ = inputs(["**x** (int) - Some."], [])
    page = ".. py:function:: lib.f()\n\n混合。\n\n输入\n::::\n\n    - **x** (int) - 若干。\n\n"
    assert not found(python, f"{page}输出：\n    - **y** (int) - 结果。\n")
    assert found(python, f"{page}    - **y** (int) - 结果。\n") == ["input-mismatch y en warning"]


@pytest.mark.parametrize(
    ("signature", "name", "where"),
    [("**options", "options", "depth"), ("config", "config", "config")],
)
@pytest.mark.parametrize("depth", [2, 3])
def test_defaults_of_nested_keys_are_compared(signature, name, where, depth):
    english = [f"{name} (dict): Some.", "", "    - depth (int): Deep. Default: 2."]
    english.append("    - width (int): Wide. Default: 5.")
    chinese = f"**{name}** (dict) - 若干。\n\n      - **width** (int) - 宽。默认值：5。\n"
    chinese += f"      - **depth** (int) - 深。默认值：{depth}。"
    expected = [f"default-mismatch {where} both warning"] if depth != 2 else []
    assert found(*entries(signature, english, [chinese])) == expected


@pytest.mark.parametrize(
    ("given", "returned", "where"),
    [
        ("(B, T)", "(B, T, C)", None),
        ("(B, T, C)", "(B, T, C)", "x"),
        ("(B, T)", "(B, T)", "returns"),
    ],
)
def test_an_input_and_the_outputs_do_not_bear_each_other_out(given, returned, where):
    english = "Inputs:\n    - **x** (Tensor) - Of shape (B, T).\n\n"
    english += "Outputs:\n    Tensor of shape (B, T, C)."
    chinese = f"输入：\n    - **x** (Tensor) - 形状为 {given}。\n\n"
    chinese += f"输出：\n    Tensor，形状为 {returned}。"
    reported = found(*function("", english, chinese), select=["fact"])
    assert reported == ([f"shape-mismatch {where} both warning"] if where else [])


def test_outputs_are_compared_as_results():
    files = function("", "Outputs:\n    Tensor, the mix.", "输出：\n    int，个数。")
    assert found(*files) == ["return-type-mismatch returns both warning"]


@pytest.mark.parametrize(
    ("signature", "text", "expected"),
    [
        ("n=kinds.float16", "Default: ``lib.float32``.", "error"),
        ("n=kinds.bool_", "Default: ``kinds.bool``.", None),
        ("n='fast'", "Default: 'Mode.QUICK'.", None),
        ("n='a.txt'", "Default: 'b.txt'.", "error"),
        ("n=None", "Either 'fast' or None. The default is fast.", "info"),
        ("n", "If it is never set, it defaults to 4.", None),
        ("n", "It has the key 'deep' (bool, default=False).", None),
        ("n", "Some (default: 4).", "warning"),
        ("n", "Some, whose layout by default is 'rows'.", None),
        ("n", "Some. Default: 'rows'.", "warning"),
    ],
)
def test_stated_defaults(signature, text, expected):
    files = entries(signature, [f"n (object): {text}"], ["**n** (object) - 若干。"])
    reported = found(*files, select=["wrong-default"])
    assert reported == ([f"wrong-default n en {expected}"] if expected else [])


def test_a_list_without_any_type_is_only_worth_a_look():
    english = ["a (int): Some.", "b (int): Some."]
    untyped = found(*entries("a, b", english, ["**a** - 若干。", "**b** - 若干。"]))
    assert untyped == ["missing-type a zh info", "missing-type b zh info"]
    mixed = found(*entries("a, b", english, ["**a** (int) - 若干。", "**b** - 若干。"]))
    assert mixed == ["missing-type b zh warning"]


@pytest.mark.parametrize(("text", "side"), [("输入的 Tensor。", "zh"), ("输入。", "both")])
def test_an_entry_that_speaks_of_the_other_type_is_blamed(text, side):
    files = entries("x", ["x (Tensor): Some."], [f"**x** (int) - {text}"])
    assert found(*files) == [f"type-mismatch x {side} warning"]


@pytest.mark.parametrize(("annotation", "count"), [(" -> int", 0), ("", 1)])
def test_an_annotation_stands_in_for_a_return_type(annotation, count):
    page = ".. py:function:: lib.f()\n\n    混合。\n\n    :rtype: int\n"
    assert len(found(f"def f(){annotation}:\n    'Mix.'\n", page)) == count


@pytest.mark.parametrize(("path", "severity"), [("lib.pyi", "info"), ("lib.py", "warning")])
def test_a_stub_need_not_have_a_docstring(path, severity):
    page = ".. py:function:: lib.f(axis=0)\n\n    混合。\n"
    reported = found("def f(axis=...): ...\n", page, select=["signature", "coverage"], path=path)
    assert reported == [f"missing-docstring description en {severity}"]


def fixed(signature, fields, *, unsafe=False):
    python, page = function(signature, fields, fields)
    workspace = Workspace(MemoryTree({"lib/__init__.py": python}), MemoryTree({"f.rst": page}))
    plan = plan_fixes(Project(Settings(select=("params",), jobs=1), workspace), unsafe=unsafe)
    return [
        dedent("\n".join(line for line in c.after.decode().splitlines() if "  :" in line))
        for c in plan.changes
    ]


def test_a_type_field_moves_and_is_renamed_with_its_entry():
    width, depth = ":param width: Some.\n:type width: int", ":param depth: More.\n:type depth: str"
    right = [f"{width}\n{depth}"] * 2
    assert fixed("width, depth", f"{depth}\n{width}") == right
    assert fixed("width, depth", f"{width.replace('width', 'widht')}\n{depth}") == right


def test_entries_stay_put_if_their_type_fields_stand_apart():
    assert fixed("a, b", ":param b: Some.\n:param a: More.\n:type b: int\n:type a: str") == []


def test_an_entry_is_not_taken_for_the_parameter_in_its_place_if_it_is_like_another():
    files = entries("x, axis, out", ["axis: Some.", "xx: Some."], [])
    assert not found(*files, select=["misnamed-parameter"])
