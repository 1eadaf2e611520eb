"""Which examples a run is about. Finding them imports nothing and needs no pages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from doclint.commands.examples.markers import Script, prepare
from doclint.config.settings import Scope, Settings
from doclint.engine.changes import changed_files, files_under
from doclint.engine.evaluation import Wanted
from doclint.engine.opening import open_workspace
from doclint.engine.revisions import tree_at
from doclint.files.workspace import Workspace
from doclint.model.code import Target
from doclint.model.errors import DoclintError, InputError
from doclint.model.preset import Preset
from doclint.readers.docstrings.reader import read_docstring
from doclint.readers.examples import Snippet, snippets
from doclint.readers.source.index import SourceIndex


@dataclass
class ExampleCase:
    """One example to run."""

    name: str
    """The API's name, with the example's own name or number if there are several."""
    snippet: Snippet
    script: Script

    @property
    def module(self) -> str:
        parts = Path(self.snippet.span.path).with_suffix("").parts
        return ".".join(parts[:-1] if parts[-1] == "__init__" else parts)


@dataclass
class Collection:
    cases: list[ExampleCase]
    roots: list[Path]
    """The folders and wheels that the source can be imported from."""
    unreadable: list[InputError]


def collect(settings: Settings, scope: Scope, preset: Preset) -> Collection:
    """Raises `DoclintError` for a name that matches no API or a revision that does not exist."""
    workspace = open_workspace(settings, needs_docs=False)
    index = SourceIndex(workspace, preset)
    targets = _named(index, scope.apis)
    if scope.files is not None:
        files = {path for tree, path in files_under(workspace, scope.files) if tree == "source"}
        targets = [t for t in targets if any(region.path in files for region in t.regions)]
    if scope.since is not None:
        targets = _changed(targets, workspace, scope.since, preset)
    cases: dict[object, ExampleCase] = {}
    unreadable = []
    for target in targets:
        try:
            for case in _cases(target, index, preset):
                # Aliases and subclasses share a docstring, whose examples need only one run.
                cases.setdefault(case.snippet.span, case)
        except InputError as error:
            unreadable.append(error)
    ordered = sorted(cases.values(), key=lambda case: case.name)
    return Collection(ordered, _roots(workspace, settings, ordered), unreadable)


def _named(index: SourceIndex, patterns: tuple[str, ...]) -> list[Target]:
    """The APIs that match, with their members; each under its shortest name first."""
    selection = Wanted(patterns)
    names = dict.fromkeys([*index.public_names(), *index.offered_names(), *patterns])
    classes = [name for name in names if index.locate(name).kind == "class"]
    members = [member for name in classes for member in _members(index, name, patterns)]
    located = (index.locate(name) for name in (*names, *members) if selection.is_named(name))
    targets = [target for target in located if target.status != "missing"]
    met = {pattern for target in targets for pattern in selection.patterns_for(target.name)}
    for pattern in patterns:
        if pattern not in met:
            nearest = index.nearest(pattern)
            raise DoclintError(
                f"no API matches {pattern!r}" + (f"; did you mean {nearest!r}?" if nearest else ""),
                f"没有 API 匹配 {pattern!r}" + (f"；是否应为 {nearest!r}？" if nearest else ""),
            )
    return [target for target in targets if target.status == "python"]


def _members(index: SourceIndex, name: str, patterns: tuple[str, ...]) -> Iterator[str]:
    """A class that is asked for brings only its own members, not those that it inherits."""
    cls = index.locate(name)
    for member in index.members(name):
        target = index.locate(f"{name}.{member}")
        if not patterns or (target.path, target.qualname) == (cls.path, f"{cls.qualname}.{member}"):
            yield f"{name}.{member}"


def _changed(targets: list[Target], now: Workspace, since: str, preset: Preset) -> list[Target]:
    """Those that are new, or whose own lines, in code or docstring, have changed."""
    before = Workspace(tree_at(now.source, since), now.docs)
    files = {path for tree, path in changed_files(before, now) if tree == "source"}
    earlier = SourceIndex(before, preset)
    touched = (t for t in targets if files & {*t.trail, *(region.path for region in t.regions)})
    return [
        target for target in touched if _digests(target) != _digests(earlier.locate(target.name))
    ]


def _digests(target: Target) -> list[str]:
    return [region.digest for region in target.regions]


def _cases(target: Target, index: SourceIndex, preset: Preset) -> Iterator[ExampleCase]:
    doc = read_docstring(index.read(target), preset)
    found = [snippet for snippet in snippets(doc) if snippet.in_examples or snippet.has_prompts]
    for number, snippet in enumerate(found, 1):
        name = f"{target.name}:{snippet.name or number}" if len(found) > 1 else target.name
        yield ExampleCase(name, snippet, prepare(snippet))


def _roots(workspace: Workspace, settings: Settings, cases: list[ExampleCase]) -> list[Path]:
    roots = [source.resolve() for source in settings.sources if source.suffix == ".whl"]
    for path in sorted({case.snippet.span.path for case in cases}):
        if location := workspace.source.location(path):
            roots.append(location.parents[path.count("/")])
    return list(dict.fromkeys(roots))
