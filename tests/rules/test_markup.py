"""Markup that renders wrong. Sphinx judges each case: before the fix, and after it."""

import io
import random
import textwrap

import pytest
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from doclint.readers.markup.strict.blocks import read_page
from doclint.readers.markup.strict.docstrings import read_docstring
from doclint.testing import check_files

RULES = [
    "broken-inline-markup",
    "broken-link-markup",
    "broken-directive",
    "broken-block",
    "broken-formula",
    "eaten-backslash",
]
HEAD = ".. py:function:: lib.f(x)\n\n"
URL = "https://example.org/a"

# What is written, and what its safe fix gives.
MENDED = [
    ("长度为``x``的窗口。", "长度为 ``x`` 的窗口。"),
    ("见:math:`x^2`。", "见 :math:`x^2`。"),
    ("**x**（int）是长度。", "**x** （int）是长度。"),
    ("**注意：**不检查输入。", "**注意：** 不检查输入。"),
    ("这是**重点**内容。", "这是 **重点** 内容。"),
    ("这是 *重点*内容。", "这是 *重点* 内容。"),
    ("形状与 ``x` 相同。", "形状与 ``x`` 相同。"),
    ("形状与 `x`` 相同。", "形状与 ``x`` 相同。"),
    ("形状与 ```x``` 相同。", "形状与 ``x`` 相同。"),
    ("形状与 ``x `` 相同。", "形状与 ``x`` 相同。"),
    ("形状为 :math:``n`` 。", "形状为 :math:`n` 。"),
    ("形状为 :math: `n` 。", "形状为 :math:`n` 。"),
    (":math: `n` 是长度。", ":math:`n` 是长度。"),
    ("形状为：math：`n` 。", "形状为 :math:`n` 。"),
    ("形状为 math:`n` 。", "形状为 :math:`n` 。"),
    (f"见 `论文 <{URL}>` 。", f"见 `论文 <{URL}>`_ 。"),
    (f"见 `论文<{URL}>`_ 。", f"见 `论文 <{URL}>`_ 。"),
    (f"见 `论文 <{URL}>`_中的推导。", f"见 `论文 <{URL}>`_ 中的推导。"),
    (f"见[论文]({URL})。", f"见 `论文 <{URL}>`__。"),
    (f"见 :ref:`论文 <{URL}>` 。", f"见 `论文 <{URL}>`__ 。"),
    (f"详见{URL}。", f"详见 {URL}。"),
    (".. note::\n会覆盖文件。", ".. note::\n    会覆盖文件。"),
    (".. code-block:: python\n    f(1)", ".. code-block:: python\n\n    f(1)"),
    ("公式如下：\n.. math::\n\n    x", "公式如下：\n\n.. math::\n\n    x"),
    ("有两种：\n- 甲\n- 乙", "有两种：\n\n- 甲\n- 乙"),
    ("-**甲** 是一种。", "- **甲** 是一种。"),
    ("- 甲\n用法\n::::", "- 甲\n\n用法\n::::"),
    (".. py:function:: g(x):", ".. py:function:: g(x)"),
    (".. py:function:: h（x）", ".. py:function:: h(x)"),
    ("用法\n：：：：", "用法\n::::"),
    ('.. csv-table::\n\n    "甲"，"乙"', '.. csv-table::\n\n    "甲","乙"'),
]
# Sphinx warns of these, and no one edit is certain.
WARNED = [
    "形状与 ``x 相同，与 ``y`` 不同，且 `z 不变。",
    "其余的 *args 原样传入。",
    "取 |x| 的值。",
    "见 `论文`_ 。",
    "见 :mtah:`x` 。",
    ".. note::\n\n会覆盖文件。",
    ".. warning::",
    ".. notes::\n    会覆盖文件。",
    ".. code-block:: python\n    :nmae: a\n\n    f(1)",
    ".. note::\n\n\u3000\u3000会覆盖文件。",
    "- 甲\n- 乙\n都可以。",
    "第一行\n第二行\n    第三行",
    "如下::\n\n结束。",
    "+------+\n| 均值   |\n+------+",
    "===  ===\n甲甲甲  乙\n===  ===",
    '.. csv-table::\n    :widths: 1, 2\n\n    "甲", "乙", "丙"',
    ".. list-table::\n\n    * - 甲\n      - 乙\n    * - 丙",
    "甲甲\n====\n\n乙乙\n----\n\n丙丙\n====\n\n丁丁\n~~~~",
]
SOUND = [
    "窗口（``x``），长度为 ``n``。取“``a``”或\\ ``b``\\ 之一。",
    '长*宽*高，x**2 + y**2，2 * 3 ** 4，``*args``，\\*args，"*"，(*)。',
    '反引号 ` 和 "`"，``a`b``，``a``/``b``。',
    "见 :py:class:`int` 和 :c:func:`f`，:math:`a|b|c`，int|float，a || b。",
    f"见 `论文 <{URL}>`_、论文_ 和 {URL}，以及 [1]_。\n\n.. [1] 注释。",
    "如下::\n\n    用``x``的 *代码\n\n>>> f(*x)\n`1",
    ".. code-block:: text\n    :name: a\n\n    用``x``的\n    - 文字",
    ".. TODO: 以后再写``x``的\n\n.. 注释\n    用``x``的",
    "- 甲\n  续行\n\n  - 丙\n\n1. 一\n2. 二\n\n术语\n    解释\n又一个\n    解释",
    "结果是 a\n- b 的值。",
    "示例::\n    .. code-block:: python\n\n        f(1)",
    "====  ====\n甲    乙\n====  ====\n\n+----+\n| 甲 |\n+----+",
    ".. list-table::\n\n    * - 甲\n      - 乙\n    * - 丙\n      - 丁",
    ".. math::\n\n    a &= 1\n\n    b &= \\left\\{ x_i^2 \\right.",
]


