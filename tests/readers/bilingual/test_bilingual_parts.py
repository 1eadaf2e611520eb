"""Every way to put two languages in one docstring gives the same two texts."""

from textwrap import dedent, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.config.presets import load_preset
from doclint.model.doc import walk
from doclint.model.text import Text
from doclint.readers.bilingual.declarations import declare_module
from doclint.readers.bilingual.parts import split_docstring
from doclint.testing import check_files

ZH = "缩放输入。\n\n:param x: 输入的数据。\n:type x: int\n:return: 缩放的结果。\n:rtype: int"
EN = "Scales the input.\n\n:param x: The input data.\n"
EN += ":type x: int\n:return: The result.\n:rtype: int"
GOOGLE_ZH = "缩放输入。\n\n参数：\n    x (int): 输入的数据。\n\n返回：\n    int: 缩放的结果。"
GOOGLE_EN = (
    "Scales the input.\n\nArgs:\n    x (int): The input data.\n\nReturns:\n    int: The result."
)
NUMPY = "{}\n\nParameters\n----------\nx : int\n    {}\n\nReturns\n-------\nint\n    {}"
NUMPY_ZH = NUMPY.format("缩放输入。", "输入的数据。", "缩放的结果。")
NUMPY_EN = NUMPY.format("Scales the input.", "The input data.", "The result.")
FIELDS = "{}\n\n:param x: {}\n:type x: int\n:return: {}\n:rtype: int"
LINKS = "**API Language** - :ref:`中文 <f-cn>` | :ref:`English <f-en>`"

FORMS = {
    "labels and headings": f"{LINKS}\n\n----\n\n.. _f-cn:\n\n* **中文**\n\n{ZH}\n\n----\n\n"
    f".. _f-en:\n\n* **English**\n\n{EN}",
    "labels and links": f"* :ref:`API in English <f-en>`\n\n.. _f-cn:\n\n{ZH}\n\n"
    f"* :ref:`中文 API <f-cn>`\n\n.. _f-en:\n\n{EN}",
    "a summary above": f"Scale it all.\n\n.. _f-cn:\n\n{ZH}\n\n.. _f-en:\n\n{EN}",
    "underlined": f"English\n-------\n\n{EN}\n\n中文\n----\n\n{ZH}",
    "indented": f"Chinese:\n{indent(ZH, '    ')}\nEnglish:\n{indent(EN, '    ')}",
    "admonition": f"{EN}\n\n.. admonition:: 中文\n\n{indent(ZH, '   ')}",
    "brackets": f"[EN]\n{GOOGLE_EN}\n\n[ZH]\n{GOOGLE_ZH}",
    "run-in labels": f"**中文：** {ZH}\n\n**English:** {EN}",
    "one label": f"{EN}\n\n中文：\n\n{ZH}",
    "a rule": f"{ZH}\n\n----\n\n{EN}",
    "nothing": f"{ZH}\n\n{EN}",
    "nothing, English first": f"{EN}\n\n{ZH}",
    "Google": f"{GOOGLE_EN}\n\n{GOOGLE_ZH}",
    "Google with English headings": f"{GOOGLE_ZH.replace('参数：', 'Args:')}\n\n{GOOGLE_EN}",
    "NumPy": f"{NUMPY_ZH}\n\n{NUMPY_EN}",
    "NumPy, line by line": NUMPY.format(
        "缩放输入。\nScales the input.",
        "输入的数据。\n    The input data.",
        "缩放的结果。\n    The result.",
    ),
    "slashes": FIELDS.format(
        "缩放输入。\n\nScales the input.",
        "输入的数据。 / The input\n    data.",
        "The result. / 缩放的结果。",
    ),
    "labels in fields": FIELDS.format(
        "EN: Scales the input.\nChinese: 缩放输入。",
        "EN: The input data. Chinese: 输入的数据。",
        "EN: The result. Chinese: 缩放的结果。",
    ),
    "sentence by sentence": FIELDS.format(
        "Scales the input. 缩放输入。", "输入的数据。The input data.", "缩放的结果。 The result."
    ),
    "Google, line by line": "Scales the input.\n缩放输入。\n\nArgs:\n    x (int): The input data.\n"
    "        输入的数据。\n\nReturns:\n    The result.\n    缩放的结果。",
    "fields last": "* **中文**\n\n缩放输入。\n\n* **English**\n\nScales the input.\n\n"
    + ZH.partition("\n\n")[2]
    + "\n\n"
    + EN.partition("\n\n")[2],
}


def source_of(docstring, first="\n    "):
    return f'def f(x):\n    """{first}{indent(docstring, "    ").lstrip()}\n    """\n'


def read(source):
    return declare_module("lib/core.py", dedent(source), load_preset("bilingual"))


