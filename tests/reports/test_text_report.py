from dataclasses import replace

import pytest

import doclint
from doclint.model.finding import Edit, Fix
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


def test_concise_is_one_line_to_a_finding():
    assert doclint.render(report(path="lib/a\nb.rst"), "concise").splitlines()[0] == (
        "lib/a\\nb.rst:14:34: error: lib.f (axis): `axis` defaults to `0`, "
        "but `1` is stated in the Chinese [wrong-default]"
    )


def test_a_long_fix_shows_a_few_lines():
    found = report()
    edits = tuple(Edit(Span("zh", "lib/f_cn.rst", n, 1, n, 1), "a\n" * 25) for n in (3, 8, 13))
    finding = replace(found.findings[0], fix=Fix(edits, safe=True))
    lines = doclint.render(replace(found, findings=(finding,))).splitlines()
    assert lines.count("      + a") == 6 and "      ... and 69 more lines" in lines


def test_a_finding_that_repeats_is_shown_once_with_its_apis():
    source = {"lib/__init__.py": "".join(function(name, faulty=True) for name in "fgh")}
    shown = doclint.render(check_files(source, {f"lib/{n}_cn.rst": page(n) for n in "fgh"}))
    assert shown.count("error[missing-optional]") == 1
    assert "the same in 2 more APIs:\n        lib.g, lib.h\n" in shown
    assert "Findings: 3 " in shown


def test_the_other_side_is_listed_apart():
    found = report()
    shown = doclint.render(replace(found, findings=(replace(found.findings[0], companion=True),)))
    assert shown.startswith("For the companion pull request")
    assert "wrong-default" in shown and "No findings on this side." in shown
