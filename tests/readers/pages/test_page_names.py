"""The names that a page declares: as Sphinx has them, and completed from the page's module."""

import subprocess
import sys
import zlib

import pytest

from doclint.testing import check_files

VALID = """\
接口
====

.. py:currentmodule:: lib

.. py:function:: first[T](x)

   取第一个元素。

.. py:class:: Box[T: (int, str), *Ts](v)

   盒子。

   .. py:class:: Lid

      盖子。

   .. py:method:: Lid.lift()

      掀开盖子。

   .. py:method:: Box.shake()

      摇动盒子。

.. py:function:: scale(x)
                 scale(x, y=1)

   缩放输入。

   :param x: 输入。
   :paramtype x: int
   :param y: 比例。
   :paramtype y: int

.. py:function:: floor(x)
                 ceil(x, \\
                      digits=0)

   取整。

   :param x: 输入。
   :param digits: 位数。

.. py:data:: LOW
             HIGH

.. default-domain:: c

.. function:: int lib_open(const char *path)

   打开文件。

.. py:function:: stop()

   停止。

.. default-domain:: py

.. function:: start()

   开始。
"""

LIBRARY = '''
LOW, HIGH = 0, 1
def first(x): ...
class Box:
    def __init__(self, v): ...
    def shake(self): ...
    class Lid:
        def lift(self): ...
def scale(x, y=1):
    """Scales the input.

    :param x: The input.
    :paramtype x: int
    :param y: The ratio.
    :paramtype y: int
    """
def floor(x):
    """Rounds it.

    :param x: The input.
    """
def ceil(x, digits=0):
    """Rounds it up, and never down.

    :param x: The input.
    :param digits: The digits.
    """
def stop(): ...
def start(): ...
'''


def check(source, docs):
    return check_files(source, docs, preset="generic", keep_pairs=True)


def declared(source, docs):
    return sorted(api.name for api in check(source, docs).apis if api.page)


def test_the_names_are_those_of_a_sphinx_build(tmp_path):
    (tmp_path / "index.rst").write_text(VALID, encoding="utf-8")
    command = [sys.executable, "-m", "sphinx", "-qCW", tmp_path, tmp_path / "out"]
    subprocess.run(command, check=True, capture_output=True)
    inventory = (tmp_path / "out" / "objects.inv").read_bytes().split(b"\n", 4)[4]
    objects = [line.split() for line in zlib.decompress(inventory).decode().splitlines()]
    built = sorted(name for name, kind, *_ in objects if kind.startswith("py:"))
    assert len(built) == 12
    assert declared({"lib.py": LIBRARY}, {"index.rst": VALID}) == built


def test_valid_forms_get_no_error():
    report = check({"lib.py": LIBRARY}, {"index.rst": VALID})
    undocumented = {"missing-docstring", "missing-parameter-list"}
    grave = [f for f in report.findings if f.severity != "info" and f.rule not in undocumented]
    assert [(finding.api, finding.message) for finding in grave] == []
    scale = next(pair for pair in report.pairs if pair.name == "lib.scale")
    assert [str(e.type) for doc in (scale.en, scale.zh) for e in doc.parameters()] == ["int"] * 4


def test_a_second_name_is_checked():
    report = check({"lib.py": LIBRARY}, {"index.rst": VALID.replace("digits=0", "digits=2")})
    (finding,) = [f for f in report.findings if f.rule == "wrong-signature"]
    assert finding.api == "lib.ceil"


@pytest.mark.parametrize("text", [".. include:: ../../README.rst\n", ".. note: 注意\n", ""])
def test_a_fault_counts_only_in_a_page_that_is_about_an_api(text):
    def faults(path):
        docs = {"index.rst": VALID, path: text}
        return [f.rule for f in check({"lib.py": LIBRARY}, docs).findings if f.kind == "input"]

    assert faults("guide.rst") == faults("index_cn.rst") == []
    assert faults("lib.spare.rst") == faults("lib/spare_cn.rst") == ["unreadable-file"]


MODULE = {"lib/__init__.py": "", "lib/io.py": "def load(): ...\nclass Reader:\n def read(s): ..."}
LOAD = ".. py:function:: load()\n\n   加载。\n"


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("lib.io.rst", "读写"),
        ("api/lib/io.rst", "读写"),
        ("api/io.rst", "读写"),
        ("files.rst", "lib.io 模块"),
        ("files.rst", "模块 ``lib.io``"),
        ("files.rst", "io module"),
    ],
)
def test_the_module_is_taken_from_the_name_or_the_title(path, title):
    page = f"{title}\n{'=' * 20}\n\n{LOAD}\n.. py:method:: Reader.read()\n\n   读取。\n"
    assert declared(MODULE, {path: page}) == ["lib.io.Reader.read", "lib.io.load"]


@pytest.mark.parametrize(
    ("top", "name"), [("", "lib.load.load"), ("from .load import load", "lib.load")]
)
def test_a_function_that_is_named_like_its_module(top, name):
    source = {"lib/__init__.py": top, "lib/load.py": "def load(): ..."}
    assert declared(source, {"lib.load.rst": LOAD}) == [name]


def test_a_page_to_an_api_keeps_its_folder():
    assert (
        declared(MODULE, {"lib.io.load.rst": LOAD, "lib/io/load_cn.rst": LOAD})
        == ["lib.io.load"] * 2
    )


def test_numpydoc_takes_a_default_for_the_optional_marker():
    docstring = "Scales.\n\nParameters\n----------\ny : int, default 1\n    The ratio.\n"
    python = f'def f(y=1):\n    """{docstring}"""'
    page = ".. py:function:: lib.f(y=1)\n\n缩放。\n\n"
    page += "参数：\n    - **y** (int，可选) - 比例。默认值为 1。"
    for preset in ("generic", "paddle"):
        report = check_files({"lib.py": python}, {"f.rst": page}, preset=preset)
        assert [f.message for f in report.findings if f.kind in ("optional", "type")] == []


def test_the_line_on_bases_is_not_the_description():
    page = ".. py:class:: Reader()\n\n   基类：:py:class:`lib.Base`\n   读取文件。\n"
    (pair,) = [pair for pair in check(MODULE, {"lib.io.rst": page}).pairs if pair.page]
    assert [block.text.value for block in pair.zh.sections[0].blocks] == ["读取文件。"]
