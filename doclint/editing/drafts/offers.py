"""Drafts as `doclint fix` takes them: offered like fixes, and withdrawn if they do harm."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from doclint.editing.drafts.findings import api_of, draft_edits, may_have_draft
from doclint.editing.drafts.translator import DraftedText, Origin, Translator
from doclint.editing.edited_files import identity
from doclint.editing.verifying import Draft
from doclint.history.project import Project
from doclint.model.finding import Edit, Finding
from doclint.model.pair import Pair
from doclint.model.report import Api, Report
from doclint.model.text import Span


class DraftOffers:
    def __init__(self, project: Project, translator: Translator) -> None:
        self._project = project
        self._translator = translator
        self._drafted: dict[Finding, list[DraftedText]] = {}

    def offers(self, findings: Iterable[Finding], report: Report, first: Report) -> list[Finding]:
        """Findings with a draft as their fix. Those that `first` lacks get none."""
        known, side = set(map(identity, first.findings)), self._project.settings.side
        wanted = [
            finding
            for finding in findings
            if may_have_draft(finding)
            and side in (None, finding.side)
            and identity(finding) in known
        ]
        paired = list(self._with_pairs(wanted, report))
        return self._translator.with_answers(lambda: list(self._offers(paired)))

    def reword(self, finding: Finding) -> bool:
        """Let a draft's translations give way to the next source, and say whether it had any."""
        return self._translator.reject(self._drafted.get(finding, ()))

    def origins(self, mended: Iterable[Finding]) -> Counter[Origin]:
        """The drafts among the findings, each counted under the least finished of its texts."""
        origins = ({it.origin for it in self._drafted[f]} for f in mended if f in self._drafted)
        return Counter(
            "original" if "original" in it else "model" if "model" in it else "project"
            for it in origins
        )

    def _with_pairs(
        self, findings: Iterable[Finding], report: Report
    ) -> Iterator[tuple[Finding, Pair]]:
        """Where APIs share a docstring, one at a time drafts into it: that may settle all."""
        apis: dict[str, list[Api]] = {}
        for api in report.apis:
            apis.setdefault(api.name, []).append(api)
        pairs: dict[tuple[str, str | None], Pair | None] = {}
        writers: dict[object, Pair] = {}
        for finding in findings:
            found = api_of(finding, apis.get(finding.api, ()))
            if found and (found.name, found.page) not in pairs:
                pairs[found.name, found.page] = self._project.pair(found)
            pair = pairs[found.name, found.page] if found else None
            if pair and (finding.side == "zh" or writers.setdefault(pair.en.span, pair) is pair):
                yield finding, pair

    def _offers(self, paired: Iterable[tuple[Finding, Pair]]) -> Iterator[Finding]:
        drafted = self._translator.drafted
        points: set[tuple[str, Span]] = set()
        for finding, pair in sorted(paired, key=lambda it: it[0].locations):
            count = len(drafted)
            if edits := draft_edits(self._project, finding, pair, self._translator):
                # Of two drafts after one sentence, only the first gives it its missing full stop.
                edits = [
                    Edit(span, text.lstrip(".。") if (finding.rule, span) in points else text)
                    for span, text in edits
                ]
                points |= {(finding.rule, edit.span) for edit in edits if edit.text[0] in ".。"}
                offer = replace(finding, fix=Draft(tuple(edits), safe=False))
                self._drafted[offer] = drafted[count:]
                yield offer