def findings(page="做。", docstring="Do.", prefix="r"):
    source = f'def f(x):\n    {prefix}"""{textwrap.indent(docstring, "    ").lstrip()}\n    """\n'
    files = {"lib/__init__.py": source}, {"lib/f_cn.rst": f"{HEAD}{page}\n"}
    return check_files(*files, select=RULES).findings


def safely_fixed(page):
    lines = f"{HEAD}{page}".split("\n")
    found = findings(page)
    assert found and all(finding.fix.safe for finding in found)
    for span, text in sorted((edit for f in found for edit in f.fix.edits), reverse=True):
        line = lines[span.line - 1]
        lines[span.line - 1] = line[: span.column - 1] + text + line[span.end_column - 1 :]
    return "\n".join(lines).removeprefix(HEAD)


def shape(element):
    return element.tagname, element.astext() if isinstance(element, nodes.Inline) else ""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """For each text, whether Sphinx warns of it, and the elements that it makes of it."""
    folder = tmp_path_factory.mktemp("pages")
    texts = [*(text for case in MENDED for text in case), *WARNED, *SOUND]
    (folder / "index.rst").write_text("Index\n")
    for number, text in enumerate(texts):
        (folder / f"p{number}.rst").write_text(f":orphan:\n\n{text}\n", "utf-8")
    log = io.StringIO()
    with docutils_namespace():
        app = Sphinx(
            folder, None, folder / "out", folder / "trees", "dummy", status=None, warning=log
        )
        app.build()
        trees = [app.env.get_doctree(f"p{number}") for number in range(len(texts))]
    return {
        text: (f"p{n}.rst:" in log.getvalue(), [shape(e) for e in tree.findall(nodes.Element)])
        for n, (text, tree) in enumerate(zip(texts, trees, strict=True))
    }


@pytest.mark.parametrize(("wrong", "right"), MENDED)
def test_a_safe_fix_mends_what_sphinx_renders_wrong(wrong, right, built):
    assert safely_fixed(wrong) == right
    assert findings(right) == ()
    assert not built[right][0]
    assert built[wrong] != built[right]


@pytest.mark.parametrize("text", WARNED)
def test_what_sphinx_warns_of_is_reported(text, built):
    assert built[text][0]
    found = findings(text)
    assert found
    assert not any(finding.fix and finding.fix.safe for finding in found)


@pytest.mark.parametrize("text", SOUND)
def test_sound_markup_is_left_alone(text, built):
    assert not built[text][0]
    assert findings(text) == ()
    assert findings(docstring=f"Do.\n\n{text}") == ()


@pytest.mark.parametrize("text", [wrong for wrong, _ in MENDED] + WARNED)
def test_docstrings_have_the_same_faults(text):
    assert {finding.side for finding in findings(docstring=f"Do.\n\n{text}")} == {"en"}


