"""For each unit, the last texts that were in step, against those that it has now.

They start as the record has them. Each later state replaces them, but for the edits that it left
untranslated, so a sentence stays stale until it is translated or accepted.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from doclint.compare.changes.stale import ChangedTexts
from doclint.compare.changes.statements import places_of
from doclint.files.workspace import Workspace
from doclint.history.git_states import GitStates, State
from doclint.history.record.file import Record
from doclint.history.snapshot import EarlierPlaces, Places, findings_by_api, renamed_to, texts_now
from doclint.model.preset import Preset
from doclint.model.report import Api, Report

Changes = dict[Api, ChangedTexts]


class Past:
    def __init__(self, record: Record, preset: Preset, git: GitStates | None) -> None:
        self._record, self._preset, self._git = record, preset, git
        self.unwatched = 0
        """How many places have moved on from the record where git cannot say how."""

    def since_record(self, report: Report) -> Changes:
        """Git gives what has happened to the places that are not as they were recorded."""
        changes = {
            api: self._replayed(api, ()) for api in report.apis if self._record and api.texts
        }
        if self._record.snapshot.texts and self._git:
            moved = {api: n for api, it in changes.items() if (n := self._moved_on(it.places))}
            for api, states in self._states(moved, report).items():
                changes[api] = self._replayed(api, states or ())
                if states is None:
                    self.unwatched += len(moved[api] - changes[api].one_sided())
        return changes

    def since_revision(
        self, report: Report, before: Report, earlier: Mapping[Api, Api], record: Record
    ) -> tuple[Changes, Changes]:
        """Those of the revision and of today. `record` is today's; this object has the revision's.

        Git is asked only where an edit seems stale, for it may translate an earlier one.
        """
        findings = findings_by_api(before.findings)
        then = {api: self._replayed(api, ()) for api in before.apis if api.texts}
        bases = {
            api: State(it.places, texts_now(it.places, findings[api.name], before.workspace))
            for api, it in then.items()
        }

        def replayed(api: Api, states: Sequence[State]) -> ChangedTexts:
            base = [bases[earlier[api]]] if earlier.get(api) in bases else []
            accepted = record.accepted_after(self._record, places_of(api))
            return self._replayed(api, [*states, *base], accepted)

        now = {api: replayed(api, ()) for api in report.apis}
        doubtful = {
            it: earlier[it] for it in earlier if it.texts != earlier[it].texts and now[it].stale
        }
        found = self._states(doubtful.values(), before)
        for api, old in doubtful.items():
            if states := found.get(old):
                then[old], now[api] = self._replayed(old, states), replayed(api, states)
        return then, now

    def _states(self, apis: Iterable[Api], report: Report) -> dict[Api, list[State] | None]:
        assert isinstance(report.workspace, Workspace)
        if self._git is None:
            return {}
        return self._git.of(list(apis), report.workspace, lambda it: not self._moved_on(it))

    def _moved_on(self, places: Places) -> set[str]:
        recorded = self._record.snapshot.texts_of(places)
        return {
            where
            for where, place in places.items()
            if place.en and place.zh and not (where in recorded and recorded[where].equals(place))
        }

    def _replayed(
        self, api: Api, states: Sequence[State], accepted: EarlierPlaces | None = None
    ) -> ChangedTexts:
        places = places_of(api)
        earlier = recorded = self._record.snapshot.texts_of(places)
        for state in states:
            changed = ChangedTexts(renamed_to(state.places, earlier), state.places, self._preset)
            earlier = changed.in_step(state.texts) | _standing(recorded, state.places)
            earlier |= {where: state.texts[where] for where in self._record.passed(state.places)}
        if accepted is None:
            accepted = _standing(recorded, places)
        return ChangedTexts(renamed_to(places, earlier) | accepted, places, self._preset)


def _standing(recorded: EarlierPlaces, places: Places) -> EarlierPlaces:
    return {w: texts for w, texts in recorded.items() if w in places and texts.equals(places[w])}
