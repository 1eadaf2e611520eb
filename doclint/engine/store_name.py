"""What tells one store from another: the library, the preset, and the code that does the work."""

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from doclint.config.plugins import installed_rules
from doclint.engine.store import digest
from doclint.files.trees import is_entered
from doclint.files.workspace import Workspace
from doclint.model.preset import Preset
from doclint.version import __version__

_OWN = ("doclint", "doclint_rules")


def store_name(workspace: Workspace, preset: Preset) -> str:
    """The top packages are part of it, so that two projects do not push each other out."""
    packages = sorted(
        {path.partition("/")[0] for path in workspace.source.paths() if ".py" in path}
    )
    return digest(__version__, sys.version_info[:2], _code(), packages, preset.data)


@cache
def _code() -> list[object]:
    """A rule's author edits it without raising a version, so the files themselves count."""
    rules = installed_rules().values()
    packages = sorted({"doclint", *(rule.check.__module__.partition(".")[0] for rule in rules)})
    of_rules = frozenset(packages).difference(_OWN)
    content = sha256()
    for package in packages:
        for file in _files(package, package in of_rules):
            with suppress(OSError):
                data = file.read_bytes()
                content.update(data)
                if package not in _OWN and file.suffix == ".py":
                    packages += sorted(_imported(data).difference(packages))
    settings = [(rule.kind, rule.severity, rule.statuses, rule.defers_to) for rule in rules]
    folders = (folder for folder in map(Path, sys.path) if folder.name.endswith("-packages"))
    libraries = sorted(file.name for folder in folders for file in folder.glob("*.dist-info"))
    return [content.hexdigest(), settings, libraries]


def _imported(source: bytes) -> set[str]:
    """The top packages that a plugin's module imports, also inside its functions."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return set()
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [n.module or "" for n in nodes if isinstance(n, ast.ImportFrom) and not n.level]
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def _files(package: str, has_rules: bool) -> Iterator[Path]:
    """Code and data. For doclint and a plugin's libraries, the list of installed files will do."""
    try:
        spec = find_spec(package)
    except (ImportError, ValueError):
        return
    folders = list(spec.submodule_search_locations or ()) if spec else []
    if spec and spec.origin and not folders:
        yield Path(spec.origin)
    for folder in folders:
        if not has_rules and (records := _records(package, Path(folder).parent)):
            yield from records
            continue
        for parent, inner, names in os.walk(folder):
            inner[:] = sorted(filter(is_entered, inner))
            yield from (Path(parent, name) for name in sorted(names))


def _records(package: str, site: Path) -> list[Path]:
    """The RECORD files, with a hash of each installed file, of the distributions in a folder."""
    prefix = f"\n{package}/".encode()
    records = site.glob(f"{'doclint-' * (package in _OWN)}*.dist-info/RECORD")
    return [record for record in sorted(records) if prefix in b"\n" + record.read_bytes()]
