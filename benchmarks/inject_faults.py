"""Measure how many faults the content rules find when they are put into consistent pairs.

    python benchmarks/inject_faults.py --source DIR --docs DIR --preset NAME

A fault goes into a parameter or section that has no content warning, one to a page, in a copy held
in memory. It counts as found if that place then has one. The choice of faults is seeded.
"""

from __future__ import annotations

import argparse
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from doclint.config.settings import Scope, Settings
from doclint.engine.opening import open_workspace
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project
from doclint.model.doc import Sentence
from doclint.model.pair import Link, Pair
from doclint.model.report import Report
from doclint.model.text import Span, TreeName

CONTENT = ("choices", "fact", "block", "sentence", "meaning")
DTYPE = re.compile(r"(?<![A-Za-z])(?:float|int)(?:32|64)(?!\d)")
NEGATION = re.compile("不(?=支持|能|会|需要|包含|使用|进行|可|是|为)")
CONDITION = re.compile("(?:如果|若|当)[^，。]{0,24}?(True|False)")
COUNT = re.compile("(?<!第)[两三四](?=[个种])")
SHORTEST = {"en": 30, "zh": 12}
"""A shorter sentence, in characters, seldom says enough to be missed."""

Change = tuple[Span, str]


@dataclass(frozen=True)
class Fault:
    api: str
    where: str
    span: Span
    text: str


@dataclass(frozen=True)
class Detection:
    """What became of the faults of one kind."""

    faults: list[Fault]
    missed: list[Fault]
    """Those that raised no warning."""
    noticed: float
    """The share that raised a finding of any severity."""

    @property
    def warned(self) -> float:
        return (len(self.faults) - len(self.missed)) / max(len(self.faults), 1)


def delete_english(link: Link) -> Change | None:
    return _deletion(link.en[0], link)


def delete_chinese(link: Link) -> Change | None:
    return _deletion(link.zh[0], link)


def _deletion(sentence: Sentence, link: Link) -> Change | None:
    long_enough = all(len(s.plain) >= SHORTEST[s.span.side] for s in (*link.en, *link.zh))
    return (sentence.span, "") if long_enough else None


def change_dtype(link: Link) -> Change | None:
    chinese = link.zh[0].plain
    found = DTYPE.search(chinese.value)
    if found and found[0] in link.en[0].plain.value and "int16" not in chinese.value:
        return chinese.span(*found.span()), "int16"
    return None


def flip_negation(link: Link) -> Change | None:
    found = NEGATION.search(link.zh[0].plain.value)
    if found and re.search(r"\bno\b|not\b|n't", link.en[0].plain.value):
        return link.zh[0].plain.span(*found.span()), ""
    return None


def flip_truth(link: Link) -> Change | None:
    chinese = link.zh[0].plain
    found = CONDITION.search(chinese.value)
    if found and found[1].lower() in link.en[0].plain.value.lower():
        return chinese.span(*found.span(1)), str(found[1] == "False")
    return None


def change_count(link: Link) -> Change | None:
    found = COUNT.search(link.zh[0].plain.value)
    if found and re.search(r"\b(?:two|three|four|[234])\b", link.en[0].plain.value):
        return link.zh[0].plain.span(*found.span()), "七"
    return None


Injector = Callable[[Link], Change | None]
INJECTORS: dict[str, Injector] = {
    "delete-english": delete_english,
    "delete-chinese": delete_chinese,
    "change-dtype": change_dtype,
    "flip-negation": flip_negation,
    "flip-truth": flip_truth,
    "change-count": change_count,
}


def flagged(report: Report) -> set[tuple[str, str]]:
    return {(f.api, f.where) for f in report.findings if f.reaches("warning") and f.kind in CONTENT}


def sound_links(pair: Pair, faulty: set[tuple[str, str]]) -> Iterator[Link]:
    """One sentence to one, at a place with no warning."""
    for link in pair.alignment:
        plain = len(link.en) == len(link.zh) == 1 and link.en_where == link.zh_where
        if plain and not link.stock and (pair.name, link.en_where) not in faulty:
            yield link


def choose_faults(report: Report, inject: Injector) -> list[Fault]:
    """At most one fault to a page and to a docstring, so that none hides or mends another."""
    faulty, chance = flagged(report), random.Random(0)
    pairs = [pair for pair in report.pairs if pair.en.span and pair.zh.span]
    chance.shuffle(pairs)
    faults, touched = [], set()
    for pair in pairs:
        texts = {pair.en.span, pair.zh.span.path}
        changes = [(link, inject(link)) for link in sound_links(pair, faulty)]
        possible = [Fault(pair.name, link.en_where, *change) for link, change in changes if change]
        if possible and not texts & touched:
            faults.append(chance.choice(possible))
            touched |= texts
    return faults


def damaged(workspace: Workspace, name: TreeName, faults: list[Fault]) -> MemoryTree:
    tree = workspace.tree(name)
    files = {p: tree.read(p) for p in tree.paths() if p.endswith((".py", ".pyi", ".rst", ".txt"))}
    edited: dict[str, list[str]] = {}
    for fault in sorted(faults, key=lambda fault: fault.span, reverse=True):
        span = fault.span
        if span.tree == name:
            lines = edited.setdefault(span.path, list(workspace.lines(name, span.path)))
            before = lines[span.line - 1][: span.column - 1]
            after = lines[span.end_line - 1][span.end_column - 1 :]
            line = before + fault.text + (after if fault.text else after.lstrip(" "))
            lines[span.line - 1 : span.end_line] = [line]
    return MemoryTree(files | {path: "\n".join(lines) for path, lines in edited.items()})


def measure(clean: Report, preset: str, inject: Injector, most: int | None = None) -> Detection:
    """Damage the project of `clean`, a report that holds its pairs, and check it again."""
    faults = choose_faults(clean, inject)[:most]
    if not faults:
        return Detection([], [], 0)
    workspace = clean.workspace
    trees = Workspace(damaged(workspace, "source", faults), damaged(workspace, "docs", faults))
    settings = Settings(preset=preset, select=CONTENT)
    report = Project(settings, trees).check(Scope(apis=tuple(fault.api for fault in faults)))
    warned = flagged(report)
    known = {(f.api, f.where, f.rule, f.key) for f in clean.findings}
    noticed = warned | {
        (f.api, f.where) for f in report.findings if (f.api, f.where, f.rule, f.key) not in known
    }
    missed = [fault for fault in faults if (fault.api, fault.where) not in warned]
    return Detection(faults, missed, sum((f.api, f.where) in noticed for f in faults) / len(faults))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--source", type=Path, required=True)
    parser.add_argument("--docs", type=Path, required=True)
    parser.add_argument("--preset", default="generic")
    parser.add_argument("--show", action="store_true", help="list the faults that were missed")
    args = parser.parse_args()
    settings = Settings((args.source,), docs=(args.docs,), preset=args.preset, select=CONTENT)
    workspace = open_workspace(settings)
    clean = Project(settings, workspace).check(keep_pairs=True)
    print(f"{'fault':16}{'injected':>9}{'warning':>9}{'or info':>9}")
    for name, inject in INJECTORS.items():
        result = measure(clean, args.preset, inject)
        if result.faults:
            print(f"{name:16}{len(result.faults):9}{result.warned:9.2f}{result.noticed:9.2f}")
        for fault in result.missed if args.show else ():
            print(f"    {fault.api} {fault.where} {fault.span.path}:{fault.span.line}")


if __name__ == "__main__":
    main()