def prose(doc):
    return {
        passage.where: " ".join(s.plain.value for s in passage.sentences()).removeprefix("int: ")
        for passage in doc.passages()
    }


@pytest.mark.parametrize("first", ["", "\n    "], ids=["by the quotes", "below the quotes"])
@pytest.mark.parametrize("form", FORMS)
def test_the_parts_are_told_apart(form, first):
    source = source_of(FORMS[form], first)
    page = read(source)
    (declared,) = page.declarations
    assert (declared.name, declared.translated, page.problems) == ("lib.core.f", (1, 1), ())
    zh, en = declared.doc, declared.english
    assert prose(zh) == {
        "description": "缩放输入。",
        "x": "输入的数据。",
        "returns": "缩放的结果。",
    }
    assert prose(en) == {
        "description": "Scales the input.",
        "x": "The input data.",
        "returns": "The result.",
    }
    lines = source.split("\n")
    for doc in (zh, en):
        assert [str(entry.type) for entry in doc.parameters()] == ["int"]
        for sentence in (s for passage in doc.passages() for s in passage.sentences()):
            assert sentence.span.side == doc.side
            for offset, character in enumerate(sentence.plain.value):
                line, column = sentence.plain.position(offset)
                assert character == " " or lines[line - 1][column - 1] == character


@pytest.mark.parametrize(
    ("docstring", "side"),
    [
        ('Splits a word such as "自然语言" into its characters.', "en"),
        ("Returns the reading of the character 好 that is most often used in the corpus.", "en"),
        ("把 PyTorch 的 state dict 转换为 checkpoint shard 格式，返回 key value 列表。", "zh"),
        ("计算脉冲的时刻。\n\nSmith J, Doe A. A neuron that learns to count, Neurons, 2006.", "zh"),
        ("计算均值，其值为 total / count", "zh"),
        ("缩放输入，其中的比例由调用者通过全局的配置对象在运行之前指定，称为\nglobal scale", "zh"),
    ],
)
def test_a_quoted_language_is_no_part(docstring, side):
    (declared,) = read(source_of(docstring)).declarations
    assert declared.translated == (0, 1)
    assert (bool(declared.english), bool(declared.doc)) == (side == "en", side == "zh")


@pytest.mark.parametrize(
    ("end", "kinds"),
    [
        (".. image:: curve.png", ["figure"]),
        ("* **示例 | Example**\n\n.. code-block:: python\n\n    f(1)", ["code"]),
        (".. note::\n\n    不修改输入。\n    The input is not changed.", ["note", "paragraph"]),
    ],
)
def test_what_closes_the_docstring_serves_both_parts(end, kinds):
    docstring = f".. _f-cn:\n\n缩放输入。\n\n.. _f-en:\n\nScales the input.\n\n{end}"
    (declared,) = read(source_of(docstring)).declarations
    for doc in (declared.doc, declared.english):
        found = [block.kind for passage in doc.passages() for block in walk(passage.blocks)]
        assert found == ["paragraph", *kinds]


@pytest.mark.parametrize(
    ("docstring", "line", "reason"),
    [
        (f".. _f-cn:\n\n{ZH}\n\n.. f-en:\n\n{EN}", 12, "not a valid language marker"),
        (f"* **中文**\n\n{ZH}\n\n* **English*\n\n{EN}", 12, "not a valid language marker"),
        (f".. _f-cn:\n\n{ZH}\n\n.. _f-cn:\n\n{EN}", 12, "as Chinese, but its text is English"),
        (f".. _f-cn:\n\n{ZH}\n\n{EN}", 12, "the English part has no marker"),
        (f".. _f-cn:\n\n{ZH}\n\n.. _f-cn:\n\n* **English**\n\n{EN}", 12, "nothing stands under"),
    ],
)
def test_a_broken_marker_is_reported_and_the_parts_are_still_found(docstring, line, reason):
    page = read(source_of(docstring))
    (problem,) = page.problems
    assert problem.line == line
    assert reason in problem.reason
    assert prose(page.declarations[0].doc)["x"] == "输入的数据。"
    assert prose(page.declarations[0].english)["x"] == "The input data."


def test_what_is_declared():
    page = read('''
        """工具。 / Some tools."""

        class Meter:
            """记录均值。 / Records the mean."""

            def __init__(self, size):
                """:param size: 窗口的长度。 / The length of the window."""

            @property
            def mean(self):
                """当前的均值。 / The current mean."""

            @mean.setter
            def mean(self, value):
                """Sets it."""

            def reset(self):
                """Forgets all values."""

            def _grow(self):
                """Makes room."""

        def _helper():
            """内部函数。 / An inner function."""

        class Point: ...
        Point.__doc__ = "一个点。 / A single point."
        ''')
    assert [(it.name[9:], it.kind, it.translated[0]) for it in page.declarations] == [
        ("", "module", 1),
        ("Meter", "class", 1),
        ("Meter.mean", "property", 1),
        ("Meter.reset", "method", 0),
        ("_helper", "function", 1),
        ("Point", "class", 1),
    ]
    assert prose(page.declarations[1].doc) == {"description": "记录均值。", "size": "窗口的长度。"}


