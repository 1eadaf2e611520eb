"""A fault: what is left of a finding without its paths, lines and wording."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from doclint.compare.changes.words import spelt_number
from doclint.compare.defaults.values import value_of
from doclint.model.finding import Finding, Part
from doclint.model.text import SIDES, Side
from doclint.readers.guides.twins import GUIDE_FILES

_QUOTED = re.compile(r"`([^`]*)`")
_VALUE = re.compile(r"(?:[^,|()\[\]]|[(\[][^()\[\]]*[)\]]|[()\[\]])+")
_NUMBER = re.compile(r"(?<![\w.])(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,3})?(?![\w.])")
_ROUND_SHAPE = re.compile(r"\((?=[^()\[\]]*[A-Za-z])([^()\[\]]*)\)")
_CONSTANT = re.compile(r"\b(?:true|false|none)\b", re.IGNORECASE)


class Fault(NamedTuple):
    """The fields are those of `Finding`. The oldest baselines give no severity."""

    api: str
    rule: str
    where: str
    side: str
    key: str
    severity: str = ""
    omitted: str = ""
    quoted: str = ""
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, finding: Finding) -> Fault:
        """A guide's places are named by headings, which change, so its faults have none."""
        fault = cls._make([getattr(finding, name) for name in cls._fields])
        return fault._replace(where="page") if fault.api.endswith(GUIDE_FILES) else fault

    @property
    def languages(self) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if self.side in (side, "both"))

    def all_parts(self) -> set[Part]:
        """Each with its rule and place, and in one spelling. Without `parts`, the key has them."""
        return {
            Part(language, _one_spelling(value), rule or self.rule, where or self.where)
            for language, value, rule, where in self.parts or self._parts_in_key()
        }

    def _parts_in_key(self) -> Iterator[Part]:
        """A key is `english|chinese` or `english / chinese`, or else lists the wrong values."""
        key = _ROUND_SHAPE.sub(r"[\1]", self.key)
        for separator in (" / ", "|"):
            if key.count(separator) == 1:
                en, zh = (set(map(_one_spelling, values_in(half))) for half in key.split(separator))
                if en != zh:
                    yield from (Part("en", value) for value in en - zh)
                    yield from (Part("zh", value) for value in zh - en)
                    return
        yield from shared_out(values_in(self.key) or [""], self.languages)


def shared_out(values: list[str], languages: tuple[Side, ...]) -> Iterable[Part]:
    """A value to each language if there are as many of both, and else all values to all."""
    if len(values) == len(languages):
        return map(Part, languages, values)
    return (Part(language, value) for language in languages for value in values)


def values_in(listed: str) -> list[str]:
    return [it for it in _QUOTED.findall(listed) or _VALUE.findall(listed) if _one_spelling(it)]


def _one_spelling(written: str) -> str:
    """The same for `0.75` and `3/4`, for `'a'` and `"a"`, and for `k=8` and `k = 2**3`."""
    name, sign, value = written.rpartition("=")
    if isinstance(number := value_of(value), int | float) and not isinstance(number, bool):
        value = f"{number:.12g}" if abs(number) < 1e300 else value
    plain = _NUMBER.sub(lambda it: spelt_number(it[0]), normalize("NFKC", name + sign + value))
    plain = _CONSTANT.sub(lambda constant: constant[0].lower(), plain)
    return re.sub(r"""[\s'"“”‘’]""", "", plain)


def is_about_text(finding: Finding) -> bool:
    """Whether the fault is the missing text itself, and not a value in it."""
    return bool(finding.omitted) and (
        finding.kind in ("sentence", "block", "returns")
        or (not finding.key and finding.kind == "fact")
    )
