"""Which files are pages, and what each of them declares."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from doclint.files.trees import any_glob
from doclint.readers.pages.layout import layout_of

if TYPE_CHECKING:
    from re import Pattern

    from doclint.files.workspace import Workspace
    from doclint.model.files import Tree
    from doclint.model.page import Page
    from doclint.model.preset import Preset


FRAGMENTS = (".rst", ".rest", ".txt", ".inc")
"""How the files end that pages include as reStructuredText."""


def page_paths(tree: Tree, preset: Preset) -> list[str]:
    """The paths of the pages, sorted."""
    return [path for path in tree.paths() if is_page(path, preset)]


def is_page(path: str, preset: Preset) -> bool:
    if path.rpartition("/")[2].startswith("."):
        return False  # An editor's lock file, or the `._name` that macOS leaves in archives.
    pages, skipped = preset.derive(_patterns)
    return bool(pages.match(path.lower())) and not skipped.match(path.lower())


def _patterns(preset: Preset) -> tuple[Pattern[str], Pattern[str]]:
    layout = layout_of(preset)
    return any_glob(map(str.lower, layout.pages)), any_glob(map(str.lower, layout.skip))


def read_page(workspace: Workspace, path: str, preset: Preset) -> Page:
    """Read one page. An overview or a fragment has no declarations. Raises `InputError`."""
    # A run that finds every page in its cache does not pay for importing docutils.
    from doclint.readers.pages.declarations import declare_page

    return declare_page(workspace, path, preset, partial(is_page, preset=preset))
