"""One API's code, English and Chinese, side by side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from doclint.model.code import Definition, Signature
from doclint.model.doc import Doc, Sentence
from doclint.model.page import Declaration
from doclint.model.text import Side

Status = Literal["paired", "no-page", "no-source", "opaque"]
"""A guide is `no-page` without its Chinese, and `no-source` without its English."""
UnitKind = Literal["api", "guide"]


@dataclass(slots=True, eq=False)
class Link:
    """Sentences that say the same thing. One side is empty for a sentence with no counterpart."""

    en: tuple[Sentence, ...]
    zh: tuple[Sentence, ...]
    en_where: str
    zh_where: str
    """Differs from `en_where` for a sentence that has moved; equals it if a side is empty."""
    score: float
    """From 0 to 1: how sure it is that they match or, with a side empty, that nothing does."""
    stock: bool = False
    """Filler or stock wording, which needs no counterpart."""

    def on(self, side: Side) -> tuple[Sentence, ...]:
        return self.en if side == "en" else self.zh


@dataclass(slots=True, eq=False)
class Pair:
    """What a rule looks at. A side that is absent has an empty, false `Doc`."""

    name: str
    status: Status
    code: Definition | None
    page: Declaration | None
    en: Doc
    zh: Doc
    alignment: tuple[Link, ...] = ()
    """Every sentence of both sides, outside the examples, stands in exactly one link."""

    @property
    def unit(self) -> UnitKind:
        return "guide" if self.page and self.page.kind == "guide" else "api"

    @property
    def signature(self) -> Signature | None:
        """The code's signature, where it is known."""
        return self.code.signature if self.code else None

    def links_by_sentence(self) -> dict[Sentence, Link]:
        return {sentence: link for link in self.alignment for sentence in (*link.en, *link.zh)}
