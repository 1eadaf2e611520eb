"""For a finding that one language lacks some text, what that language says nearest to it."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from doclint.compare.changes.statements import Statement, places_of
from doclint.model.finding import Finding
from doclint.model.report import Api, Report
from doclint.model.text import other_side


class NearestSentences:
    def __init__(self, report: Report) -> None:
        self._places_of = lru_cache(4)(places_of)
        """An API's findings follow each other."""
        self._apis: dict[str, list[Api]] = defaultdict(list)
        for api in report.apis:
            self._apis[api.name].append(api)

    def of(self, finding: Finding) -> Statement | None:
        """At the finding's place, the counterpart of the sentence that holds the text.

        Else a sentence that has no counterpart either, else the one closest to the gap. For a
        section that a guide lacks, that is the end of the section before.
        """
        if not finding.omitted or finding.side == "both" or finding.api not in self._apis:
            return None
        side, spans = finding.side, finding.locations
        gap = next((span for span in spans if span.side == side), spans[0])
        if finding.kind in ("fact", "choices") and gap.side == side and gap.start != gap.end:
            return None  # The finding itself points at that language's words.
        paths = {span.path for span in spans}
        api = max(self._apis[finding.api], key=lambda it: it.page in paths)
        places = self._places_of(api, None if api.is_guide else finding.where)
        own = places[finding.where].on(other_side(side)) if finding.where in places else ()
        links = {it.link for it in own if any(map(it.span.overlaps, spans))} - {None}

        def distance(sentence: Statement) -> tuple[int, ...]:
            is_lone = sentence.link is None and sentence.kind == "sentence" and not api.is_guide
            lines, columns = (abs(a - b) for a, b in zip(sentence.span.end, gap.start, strict=True))
            return sentence.link not in links, not is_lone, lines, columns

        theirs = (it for place in places.values() for it in place.on(side))
        sentences = (it for it in theirs if it.kind in ("sentence", "stock"))
        return min(sentences, key=distance, default=None)
