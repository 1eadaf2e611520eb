"""Precision and recall of findings against labels.

A label is one JSON object a line, with `api`, `kind`, `where` and `level` (`must` or `may`); an API
without a fault has one line of the kind `clean`. Findings and labels meet at a `LabelledPlace`.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from doclint import Finding

GROUPS = {
    "structure": ("signature", "params", "optional", "default", "type", "returns", "link"),
    "content": ("choices", "fact", "block", "sentence", "meaning"),
}
ONCE_PER_API = ("signature", "params", "link")


class LabelledPlace(NamedTuple):
    group: str
    api: str
    where: str
    kind: str


def place_of(api: str, kind: str, where: str) -> LabelledPlace | None:
    """Kinds that two readers may give to one fault share a place. Style has none."""
    where = where.lstrip("*")
    if kind in GROUPS["content"]:
        return LabelledPlace("content", api, where, "")
    if kind not in GROUPS["structure"]:
        return None
    if kind == "type" and where == "returns":
        kind = "returns"
    return LabelledPlace("structure", api, "" if kind in ONCE_PER_API else where, kind)


def scores(findings: Iterable[Finding], labels: Path) -> dict[str, float]:
    """Of warnings and errors on the labelled APIs and their methods.

    Precision is the share of their places that has any label, and recall the share of the `must`
    labels that they meet. A figure with nothing to count is 0.
    """
    rows = [json.loads(line) for line in labels.read_text("utf-8").splitlines() if line.strip()]
    apis = {row["api"] for row in rows}
    levels = [
        (place_of(row["api"], row["kind"], row["where"]), row["level"])
        for row in rows
        if row["kind"] != "clean"
    ]
    reported = {
        place_of(finding.api, finding.kind, finding.where)
        for finding in findings
        if finding.reaches("warning") and {finding.api, finding.api.rpartition(".")[0]} & apis
    }
    figures = {}
    for group in GROUPS:
        said = {place for place in reported if place and place.group == group}
        fair = {place for place, _ in levels if place and place.group == group}
        due = {place for place, level in levels if place in fair and level == "must"}
        figures[f"{group}-precision"] = len(said & fair) / max(len(said), 1)
        figures[f"{group}-recall"] = len(said & due) / max(len(due), 1)
    return figures
