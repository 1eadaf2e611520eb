import re

import pytest

from doclint.testing import check_files


def findings(en, zh, signature="x", *, en_name="x", preset="paddle"):
    source = f'def f({signature}):\n    """Do.\n\n    Args:\n        {en_name}{en}: It.\n    """\n'
    name = re.search(r"\w+", signature)[0]
    page = f".. py:function:: lib.f({signature})\n\n参数\n::::\n    - **{name}**{zh} - 它。\n"
    files = {"lib/__init__.py": source}, {"lib/f_cn.rst": page}
    return check_files(*files, preset=preset, select=["type"]).findings


def verdict(en, zh, signature="x"):
    return [(f.side, f.severity) for f in findings(f" ({en})", f" ({zh})", signature)]


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("string", "str"),
        ("Boolean", "布尔值"),
        ("Union[int, List[int]]", "list[int]|int"),
        ("Optional[int]", "int|None"),
        ("int or str", "str 或者 int"),
        ("list of ints", "list(int)"),
        ("list[Tensor]", "Tensor 列表"),
        ("list", "List[Tensor]"),
        ("int|list|tuple", "int|list(tuple) of int"),
        ("Sequence[int]", "list[int]|tuple[int]"),
        ("scalar", "int，float"),
        ("np.array", "numpy.ndarray"),
        ("nn.Layer", "lib.nn.Layer"),
        ("Grid", ":class:`~.core.Grid`"),
        ("Grid", ":ref:`cn_api_lib_Grid`"),
        ("Place(n)", "Place(N)"),
        ("float, optinal", "float"),
        ("list[int]]", "(list[int]"),
        ("${x_type}", "Tensor"),
        ("acmeflow.dtype", "flow.dtype"),
        ("ndarray of float, shape (n,)", "ndarray，形状为 (n,)"),
        ("array-like", "array_like"),
        ("tuple(int) or (Tensor)", "tuple(int) 或 Tensor"),
        ("anything with a length", "list"),
    ],
)
def test_spellings_of_one_type_do_not_differ(en, zh):
    assert verdict(en, zh) == []


@pytest.mark.parametrize(
    ("en", "zh", "signature", "side", "severity"),
    [
        ("int|list", "int", "x", "zh", "warning"),
        ("int", "int|list", "x", "en", "warning"),
        ("dict", "str", "x", "both", "warning"),
        ("int", "scalar", "x", "zh", "warning"),
        ("Tensor", "Tensor|scalar", "x", "en", "warning"),
        ("list(Device)|list(str)", "list(Device)", "x", "zh", "warning"),
        ("list[int]", "list[str]", "x", "both", "warning"),
        ("lib.dtype|np.dtype", "numpy.dtype", "x", "zh", "warning"),
        ("Tensr", "Tensor", "x", "en", "warning"),
        ("float32", "float16", "x", "both", "warning"),
        ("float", "int", "x=1", "both", "warning"),
        ("float", "int", "x=1.5", "zh", "error"),
        ("int", "str", "x='a'", "en", "error"),
        ("Mode", "str", "x='a'", "both", "warning"),
        ("int|str", "int", "x: int", "en", "error"),
        ("str", "int", "x: 'Optional[str]'", "zh", "error"),
        ("str|None", "str", "x", "zh", "info"),
        ("int", "int64", "x", "both", "info"),
        ("Tensor", "Variable", "x", "both", "info"),
    ],
)
def test_blame_and_severity(en, zh, signature, side, severity):
    assert verdict(en, zh, signature) == [(side, severity)]


def test_the_fix_replaces_the_type_and_nothing_else():
    (finding,) = findings(" (Union[float, str], optional)", " (bool，可选)", "x=0.5")
    ((span, text),) = finding.fix.edits
    assert (span.side, span.column, span.end_column, text) == ("zh", 14, 18, "float|str")
    assert not finding.fix.safe


def test_no_fix_is_offered_unless_the_code_settles_it():
    assert [finding.fix for finding in findings(" (int|list)", " (int)")] == [None]


@pytest.mark.parametrize(("zh", "added"), [("", " (int)"), (" (可选)", "int，")])
def test_a_missing_type_is_added_where_the_annotation_agrees(zh, added):
    (finding,) = findings(" (int)", zh, "x: int")
    assert finding.rule == "missing-type"
    assert [edit.text for edit in finding.fix.edits] == [added]


def test_a_docstring_may_leave_types_to_the_annotations():
    assert findings("", " (int)", "x: int") == ()
    assert [finding.side for finding in findings("", " (int)", "x")] == ["en"]


def test_starred_parameters_need_no_type():
    assert findings(" (dict)", "", "**x") == ()


def test_a_misspelt_name_does_not_hide_the_type():
    (finding,) = findings(" (bool)", " (str)", "inplace", en_name="inplase")
    assert finding.where == "inplace"
