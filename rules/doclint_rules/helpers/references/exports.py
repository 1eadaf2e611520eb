"""A name that the source defines, but not where the docs say."""

from doclint.model.finding import Words
from doclint.rule import Context


def not_exported(name: str, context: Context) -> Words | None:
    """What to say of a missing name that a module of its package defines, and no other exports."""
    holder, _, last = name.rpartition(".")
    defined, nearest = context.defined_as(name), context.nearest(name) or ""
    if defined is None or (nearest.endswith(f".{last}") and nearest != defined):
        return None
    return Words(
        f"`{defined}` is defined, but `{holder}` does not export it",
        f"源码定义了 `{defined}`，但 `{holder}` 没有导出它",
    )
