"""Lists of data types, and the devices that they hold for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from doclint.compare.facts.names import fact_words
from doclint.compare.facts.prose import (
    CONJUNCTION,
    Mention,
    Prose,
    blanked,
    introduces_default,
    runs,
)
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_word, merged, pattern
from doclint.model.preset import Preset

_JOINT = pattern(rf"""(?:[ ,/|'"`]|{CONJUNCTION}|[a-z]{{2,12}}\.){{0,12}}""")
_MORE_WIDTHS = pattern(r" ?[/|] ?(8|16|32|64|128)\b")
_TYPE_CUE = pattern(any_of(english.DATA_TYPE, chinese.DATA_TYPE) + "[^,;]{0,24}$")
_ON_DEVICE_AFTER = pattern(rf"""[ '"]*\(?{any_of(english.ON_DEVICE)} """)
_ITEM = r"(?:[a-z]{2,12}\d{1,3}|float|int)\b"
_LIKE_A_DTYPE = pattern(rf"\b{_ITEM}")
_MISSPELT = 0.85
_ITEM_BEFORE = pattern(rf"\b{_ITEM}{_JOINT.pattern}$")
_ITEM_AFTER = pattern(_JOINT.pattern + _ITEM)
_VAGUE = english.VAGUE_DTYPES + chinese.VAGUE_DTYPES
_FAMILIES = merged(english.DTYPE_FAMILIES, chinese.DTYPE_FAMILIES)
_FAMILY = pattern(
    rf"{any_of(english.DATA_TYPE_IS, chinese.DATA_TYPE_IS)} ?({any_of(_FAMILIES)})(?= ?(?:[.。]|$))"
)
_KINDS = merged(english.NUMBER_KINDS, chinese.NUMBER_KINDS)


class Dtype(NamedTuple):
    name: str
    device: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.device})" if self.device else self.name


class DtypeReader:
    """Finds dtypes by the names that a preset knows."""

    def __init__(self, preset: Preset) -> None:
        words = fact_words(preset)
        self.names = {name.lower(): name for name in words.dtypes}
        self.names |= {alias.lower(): name for alias, name in words.dtype_aliases.items()}
        self.pattern = pattern(any_word(self.names))
        self.devices = pattern(any_word(map(str.lower, words.devices)))

    def named(self, text: str) -> Iterator[Mention[str]]:
        """Every dtype in lower-cased text; `int32/64` is two."""
        for match in self.pattern.finditer(text):
            name, end = self.names[match[0]], match.end()
            yield Mention(name, match.start(), end)
            while more := _MORE_WIDTHS.match(text, end):
                end = more.end()
                yield Mention(name.rstrip("0123456789") + more[1], more.start(1), end)

    def lists(self, prose: Prose) -> list[list[Mention[str]]]:
        """The runs of dtypes with nothing but commas and conjunctions between them."""
        if not self.pattern.search(prose.lower):
            return []
        # The title of a paper is a name, as is `LLM.int8()`.
        text = blanked(prose.lower, prose.marked("link"))
        found = runs(
            prose, [m for m in self.named(text) if text[m.end : m.end + 2] != "()"], _JOINT
        )
        return [run for run in found if len(run) > 1 or _counts_alone(prose, run[0])]

    def stated(self, prose: Prose) -> list[Mention[str]]:
        return [mention for run in prose.read(self.lists) for mention in run]

    def accepts(self, prose: Prose) -> Callable[[str], bool]:
        """Whether a dtype is so much as named in the text or in its entry's brackets."""
        text = f"{prose.lower}\n{prose.brackets}"
        names = {mention.value for mention in self.named(text)}
        names |= {kind for kind, hints in _KINDS.items() if any(hint in text for hint in hints)}
        return names.__contains__

    def by_device(self, prose: Prose) -> list[Mention[Dtype]]:
        """The dtypes of the lists that are said to hold on one device."""
        found = []
        for run in prose.read(self.lists):
            if device := self._device_of(prose, run):
                found += [Mention(Dtype(m.value, device.upper()), m.start, m.end) for m in run]
        return found

    def _device_of(self, prose: Prose, run: list[Mention[str]]) -> str | None:
        on = _ON_DEVICE_AFTER.match(prose.lower, run[-1].end)
        if on and (device := self.devices.match(prose.lower, on.end())):
            return device[0]
        lead = prose.before(run[0].start, 30)
        devices = list(self.devices.finditer(lead))
        if devices and not self.pattern.search(lead, devices[-1].end()):
            return devices[-1][0]
        return None

    def misspelt(self, prose: Prose, name: str) -> Mention[str] | None:
        """A word that is no dtype but nearly `name`, as `in32` is nearly `int32`."""
        words = (m for m in _LIKE_A_DTYPE.finditer(prose.lower) if m[0] not in self.names)
        found = (m for m in words if SequenceMatcher(None, m[0], name).ratio() >= _MISSPELT)
        return next((Mention(match[0], *match.span()) for match in found), None)

    def allowed(self, checked: tuple[str, ...]) -> list[str]:
        """The dtypes of a check in the code, by their names in prose."""
        names = [self.names.get(name.lower(), name) for name in checked]
        return list(dict.fromkeys(names))


def families(prose: Prose) -> list[Mention[str]]:
    """`int` or `float`, where the text calls it the data type of a value."""
    if not prose.mentions(*_FAMILIES):
        return []
    return [Mention(match[1], *match.span(1)) for match in _FAMILY.finditer(prose.lower)]


def has_family(prose: Prose) -> Callable[[str], bool]:
    text = f"{prose.lower}\n{prose.brackets}"
    return lambda family: any(word in text for word in _FAMILIES[family])


def list_goes_on(prose: Prose, start: int, end: int) -> bool:
    """Whether the list at `start:end` touches a name that is no known dtype, such as a misprint."""
    return bool(_ITEM_BEFORE.search(prose.before(start)) or _ITEM_AFTER.match(prose.after(end)))


def _counts_alone(prose: Prose, mention: Mention[str]) -> bool:
    lead = prose.before(mention.start)
    if introduces_default(prose.before(mention.start, 60)):
        return False
    vague = prose.lower[mention.start : mention.end] in _VAGUE
    return not vague or bool(_TYPE_CUE.search(lead))
