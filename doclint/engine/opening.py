"""From settings to the trees and the preset of a run."""

import os
from collections.abc import Sequence
from pathlib import Path

from doclint.config.presets import load_preset
from doclint.config.settings import Settings
from doclint.files.trees import FolderTree, MemoryTree, folders_of
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError
from doclint.model.files import Tree
from doclint.model.finding import Words
from doclint.model.preset import Preset
from doclint.readers.guides.twins import (
    MARKDOWN_SUFFIXES,
    SUFFIXES,
    find_twins,
    guides_table,
    is_named_chinese,
)
from doclint.readers.registry import claimed_files
from doclint.readers.source.opening import open_source

_ADVICE = Words("or run `doclint init` to write a configuration", "或运行 `doclint init` 生成配置")


def open_workspace(settings: Settings, *, needs_docs: bool = True) -> Workspace:
    """Either tree may be left out if the other holds both languages. Raises `DoclintError`."""
    settings.access.open_trees(settings.sources, settings.docs)
    source = open_source(settings.sources, settings.packages)
    # A project's `src` may be a link.
    settings.access.open_trees([top for it in folders_of(source) for top in it.tops], ())
    workspace = Workspace(source, open_docs(settings.docs))
    has_source = bool(settings.sources or settings.packages)
    if not has_source or (needs_docs and not settings.docs):
        readers = claimed_files(workspace, preset_for(workspace, settings)).values()
        if not has_source and all(reader.needs_source for reader in readers):
            raise DoclintError(
                f"no source is given: pass --source or --package, {_ADVICE.en}",
                f"没有指定源码：请使用 --source 或 --package，{_ADVICE.zh}",
            )
        if not readers:
            raise DoclintError(
                f"no docs are given: pass --docs, {_ADVICE.en}",
                f"没有指定文档：请使用 --docs，{_ADVICE.zh}",
            )
    return workspace


def open_docs(folders: Sequence[Path]) -> Tree:
    """One tree for all the folders and single pages, from the nearest folder that holds them."""
    for folder in folders:
        if not (folder.is_dir() or (folder.suffix in SUFFIXES and folder.is_file())):
            fault = (
                Words("is not a folder", "不是目录")
                if folder.exists()
                else Words("does not exist", "不存在")
            )
            raise DoclintError(
                f"the docs folder {folder} {fault.en}", f"文档目录 {folder} {fault.zh}"
            )
    resolved = sorted({folder.resolve() for folder in folders})
    if not resolved:
        return MemoryTree({})
    root = Path(os.path.commonpath([it if it.is_dir() else it.parent for it in resolved]))
    if root in resolved:
        return FolderTree(root)
    return FolderTree(root, [folder.relative_to(root).as_posix() for folder in resolved])


def preset_of(settings: Settings) -> Preset:
    return load_preset(settings.preset, settings.access).extended(settings.preset_overrides)


def preset_for(workspace: Workspace, settings: Settings) -> Preset:
    """Twins in Markdown are found by their names. With no docs, docstrings are searched."""
    preset = preset_of(settings)
    if not guides_table(preset).twins:
        pages = [path for path in workspace.docs.paths() if path.endswith(MARKDOWN_SUFFIXES)]
        if twins := find_twins(pages, is_named_chinese):
            preset = preset.extended({"guides": {"twins": twins}})
    if any(path.endswith("mkdocs.yml") for path in workspace.docs.paths()):
        preset = preset.extended({"guides": {"builder": "mkdocs"}})
    if settings.docs or workspace.docs.paths():
        return preset
    return preset.extended({"bilingual": {"enabled": True}})
