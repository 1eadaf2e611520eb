"""Examples against the library's names and signatures, and the blocks that COPY-FROM shows."""

import pytest

from doclint.readers.examples import copied_block
from doclint.rule import Example
from doclint.testing import check_example, check_files

LIBRARY = """
from typing import overload
from other import aliased

def pad(x, /, width=1, *, mode="zero"): ...
def stack(*rows, **options): ...

@aliased
def trim(x): ...

@overload
def span(stop): ...
@overload
def span(start, stop): ...

class Box:
    def __init__(self, size): ...
    def open(self, force=False): ...
"""


def messages(*lines):
    session = "".join(f"        >>> {line}\n" for line in lines)
    source = f'{LIBRARY}\ndef f():\n    """Do.\n\n    Examples:\n{session}    """\n'
    report = check_files(
        {"lib/__init__.py": source},
        {"lib/f_cn.rst": ".. py:function:: lib.f()\n\n做。"},
        select=["example-arguments", "example-unknown-name"],
    )
    return [(f.severity, f.message.removeprefix("the example ")) for f in report.findings]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["lib.pad(1, widht=2)"], "calls `pad` with `widht=`, which it does not take"),
        (["lib.pad(x=1)"], "calls `pad` with `x=`, which it does not take"),
        (["import lib as L", "print(L.pad())"], "calls `pad` without `x`"),
        (["from lib import pad as p", "p(1, 2, width=3)"], "calls `pad` with `width` twice"),
        (["f(1)"], "calls `f` with too many positional arguments: 1, where it takes 0"),
        (["lib.Box()"], "calls `Box` without `size`"),
        (["b = lib.Box(1)", "b.open(hard=1)"], "calls `open` with `hard=`, which it does not take"),
        (["b = lib.Box(1)", "b.shut()"], "uses `lib.Box.shut`, which does not exist"),
        (["lib.old.pad(1)"], "uses `lib.old`, which does not exist"),
        (["from lib import Crate", "Crate()"], "uses `lib.Crate`, which does not exist"),
    ],
)
def test_a_misfit(lines, message):
    assert messages(*lines) == [("warning", message)]


@pytest.mark.parametrize(
    "lines",
    [
        ["lib.pad(*a)", "lib.pad(**k)", "lib.Box(...)", "lib.stack(1, 2, any=3)"],
        ["lib.span(1)", "lib.span(1, 2)", "lib.Box.open(b, True)"],
        ["def f(a): pass", "f(1)"],
        ["@lib.pad(width=2)", "def g(): pass"],
        ["from other import f", "f(1)"],
        ["b = lib.Box(1)", "b = wrap(b)", "b.shut()"],
        ["lib.extra = 1", "lib.extra.real", "lib.__version__"],
        ["with pytest.raises(Exception): lib.pad()"],
        ["lib.pad()  # TypeError"],
    ],
)
def test_what_fits_or_cannot_be_known(lines):
    assert messages(*lines) == []


def test_an_unknown_decorator_may_change_the_signature():
    assert [severity for severity, _ in messages("lib.trim(input=1)")] == ["info"]


DOCSTRING = """Turns.

    .. code-block:: text

        a sketch

    .. code-block:: python
        :name: idea

        turn(x)

    Examples:
        .. code-block:: python

            >>> # doctest: +SKIP
            >>> turn(1)  # type: ignore
            >>>
            1

        .. code-block:: python
            :name: twice

            >>> turn(turn(1))
    """


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("", ">>> turn(1)\n1"),
        ("1", "turn(x)"),
        ("idea", "turn(x)"),
        ("3", ">>> turn(turn(1))"),
        ("twice", ">>> turn(turn(1))"),
        ("4", None),
    ],
)
def test_copy_from_numbers_the_python_blocks_and_defaults_to_the_first_example(name, code):
    block = copied_block(DOCSTRING, name)
    assert (block and block.code) == code


@pytest.mark.parametrize(("preset", "count"), [("generic", 0), ("paddle", 1)])
def test_the_preset_says_whether_copy_from_takes_bare_prompts(preset, count):
    python = 'def f():\n    """Do.\n\n    Examples:\n        >>> f()\n    """\n'
    page = ".. py:function:: lib.f()\n\n执行。\n\n示例：\n\nCOPY-FROM: lib.f\n"
    assert len(check_example(Example(python, page, preset), "broken-copy-from").findings) == count
