"""Shapes such as `[N, C, H, W]`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence, Set

from doclint.compare.facts.brackets import BracketedList, groups, term
from doclint.compare.facts.prose import CONJUNCTION, Mention, Prose
from doclint.compare.facts.ranges import intervals
from doclint.compare.types.comparison import abbreviates
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_prefix, pattern

_CUE_BEFORE = pattern(
    rf"(?:{any_of(english.SHAPE, chinese.SHAPE, chinese.SHAPE_BEFORE)}(?:[^,;\[\]()]{{0,24}}|, ?)"
    f"|{any_prefix(english.DIMENSIONS_ARE)} ?)(?<! in )$"
)
_CUE_AFTER = pattern(
    rf" ?(?:{chinese.ATTRIBUTIVE} ?(?:\S{{1,3}}(?:d|{any_of(chinese.DIMENSIONS)}) ?)?"
    f"{any_of(chinese.SHAPED)}|{any_of(chinese.SHAPE)})"
)
_ALTERNATIVE = pattern(f"[ ,]*{CONJUNCTION}?[ ,]*")
_ARITHMETIC = pattern(r"[-+*/^]")
_ANGLED = pattern(r"<([\w.*, ]{1,80})>")
_SIZE = pattern(any_of(english.SIZE_IS, chinese.SIZE_IS) + r" ?(\w+)")
_INDEX = pattern(r"\[-?\d+\]")
_MOST_COMPARED = 64
_LEAST_STEM = 4
_ANY_AXES = (("*",), ("...",))

LAYOUT = pattern(r"\b(?:N[CDHWL]{2,4}|CHW|HWC)\b")


def shapes(prose: Prose) -> list[Mention[BracketedList]]:
    """The bracketed lists that the text calls shapes."""
    found: list[Mention[BracketedList]] = []
    if not prose.read(groups):
        return found
    ranges = {mention.start for mention in prose.read(intervals)}
    for mention in prose.read(groups):
        group = mention.value
        if mention.start in ranges or _is_remark(group):
            continue
        follows = found and _ALTERNATIVE.fullmatch(prose.lower[found[-1].end : mention.start])
        cued = _CUE_BEFORE.search(prose.before(mention.start))
        if follows or cued or _CUE_AFTER.match(prose.lower, mention.end):
            found.append(mention)
    return found


def _is_remark(group: BracketedList) -> bool:
    """Round brackets also hold asides and glosses."""
    if group.opening == "[":
        return any(item[0] == "[" for item in group.items)
    text = "".join(group.items)
    is_word = not _ARITHMETIC.search(text[2:]) if len(text) > 2 else text[1:].isalpha()
    lone_word = len(group.items) == 1 and is_word
    return not text.isascii() or "=" in text or lone_word


def same_shape(one: BracketedList, other: BracketedList) -> bool:
    """Whether two shapes are equal but for the names of their symbols."""
    mine, theirs = _abridged(one.items), _abridged(other.items)
    if len(mine) != len(theirs):
        return "*".join(mine) == "*".join(theirs)
    renamed: dict[str, str] = {}
    for own, new in zip(mine, theirs, strict=True):
        if renamed.setdefault(own, new) != new:
            return False
        if own != new and (own in theirs or new in mine or not _alike(own, new)):
            return False
    return len(set(renamed.values())) == len(renamed)


def other_sizes(
    en: Sequence[Mention[BracketedList]], zh: Sequence[Mention[BracketedList]], parameters: Set[str]
) -> Iterator[tuple[Mention[BracketedList], Mention[BracketedList]]]:
    """Shapes that are equal but for one size, where that is a parameter and so no free symbol."""
    for ours, theirs in zip(en, zh, strict=True) if len(en) == len(zh) else ():
        items = ours.value.items, theirs.value.items
        differing = [(a, b) for a, b in zip(*items, strict=False) if a != b]
        if len(differing) != 1 or len(items[0]) != len(items[1]):
            continue
        short, long = sorted(differing[0], key=len)
        named = len({short, long} & {term(name.lower()) for name in parameters})
        is_sibling = short[:_LEAST_STEM] == long[:_LEAST_STEM] and not abbreviates(short, long)
        mirrored = any(m.value.items == items[0] for m in zh)
        if not mirrored and (named == 2 or (named == 1 and is_sibling)):
            yield ours, theirs


def _abridged(items: tuple[str, ...]) -> tuple[str, ...]:
    """`n1, n2, ..., nk` says no more than `n1, ..., nk`."""
    if "..." in items[2:]:
        dots = items.index("...", 2)
        if items[dots - 2][:-1] == items[dots - 1][:-1] and items[dots - 1][-1].isdigit():
            return items[: dots - 1] + items[dots:]
    return items


def _alike(one: str, other: str) -> bool:
    if {one, other} == {"*", "..."}:
        return True
    if one.isdigit() or other.isdigit():
        return False
    if one.replace("out", "in") == other.replace("out", "in"):
        return False
    indices = _INDEX.findall(one), _INDEX.findall(other)
    if all(indices) and indices[0] != indices[1]:
        return False
    return _operators(one) == _operators(other)


def _operators(item: str) -> set[str]:
    return set(_ARITHMETIC.findall(item.replace("frac", "/"))) - {"*"}


def names_shape(prose: Prose) -> Callable[[BracketedList], bool]:
    """Whether a text has this very shape: in any brackets, as `NCHW`, or as "scalar"."""
    exact = {mention.value.items for mention in prose.read(groups)}
    if prose.mentions(*english.SCALAR, *chinese.SCALAR):
        exact.add(())
    exact |= {tuple(map(term, items.split(","))) for items in _ANGLED.findall(prose.lower)}
    exact |= {(size,) for size in _SIZE.findall(prose.lower)}
    layouts = {tuple(layout.lower()) for layout in LAYOUT.findall(prose.text)}
    return lambda shape: shape.items in exact or shape.items in layouts


def has_shape(prose: Prose) -> Callable[[BracketedList], bool]:
    """Whether a text has a shape, be it with other names for its symbols."""
    lists = list(dict.fromkeys(mention.value for mention in prose.read(groups)))[:_MOST_COMPARED]
    named = prose.read(names_shape)
    return lambda shape: (
        named(shape) or any(same_shape(shape, it) or _is_batch_of(shape, it) for it in lists)
    )


def _is_batch_of(one: BracketedList, other: BracketedList) -> bool:
    """`(*, M, N)` stands for `(M, N)` and for `(B, M, N)`."""
    open_, fixed = (one, other) if one.items[:1] in _ANY_AXES else (other, one)
    tail = open_.items[1:]
    is_open = open_.items[:1] in _ANY_AXES and fixed.items[:1] not in _ANY_AXES
    return is_open and len(tail) > 1 and fixed.items[-len(tail) :] == tail