@pytest.mark.parametrize(
    ("docstring", "lines"),
    [
        (
            "Do.\n\nArgs:\n    x: One ``a\n        b``.\n    *rest: More.\nReturns:\n    int",
            [],
        ),
        ("Do.\n\nArgs:\n    x (int): One.\n\n        Note:\n            Two.\n    y: Three.", []),
        ("Do.\n\nParameters\n----------\n*rest : int\n    More.\nx : int\n    One.", []),
        ("Do.\n\nExamples:\n    .. code-block:: python\n\n        >>> f(*x)", []),
        ("Do.\n\nArgs:\n    x (int): One\n    and two.", [6]),
        ("Do as in [#paper]_ and [Smith]_.", []),
        ("Do as in [1]_.", [2]),
        ("Do.\nArgs:\n    x (int): One.", [3]),
        ("Do.\n\nArgs:\n    x (int): One of:\n        - a\n        - b", [6]),
    ],
)
def test_sections_are_read_as_napoleon_reads_them(docstring, lines):
    assert [finding.locations[0].line for finding in findings(docstring=docstring)] == lines


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\frac{a}{b", "{"),
        (r"a}", "}"),
        (r"\left( a", r"\left"),
        (r"\left{ a \right}", r"\left"),
        (r"\begin{cases} a \end{array}", r"\end{array}"),
        (r"a_b_c", "_"),
        (r"\frac{a}", r"\frac"),
        (r"a^", "^"),
        (r"a & b", "&"),
        (r"a \timesb", r"\timesb"),
        (r"\\alpha", r"\\alpha"),
        (r"x_{a_b}^2 y_1 \text{max_seq_len} \sum\limits_i^n \argmax \leqq \frac12", None),
        (r"\left[ a \right) \begin{matrix} a & b \\ c \end{matrix} \{", None),
    ],
)
def test_formulas(tex, shown):
    found = [finding.message.split("`")[1] for finding in findings(f"即 :math:`{tex}` 。")]
    assert found == ([shown] if shown else [])


@pytest.mark.parametrize(
    ("docstring", "edits"),
    [
        (r"Gives :math:`\frac{a}{\beta} \times \nabla`.", 4),
        ("Do.\n\n>>> print('a\\n')", 1),
        (r"Gives :math:`\\frac{a}{\sigma}`.", 0),
        ("Do.\\n\n\n\\b\nMore.", 0),
    ],
)
def test_eaten_backslashes_are_doubled(docstring, edits):
    found = [f for f in findings(docstring=docstring, prefix="") if f.rule == "eaten-backslash"]
    assert sum(len(finding.fix.edits) for finding in found) == edits


def test_a_fix_leaves_the_escapes_of_a_docstring_alone():
    [finding] = findings(docstring=r"Gives :math: `\\beta` here.", prefix="")
    assert [(e.span.end_column - e.span.column, e.text) for e in finding.fix.edits] == [(1, "")]


def test_a_finding_names_its_api_and_parameter():
    [finding] = findings("做。\n\n参数\n::::\n\n- **x** (int) - 即``n`` 。")
    assert (finding.api, finding.where, finding.side) == ("lib.f", "x", "zh")
    assert finding.locations[0][2:] == (8, 18, 8, 23)


def test_fragments_overviews_and_catalogues_are_read():
    docs = {
        "f.rst": f"{HEAD}.. include:: part.txt\n",
        "part.txt": "即``n`` 。\n",
        "overview.rst": '概览\n====\n\n.. csv-table::\n\n    "即``n``", "乙"\n',
        "zh_CN/LC_MESSAGES/a.po": '#: lib.f:1 of\nmsgid "Do ``n``."\nmsgstr ""\n"做``n``。"\n',
    }
    report = check_files({"lib/__init__.py": 'def f(x):\n    """Do ``n``."""'}, docs, select=RULES)
    assert sorted(finding.locations[0][1:3] for finding in report.findings) == [
        ("overview.rst", 6),
        ("part.txt", 1),
        ("zh_CN/LC_MESSAGES/a.po", 4),
    ]


def test_any_mixture_of_marks_is_read_and_its_places_are_in_the_text():
    pieces = [
        "`",
        "``",
        "*",
        "**",
        "|",
        "_",
        "\\",
        ":",
        ":math:",
        ":ref:",
        "<",
        ">",
        "[",
        "](",
        ")",
        "中",
        "a",
        '"',
        ",",
        "-",
        "1.",
        "..",
        "::",
        "+--+",
        "===",
        "Args:",
    ]
    pieces += [
        " ",
        " ",
        "\n",
        "\n",
        "\n\n",
        "\n  ",
        URL,
        ".. note::",
        ".. csv-table::",
        ".. list-table::",
    ]
    chance = random.Random(0)
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 20)))
        for reading in (read_page(text), read_docstring(text)):
            for fault in reading.faults:
                assert 0 <= fault.start <= fault.end <= len(text), text
                assert all(0 <= start <= end <= len(text) for start, end, _ in fault.edits), text
