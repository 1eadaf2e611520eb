import pytest

from readers.pages.page_samples import doc_of, kinds, said


@pytest.mark.parametrize(
    "heading",
    [
        "参数\n::::",
        "参数\n:::",
        "参数：\n------",
        "**参数**",
        "**参数：**",
        "参数:",
        "参数",
        "ARGS\n====",
    ],
)
def test_ways_to_open_a_section(heading):
    assert said(doc_of(f"{heading}\n    - **x** (int) - 输入。")) == [("x", "输入。")]


@pytest.mark.parametrize(
    "heading", ["示例代码", "代码示例 1", "代码示例二 (多卡)", "代码示例 2：多维输入"]
)
def test_numbered_examples(heading):
    assert kinds(doc_of(f"{heading}\n::::\nCOPY-FROM: lib.f")) == [("examples", "copy-from")]


@pytest.mark.parametrize(
    "entries",
    [
        "  - **x** (int) - 甲。\n   - **y** (int) - 乙。",
        "    - **x** (int) - 甲。\n  - **y** (int) - 乙。",
        "- **x** (int) - 甲。\n    - **y** (int) - 乙。",
        "-**x** （int）：甲。\n* **y**(int) — 乙。",
        "**x** (int) - 甲。\n**y** (int) - 乙。",
        "    x (int): 甲。\n    y (int): 乙。",
        "    - **x** (int) -\n甲。\n    - **y** (int) - 乙。",
    ],
)
def test_uneven_lists(entries):
    assert said(doc_of(f"参数\n::::\n{entries}")) == [("x", "甲。"), ("y", "乙。")]


def test_nested_keys_are_not_parameters():
    doc = doc_of("参数：\n  - **x** (dict) - 配置。\n\n    - **depth** (int) - 深度。")
    assert [entry.name for entry in doc.parameters()] == ["x"]


def test_field_lists():
    doc = doc_of("""
        :param int x: 甲，
            续行。
        :参数 y: 乙。
        :类型 y: float，可选
        :param \\*\\*rest: 其余。
        :returns: 结果。
        :rtype: list[int]
        :raises ValueError: 出错。
    """)
    found = [(e.name, e.type and e.type.value, bool(e.optional), e.stars) for e in doc.parameters()]
    assert found == [("x", "int", False, 0), ("y", "float", True, 0), ("rest", None, False, 2)]
    assert said(doc)[0] == ("x", "甲，续行。")
    assert doc.section("returns").type.value == "list[int]"
    assert doc.section("raises").entries[0].name == "ValueError"


def test_run_in_result_and_its_type():
    doc = doc_of("返回：两数之和\n\n返回类型：Tensor\n\n请参考手册。")
    assert said(doc) == [("description", "请参考手册。"), ("returns", "两数之和")]
    assert doc.section("returns").type.value == "Tensor"


def test_a_lead_in_among_underlined_headings_is_prose():
    doc = doc_of("输入：\n    一个矩阵。\n\n参数\n::::\n无")
    assert said(doc) == [
        ("description", "输入："),
        ("description", "一个矩阵。"),
        ("parameters", "无"),
    ]


@pytest.mark.parametrize(
    "note",
    [
        ".. note::\n    小心。",
        ".. note:: 小心。",
        ".. Note::\n\n小心。",
        ".. note::\n小心。",
        "**注意：** 小心。",
        "**注意：小心。**",
        "注意：\n    小心。",
        "注意\n::::\n小心。",
    ],
)
def test_notes(note):
    doc = doc_of(note)
    assert kinds(doc) == [("description", "note"), ("description", "paragraph")]
    assert said(doc) == [("description", "小心。")]


@pytest.mark.parametrize(
    ("markup", "kind", "text"),
    [
        (".. math:: a + b", "formula", "a + b"),
        (".. math::\n    :label: sum\n\n    a\n      + b", "formula", "a\n  + b"),
        (".. math::\n\na + b", "formula", "a + b"),
        (".. code-block:: python\n\n\tif a:\n\t\tb()", "code", "if a:\n        b()"),
        ("::\n\n    - a", "code", "- a"),
        (">>> f()\n1", "code", ">>> f()\n1"),
        ("+---+\n| a |\n+---+", "table", "+---+\n| a |\n+---+"),
        ("== ==\na  b\n\nc  d\n== ==", "table", "== ==\na  b\n\nc  d\n== =="),
        (".. image:: a.png\n   :width: 3", "figure", ""),
        (".. raw:: html\n   :file: other.html", "other", ""),
    ],
)
def test_what_is_not_prose(markup, kind, text):
    block, after = doc_of(f"{markup}\n\n后文。").sections[0].blocks
    assert (block.kind, block.text.value, after.text.value) == (kind, text, "后文。")


def test_comments_are_not_text():
    assert said(doc_of("甲。\n\n.. doclint: ignore\n\n..\n   草稿。\n\n乙。")) == [
        ("description", "甲。"),
        ("description", "乙。"),
    ]


@pytest.mark.parametrize(
    ("opening", "names", "type_"),
    [("Gram(Tensor)", ["Gram"], "Tensor"), ("tuple(Tensor)", [], "tuple(Tensor)")],
)
def test_a_named_result_is_an_entry_also_before_a_comma(opening, names, type_):
    returns = doc_of(f"返回：\n    {opening}，所求的矩阵。").section("returns")
    assert ([entry.name for entry in returns.entries], returns.type.value) == (names, type_)


@pytest.mark.parametrize("entry", ["- **宽** (int) - 宽度。", "宽 (int): 宽度。"])
def test_a_parameter_may_have_a_chinese_name(entry):
    doc = doc_of(f"参数：\n    {entry}", head="lib.f(宽=1)")
    assert [entry.name for entry in doc.parameters()] == ["宽"]
