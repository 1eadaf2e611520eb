"""What `check --model` keeps between runs, outside git. A damaged file counts as absent."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path

from doclint.compare.changes.statements import PlaceStatements
from doclint.compare.changes.unit_history import Verdict
from doclint.files.access import check_output
from doclint.files.state import read_state, write_state
from doclint.history.record.file import PlaceVerdicts, Record
from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.review.messages import field_at

_WHAT = Words("count of tokens", "token 计数")


class KeptReview:
    """The verdicts so far, and the tokens that this pull request's earlier runs have sent."""

    def __init__(self, folder: Path | None) -> None:
        """Without a folder nothing is kept. Raises `DoclintError` for one that must not be used."""
        self._folder, self._pull_request = folder, _pull_request()
        self._record = Record((folder or Path()) / "verdicts.jsonl")
        self._count = self._record.path.with_name("tokens.json")
        self.spent = 0
        if folder is None:
            return
        check_output(self._record.path)
        check_output(self._count)
        with suppress(DoclintError):
            self._record = Record.load(self._record.path)
        with suppress(DoclintError, ValueError, TypeError, RecursionError, OverflowError):
            counts = json.loads(read_state(self._count, _WHAT))
            self.spent = max(int(field_at(counts, self._pull_request)), 0)

    def verdict(self, place: PlaceStatements, model: str) -> Verdict | None:
        verdict = self._record.verdict(place)
        return verdict if verdict and verdict.model == model else None

    def add(self, verdicts: PlaceVerdicts) -> None:
        self._record = self._record.with_verdicts(verdicts)

    def save(self, spent: int) -> None:
        """Raises `DoclintError`."""
        if self._folder and self._record:
            self._record.save()
        if self._folder and self._pull_request:
            write_state(self._count, json.dumps({self._pull_request: spent}) + "\n", _WHAT)


def _pull_request() -> str:
    """What GitHub or GitLab calls the one that this job runs for; empty elsewhere."""
    ref = os.environ.get("GITHUB_REF", "")
    return ref if ref.startswith("refs/pull/") else os.environ.get("CI_MERGE_REQUEST_ID", "")
