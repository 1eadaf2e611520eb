"""One check from start to end, for a caller that has no further use for the project."""

from doclint.config.settings import Scope, Settings
from doclint.engine.project import WHOLE, Progress, Project
from doclint.files.workspace import Workspace
from doclint.model.report import Report

__all__ = ["WHOLE", "run", "run_on"]


def run(
    settings: Settings,
    scope: Scope = WHOLE,
    *,
    keep_pairs: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Check a project. The baseline is not applied. Raises `DoclintError`."""
    return Project(settings).check(scope, keep_pairs=keep_pairs, progress=progress, baseline=False)


def run_on(
    workspace: Workspace,
    settings: Settings,
    scope: Scope = WHOLE,
    *,
    keep_pairs: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Like `run`, on trees that are open already."""
    project = Project(settings, workspace)
    return project.check(scope, keep_pairs=keep_pairs, progress=progress, baseline=False)
