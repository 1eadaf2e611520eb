"""Running rules on text in memory, for the tests of built-in and third-party rules alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

from doclint.compare.changes.statements import places_of
from doclint.compare.changes.unit_history import Objection, Verdict
from doclint.config.settings import Settings
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.decide import Decision, Revision
from doclint.history.project import WHOLE, Project
from doclint.history.record.file import Record
from doclint.model.report import Report
from doclint.model.rule import Example


def check_example(example: Example, *rules: str, keep_pairs: bool = False) -> Report:
    """Run the named rules, or all, on an example.

    Its `earlier` texts count as a revision, and its `objection` as a verdict in the review record.
    """
    settings = Settings(preset=example.preset, select=rules, jobs=1)
    project = Project(settings, _files_of(example))
    if not (example.earlier or example.objection):
        return project.check(keep_pairs=keep_pairs)
    found, record = project.found(WHOLE)[0], Record(Path())
    if example.objection:
        english, chinese, reason = example.objection
        verdict = Verdict("example", (Objection(english, chinese, "zh", reason, reason),))
        for api in found.apis:
            record.set_verdict(places_of(api)["description"], verdict)
    decision = Decision(settings, project.preset, record)
    if example.earlier:
        before = Project(settings, _files_of(example.earlier)).found(WHOLE)[0]
        report = decision.since(Revision("earlier", before, record), found)
    else:
        report = decision.on(found)
    pairs = project.pairs(report.apis if keep_pairs else (), align=True)
    return replace(report, pairs=tuple(pairs.values()))


def _files_of(example: Example) -> Workspace:
    docs = {example.page_path: example.page}
    if example.twin is not None:
        docs = {"en/guide.md": example.twin, "zh/guide.md": example.page}
    return Workspace(_tree({"lib/__init__.py": example.python}), _tree(docs))


def check_files(
    source: Mapping[str, str | bytes],
    docs: Mapping[str, str | bytes],
    *,
    preset: str = "paddle",
    select: Sequence[str] = (),
    keep_pairs: bool = False,
) -> Report:
    """Check files given by path. Strings are dedented and lose their leading line ends."""
    workspace = Workspace(_tree(source), _tree(docs))
    settings = Settings(preset=preset, select=tuple(select), jobs=1)
    return Project(settings, workspace).check(keep_pairs=keep_pairs)


def _tree(files: Mapping[str, str | bytes]) -> MemoryTree:
    return MemoryTree(
        {p: dedent(c).lstrip("\n") if isinstance(c, str) else c for p, c in files.items()}
    )
