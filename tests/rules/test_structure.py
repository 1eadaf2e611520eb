"""The rules on signatures, parameter lists, optional markers and defaults, and their fixes."""

from textwrap import dedent

import pytest

from doclint.config.settings import Settings
from doclint.editing.planning import plan_fixes
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project
from doclint.rule import Example
from doclint.testing import check_example, check_files
from doclint_rules.helpers.examples import sample

KINDS = ("signature", "params", "optional", "default", "wrong-directive")


def found(example):
    findings = check_example(example, *KINDS).findings
    return [f"{f.rule} {f.where} {f.side} {f.severity}" for f in findings]


def fixed(example, *, unsafe=False):
    texts = {"en": dedent(example.python), "zh": dedent(example.page)}
    trees = MemoryTree({"lib/__init__.py": texts["en"]}), MemoryTree({"f_cn.rst": texts["zh"]})
    settings = Settings(preset=example.preset, select=KINDS, jobs=1)
    plan = plan_fixes(Project(settings, Workspace(*trees)), unsafe=unsafe)
    sides = {"source": "en", "docs": "zh"}
    return texts | {sides[change.file[0]]: change.after.decode() for change in plan.changes}


def listing(signature, english, chinese):
    return sample(
        signature,
        [f"{name} (int): Some." for name in english.split()],
        [f"**{name}** (int) - 若干。" for name in chinese.split()],
    )


def declared(code, written):
    return Example(f"def f({code}): ...\n", f".. py:function:: lib.f{written}\n")


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("x, n=2**3", "（x，n: int = 8,）:"),
        ("x, *, a=1, b=2", "(x, b=2, a=1)"),
        ("x, n=LIMIT", "(x, n=5)"),
        ("x, n=...", "(x, n=5)"),
        ("x, _seen=None", "(x)"),
        ("x, **options", "(x, depth=1)"),
        ("*args, **kwargs", "(x, y)"),
        ("x, y=1", "(x[, y])"),
        ("cls, n=1", "(cls, n=1)"),
        ("", ""),
    ],
)
def test_signatures_that_agree(code, written):
    assert found(declared(code, written)) == []


