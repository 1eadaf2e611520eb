"""The names that a parameter accepts, and the ints that stand for them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from doclint.compare.facts.prose import CONJUNCTION, Mention, Prose, V, introduces_default, runs
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_word, pattern

_NAME = r"[A-Za-z][\w+-]{0,39}"
_QUOTED = pattern(r"""['"] ?((?=[\d<.]{0,9}[A-Za-z])[\w<.][\w+:/<>.-]{0,39}) ?['"](?!\w)""")
_BARE = pattern(_NAME)
_JOINT = pattern(rf"""(?:[ ,/|'"`]|{CONJUNCTION}){{1,12}}""")
_STRING = pattern(r""""[!#-~][ !#-~]{0,39}"|'[!-&(-~][ -&(-~]{0,39}'""")
_QUOTED_LIST = pattern(
    rf"(?=['\"])(?<!\w)(?:{_STRING.pattern})(?:(?:[ ,]|{CONJUNCTION}){{1,6}}(?:{_STRING.pattern}))+"
)
_TWO_WORDS = pattern(r"""['"]([a-z]{2,20} [a-z]{2,20})['"]""")
_KEYWORDS = frozenset({"None", "True", "False", *english.AND, *english.OR})
_EXAMPLE = pattern(any_word(english.EXAMPLE, chinese.EXAMPLE, but=chinese.NOT_EXAMPLE))
_ABOUT = pattern(
    rf"""\b(\w+) ?(?:==?|:|{any_of(english.HAS_VALUE, chinese.HAS_VALUE)})[ '"(\[]*"""
    rf"""(?:\w+['", ]+{any_of(english.OR, chinese.OR)}?['" ]*){{0,4}}$"""
)

_INT = pattern(
    r"(?<![\w.])-?\d{1,9}(?![\w-]|\.\d)"
    f"(?! ?{any_of(chinese.DIMENSIONS, chinese.GENERAL_MEASURE_WORD)})"
)
_IN_ORDER = pattern(any_of(english.RESPECTIVELY, chinese.RESPECTIVELY))
_NAME_TO_INT = pattern(
    rf"""['"` ]*(?:[=:(→]|->|{any_of(english.NAME_TO_INT, chinese.NAME_TO_INT)})[ `(]*"""
)
_INT_TO_NAME = pattern(
    rf"""[` ]*(?:[-=:(→]|->|{any_of(english.INT_TO_NAME, chinese.INT_TO_NAME)})['"` (]*"""
)


class Numbered(NamedTuple):
    """A name, and the int that is said to stand for it."""

    name: str
    number: int

    def __str__(self) -> str:
        return f"{self.name} = {self.number}"


def named_values(prose: Prose, known: Collection[str] = ()) -> list[Mention[str]]:
    """Names in quotes, names in a list of literals, and the `known` names however written."""
    if not (known or prose.has_markup or prose.mentions("'", '"')):
        return []
    found = {m.start(1): Mention(m[1], *m.span(1)) for m in _QUOTED.finditer(prose.text)}
    for listed in _QUOTED_LIST.finditer(prose.text) if prose.mentions("'", '"') else ():
        for m in _STRING.finditer(prose.text, *listed.span()):
            found.setdefault(m.start() + 1, Mention(m[0][1:-1], m.start() + 1, m.end() - 1))
    if prose.side == "zh" and prose.mentions("'", '"'):
        # Latin words in quotes are a value that a Chinese text did not translate.
        found |= {m.start(1): Mention(m[1], *m.span(1)) for m in _TWO_WORDS.finditer(prose.text)}
    literals = [
        Mention(prose.text[start:end], start, end)
        for start, end in prose.marked("literal")
        if _BARE.fullmatch(prose.text[start:end])
    ]
    for run in runs(prose, literals, _JOINT) if len(literals) > 1 else ():
        if len(run) > 1:
            found |= {mention.start: mention for mention in run}
    if known:
        words = [Mention(m[0], *m.span()) for m in _BARE.finditer(prose.text) if m[0] in known]
        marked = {mention.start for mention in literals}
        for run in runs(prose, words, _JOINT):
            found |= {m.start: m for m in run if len(run) > 1 or m.start in marked}
    return [found[start] for start in sorted(found) if found[start].value not in _KEYWORDS]


