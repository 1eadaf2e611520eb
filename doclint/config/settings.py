"""What to check and how: the configuration and the command line, once they are merged."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from doclint.files.access import Access
from doclint.model.finding import Language, Severity
from doclint.model.text import TREES, File, TreeName

BASELINE_FILE = "doclint-baseline.json"
"""It counts where it lies beside the configuration, unless that names another."""


@dataclass(frozen=True)
class Settings:
    sources: tuple[Path, ...] = ()
    """Folders that hold a package, packages themselves, or wheels."""
    packages: tuple[str, ...] = ()
    """Installed packages, which are located but not imported."""
    docs: tuple[Path, ...] = ()
    preset: str = "generic"
    """A name, or the path of a TOML file."""
    preset_overrides: dict[str, Any] = field(default_factory=dict)
    """Tables laid over the preset, such as the user's glossary."""
    aliases: dict[str, str] = field(default_factory=dict)
    """From a name (or a dotted prefix) on the pages to the name to look up in the source."""
    select: tuple[str, ...] = ()
    """Names of rules or of kinds; none means all."""
    ignore: tuple[str, ...] = ()
    severity: dict[str, Severity] = field(default_factory=dict)
    per_path_ignores: dict[str, tuple[str, ...]] = field(default_factory=dict)
    per_api_ignores: dict[str, tuple[str, ...]] = field(default_factory=dict)
    report_unused_suppressions: bool = False
    baseline: Path | None = None
    fail_on: Literal["info", "warning", "error", "never"] = "warning"
    min_severity: Severity = "warning"
    lang: Language = "en"
    source_url: str | None = None
    """A template with `{path}` and `{line}`, for links into the repository of the source."""
    docs_url: str | None = None
    cache_dir: Path | None = None
    """None turns the cache off."""
    jobs: int = 0
    """Worker processes; 0 means one to a core."""
    root: Path | None = None
    """The folder of the configuration file, if there is one."""
    narrowed: bool = False
    """Whether options have put other trees in the place of the configured ones."""
    lang_is_set: bool = False
    """Whether the user chose `lang`. If not, what goes to a terminal follows the locale."""
    side: Language | None = None
    """The one language that this run may fail for, and write to."""
    record: Path | None = None
    """The review record; None stands for the usual file."""
    configured: frozenset[Path] = field(default=frozenset(), compare=False)
    """The paths above that only the configuration names, and that may thus be a stranger's."""

    @cached_property
    def access(self) -> Access:
        trees = (*self.sources, *self.docs)
        files = (Path(self.preset), self.baseline, self.record, self.cache_dir)
        named = [path for path in (*trees, *files) if path and path not in self.configured]
        return Access.around(self.root or Path.cwd(), named, trees)


@dataclass(frozen=True)
class Scope:
    """The part of a project to look at. With nothing given it is the whole."""

    files: tuple[Path, ...] | None = None
    """Only the APIs that these files or folders, of either side, have a bearing on."""
    apis: tuple[str, ...] = ()
    """Only the APIs, with their members, that match one of these names or globs."""
    since: str | None = None
    """Only what has changed since this git revision of the source's repository."""
    docs_since: str | None = None
    """The revision of the docs' repository, where it is not `since`."""
    pre_commit: bool = False
    """Whether pre-commit named the files: it leaves out the deleted ones."""
    changed: frozenset[File] | None = None
    """Like `files`, by their paths in the trees."""

    def __bool__(self) -> bool:
        return self != Scope()

    @property
    def refs(self) -> dict[TreeName, str]:
        """The revision of each tree that has one."""
        docs = self.since if self.docs_since is None else self.docs_since
        refs = zip(TREES, (self.since, docs), strict=True)
        return {tree: ref for tree, ref in refs if ref is not None}
