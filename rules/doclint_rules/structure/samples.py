"""The frame round the parameter lists that the rules show as their examples."""

from collections.abc import Sequence

from doclint.rule import Example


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
