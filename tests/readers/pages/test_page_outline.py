import pytest

from doclint.config.presets import load_preset
from doclint.files.trees import MemoryTree
from doclint.readers.pages.reader import page_paths
from readers.pages.page_samples import HEADINGS, INDENTED, quoted, read, said


def declared(page):
    return [(d.name, d.kind, d.parent) for d in page.declarations]


def test_methods_as_headings():
    page = read(HEADINGS)
    assert declared(page) == [
        ("lib.Meter", "class", None),
        ("lib.Meter.add", "method", "lib.Meter"),
    ]
    meter, add = page.declarations
    assert (meter.label.value, meter.title.value) == ("cn_api_lib_Meter", "Meter")
    assert [s.kind for s in meter.doc.sections] == ["description", "parameters"]
    assert [s.kind for s in add.doc.sections] == [
        "description",
        "parameters",
        "returns",
        "examples",
    ]
    assert add.doc.section("returns").type.value == "float"
    assert add.underline.value == "'" * 10


def test_methods_as_nested_directives():
    meter, add, size = read(INDENTED, preset="mindspore").declarations
    assert [e.name for e in meter.doc.section("raises").entries] == ["ValueError"]
    assert said(add.doc) == [("description", "加入一个值。"), ("returns", "float，当前的平均值。")]
    assert (size.name, size.kind, size.signature) == ("lib.Meter.size", "property", None)


def test_spans_point_at_their_text():
    meter = read(HEADINGS).declarations[0]
    window, decay = meter.doc.parameters()
    assert quoted(HEADINGS, window.span) == "- **window** (int) - 窗口长度，\n      至少为 1。"
    assert quoted(HEADINGS, decay.optional.span()) == "可选"
    assert quoted(HEADINGS, meter.signature.span) == "(window, decay=0.5)"
    assert quoted(HEADINGS, meter.signature.get("decay").span) == "decay=0.5"


def summary(page):
    return [
        (
            d.name,
            d.label and d.label.value,
            [(e.name, bool(e.optional)) for e in d.doc.parameters()],
            said(d.doc),
        )
        for d in page.declarations
    ]


@pytest.mark.parametrize("text", [HEADINGS, INDENTED], ids=["headings", "indented"])
@pytest.mark.parametrize(
    "save",
    [
        lambda t: t.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda t: t.encode("utf-16"),
        lambda t: t.encode("gbk"),
        lambda t: t.replace("    ", "\t").encode(),
        lambda t: t.replace(" ", "\u00a0").encode(),
        lambda t: t.replace(" ", "\u3000").encode(),
        lambda t: t.replace("\n", "  \n").rstrip().encode(),
        lambda t: t.replace("\n\n", "\n").encode(),
        lambda t: t.replace("py:class", "PY:Class").encode(),
        lambda t: f".. 版权声明\n   第二行\n\n{t}".encode(),
        lambda t: f"====\n手册\n====\n\n{t}".encode(),
    ],
)
def test_a_page_as_people_save_it_reads_as_the_clean_one(text, save):
    page = read(save(text))
    assert summary(page) == summary(read(text))
    assert page.problems == ()


@pytest.mark.parametrize(
    ("path", "top", "name"),
    [
        ("lib/io/f_cn.rst", "", "lib.io.f"),
        ("any/lib.io.f.rst", "", "lib.io.f"),
        ("api/lib/io/f_cn.rst", ".. _cn_api_lib_io_f:", "lib.io.f"),
        ("io/f_cn.rst", ".. _cn_api_lib_io_f:", "lib.io.f"),
        ("io.rst", ".. py:module:: lib.io", "lib.io.f"),
        ("io.rst", ".. currentmodule:: lib.io", "lib.io.f"),
    ],
)
def test_a_name_without_its_module(path, top, name):
    assert read(f"{top}\n\n.. py:function:: f()", path).declarations[0].name == name


def test_text_between_the_directives_of_a_module_belongs_to_none():
    page = read("""
        .. module:: lib

        模块简介。

        .. function:: f()

           甲。

        其他函数
        --------

        过渡文字。

        .. function:: lib.g()

           乙。
    """)
    assert [(d.name, said(d.doc)) for d in page.declarations] == [
        ("lib.f", [("description", "甲。")]),
        ("lib.g", [("description", "乙。")]),
    ]


