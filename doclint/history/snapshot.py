"""A project at one moment. A run, a git revision, the record and the baseline each give one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from doclint.compare.changes.stale import as_earlier
from doclint.compare.changes.statements import EarlierTexts, PlaceStatements
from doclint.compare.faults import Fault
from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding, Words
from doclint.model.text import SIDES

Places = dict[str, PlaceStatements]
EarlierPlaces = dict[str, EarlierTexts]

_RENAMED = 0.6
"""How alike a place that has gone and one that has come must be in one language."""


@dataclass
class Snapshot:
    """The record gives only texts, and the baseline only faults."""

    texts: dict[str, dict[str, list[EarlierTexts]]] = field(default_factory=dict)
    """By unit and place. Several pages can describe a unit, and a merge can keep two lines."""
    faults: Counter[Fault] = field(default_factory=Counter)
    messages: dict[Fault, Words] = field(default_factory=dict)

    @classmethod
    def of(cls, findings: Sequence[Finding]) -> Snapshot:
        faults = list(map(Fault.of, findings))
        messages = (Words(it.message, it.message_zh) for it in findings)
        return cls({}, Counter(faults), dict(zip(faults, messages, strict=True)))

    def texts_of(self, places: Places) -> EarlierPlaces:
        """For each of a unit's places, the texts here that fit it best, under any name."""
        own = next((self.texts.get(it.api, {}) for it in places.values()), {})
        best = {
            where: max(reversed(texts), key=lambda it: _fit(it, places.get(where)))
            for where, texts in own.items()
            if texts
        }
        return renamed_to(places, best)


def _fit(texts: EarlierTexts, place: PlaceStatements | None) -> tuple[int, bool]:
    if place is None:
        return 0, False
    return sum(texts.equals(place, [side]) for side in SIDES), texts.page == place.page


def renamed_to(places: Places, earlier: EarlierPlaces) -> EarlierPlaces:
    """The earlier texts under today's names. A parameter keeps its past when it is renamed."""
    found = {where: texts for where, texts in earlier.items() if where in places}
    gone = [texts for where, texts in earlier.items() if where not in places]
    for where in [where for where in places if where not in earlier]:
        likeness = [_likeness(texts, places[where]) for texts in gone]
        if likeness and max(likeness) >= _RENAMED:
            found[where] = gone.pop(likeness.index(max(likeness)))
    return found


def _likeness(texts: EarlierTexts, place: PlaceStatements) -> float:
    if not (texts.en and texts.zh and place.en and place.zh):
        return 0
    return max(SequenceMatcher(None, texts.text(it), place.text(it)).ratio() for it in SIDES)


def texts_now(places: Places, findings: Sequence[Finding], files: CheckedFiles) -> EarlierPlaces:
    """A unit's texts of today, in the form in which later ones are compared with them."""
    firm = [finding for finding in findings if finding.reaches("warning")]
    return {
        where: as_earlier(place, [it for it in firm if place_for(it, places) is place], files)
        for where, place in places.items()
    }


def place_for(finding: Finding, places: Places) -> PlaceStatements | None:
    """A finding can name an input or the outputs where the texts have one Shape section."""
    return places.get(finding.where) or places.get("shape")


def findings_by_api(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    by_api = defaultdict(list)
    for finding in findings:
        by_api[finding.api].append(finding)
    return by_api
