"""Running rules on text in memory, for the tests of built-in and third-party rules alike."""

from collections.abc import Mapping, Sequence
from textwrap import dedent

from doclint.config.settings import Settings
from doclint.engine.project import Project
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.model.report import Report
from doclint.model.rule import Example


def check_example(example: Example, *rules: str, keep_pairs: bool = False) -> Report:
    """Run the named rules, or all, on an example."""
    source, docs = {"lib/__init__.py": example.python}, {example.page_path: example.page}
    return check_files(source, docs, preset=example.preset, select=rules, keep_pairs=keep_pairs)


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
