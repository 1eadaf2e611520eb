"""What stands opposite a point of a file, in the other language."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from doclint.history.project import Project
from doclint.model.doc import Doc, Sentence
from doclint.model.pair import Pair
from doclint.model.report import Report
from doclint.model.text import SIDES, File, Span, other_side


class Counterpart(NamedTuple):
    target: Span
    """The other language's sentence, else its parameter or section, else its whole text."""
    own: Span | None = None
    """The sentence at the point, if there is one."""
    sentences: tuple[Sentence, ...] = ()


def counterpart_at(
    project: Project, report: Report, file: File, point: tuple[int, int]
) -> Counterpart | None:
    def holds(span: Span | None) -> bool:
        return span is not None and span.file == file and span.start <= point <= span.end

    # A method's text lies inside that of its class, so the later start is the nearer API.
    starts = {api: span.start for api in report.apis for span in api.extents if holds(span)}
    for api in sorted(starts, key=starts.__getitem__, reverse=True):
        pair = project.pair(api)
        if pair and (found := _in_pair(pair, holds)):
            return found
    return None


def _in_pair(pair: Pair, holds: Callable[[Span | None], bool]) -> Counterpart | None:
    chinese = pair.page.span if pair.page and pair.page.span.side == "zh" else None
    wholes = {"en": pair.en.span or (pair.code.span if pair.code else None), "zh": chinese}
    docs = {"en": pair.en, "zh": pair.zh}
    for own, link in pair.links_by_sentence().items():
        side = other_side(own.span.side)
        if holds(own.span) and (whole := wholes[side]):
            others = link.on(side)
            target = others[0].span if others else _place(docs[side], link.en_where) or whole
            return Counterpart(target, own.span, others)
    for side, doc in ((side, docs[side]) for side in SIDES):
        if holds(wholes[side]) and (whole := wholes[other_side(side)]):
            names = [entry.name for entry in doc.parameters() if holds(entry.span)]
            names += [section.where for section in doc.sections if holds(section.span)]
            return Counterpart(_place(docs[other_side(side)], "".join(names[:1])) or whole)
    return None


def _place(doc: Doc, where: str) -> Span | None:
    if entry := doc.parameter(where):
        return entry.name_text.span()
    return next((it.span for it in doc.sections if where and it.where == where), None)
