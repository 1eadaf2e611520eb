"""Short ways to write the examples of rules."""

from collections.abc import Sequence
from textwrap import dedent, indent

from doclint.rule import Example


def _function(signature: str, docstring: str, body: str, page: str) -> Example:
    code = indent(f'r"""{docstring}\n"""\n{body}'.rstrip(), "    ")
    return Example(
        f"def f({signature}):\n{code}\n", f".. py:function:: lib.f({signature})\n\n{page}\n"
    )


def described(english: str, chinese: str) -> Example:
    """A function with these descriptions, which may go on with further sections."""
    return _function("x", dedent(english).strip(), "", dedent(chinese).strip())


def parameter(
    english: str, chinese: str, *, name: str = "x", type: str = "Tensor", body: str = ""
) -> Example:
    """A function of one parameter, which has these texts."""
    return _function(
        name,
        f"Smooth a signal.\n\nArgs:\n    {name} ({type}): {english}",
        body,
        f"平滑信号。\n\n参数\n::::\n\n    - **{name}** ({type}) - {chinese}",
    )


def returning(english: str, chinese: str) -> Example:
    """A function whose result has these texts."""
    return described(
        f"Smooth a signal.\n\nReturns:\n    Tensor, {english}",
        f"平滑信号。\n\n返回\n::::\n\nTensor，{chinese}",
    )


def sample(
    signature: str, english: Sequence[str], chinese: Sequence[str], preset: str = "paddle"
) -> Example:
    """A function `f` and its page, with the given entries."""
    python = [f"def f({signature}):", '    """Sort the rows of a table.', ""]
    page = [f".. py:function:: lib.f({signature})", "", "对表格的行排序。", ""]
    if english:
        python += ["    Args:", *(f"        {entry}" for entry in english)]
    if chinese:
        page += ["参数", "::::", "", *(f"- {entry}" for entry in chinese), ""]
    return Example("\n".join([*python, '    """', ""]), "\n".join(page), preset)
