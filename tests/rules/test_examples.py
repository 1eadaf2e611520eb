import textwrap

import pytest

from doclint.testing import check_files


def findings(en, zh="COPY-FROM: lib.f"):
    body = textwrap.indent(en, " " * 8)
    source = f'def f(*x):\n    r"""Do.\n\n    Examples:\n{body}\n    """\n'
    page = f".. py:function:: lib.f()\n\n做。\n\n代码示例\n::::::::\n\n{zh}\n"
    report = check_files({"lib/__init__.py": source}, {"lib/f_cn.rst": page}, select=["example"])
    return [(f.rule, f.side, f.locations[0].line) for f in report.findings]


def block(code):
    return ".. code-block:: python\n\n" + textwrap.indent(code, "    ")


@pytest.mark.parametrize(
    "example",
    [
        ">>> x = [1,\n         2]\n>>> x\n[1,\n... 2)",
        ">>> x = '''(\nnot code\n'''\n>>> print(')')  # (\nnot code",
        ">>> await f()",
        ">>> type Row = list[int]",
        ">>> f(<a file>)  # doctest: +SKIP",
        ".. code-block:: bash\n\n    python -m lib --help",
    ],
)
def test_sound_examples(example):
    assert findings(example) == []


def test_a_syntax_error_is_shown_at_its_line():
    assert findings(">>> x = 1\n>>> x\n1\n>>> if x\n...     f()") == [("example-syntax", "en", 8)]


def test_the_first_statement_that_differs_is_shown():
    assert findings(">>> a = 1\n>>> f(a)", block("a = 1\n\nf(2)")) == [
        ("example-mismatch", "zh", 12)
    ]


def test_the_page_may_split_an_example_or_leave_one_out():
    assert findings(">>> a = 1\n>>> f(a)", f"{block('a = 1')}\n\n{block('f(a)')}") == []
    assert findings(f"{block('f(1)')}\n\n{block('f(2)')}", block(">>> f(2)\n4")) == []
