"""Shapes such as `[N, C, H, W]`."""

from __future__ import annotations

from collections.abc import Callable

from doclint.facts.brackets import Group, groups
from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose
from doclint.facts.ranges import is_interval

_CUE_BEFORE = Pattern(r"(?:shapes?|形状|维度|\bdimensions?)(?:[^,;\[\]()]{0,24}|, ?)$")
_CUE_AFTER = Pattern(r" ?(?:的 ?(?:\S{1,3}[d维] ?)?(?:tensor|张量|矩阵)|形状)")
_ALTERNATIVE = Pattern(r"[ ,]*(?:or|and|或者?是?|和)?[ ,]*")
_ARITHMETIC = Pattern(r"[-+*/^]")
_MOST_COMPARED = 64


def shapes(prose: Prose) -> list[Mention[Group]]:
    """The bracketed lists that the text calls shapes."""
    found: list[Mention[Group]] = []
    for mention in prose.read(groups):
        group = mention.value
        if is_interval(prose, mention) or _is_remark(group):
            continue
        follows = found and _ALTERNATIVE.fullmatch(prose.lower[found[-1].end : mention.start])
        cued = _CUE_BEFORE.search(prose.before(mention.start))
        if follows or cued or _CUE_AFTER.match(prose.lower, mention.end):
            found.append(mention)
    return found


def _is_remark(group: Group) -> bool:
    """Round brackets also hold asides and glosses."""
    if group.opening == "[":
        return any(item[0] == "[" for item in group.items)
    text = "".join(group.items)
    return not text.isascii() or "=" in text or (len(group.items) == 1 and len(text) > 2)


def same_shape(one: Group, other: Group) -> bool:
    """Whether two shapes are equal but for the names of their symbols."""
    if len(one.items) != len(other.items):
        return False
    renamed: dict[str, str] = {}
    for own, theirs in zip(one.items, other.items, strict=True):
        if renamed.setdefault(own, theirs) != theirs:
            return False
        if own != theirs and (own in other.items or theirs in one.items or not _alike(own, theirs)):
            return False
    return len(set(renamed.values())) == len(renamed)


def _alike(one: str, other: str) -> bool:
    if one.isdigit() or other.isdigit():
        return False
    return _operators(one) == _operators(other)


def _operators(item: str) -> set[str]:
    return set(_ARITHMETIC.findall(item.replace("frac", "/"))) - {"*"}


def has_shape(prose: Prose) -> Callable[[Group], bool]:
    """Whether a text has a shape in any brackets, as a layout such as `NCHW`, or as a scalar."""
    lists = list(dict.fromkeys(mention.value for mention in prose.read(groups)))
    exact = {group.items for group in lists}
    scalar = any(word in prose.lower for word in ("scalar", "标量", "0-d", "0d", "0 维", "零维"))

    def bears_out(shape: Group) -> bool:
        if not shape.items:
            return scalar or () in exact
        if shape.items in exact or (len(shape.items) > 2 and "".join(shape.items) in prose.lower):
            return True
        return any(same_shape(shape, group) for group in lists[:_MOST_COMPARED])

    return bears_out
