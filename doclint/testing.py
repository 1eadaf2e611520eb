"""Running rules on text in memory, for the tests of built-in and third-party rules alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from doclint.config.settings import Settings
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project
from doclint.history.record import Objection, Record, RecordUpdate, Verdict, places_of
from doclint.model.report import Report
from doclint.model.rule import Example


def check_example(example: Example, *rules: str, keep_pairs: bool = False) -> Report:
    """Run the named rules, or all, on an example.

    Its `earlier` texts and its `objection` count as entries of the review record.
    """
    settings = Settings(preset=example.preset, select=rules, jobs=1)
    if not (example.earlier or example.objection):
        return Project(settings, _files_of(example)).check(keep_pairs=keep_pairs)
    with TemporaryDirectory() as folder:
        record = Record(Path(folder, "record"))
        if example.earlier:
            RecordUpdate(check_example(example.earlier), record).record_texts()
        if example.objection:
            english, chinese, reason = example.objection
            verdict = Verdict("example", (Objection(english, chinese, "zh", reason, reason),))
            for api in check_example(replace(example, objection=None)).apis:
                record.set_verdict(places_of(api)["description"], verdict)
        record.save()
        project = Project(replace(settings, record=record.path), _files_of(example))
        return project.check(keep_pairs=keep_pairs)


def _files_of(example: Example) -> Workspace:
    return Workspace(
        _tree({"lib/__init__.py": example.python}), _tree({example.page_path: example.page})
    )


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
