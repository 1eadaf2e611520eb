"""`doclint init`."""

from __future__ import annotations

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from doclint.commands.console import emit, tell
from doclint.model.errors import DoclintError

_HINTS = """
# To fail only on new faults, remove the `#` below and run `doclint check --update-baseline`.
# baseline = "doclint-baseline.json"

# Rules, or kinds of rule, to switch off. `doclint rules` lists them.
# ignore = ["style"]
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), help="the checkout (default: this folder)"
    )
    for flag, summary in (
        ("--source", "the package, where it is not found or lies outside the checkout"),
        ("--docs", "the folder of pages, where it is not found or lies outside the checkout"),
    ):
        parser.add_argument(flag, action="append", type=Path, metavar="PATH", help=summary)
    parser.add_argument("--package", action="append", metavar="NAME", help="an installed package")
    parser.add_argument("--preset", help="instead of the one that the pages suggest")


def run(args: Namespace) -> int:
    from doclint.config.loading import CONFIG_FILE, config_in

    for path in (args.folder, *(args.source or ()), *(args.docs or ())):
        if not path.exists():
            raise DoclintError(f"{path} does not exist")
    if existing := config_in(args.folder):
        raise DoclintError(f"{existing} configures doclint already; nothing was written")
    keys = _detect(args, args.folder.resolve())
    # These JSON strings and lists are TOML too.
    text = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys)
    target = args.folder / CONFIG_FILE
    data = (text + _HINTS).encode()
    try:
        with target.open("xb") as file:
            file.write(data)
    except OSError as error:
        raise DoclintError(f"cannot write {target}: {error.strerror}") from None
    emit(text, for_people=True)
    tell(f"Wrote {target}. Now run `doclint check`.")
    return 0


def _detect(args: Namespace, root: Path) -> list[tuple[str, object]]:
    from doclint.config import detection
    from doclint.config.presets import load_preset

    docs = [folder.resolve() for folder in args.docs or ()]
    pages = [page for folder in docs or [root] for page in detection.find_pages(folder)]
    if not pages and not docs:
        raise DoclintError(
            f"found no Chinese page with a directive such as `.. py:function::` under {root}; "
            "name their folder with --docs"
        )
    sources, packages = args.source or [], args.package or []
    if not sources and not packages:
        names = detection.described_packages(pages)
        sources = detection.find_packages(root, names)
        packages = [] if sources else [name for name in names[:1] if _is_installed(name)]
    if not sources and not packages:
        wanted = f"the package {names[0]}" if names else "a Python package"
        raise DoclintError(f"cannot find {wanted} under {root}; name it with --source")
    preset = args.preset or detection.choose_preset(pages)
    load_preset(preset)
    keys: list[tuple[str, object]] = [
        ("source", _relative(sources, root)),
        ("package", packages),
        ("docs", _relative(docs or detection.docs_folders(root, pages), root)),
        ("preset", _relative([Path(preset)], root)[0] if preset.endswith(".toml") else preset),
    ]
    return [(key, value) for key, value in keys if value]


def _is_installed(name: str) -> bool:
    """A name without dots is looked for, not imported."""
    try:
        return find_spec(name) is not None
    except ValueError:
        return False


def _relative(paths: Sequence[Path], root: Path) -> list[str]:
    resolved = [path.resolve() for path in paths]
    return [
        Path(os.path.relpath(path, root) if path.anchor == root.anchor else path).as_posix()
        for path in resolved
    ]
