"""What a run as a pre-commit hook is about.

pre-commit names the files of a commit but not the deleted ones, names every file for
`--all-files`, and leaves the working tree at HEAD for `--from-ref`.
"""

import os
from dataclasses import replace
from pathlib import Path

from doclint.config.settings import Scope
from doclint.files.git import Repository
from doclint.files.repositories import repository_of


def hook_scope(scope: Scope) -> tuple[Scope, bool]:
    """The scope to check, and whether faults that its earlier revision had count as known."""
    if repository_of(Path.cwd()) is None:
        return scope, True
    repository = Repository.holding(Path.cwd())
    files = scope.files or ()
    start = os.environ.get("PRE_COMMIT_FROM_REF") or "HEAD"
    if not repository.has_commit(start):  # The first commit, or the first push.
        return replace(scope, files=None, since=None, docs_since=None), False
    changed = repository.changed_since(repository.fork_point(repository.commit(start)))
    if any(file.parent.resolve() / file.name not in changed for file in files):
        # `--all-files` or `--files`: what is named counts, whether or not it has changed.
        return scope if scope.since != "HEAD" else replace(scope, since=None), True
    if scope.since is not None:
        return replace(
            scope, files=None, since=start if scope.since == "HEAD" else scope.since
        ), True
    if all(map(os.path.lexists, changed)):
        return replace(scope, files=files), True
    return replace(scope, files=None, since=start), False
