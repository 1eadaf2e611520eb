"""The Python API: what `doclint check` does, as two functions."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from doclint.config.overrides import settings_with
from doclint.config.settings import Scope, Settings
from doclint.history.project import Project
from doclint.model.errors import DoclintError, joined
from doclint.model.finding import Language, Severity
from doclint.model.garbage import collecting_seldom
from doclint.model.report import Report
from doclint.model.text import SIDES
from doclint.reports import formats

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]
Names = str | Iterable[str]


def check(
    source: Paths | None = None,
    docs: Paths | None = None,
    preset: AnyPath | None = None,
    *,
    package: Names | None = None,
    config: AnyPath | None = None,
    select: Names | None = None,
    ignore: Names | None = None,
    files: Paths | None = None,
    apis: Names | None = None,
    since: str | None = None,
    docs_since: str | None = None,
    baseline: AnyPath | None = None,
    cache_dir: AnyPath | None = None,
    jobs: int = 1,
    keep_pairs: bool = False,
    side: Language | None = None,
    record: AnyPath | None = None,
) -> Report:
    """Compare a library's code, English docstrings and Chinese pages.

    The arguments are those of `doclint check`. What is not given comes from `config`, or from the
    configuration nearest to the current folder. The cache is used only with a `cache_dir`.

    Returns:
        A report with the findings of every severity. With `keep_pairs` it also holds the pairs,
        which the HTML format needs.

    Raises:
        DoclintError: The run could not be done, nothing was paired, or a rule raised.
    """
    if side not in (None, *SIDES):
        raise DoclintError(f"side must be 'en' or 'zh', not {side!r}")
    options = {
        "sources": _paths(source),
        "docs": _paths(docs),
        "preset": None if preset is None else str(preset),
        "packages": _names(package),
        "select": _names(select),
        "ignore": _names(ignore),
        "baseline": _path(baseline),
        "cache_dir": _path(cache_dir),
        "jobs": jobs,
        "side": side,
        "record": _path(record),
    }
    settings = settings_with(_path(config), Path.cwd(), options, cache=cache_dir is not None)
    scope = Scope(_paths(files), _names(apis) or (), since, docs_since)
    with collecting_seldom():
        report = Project(settings).check(scope, keep_pairs=keep_pairs)
    if report.failures:
        raise DoclintError(joined(report.failures))
    return report


def render(
    report: Report,
    format: str = "text",
    *,
    min_severity: Severity = "warning",
    lang: Language = "en",
) -> str:
    """The report in one of the formats of `doclint check --format`."""
    if format == "html" and report.apis and not report.pairs:
        raise DoclintError("the HTML format needs a report from check(..., keep_pairs=True)")
    return formats.render(format, report, Settings(min_severity=min_severity, lang=lang, jobs=1))


def _path(given: AnyPath | None) -> Path | None:
    return None if given is None else Path(given)


def _paths(given: Paths | None) -> tuple[Path, ...] | None:
    if given is None:
        return None
    return (Path(given),) if isinstance(given, str | PathLike) else tuple(map(Path, given))


def _names(given: Names | None) -> tuple[str, ...] | None:
    if given is None:
        return None
    return (given,) if isinstance(given, str) else tuple(given)
