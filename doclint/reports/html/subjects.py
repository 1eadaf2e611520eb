"""A report sorted by what a reviewer looks at: one API, or one file that could not be read."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.report import Api, Report
from doclint.reports.terminal import printable


class ShownFinding(NamedTuple):
    """A finding as it is shown."""

    id: str
    """Names no line, so a link to the finding outlives edits elsewhere in the file."""
    finding: Finding
    known: bool


@dataclass(slots=True, eq=False)
class Subject:
    id: str
    """The name, numbered from its second declaration on."""
    name: str
    api: Api | None = None
    pair: Pair | None = None
    findings: list[ShownFinding] = field(default_factory=list)

    @property
    def status(self) -> str:
        return self.api.status if self.api else "file"

    @property
    def module(self) -> str:
        """A member counts for the module of its class; a file, for none."""
        if self.api is None:
            return ""
        owner = self.api.parent or self.name
        return owner.rpartition(".")[0] or owner


def subjects_of(report: Report) -> list[Subject]:
    """Every API and every finding once. Files come first: what they hold went unchecked."""
    pairs: dict[tuple[str, object], Pair] = {
        (pair.name, pair.page.span if pair.page else None): pair for pair in report.pairs
    }
    by_name: dict[str, list[Subject]] = {}
    for api in report.apis:
        same_name = by_name.setdefault(api.name, [])
        pair = pairs.get((api.name, api.extents[0] if api.page and api.extents else None))
        same_name.append(Subject(_numbered(api.name, len(same_name) + 1), api.name, api, pair))
    seen: Counter[str] = Counter()
    for known, findings in ((False, report.findings), (True, report.known)):
        for finding in findings:
            name = finding.api or printable(finding.locations[0].path)
            identity = "\n".join((name, finding.rule, finding.where, finding.key))
            digest = sha256(identity.encode(errors="backslashreplace")).hexdigest()[:10]
            seen[digest] += 1
            subject = _concerned(by_name.setdefault(name, [Subject(name, name)]), finding)
            subject.findings.append(ShownFinding(_numbered(digest, seen[digest]), finding, known))
    subjects = [subject for same_name in by_name.values() for subject in same_name]
    return sorted(subjects, key=lambda subject: subject.api is not None)


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name}~{number}"


def _concerned(same_name: list[Subject], finding: Finding) -> Subject:
    """Of the declarations of one name, the last that starts before a place of the finding."""

    def nearness(subject: Subject) -> int:
        if not (subject.api and subject.api.extents):
            return 0
        start = subject.api.extents[0]
        lines = [span.line for span in finding.locations if span.file == start.file]
        return max((start.line if start.line <= line else 1 for line in lines), default=0)

    return max(same_name, key=nearness)
