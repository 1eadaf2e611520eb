"""References that lead nowhere, and the fix of a label that others refer to."""

import pytest

from doclint.testing import check_files

RULES = ["dead-reference", "other-language-reference", "wrongly-listed-api", "duplicate-label"]
SOURCE = '''
def pack():
    """Packs.{}"""

def unpack():
    """Unpacks."""

def peek():
    """Peeks."""

class Box2D:
    """Holds."""

    def open(self):
        """Opens."""
'''


def page(name, text="做。", label=None):
    top = f".. _cn_api_lib_{label or name}:\n\n{name}\n------"
    return f"{top}\n\n.. py:function:: lib.{name}()\n\n{text}\n"


def check(docs, english="", select=RULES):
    pages = {f"lib/{name}_cn.rst": page(name) for name in ("pack", "unpack", "Box2D")}
    return check_files(
        {"lib/__init__.py": SOURCE.format(english)}, pages | docs, select=select
    ).findings


def summary(findings):
    return [(f.rule, f.fix and f.fix.edits[0].text, bool(f.fix and f.fix.safe)) for f in findings]


@pytest.mark.parametrize("path", ["lib/pack_cn.rst", "lib/Overview_cn.rst"])
@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        (":ref:`cn_api_lib_old_unpack`", ("dead-reference", "cn_api_lib_unpack", False)),
        (":ref:`cn_api_lib_unpakc`", ("dead-reference", "cn_api_lib_unpack", False)),
        (":ref:`解包 <_cn_api_lib_unpack>`", ("dead-reference", "cn_api_lib_unpack", True)),
        (":ref:`cn_api_lib_unpack_`", ("dead-reference", "cn_api_lib_unpack", False)),
        (":ref:`cn_lib_unpack`", ("dead-reference", "cn_api_lib_unpack", False)),
        (":ref:`cn_api_lib.unpack`", ("dead-reference", "cn_api_lib_unpack", True)),
        (":ref:`lib.unpack`", ("dead-reference", "cn_api_lib_unpack", False)),
        (":ref:`cn_api_lib_nothing_like_it`", ("dead-reference", None, False)),
        (":func:`~lib.unpak`", ("dead-reference", "~lib.unpack", False)),
        (":py:meth:`lib.Box2D.opne`", ("dead-reference", "lib.Box2D.open", False)),
        (":ref:`api_lib_unpack`", ("other-language-reference", "cn_api_lib_unpack", True)),
        (":ref:`lib.pack <cn_api_lib_unpack>`", ("wrongly-listed-api", None, False)),
        (":ref:`cn_api_lib_box2d`", None),
        (":ref:`cn_api_lib_peek`", None),
        (":ref:`cn_api_other_thing`", None),
        (":ref:`api_guide_Name`", None),
        (":func:`lib.peek`、:class:`numpy.ndarray`、:attr:`size`", None),
    ],
)
def test_references_of_a_page(path, reference, expected):
    text = f"见 {reference} 。"
    found = check({path: page("pack", text) if "pack" in path else f"概览\n====\n\n{text}\n"})
    assert summary(found) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        (":ref:`api_lib_old_unpack`", ("dead-reference", "api_lib_unpack", False)),
        (":ref:`cn_api_lib_unpack`", ("other-language-reference", "api_lib_unpack", False)),
        (":func:`unpakc`", ("dead-reference", "unpack", False)),
        (":meth:`Box2D.shut`", ("dead-reference", None, False)),
        (":ref:`api_lib_Box2d`, :ref:`api_lib_peek`, :func:`unpack`, :func:`len`", None),
    ],
)
def test_references_of_a_docstring(reference, expected):
    assert summary(check({}, f" See {reference}.")) == ([expected] if expected else [])


@pytest.mark.parametrize("title", ["lib.gone <cn_api_lib_gone>", "gone <cn_api_lib_gone>"])
def test_an_overview_lists_an_api_of_which_only_the_page_is_left(title):
    overview = f'概览\n====\n\n.. csv-table::\n\n    " :ref:`{title}` ", "没了"\n'
    [finding] = check({"lib/gone_cn.rst": page("gone"), "lib/Overview_cn.rst": overview})
    assert (finding.rule, finding.locations[0].line) == ("wrongly-listed-api", 6)


def test_a_label_of_two_pages_is_reported_once():
    text = ".. _usage:\n\n用法\n====\n"
    [finding] = check({"a.rst": text, "b.rst": text, "b_en.rst": text})
    assert (finding.rule, finding.locations[0].path) == ("duplicate-label", "b.rst")


def relabelling(label, **more):
    docs = {"lib/pack_cn.rst": page("pack", label=label)} | {f"{n}.rst": t for n, t in more.items()}
    return summary(check(docs, select=["wrong-label"]))


def test_a_label_is_renamed_only_if_no_reference_needs_it():
    assert relabelling("old") == [("wrong-label", "cn_api_lib_pack", True)]
    assert relabelling("old", guide="见 :ref:`打包 <cn_api_lib_OLD>` 。") == [
        ("wrong-label", "cn_api_lib_pack:\n.. _", True)
    ]
    assert relabelling("peek", guide=":ref:`cn_api_lib_peek`") == [
        ("wrong-label", "cn_api_lib_pack", False)
    ]
    assert relabelling("old", guide=".. _cn_api_lib_pack:\n\n指南\n====") == [
        ("wrong-label", None, False)
    ]


@pytest.mark.parametrize("labels", ["pack:\n.. _cn_api_lib_old", "old:\n.. _cn_api_lib_pack"])
def test_a_page_may_keep_an_old_label_beside_the_right_one(labels):
    assert relabelling(labels) == []


@pytest.mark.parametrize(("page_name", "count"), [("old/f", 1), ("f", 0), ("Overview", 0)])
def test_the_address_of_an_api_that_is_gone(page_name, count):
    address = (
        f"https://www.paddlepaddle.org.cn/documentation/docs/zh/api/paddle/{page_name}_cn.html"
    )
    docs = {"f_cn.rst": f".. py:function:: paddle.f()\n\n见 `这里 <{address}>`_ 。"}
    report = check_files({"paddle/__init__.py": "def f(): ..."}, docs, select=["dead-reference"])
    assert len(report.findings) == count


def test_a_label_on_an_overview_that_starts_at_a_module():
    docs = {"io/read_cn.rst": page("read", label="io_read"), "a.rst": "见 :ref:`cn_api_io_read` 。"}
    assert summary(check(docs)) == [("dead-reference", "cn_api_lib_io_read", False)]


@pytest.mark.parametrize("role", ["ref", "meth"])
@pytest.mark.parametrize(("name", "count"), [("open", 0), ("shut", 1)])
def test_targets_may_differ_in_their_language_alone(role, name, count):
    docs = {"lib/pack_cn.rst": page("pack", f"打包，见 :{role}:`x <Box2D.{name}-cn>` 。")}
    source = {"lib/__init__.py": f'def pack():\n    """Packs, see :{role}:`x <Box2D.open-en>`."""'}
    assert len(check_files(source, docs, select=["different-link"]).findings) == count
