"""Findings that repeat across APIs, such as one note that many pages lack."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from doclint.compare.changes.words import letters_of
from doclint.compare.faults import is_about_text
from doclint.model.finding import Finding

MIN_APIS = 3


class FindingGroup(NamedTuple):
    """One finding, or the same one on several APIs. `doclint accept --group` takes the `id`."""

    id: str
    findings: tuple[Finding, ...]

    @property
    def apis(self) -> list[str]:
        return list(dict.fromkeys(finding.api for finding in self.findings))


def group_id(finding: Finding) -> str:
    """The same for findings that say the same, whatever their API and the report's language."""
    about = letters_of(finding.omitted) if is_about_text(finding) else finding.message_zh
    identity = finding.rule, finding.side, about
    return sha256(ascii(identity).encode()).hexdigest()[:8]


def group_findings(findings: Iterable[Finding]) -> list[FindingGroup]:
    """Every finding in one group, and the groups in the order of their first findings."""
    named = [
        ((group_id(finding), finding.severity, finding.companion), finding) for finding in findings
    ]
    members = defaultdict(list)
    for name, finding in named:
        members[name].append(finding)
    repeated = {n for n, found in members.items() if len({it.api for it in found}) >= MIN_APIS}
    groups = []
    for name, finding in named:
        if name not in repeated:
            groups.append(FindingGroup(name[0], (finding,)))
        elif name in members:
            groups.append(FindingGroup(name[0], tuple(members.pop(name))))
    return groups
