import pytest

import doclint
from doclint.model.text import Span
from doclint.reports.excerpts import excerpt
from doclint.reports.terminal import width
from doclint.testing import check_files
from projects import function, page

EXPECTED = """\
error[wrong-default] lib.f (axis): `axis` defaults to `0`, but `1` is stated in the Chinese
    --> lib/f_cn.rst:14:34 (Chinese)
   14 |     - **axis** (int，可选) - 轴。默认值为 1。
      |                                           ^
    --> lib/__init__.py:6:50 (English)
    6 |         axis (int, optional): The axis. Default: 0.
      |                                                  ^
    --> lib/__init__.py:1:10 (code)
    1 | def f(x, axis=0):
      |          ^^^^^^
      = change the Chinese: state `0` as the default
      = `doclint fix` makes this edit:
      -     - **axis** (int，可选) - 轴。默认值为 1。
      +     - **axis** (int，可选) - 轴。默认值为 0。

rule           error  warning  info  fixable
wrong-default      1        -     -        1

Findings: 1 (errors 1, warnings 0, info 0).
APIs: 1 paired, 0 opaque, 0 without source, 0 without a page.
"""


def report(text=None, path="lib/f_cn.rst"):
    return check_files({"lib/__init__.py": function("f")}, {path: text or page("f", faulty=True)})


def test_snapshot():
    assert doclint.render(report()) == EXPECTED


def test_chinese_table_is_aligned_by_display_width():
    lines = doclint.render(report(), lang="zh").splitlines()
    heading = next(number for number, line in enumerate(lines) if line.startswith("规则"))
    assert width(lines[heading]) == width(lines[heading + 1]) != len(lines[heading])


def test_control_characters_stay_text():
    text = page("f", faulty=True).replace("轴", "轴\x1b[2J\u202e")
    shown = doclint.render(report(text, "lib/\x1b[1mf_cn.rst"))
    assert "\\x1b[2J\\u202e" in shown and "lib/\\x1b[1mf_cn.rst" in shown
    assert "\x1b" not in shown and "\u202e" not in shown


@pytest.mark.parametrize(
    ("text", "cells"), [("ab", 2), ("张量，", 6), ("a–张", 4), ("e\u0301", 1), ("😀字", 4)]
)
def test_width(text, cells):
    assert width(text) == cells


@pytest.mark.parametrize("filler", ["a", "字", "\t"])
@pytest.mark.parametrize("before", [0, 40, 5000])
def test_long_line_is_cut_round_the_carets(filler, before):
    line = f"{filler * before}HERE{filler * 5000}"
    ((_, text, carets),) = excerpt([line], Span("zh", "f.rst", 1, before + 1, 1, before + 5))
    assert carets == " " * width(text[: text.index("HERE")]) + "^^^^"
    assert width(text) <= 100