def test_a_section_after_the_attributes_is_the_class_s():
    page = read("""
        .. py:class:: lib.C()

        属性
        ::::
        weight
        ''''''
        权重。

        代码示例
        ::::::::
        COPY-FROM: lib.C
    """)
    owner, weight = page.declarations
    assert (weight.name, weight.kind) == ("lib.C.weight", "attribute")
    assert [section.kind for section in owner.doc.sections] == ["examples"]


def test_an_unindented_function_after_a_class_is_its_method():
    page = read(".. py:class:: lib.C()\n\n类。\n\n.. py:function:: run()\n\n运行。")
    assert declared(page)[1] == ("lib.C.run", "method", "lib.C")


def test_an_overview_declares_nothing():
    page = read("总览\n====\n\n.. toctree::\n\n   f_cn.rst\n")
    assert (page.declarations, page.problems) == ((), ())


@pytest.mark.parametrize("text", [b"", b" \n\n"])
def test_an_empty_page_is_reported(text):
    assert [problem.reason for problem in read(text).problems] == ["the page is empty"]


def test_a_heading_with_its_translation_in_brackets_is_no_method():
    page = read(
        ".. py:class:: lib.C()\n\nMerge（合并）\n----\n\nNotes2\n----\n\nrun(x='甲乙')\n~~~~\n"
    )
    assert [declaration.name for declaration in page.declarations] == ["lib.C", "lib.C.run"]


def test_an_overload_goes_on_with_the_first_form():
    form = ".. py:function:: lib.f(y)\n    :noindex:"
    text = f".. py:function:: lib.f(x)\n\n  甲。\n\n  {form}\n\n  乙。"
    (declaration,) = read(text).declarations
    assert [s.plain.value for p in declaration.doc.passages() for s in p.sentences()] == [
        "甲。",
        "乙。",
    ]


def test_a_page_without_a_directive_is_named_by_its_path_if_the_preset_says_so():
    text = "f\n---\n\n说明。\n\n参数\n::::\n\n- **x** (int) - 输入。"
    (declaration,) = read(text).declarations
    assert (declaration.name, declaration.directive) == ("lib.f", None)
    assert said(declaration.doc) == [("description", "说明。"), ("x", "输入。")]
    assert read(text, preset="generic").declarations == ()


@pytest.mark.parametrize(
    "start",
    [
        ".. py:function: ",
        "..py:function:: ",
        ".. py:function::",
        ".. py：function：： ",
        ".. py:function ",
        ". py:function:: ",
        "py:function:: ",
        ".. py:funtion:: ",
        ".. function: ",
    ],
)
def test_a_mistyped_directive_is_read_and_reported(start):
    page = read(f"f\n---\n\n{start}lib.f(x)\n\n说明。")
    assert [d.name for d in page.declarations] == ["lib.f"]
    assert [problem.line for problem in page.problems] == [4]


def test_a_directive_without_a_name_is_reported():
    assert [problem.line for problem in read("\n.. py:function:: (x)\n").problems] == [1]


def test_directives_in_code_and_comments_declare_nothing():
    inner = "   .. py:function:: lib.f()"
    assert (
        read(f".. code-block:: rst\n\n{inner}\n\n..\n{inner}\n\n例如::\n\n{inner}").declarations
        == ()
    )


def test_which_files_are_pages():
    names = ["a_cn.rst", "B.RST", "a_en.rst", "._a_cn.rst", "part.txt"]
    tree = MemoryTree(dict.fromkeys(names, ""))
    assert page_paths(tree, load_preset("generic")) == ["B.RST", "a_cn.rst"]


def test_fields_about_the_file_are_no_part_of_the_text():
    page = read(":orphan:\n:tocdepth: 2\n\nf\n---\n\n甲。\n\n.. py:function:: lib.f()\n\n乙。")
    blocks = page.declarations[0].doc.sections[0].blocks
    assert [block.text.value for block in blocks] == ["甲。", "乙。"]