def is_aside(prose: Prose, mention: Mention[str], own: str, parameters: Set[str]) -> bool:
    """Whether a name is an example, a default, or the value of a parameter other than `own`."""
    lead = prose.before(mention.start, 80)
    if _EXAMPLE.search(lead) or introduces_default(lead):
        return True
    sentence = prose.before(mention.start, 200)
    if sentence.count("[") > sentence.count("]") and introduces_default(sentence.partition("[")[0]):
        return True
    about = _ABOUT.search(lead)
    return about is not None and about[1] != own and about[1] in parameters


def is_name(value: str) -> bool:
    """Whether a value is a word, which no translation changes, rather than a phrase or a sign."""
    return bool(_QUOTED.fullmatch(f"'{value}'"))


def is_quoted(prose: Prose, mention: Mention[str]) -> bool:
    return prose.after(mention.end, 2).lstrip()[:1] in ("'", '"')


def has_word(prose: Prose) -> Callable[[str], bool]:
    """Whether a name stands in the text at all, in any case and markup."""
    words = set(_BARE.findall(f"{prose.lower} {prose.brackets}"))
    words |= {part for word in words for part in word.split("-")}
    return lambda name: name.lower() in (words if _BARE.fullmatch(name) else prose.lower)


def value_lists(prose: Prose, values: list[Mention[str]]) -> list[list[Mention[str]]]:
    """The runs of two or more values with nothing but commas and conjunctions between them."""
    return [run for run in runs(prose, values, _JOINT) if len(run) > 1]


def is_listed_in_order(prose: Prose, first: Mention[V], second: Mention[V]) -> bool:
    """Whether two words stand side by side in a list that a "respectively" refers to."""
    is_list = _JOINT.fullmatch(prose.lower, first.end, second.start)
    return bool(is_list and _IN_ORDER.search(prose.lower, *prose.sentence_stretch(first.start)))


def integers(prose: Prose) -> list[Mention[int]]:
    return [Mention(int(match[0]), *match.span()) for match in _INT.finditer(prose.text)]


def numbered_names(prose: Prose, known: Collection[str] = ()) -> list[Mention[Numbered]]:
    """Each name that the text ties to an int. A mention is the stretch of the int."""
    ints = prose.read(integers)
    if not ints:
        return []
    names = {mention.start: mention for mention in named_values(prose, known)}
    names |= {
        m.start(): Mention(m[0], *m.span()) for m in _BARE.finditer(prose.text) if m[0] in known
    }
    ordered = [names[start] for start in sorted(names)]
    ties = list(_in_order(prose, ordered, ints)) or list(_side_by_side(prose, ordered, ints))
    return [Mention(Numbered(name.value, n.value), n.start, n.end) for name, n in ties]


Tie = tuple[Mention[str], Mention[int]]


def _in_order(prose: Prose, names: list[Mention[str]], ints: list[Mention[int]]) -> Iterator[Tie]:
    """`a, b, c are 0, 1, 2 respectively`, whichever list comes first."""
    lists = [run for run in runs(prose, names, _JOINT) if len(run) > 1]
    starts = [run[0].start for run in lists]
    for numbers in runs(prose, ints, _JOINT):
        start, end = numbers[0].start, numbers[-1].end
        if len(numbers) < 2 or not _IN_ORDER.search(prose.before(start, 80) + prose.after(end, 80)):
            continue
        after = bisect_left(starts, start)
        for run in lists[max(0, after - 1) : after + 1]:
            if len(run) == len(numbers):
                yield from zip(run, numbers, strict=True)
                break


def _side_by_side(
    prose: Prose, names: list[Mention[str]], ints: list[Mention[int]]
) -> Iterator[Tie]:
    """`'sum' or 0`, `sum (0)`, `0: sum`, `0 表示 sum`."""
    alone = [run[0] for run in runs(prose, ints, _JOINT) if len(run) == 1]
    named, numbered = {m.start: m for m in names}, {m.start: m for m in alone}
    taken = None
    for first, second in pairwise(sorted({*named, *numbered})):
        name = named.get(first) or named.get(second)
        number = numbered.get(first) or numbered.get(second)
        if first == taken or not name or not number:
            continue
        joint, end = (_NAME_TO_INT, name.end) if first in named else (_INT_TO_NAME, number.end)
        if joint.fullmatch(prose.lower[end:second]):
            taken = second
            yield name, number
