"""The `doclint_*` values of conf.py, laid over the project's doclint configuration."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from doclint.config.overrides import settings_with
from doclint.history.project import Project
from doclint.model.errors import DoclintError

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def register(app: Sphinx) -> None:
    # The check runs in every build, so only what changes the doctrees calls for reading again.
    for name in ("source", "preset", "config", "baseline"):
        app.add_config_value(f"doclint_{name}", None, "")
    for name in ("preview", "copy_from"):
        app.add_config_value(f"doclint_{name}", False, "env", [bool])


def open_project(app: Sphinx) -> Project:
    """Paths start at conf.py. Without configured docs, they are Sphinx's sources and catalogues."""
    folder = Path(app.confdir)

    def path(name: str, value: Any) -> Path | None:
        if value is not None and not isinstance(value, str | PathLike):
            raise DoclintError(
                f"doclint_{name} must be a path, not {value!r}",
                f"doclint_{name} 必须是路径，而不是 {value!r}",
            )
        return None if value is None else folder / Path(value).expanduser()

    source, preset = app.config.doclint_source, app.config.doclint_preset
    sources = source if isinstance(source, list | tuple) else [source]
    if preset is not None and not (isinstance(preset, str) and not preset.endswith(".toml")):
        preset = str(path("preset", preset))
    options = {
        "sources": [path("source", each) for each in sources if each is not None] or None,
        "preset": preset,
        "baseline": path("baseline", app.config.doclint_baseline),
    }
    settings = settings_with(path("config", app.config.doclint_config), folder, options, cache=True)
    if not (settings.sources or settings.packages or settings.docs):
        raise DoclintError(
            "no source is given: set doclint_source in conf.py, "
            "or run `doclint init` to write a configuration",
            "没有指定源码：请在 conf.py 中设置 doclint_source，或运行 `doclint init` 生成配置",
        )
    if settings.docs:
        return Project(settings)
    project = Project(replace(settings, docs=(Path(app.srcdir), *_catalogues(app))))
    # The Chinese is in the docstrings if the preset says so, or if Sphinx's folder has none.
    pages = project.page_paths()
    in_docstrings = any(page.endswith(".py") for page in pages)
    return Project(settings) if in_docstrings or not any(map(project.pairs_on, pages)) else project


def _catalogues(app: Sphinx) -> list[Path]:
    """The folders of the build's language, of which `locale_dirs` may put some elsewhere."""
    folders = (Path(app.srcdir, it, app.config.language) for it in app.config.locale_dirs)
    return [folder for folder in folders if folder.is_dir()]
