import pytest

from doclint.model.errors import InputError
from readers.pages.page_samples import read, said

PAGE = ".. py:function:: lib.f(x)\n\n    参数：\n        .. include:: {}\n"


@pytest.mark.parametrize("target", ["x.txt", "/lib/x.txt", "../lib/x.txt"])
def test_a_fragment_is_read_in_place_and_keeps_its_own_file(target):
    page = read(PAGE.format(target), others={"lib/x.txt": "\n- **x** (int) - 输入。"})
    (entry,) = page.declarations[0].doc.parameters()
    assert (entry.name, entry.span.path, entry.span.line) == ("x", "lib/x.txt", 2)
    assert (page.includes, page.problems) == (("lib/x.txt",), ())


def test_an_included_page_is_not_declared_twice():
    page = read(".. include:: g.rst", others={"lib/g.rst": ".. py:function:: lib.g()"})
    assert (page.declarations, page.includes) == ((), ("lib/g.rst",))


def test_part_of_a_file():
    text = ".. py:function:: lib.f()\n\n.. include:: x.txt\n   :start-after: 起\n   :end-before: 止"
    doc = read(text, others={"lib/x.txt": "甲。\n起乙。止\n丙。"}).declarations[0].doc
    assert said(doc) == [("description", "乙。")]
    assert doc.sections[0].blocks[0].span.start == (2, 2)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("absent.txt", "no such file"),
        ("../../beyond.txt", "outside the docs folder"),
        ("f_cn.rst", "cycle"),
        ("binary.txt", "NUL"),
    ],
)
def test_an_include_that_fails_is_reported_at_its_line(target, cause):
    page = read(PAGE.format(target), others={"lib/binary.txt": b"\0", "../beyond.txt": "文字"})
    (problem,) = page.problems
    assert (problem.path, problem.line) == ("lib/f_cn.rst", 4)
    assert cause in problem.reason
    assert page.declarations


def test_includes_that_multiply_are_cut_off():
    others = {f"lib/{n}.txt": f".. include:: {n + 1}.txt\n" * 9 for n in range(8)}
    page = read(".. include:: 0.txt", others={**others, "lib/8.txt": "文字"})
    assert "over 1000 files" in page.problems[0].reason


@pytest.mark.parametrize(
    "text", ["- " * 100 + "深", "".join(f"{'  ' * n}- 深\n" for n in range(100))]
)
def test_nesting_has_a_limit(text):
    with pytest.raises(InputError, match="nested deeper"):
        read(text)


@pytest.mark.parametrize("indent", ["", "    "])
def test_bare_methods_belong_to_the_class_that_includes_them(indent):
    methods = ".. py:method:: reset()\n\n    清零。"
    text = f".. py:class:: lib.C()\n\n{indent}.. include:: lib.reset.rst"
    page = read(text, "lib.C.rst", "mindspore", {"lib.reset.rst": methods})
    assert [declaration.name for declaration in page.declarations] == ["lib.C", "lib.C.reset"]
    assert read(methods, "lib.reset.rst", "mindspore").declarations == ()
    assert read(methods, "lib.C.reset.rst", "mindspore").declarations[0].name == "lib.C.reset"


def test_a_page_of_too_many_characters_is_refused():
    with pytest.raises(InputError, match="2000000 characters"):
        read(b"a" * 2_000_001)
