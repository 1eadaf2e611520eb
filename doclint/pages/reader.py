"""Which files are pages, and what each of them declares."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import partial
from typing import TYPE_CHECKING

from doclint.pages.layout import layout_of

if TYPE_CHECKING:
    from doclint.files.trees import Tree
    from doclint.files.workspace import Workspace
    from doclint.model.page import Page
    from doclint.preset import Preset


def page_paths(tree: Tree, preset: Preset) -> list[str]:
    """The paths of the pages, sorted."""
    return [path for path in tree.paths() if is_page(path, preset)]


def is_page(path: str, preset: Preset) -> bool:
    layout = layout_of(preset)
    if path.rpartition("/")[2].startswith("."):
        return False  # An editor's lock file, or the `._name` that macOS leaves in archives.
    matches = partial(fnmatchcase, path.lower())
    return any(matches(p.lower()) for p in layout.pages) and not any(
        matches(p.lower()) for p in layout.skip
    )


def read_page(workspace: Workspace, path: str, preset: Preset) -> Page:
    """Read one page. An overview or a fragment has no declarations. Raises `InputError`."""
    # A run that finds every page in its cache does not pay for importing docutils.
    from doclint.pages.declarations import declare_page

    return declare_page(workspace, path, preset, partial(is_page, preset=preset))