@pytest.mark.parametrize(
    ("code", "written", "right"),
    [
        ("x, e=1e-05, n=1", "(x,e=0.00001, n : int = 2)", "(x,e=0.00001, n : int = 1)"),
        ("x, n=1", "(x: int=0, n: int)", "(x: int, n: int = 1)"),
        ("x, /, y, *, z=1", "(x)", "(x, /, y, *, z=1)"),
        ("x, *rows", "(x, rows)", "(x, *rows)"),
        ("x", "", "(x)"),
        ("x, y", "((x y)", "(x, y)"),
    ],
)
def test_a_signature_is_rewritten_only_where_it_is_wrong(code, written, right):
    assert fixed(declared(code, written))["zh"] == f".. py:function:: lib.f{right}\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("go()\n''''", "go(a, \\*\\*b)\n''''''''''''"),
        ("go(self)\n''''''''", "go(self, a, \\*\\*b)\n" + "'" * 18),
        ("go(a, b, c, d, e)\n" + "'" * 17, "go(a, \\*\\*b)\n''''''''''''"),
        ("go()\n" + "'" * 30, "go(a, \\*\\*b)\n" + "'" * 30),
        ("''''\ngo()\n''''", "''''''''''''\ngo(a, \\*\\*b)\n''''''''''''"),
    ],
)
def test_an_underline_follows_its_heading(old, new):
    page = ".. py:class:: lib.C()\n\n方法\n::::\n\n{}\n"
    example = Example("class C:\n    def go(self, a, **b): ...\n", page.format(old))
    assert fixed(example)["zh"] == page.format(new)


def test_a_page_without_a_directive_keeps_its_title():
    example = Example("def f(x): ...\n", "f\n---\n\n参数\n::::\n\n- **x** (int) - 若干。\n")
    report = check_example(example, "wrong-signature")
    assert [api.status for api in report.apis] == ["paired"]
    assert report.findings == ()


def test_a_class_gets_its_directive():
    example = Example("class C: ...\n", ".. py:function:: lib.C()\n")
    assert fixed(example)["zh"] == ".. py:class:: lib.C()\n"


@pytest.mark.parametrize(
    ("signature", "english", "chinese", "expected"),
    [
        ("a, b", "a", "a", ["missing-parameter b both error"]),
        ("a, b", "a b", "", ["missing-parameter-list parameters zh error"]),
        ("a, b", "", "", ["missing-parameter-list parameters both warning"]),
        ("a, _b", "a", "a", []),
        ("a, **kw", "a", "a", ["missing-parameter kw both info"]),
        ("a, **kw", "a kw", "a", ["missing-parameter kw zh warning"]),
        ("a, **kw", "a size", "a", ["unknown-parameter size zh warning"]),
        ("a", "a b", "a", ["unknown-parameter b en error"]),
        ("a, width", "a widht", "a width", ["misnamed-parameter width en error"]),
        ("x, b", "x b", "input b", ["misnamed-parameter x zh error"]),
        ("a, b", "b a", "b a", ["parameter-order parameters both warning"]),
        ("a, b", "a b a", "a b", ["repeated-parameter a en warning"]),
    ],
)
def test_one_fault_in_a_list_gives_one_finding(signature, english, chinese, expected):
    assert found(listing(signature, english, chinese)) == expected


@pytest.mark.parametrize(("between", "count"), [("\n    Keyword Args:\n", 0), ("", 1)])
def test_each_list_of_keywords_may_name_the_same_option(between, count):
    entry = "        rate (int): How fast.\n"
    source = f'def f(**kw):\n    """Runs.\n\n    Keyword Args:\n{entry}{between}{entry}    """'
    example = Example(source, ".. py:function:: lib.f(**kw)\n\n运行。\n")
    assert len(check_example(example, "repeated-parameter").findings) == count


@pytest.mark.parametrize(
    ("name", "written", "is_safe"),
    [
        ("keepdim", "keep_dim", True),
        ("sizes", "size", True),
        ("scale", "sacle", True),
        ("x", "input", False),
        ("max_value", "min_value", False),
        ("weight", "weight_attr", False),
        ("layer1", "layer2", False),
    ],
)
def test_only_a_slip_of_spelling_is_renamed_safely(name, written, is_safe):
    example = listing(name, name, written)
    assert (f"**{name}**" in fixed(example)["zh"]) == is_safe
    assert f"**{name}**" in fixed(example, unsafe=True)["zh"]


def test_placeholders_go_in_the_order_of_the_code():
    text = fixed(listing("z, y, x, b=1, a=2", "x", "x"), unsafe=True)["en"]
    heads = [line.partition(":")[0].strip() for line in text.splitlines()[4:-1]]
    assert heads == ["z", "y", "x (int)", "b", "a"]


@pytest.mark.parametrize(
    ("side", "bare", "marked"),
    [
        ("en", "n (int): Some.", "n (int, optional): Some."),
        ("en", "n(int,default 1): Some.", "n(int,optional,default 1): Some."),
        ("zh", "**n** （int）– 若干。", "**n** （int，可选）– 若干。"),
        ("zh", "**n** (默认 1) - 若干。", "**n** (可选，默认 1) - 若干。"),
        ("zh", "**n** - 若干。", "**n** (可选) - 若干。"),
    ],
)
def test_markers_come_and_go_in_the_punctuation_of_the_entry(side, bare, marked):
    def example(signature, entry):
        return sample(signature, *([entry] if side == each else [] for each in ("en", "zh")))

    assert marked in fixed(example("n=1", bare))[side]
    assert bare in fixed(example("n", marked), unsafe=True)[side]


@pytest.mark.parametrize(
    ("bare", "marked"),
    [
        ("Parameters\n    ----------\n    n : int\n        Some.", "n : int, optional\n"),
        (":param n: Some.\n    :type n: int", ":type n: int, optional\n"),
        (":param int n: Some.", ":param int n: Some.\n"),
        ("Parameters\n    ----------\n    n\n        Some.", "    n\n"),
    ],
)
def test_markers_in_other_docstring_styles(bare, marked):
    python = f'def f(n=1):\n    """Count.\n\n    {bare}\n    """\n'
    assert marked in fixed(Example(python, ".. py:function:: lib.f(n=1)\n"))["en"]


@pytest.mark.parametrize(
    ("signature", "expected"), [("n=1", ["missing-optional n en error"]), ("n: int = 1", [])]
)
def test_a_docstring_entry_without_a_type_gets_no_marker(signature, expected):
    example = sample(signature, ["n: Some."], ["**n** (int，可选) - 若干。"])
    assert found(example) == expected
    assert "n: Some." in fixed(example, unsafe=True)["en"]


def is_safe(example, rule):
    (finding,) = check_example(example, rule).findings
    return finding.fix.safe


@pytest.mark.parametrize(
    ("code", "written", "safe"),
    [
        ("*args", "(*rows)", False),
        ("x, axis=9", "(x, axis=None)", False),
        ("x, wait=_DEFAULT_WAIT", "(x)", False),
        ("x, fill=object()", "(x)", False),
        ("x, n=1, _seen=None", "(x)", False),
        ("x, axis=9", "(x, axis=0)", True),
        ("x, flag=False", "(x, flag=None)", True),
        ("x, *args", "(x)", True),
    ],
)
def test_a_signature_is_safe_only_if_the_page_loses_nothing(code, written, safe):
    assert is_safe(declared(code, written), "wrong-signature") == safe


@pytest.mark.parametrize(
    ("default", "english", "safe"),
    [
        ("'rows'", "Default: 'cols'. When it is 'cols', each column is a sample.", False),
        ("'rows'", "One of 'cols' and 'flat'. Default: 'cols'.", False),
        ("'rows'", "One of 'cols' and 'flat'. Default: 'auto'.", False),
        ("8", "None takes the width. Default: None.", False),
        ("9", "Default: None.", False),
        ("-1", "Default: 1.0.", False),
        ("-1", "Default: 0.", True),
        ("'{name}'", "Default: 'name'.", False),
        ("'rows'", "One of 'cols' and 'rows'. Default: 'cols'.", True),
        ("False", "If True, it is copied. Default: True.", True),
        ("2", "Default: 1. It is at most 1.5 or 10.", True),
    ],
)
def test_a_default_is_safe_only_if_the_rest_of_the_entry_stays_true(default, english, safe):
    assert is_safe(stating(default, english, ""), "wrong-default") == safe


@pytest.mark.parametrize(
    ("rule", "example"),
    [
        ("wrong-directive", Example("class quiet: ...", ".. py:function:: lib.quiet()")),
        ("wrong-optional", sample("n", ["n (int, optional): Some. Default: all."], [])),
        ("misnamed-parameter", sample("keepdim", ["keep_dim (bool): If keep_dim is set."], [])),
        ("parameter-order", sample("a, b, c", ["b (int): Some.", "a (int): Same as above."], [])),
    ],
)
def test_a_fix_that_leaves_other_words_wrong_is_unsafe(rule, example):
    assert not is_safe(example, rule)


def test_an_entry_for_two_names_is_marked_only_if_both_have_defaults():
    entry = ["a, b (int): Some."]
    assert "a, b (int): " in fixed(sample("a, b=1", entry, []))["en"]
    assert "a, b (int, optional): " in fixed(sample("a=0, b=1", entry, []))["en"]


def test_generic_asks_for_a_marker_only_beside_one():
    example = sample("n=1", ["n (int, optional): Some."], ["**n** (int) - 若干。"], "generic")
    assert found(example) == ["missing-optional n zh error"]


def test_a_type_that_says_optional_needs_no_marker():
    assert (
        found(sample("n=None", ["n (Optional[int]): Some."], ["**n** (int，可选) - 若干。"])) == []
    )


def test_an_unreadable_signature_is_reported_with_its_cause():
    (finding,) = check_example(declared("x", "(x"), "signature").findings
    assert finding.message.endswith("a closing `)` is missing")


def test_a_patched_method_may_list_its_instance_and_is_not_reported_twice():
    source = {
        "paddle/__init__.py": "from ._core import Tensor\nfrom .tensor import cut\n",
        "paddle/tensor/__init__.py": """
            tensor_method_func = ["cut"]
            def cut(x, size):
                '''Cut.

                Args:
                    x (Tensor): Some.
                '''
        """,
    }

    def rules(text):
        page = f".. py:method:: paddle.Tensor.cut(x, size)\n\n{text}\n"
        report = check_files(source, {"cut_cn.rst": page}, select=KINDS)
        assert "paired" in [api.status for api in report.apis]
        return [(f.rule, f.where) for f in report.findings]

    assert rules("请参考 :ref:`cn_api_paddle_cut`") == []
    assert rules("参数\n::::\n\n- **size** (int) - 若干。") == [("missing-parameter", "size")]


def stating(default, english, chinese):
    return sample(
        f"n={default}",
        [f"n (object, optional): Some. {english}"],
        [f"**n** (object，可选) - 若干。{chinese}"],
    )


@pytest.mark.parametrize(
    ("default", "english", "chinese", "expected"),
    [
        ("3 / 4", "Default: 0.75.", "默认值为 ``3./4``。", []),
        ("'sum'", "Default is the sum.", "默认为求和。", []),
        ("''", "Defaults to an empty string.", "默认为空字符串。", []),
        ("''", "Default is empty.", "默认为空。", []),
        ("(1, 2)", "Default: 1, 2.", "默认值为 (1, 2)。", []),
        ("-1", "If -1, it defaults to 4.", "若为 -1，则默认为 4。", []),
        ("...", "Default: 4.", "默认值为 4。", []),
        ("'sum'", "Either sum or mean. Default mean.", "", ["wrong-default n en error"]),
        ("1", "Default: 2.", "默认值为 2。", ["wrong-default n both error"]),
        ("'ab'", "Default: ab.", "默认值：“ba”。", ["wrong-default n zh error"]),
        ("None", "Default: None.", "默认值为 0.1。", ["wrong-default n zh warning"]),
        ("None", "Default: None, which is 8.", "默认值为 8。", ["wrong-default n zh info"]),
        ("1", "Default: [1, 1].", "默认值为 1。", ["wrong-default n en info"]),
        ("1", "", "默认值为 1。", ["one-sided-default n en info"]),
    ],
)
def test_stated_defaults(default, english, chinese, expected):
    assert found(stating(default, english, chinese)) == expected


def test_a_default_is_corrected_in_its_own_markup():
    texts = fixed(stating("'ab'", 'Default: ``"ba"``.', "默认值为 ``ba``。"))
    assert 'Default: ``"ab"``.' in texts["en"]
    assert "默认值为 ``ab``。" in texts["zh"]


def test_a_default_that_the_text_explains_is_corrected_only_unsafely():
    example = stating("True", "Default: True.", "默认值为 False，表示关闭。")
    assert "False，表示关闭" in fixed(example)["zh"]
    assert "True，表示关闭" in fixed(example, unsafe=True)["zh"]


@pytest.mark.parametrize(("written", "has_fix"), [("Tensor", True), ("int", False)])
def test_entry_of_another_type_is_not_renamed(written, has_fix):
    example = sample("x", [f"n ({written}): The length."], ["**x** (Tensor) - 输入。"])
    (finding,) = check_example(example, "misnamed-parameter").findings
    assert (finding.fix is not None) == has_fix


@pytest.mark.parametrize(
    ("remark", "expected"),
    [
        ("Refer to :class:`lib.Base` for the other parameters.", []),
        ("Other parameters are those of :class:`lib.Base`.", []),
        ("Refer to :class:`lib.Base` for the method.", ["missing-parameter b both error"]),
    ],
)
def test_a_list_may_leave_the_other_parameters_to_another_api(remark, expected):
    assert found(sample("a, b", [f"a (int): Some. {remark}"], ["**a** (int) - 若干。"])) == expected


@pytest.mark.parametrize("entry", ["**n** - 若干。", "**n** (int) - 可选，若干。"])
def test_generic_asks_for_no_marker_where_there_is_no_place_or_need_for_one(entry):
    assert found(sample("n=1", ["n (int, optional): Some."], [entry], "generic")) == []


def test_a_bare_star_in_a_heading_is_escaped():
    page = ".. py:class:: lib.C()\n\n方法\n::::\n\n{}\n" + "'" * 20 + "\n"
    example = Example("class C:\n    def go(self, a, *, b=1): ...\n", page.format("go(a)"))
    assert fixed(example)["zh"] == page.format("go(a, \\*, b=1)")


def test_a_dotted_keyword_that_both_languages_list_is_known():
    source = 'def f(**kw):\n    """Trains.\n\n    Keyword Args:\n        run.steps: Steps.\n    """'
    page = ".. py:function:: lib.f(**kw)\n\n训练。\n\n关键字参数：\n    - **run.steps** - 步数。\n"
    report = check_files({"lib/__init__.py": source}, {"f.rst": page}, preset="generic")
    assert "unknown-parameter" not in [finding.rule for finding in report.findings]
