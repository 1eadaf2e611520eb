"""`doclint init`."""

from __future__ import annotations

import json
import os
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands.ci_setup import add_ci_options, origin_for, review_from, write_ci_setup
from doclint.commands.console import emit, language, note, progress_bar, say, tell
from doclint.model.errors import DoclintError
from doclint.model.finding import Words

if TYPE_CHECKING:
    from doclint.config.settings import Settings
    from doclint.readers.detection import Layout

_HINTS = Words(
    """
# Rules, or kinds of rule, to switch off. `doclint rules` lists them.
# ignore = ["style"]
""",
    """
# 要关闭的规则或规则类别。`doclint rules` 可列出它们。
# ignore = ["style"]
""",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path(),
        help=say("the checkout (default: this folder)", "项目目录（默认：当前目录）"),
    )
    for flag, what in (
        ("--source", Words("the package", "源码包")),
        ("--docs", Words("the folder of pages or catalogues", "页面或翻译文件所在的目录")),
    ):
        summary = say(
            f"{what}, where it is not found or lies outside the checkout",
            f"{what.zh}（未能找到，或位于项目目录之外时使用）",
        )
        parser.add_argument(flag, action="append", type=Path, metavar="PATH", help=summary)
    parser.add_argument(
        "--package", action="append", metavar="NAME", help=say("an installed package", "已安装的包")
    )
    parser.add_argument(
        "--preset", help=say("instead of the one that the files suggest", "代替根据文件推断的预设")
    )
    add_ci_options(parser)


def run(args: Namespace) -> int:
    from doclint.config.loading import config_in
    from doclint.config.overrides import settings_with

    for path in (args.folder, *(args.source or ()), *(args.docs or ())):
        if not path.exists():
            raise DoclintError(f"{path} does not exist", f"{path} 不存在")
    existing = config_in(args.folder)
    if existing and not args.ci:
        raise DoclintError(
            f"{existing} configures doclint already; nothing was written",
            f"{existing} 已经配置了 doclint，没有写入任何文件",
        )
    review = review_from(args)
    origin = origin_for(args.ci, args.ci_from) if args.ci else None
    if existing:
        tell(say(f"Kept {existing}.", f"已保留 {existing}。"))
    else:
        _write_configuration(args)
    config = config_in(args.folder)
    if not args.ci:
        tell(
            say(
                f"Wrote {config}. Now run `doclint check`.",
                f"已写入 {config}。现在请运行 `doclint check`。",
            )
        )
        return 0
    settings = settings_with(config, args.folder, {}, cache=True)
    written = [config] * (not existing) + [write_ci_setup(args.ci, settings, origin, review)]
    written += _start_gate(settings)
    files = " ".join(shlex.quote(os.path.relpath(path)) for path in written if path)
    tell(say(f"Commit: {files}", f"请提交：{files}"))
    if args.ci == "pre-commit":
        tell(say("Then run `pre-commit install`.", "然后运行 `pre-commit install`。"))
    return 0


def _start_gate(settings: Settings) -> list[Path]:
    """Record today's texts and run the gate once. Returns the files that were written."""
    from doclint.config.settings import Scope
    from doclint.history.project import Project
    from doclint.history.record.accepting import RecordUpdate
    from doclint.history.record.file import Record

    project = Project(settings)
    with progress_bar() as progress:
        report = project.check(progress=progress)
    with Record.changing(settings) as record:
        if not record.snapshot.texts:
            RecordUpdate(report, record).record_texts({})
    paired, faults = (
        sum(api.status == "paired" for api in report.apis),
        len(report.shown().findings),
    )
    tell(
        say(
            f"{paired} API(s) have both languages, with {faults} fault(s) today. "
            "`doclint check` lists them; the gate fails only for new ones.",
            f"{paired} 个 API 同时有中英文，现有 {faults} 个问题，详见 `doclint check`。"
            "门禁只会因新问题而失败。",
        )
    )
    with suppress(DoclintError):  # Nothing may be committed yet.
        since = "HEAD" if settings.sources else None
        new = len(project.check(Scope(since=since, docs_since="HEAD")).shown().findings)
        tell(
            say(
                f"On your uncommitted changes it finds {new or 'nothing'}.",
                f"它在尚未提交的改动中发现 {new} 个问题。",
            )
        )
    return [it for it in (record.path, record.path.with_name(".gitattributes")) if it.exists()]


def _write_configuration(args: Namespace) -> None:
    from doclint.config.loading import CONFIG_FILE
    from doclint.files.atomic import create_file
    from doclint.readers.detection import detect_layout

    root = args.folder.resolve()
    docs = [folder.resolve() for folder in args.docs or ()]
    layout = detect_layout(root, docs, args.source or [], args.package or [], args.preset)
    keys = _keys(args, root, layout)
    # These JSON strings and lists are TOML too.
    text = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys)
    guides = ""
    if layout.guides:
        pairs = (map(partial(json.dumps, ensure_ascii=False), it) for it in layout.guides.items())
        guides = "\n[guides]\n" + "".join(f"{en} = {zh}\n" for en, zh in pairs)
    target = args.folder / CONFIG_FILE
    try:
        create_file(target, (text + _HINTS.say(language()) + guides).encode())
    except OSError as error:
        raise DoclintError(
            f"cannot write {target}: {error.strerror}", f"无法写入 {target}：{error.strerror}"
        ) from None
    emit(text + guides, for_people=True)
    for remark in layout.remarks:
        note(remark)
    if layout.names and not dict(keys).keys() & {"source", "package"}:
        note(
            say(
                f"the source of {layout.names[0]} is not here, so the catalogues are checked "
                "alone; add `source` to compare them with the code too",
                f"此处没有 {layout.names[0]} 的源码，因此只检查翻译文件本身；"
                "添加 `source` 后可同时与代码比较",
            )
        )


def _keys(args: Namespace, root: Path, layout: Layout) -> list[tuple[str, object]]:
    from doclint.config.presets import load_preset

    packages, names = args.package or [], layout.names
    if not layout.sources and not packages:
        packages = [name for name in names[:1] if _is_installed(name)]
    if not layout.sources and not packages and layout.needs_source:
        wanted = Words(f"the package {names[0]}", f"包 {names[0]}") if names else None
        wanted = wanted or Words("a Python package", "Python 包")
        raise DoclintError(
            f"cannot find {wanted} under {root}; name it with --source",
            f"在 {root} 下找不到{wanted.zh}，请用 --source 指定",
        )
    preset = args.preset or layout.preset
    load_preset(preset)
    keys: list[tuple[str, object]] = [
        ("source", _relative(layout.sources, root)),
        ("package", packages),
        ("docs", _relative(layout.docs, root)),
        ("preset", _relative([Path(preset)], root)[0] if preset.endswith(".toml") else preset),
        ("builder", layout.builder),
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
