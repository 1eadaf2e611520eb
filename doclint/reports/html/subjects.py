"""A report sorted by what a reviewer looks at: one API, or one file that could not be read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, NamedTuple

from doclint.engine.policy.groups import FindingGroup, group_findings
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.report import Api, Report
from doclint.reports.terminal import printable

Standing = Literal["new", "known", "accepted"]


class ShownFinding(NamedTuple):
    id: str
    """Names no line, so a link to the finding outlives edits elsewhere in the file."""
    finding: Finding
    standing: Standing
    group: FindingGroup | None
    """Given if the same finding stands on other APIs too."""


@dataclass(slots=True, eq=False)
class Subject:
    id: str
    """The name, numbered from its second declaration on."""
    name: str
    api: Api | None = None
    pair: Pair | None = None
    findings: list[ShownFinding] = field(default_factory=list)
    unreadable: list[ShownFinding] = field(default_factory=list)
    """The faults of the source files that keep its English from being read."""
    accepted: list[str] = field(default_factory=list)
    """The places whose texts a reviewer has confirmed."""

    @property
    def is_guide(self) -> bool:
        return bool(self.api and self.api.is_guide)

    @property
    def status(self) -> str:
        if self.api and self.api.unreadable:
            return "unreadable"
        if self.api and self.is_guide and self.api.status == "no-source":
            return "no-english"
        return self.api.status if self.api else "file"

    @property
    def module(self) -> str:
        """That of a member is its class's, that of a guide its folder, and a file has none."""
        if self.api is None:
            return ""
        if self.is_guide:
            return self.name.rpartition("/")[0]
        owner = self.api.parent or self.name
        return owner.rpartition(".")[0] or owner


def is_compared(report: Report) -> bool:
    """Whether its findings are the new ones, beside a baseline or an earlier revision."""
    return bool(report.has_baseline or report.since or report.known or report.mended)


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
    for place in report.accepted:
        for subject in by_name.get(place.api, ()):
            subject.accepted.append(place.where)
    file_faults: dict[str, list[ShownFinding]] = {}
    for name, shown in _shown_findings(report):
        same_name = by_name.setdefault(name, [Subject(name, name)])
        _concerned(same_name, shown.finding).findings.append(shown)
        if shown.finding.kind == "input":
            file_faults.setdefault(shown.finding.locations[0].path, []).append(shown)
    subjects = [subject for same_name in by_name.values() for subject in same_name]
    for subject in subjects:
        for path in subject.api.unreadable if subject.api else ():
            subject.unreadable += file_faults.get(path, ())
    return sorted(subjects, key=lambda subject: subject.api is not None)


def _shown_findings(report: Report) -> Iterator[tuple[str, ShownFinding]]:
    """Each with the name of its API or file."""
    accepted = tuple(finding for place in report.accepted for finding in place.findings)
    by_standing: dict[Standing, tuple[Finding, ...]]
    by_standing = {"new": report.findings, "known": report.known, "accepted": accepted}
    seen: Counter[str] = Counter()
    for standing, findings in by_standing.items():
        repeated = [group for group in group_findings(findings) if len(group.findings) > 1]
        groups = {id(finding): group for group in repeated for finding in group.findings}
        for finding in findings:
            name = finding.api or printable(finding.locations[0].path)
            identity = "\n".join((name, finding.rule, finding.where, finding.key))
            digest = sha256(identity.encode(errors="backslashreplace")).hexdigest()[:10]
            seen[digest] += 1
            numbered = _numbered(digest, seen[digest])
            yield name, ShownFinding(numbered, finding, standing, groups.get(id(finding)))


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
