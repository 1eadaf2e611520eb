"""What a rule reports, and the edits that mend it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from doclint.model.text import Side, Span

Severity = Literal["info", "warning", "error"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
"""From the mildest to the gravest."""

Blame = Literal["en", "zh", "both"]
"""The text to change. For content on one side only, the side that lacks it."""

Language = Literal["en", "zh"]

Kind = Literal[
    "signature",
    "params",
    "optional",
    "default",
    "type",
    "returns",
    "link",
    "choices",
    "fact",
    "block",
    "sentence",
    "meaning",
    "style",
    "language",
    "example",
    "coverage",
    "input",
]

PROSE_KINDS: tuple[Kind, ...] = ("choices", "fact", "block", "sentence", "meaning")


class Words(NamedTuple):
    """A message to the user, in both languages. As a string it is the English."""

    en: str
    zh: str

    def __str__(self) -> str:
        return self.en

    @staticmethod
    def alike(text: str) -> Words:
        """For a name, or a system's message, that has no translation."""
        return Words(text, text)

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def at(self, place: object) -> Words:
        """This message after the file or key that it is about."""
        return Words(f"{place}: {self.en}", f"{place}: {self.zh}")


LANGUAGE_NAMES = {"en": Words("English", "英文"), "zh": Words("Chinese", "中文")}
SEVERITY_NAMES = {
    "error": Words("error", "错误"),
    "warning": Words("warning", "警告"),
    "info": Words("info", "提示"),
}


class Edit(NamedTuple):
    """Put `text` in the place of `span`. Line ends in `text` are `\\n`, whatever the file uses."""

    span: Span
    text: str


class Fix(NamedTuple):
    """Edits that mend a finding, applied, in each file, all together or not at all."""

    edits: tuple[Edit, ...]
    safe: bool


class Part(NamedTuple):
    """One of the things that are wrong in a fault. Mending some of them leaves a known fault."""

    language: Language
    """The text that has the value."""
    value: str
    rule: str = ""
    where: str = ""
    """These two are for a part that another rule reports once the rest is mended.

    With `ANYWHERE`, the rule is a glob, and the part stands for all that the language lacks.
    """


ANYWHERE = "*"


class TextChange(NamedTuple):
    """How a sentence changed while its translation did not. Either text may be empty."""

    language: Language
    old: str
    new: str
    old_marks: tuple[tuple[int, int], ...]
    """The offsets of the changed words in `old`."""
    new_marks: tuple[tuple[int, int], ...]
    span: Span | None
    """Where `new` stands."""


@dataclass(frozen=True, slots=True)
class Problem:
    """What a rule yields. The engine adds the rule and the API to make it a `Finding`."""

    where: str
    """A parameter's name, or `signature`, `parameters`, `description`, `returns`, `page`, ..."""
    side: Blame
    message: Words
    """What differs. It names no path and no line number."""
    advice: Words
    """What to change."""
    locations: tuple[Span, ...]
    """The text to change (or the place that lacks it) first, then its counterpart."""
    key: str = ""
    """The values that differ. A baseline tells this fault from others at the same place by it."""
    code: Span | None = None
    """The code that settles the matter."""
    fix: Fix | None = None
    severity: Severity | None = None
    """Given where this problem is less, or more, certain than its rule's usual ones."""
    confidence: float | None = None
    parts: tuple[Part, ...] = ()
    """Given where the key does not simply list them."""
    omitted: str = ""
    """What one language lacks, a sentence to a line. For prose it is found from the locations."""
    quoted: str = ""
    """The words in dispute, where both languages have some; a line to each language."""
    change: TextChange | None = None
    """The edit that made a translation stale."""
    model: str | None = None
    """The language model whose verdict this is."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A `Problem` with its rule and its unit. `localized` gives the two messages in Chinese."""

    rule: str
    kind: Kind
    severity: Severity
    api: str
    where: str
    side: Blame
    message: str
    advice: str
    message_zh: str
    advice_zh: str
    locations: tuple[Span, ...]
    key: str = ""
    code: Span | None = None
    fix: Fix | None = None
    confidence: float | None = None
    parts: tuple[Part, ...] = ()
    omitted: str = ""
    quoted: str = ""
    change: TextChange | None = None
    model: str | None = None
    companion: bool = False
    """Whether only the other side can mend it, in a run for one side. It then fails no run."""

    def localized(self, language: Language) -> Finding:
        if language == "en":
            return self
        return replace(self, message=self.message_zh, advice=self.advice_zh)

    def reaches(self, severity: Severity) -> bool:
        """Whether this finding is at least as grave as `severity`."""
        return SEVERITIES.index(self.severity) >= SEVERITIES.index(severity)


def key_on(side: Side, value: str) -> str:
    """The key `english|chinese` of a fault that has a value in one language alone."""
    return f"{value}|" if side == "en" else f"|{value}"


def can_accept(finding: Finding) -> bool:
    """Whether `doclint accept` ends it: it is about prose, and the code does not settle it."""
    return finding.kind in PROSE_KINDS and finding.where != "examples" and finding.code is None
