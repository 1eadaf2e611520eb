"""One page in each dialect, and ways to read pages from memory."""

from textwrap import dedent

from doclint.config.presets import load_preset
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.model.doc import walk
from doclint.readers.pages.reader import read_page

HEADINGS = """\
.. _cn_api_lib_Meter:

Meter
-----

.. py:class:: lib.Meter(window, decay=0.5)

记录滑动平均值。窗口满后丢弃旧值。

.. math::

    m = d \\cdot m + x

参数
::::

    - **window** (int) - 窗口长度，
      至少为 1。
    - **decay** (float，可选) - 衰减率。

方法
::::

add(value)
''''''''''

加入一个值。

**参数**

    - **value** (float) - 新的值。

**返回**

float，当前的平均值。

**代码示例**

COPY-FROM: lib.Meter.add
"""

INDENTED = """\
lib.Meter
=========

.. py:class:: lib.Meter(window: int, decay: float = 0.5)

    记录滑动平均值。

    参数：
        - **window** (int) - 窗口长度。
        - **decay** (float, 可选) - 衰减率。

    异常：
        - **ValueError** - 窗口为空。

    .. py:method:: add(value)

        加入一个值。

        返回：
            float，当前的平均值。

    .. py:method:: size
        :property:

        值的个数。
"""


def read(text, path="lib/f_cn.rst", preset="paddle", others=None):
    files = {path: dedent(text).lstrip("\n") if isinstance(text, str) else text, **(others or {})}
    return read_page(Workspace(MemoryTree({}), MemoryTree(files)), path, load_preset(preset))


def doc_of(body, head="lib.f(x, y=1)"):
    """The text of a function whose page is `body`."""
    (declaration,) = read(f".. py:function:: {head}\n\n{dedent(body)}").declarations
    return declaration.doc


def said(doc):
    """Each sentence with its place."""
    return [(p.where, s.plain.value) for p in doc.passages() for s in p.sentences()]


def kinds(doc):
    return [(p.where, b.kind) for p in doc.passages() for b in walk(p.blocks)]


def quoted(text, span):
    lines = text.split("\n")[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    return "\n".join(lines)[span.column - 1 :]
