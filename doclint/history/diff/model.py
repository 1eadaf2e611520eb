"""The result of comparing two states of a project."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from doclint.model.code import ApiKind
from doclint.model.errors import InputError

Status = Literal["removed", "moved", "added", "changed"]
Minor = Literal["annotation", "examples", "file", "none-type", "punctuation", "spelling"]
Aspect = Literal[
    "kind",
    "deprecated",
    "undeprecated",
    "parameter-added",
    "parameter-removed",
    "parameter-renamed",
    "parameter-kind",
    "parameter-order",
    "default",
    "annotation",
    "member-added",
    "member-removed",
    "file",
    "page",
    "en",
    "zh",
]
"""`en` and `zh` are changes of the documentation's text."""


@dataclass(frozen=True, slots=True)
class Change:
    aspect: Aspect
    where: str
    """A parameter's name, or `signature`, `description`, `returns`, `examples`, ..."""
    old: str | None = None
    new: str | None = None
    """Text has one sentence, or one line of code, to a line. None: that state lacks it."""
    breaking: bool = False
    """A call that worked may now fail, or do something else."""
    minor: Minor | None = None
    """Why a long report for people only counts this change."""

    @property
    def is_text(self) -> bool:
        return self.aspect in ("en", "zh")


class ChangedPlace(NamedTuple):
    path: str
    line: int


@dataclass(frozen=True, slots=True)
class ApiDiff:
    name: str
    status: Status
    kind: ApiKind | None = None
    """None for an API that is native or generated."""
    old_name: str | None = None
    aliases: tuple[str, ...] = ()
    """Further public names that the same happened to."""
    same_as: str | None = None
    """For a name that came or went: a name of the same definition that both states have."""
    importable: bool = False
    """The name only entered or left the public API: both states have it."""
    old_signature: str | None = None
    new_signature: str | None = None
    """Without annotations."""
    source: ChangedPlace | None = None
    page: ChangedPlace | None = None
    changes: tuple[Change, ...] = ()
    english_only: tuple[str, ...] = ()
    """The places where the English, or the signature, changed and the page did not."""
    chinese_only: tuple[str, ...] = ()

    @property
    def breaking(self) -> bool:
        is_gone = self.status in ("removed", "moved") and not self.importable
        return is_gone or any(change.breaking for change in self.changes)

    @property
    def one_sided(self) -> bool:
        return bool(self.english_only or self.chinese_only)


@dataclass(frozen=True, slots=True)
class Diff:
    old: str
    new: str
    """The two states, as the user named them; empty for the working tree."""
    apis: tuple[ApiDiff, ...]
    """Sorted by name."""
    unreadable: tuple[tuple[Literal["old", "new"], InputError], ...] = ()
    """Files whose APIs could not be compared."""