def test_one_language_is_no_warning_and_a_broken_file_hides_nothing():
    source = {
        "lib/a.py": 'def f():\n    """Clears the cache."""\ndef g():\n    """清空缓存。"""',
        "lib/b.py": source_of(f"{ZH}\n\n{EN}".replace(":param x: 输", ":param y: 输")),
        "lib/c.py": "def h(:",
    }
    report = check_files(source, {}, preset="bilingual")
    assert {api.name: api.translated for api in report.apis} == {
        "lib.a.f": (0, 1),
        "lib.a.g": (0, 1),
        "lib.b.f": (1, 1),
    }
    grave = {(f.api, f.side) for f in report.findings if f.severity != "info"}
    assert grave == {("lib.b.f", "zh"), ("", "en")}


def test_markers_are_preset_data(tmp_path):
    preset = tmp_path / "house.toml"
    preset.write_text("extends = 'bilingual'\n[bilingual]\nmarkers = ['@@ {language}']\n")
    source = source_of("@@ zh\nLeft as it was.\n\n缩放输入。\n\n@@ en\nScales the input.")
    (declared,) = declare_module("lib.py", source, load_preset(str(preset))).declarations
    assert prose(declared.doc) == {"description": "Left as it was. 缩放输入。"}


def test_a_docstring_over_the_limit_is_refused():
    page = read(source_of("缩放。\n\nScales it.\n\n" * 501))
    assert (page.declarations, page.problems[0].line) == ((), 2)
    assert "limit of 1000" in page.problems[0].reason


LINES = sorted({line for form in FORMS.values() for line in form.split("\n")})


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*LINES, *[""] * 20, ".. note::", "- 一项 / An item", ">>> f()"])))
def test_any_mix_of_lines_keeps_every_word_in_its_place(lines):
    source = source_of("\n".join(lines))
    written = source.split("\n")
    for declared in read(source).declarations:
        for doc in (declared.doc, declared.english):
            for sentence in (s for passage in doc.passages() for s in passage.sentences()):
                for offset, character in enumerate(sentence.plain.value):
                    line, column = sentence.plain.position(offset)
                    assert character == " " or written[line - 1][column - 1] == character


def test_a_heading_with_a_remark_opens_the_examples_in_both_parts():
    part = "{}\n\n{}\n\n.. code-block:: python\n\n    f(1)\n\n"
    docstring = part.format("缩放输入。", "示例（整数）：") + part.format(
        "Scales it.", "Example (int):"
    )
    (declared,) = read(
        source_of(docstring.replace("缩放", "中文\n\n缩放").replace("Sc", "English\n\nSc"))
    ).declarations
    for doc in (declared.doc, declared.english):
        assert [section.kind for section in doc.sections] == ["description", "examples"]


def test_a_bare_reference_serves_both_parts():
    docstring = "See :func:`scale` .\n\n:param x: 输入的数据。\n\n:param x: The input data."
    (declared,) = read(source_of(docstring)).declarations
    assert prose(declared.doc)["description"] == prose(declared.english)["description"]


def test_english_may_resume_after_a_marked_sentence():
    docstring = "EN: Scales the input. Chinese: 缩放输入。\nIt is fast on any device."
    (declared,) = read(source_of(docstring)).declarations
    assert prose(declared.doc) == {"description": "缩放输入。"}


def test_a_field_without_words_stays_with_its_list():
    docstring = "Scales it.\n\n缩放。\n\n:param x: The input data.\n:param y: ``1`` or ``2``."
    (declared,) = read(source_of(docstring)).declarations
    assert (len(declared.english.parameters()), declared.doc.parameters()) == (2, [])


def test_each_line_may_have_its_separator():
    (declared,) = read(source_of("缩放。 / Scales it.\n很快。 / It is fast.")).declarations
    assert prose(declared.doc) == {"description": "缩放。 很快。"}
    assert prose(declared.english) == {"description": "Scales it. It is fast."}


def test_the_types_of_a_chinese_docstring_are_no_english_part():
    docstring = "去掉行\n\nParameters\n----------\nkeys: list of int or tuple of int\n    行号"
    assert list(
        split_docstring(Text.at(docstring, "en", "a.py"), load_preset("bilingual")).texts
    ) == ["zh"]
