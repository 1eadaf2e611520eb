"""What a run as a pre-commit hook is about.

pre-commit names the files of a commit but not the deleted ones, names every file for
`--all-files`, leaves the working tree at HEAD for `--from-ref`, and leaves untracked files in it.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from doclint.config.settings import Scope
from doclint.engine.changes import may_matter
from doclint.files.git import Repository
from doclint.files.repositories import repository_of
from doclint.files.trees import folders_of
from doclint.files.workspace import Workspace
from doclint.model.text import TREES, File


class HookRun(NamedTuple):
    scopes: list[Scope]
    """In a merge, one for each parent."""
    compares: bool = True
    """Whether the faults that the scope's revision had count as known."""
    untracked: frozenset[File] = frozenset()


def hook_run(scope: Scope, workspace: Workspace) -> HookRun:
    if repository_of(Path.cwd()) is None:
        return HookRun([scope])
    repository, files = Repository.holding(Path.cwd()), scope.files or ()
    named = {file.parent.resolve() / file.name for file in files}
    untracked = frozenset(
        file
        for location in repository.untracked() - named
        for file in workspace.files_at(location)
        if may_matter(*file)
    )
    start = os.environ.get("PRE_COMMIT_FROM_REF") or "HEAD"
    whole = replace(scope, files=None, since=None, docs_since=None)
    if not repository.has_commit(start):  # The first commit, or the first push.
        return HookRun([whole], False, untracked)
    changed = repository.changed_since(repository.fork_point(repository.commit(start)))
    is_merge = start == "HEAD" and repository.has_commit("MERGE_HEAD")
    if not (named <= changed or is_merge):
        # `--all-files` or `--files`: what is named counts, whether or not it has changed.
        is_relative = "HEAD" in scope.refs.values()
        return HookRun([replace(whole, files=files) if is_relative else scope], True, untracked)
    if not scope.refs and all(map(os.path.lexists, changed)):
        return HookRun([replace(scope, files=files)], True, untracked)
    here = {
        tree
        for tree in TREES
        for folder in folders_of(workspace.tree(tree))
        if any(repository_of(top) == repository.root for top in folder.tops)
    }

    def starting_at(ref: str) -> Scope:
        refs = scope.refs or dict.fromkeys(here, "HEAD")
        new = {tree: ref if tree in here and it == "HEAD" else it for tree, it in refs.items()}
        since, docs = new.get("source"), new.get("docs", "HEAD" if scope.refs else None)
        return replace(whole, since=since, docs_since=None if docs == since else docs)

    scopes = [starting_at(ref) for ref in (start, *["MERGE_HEAD"] * is_merge)]
    return HookRun(scopes, bool(scope.refs), untracked)
