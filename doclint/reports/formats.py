"""The formats of `doclint check`. Only the one that is used gets imported."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from doclint.model.errors import DoclintError, unknown_name
from doclint.model.finding import Words

if TYPE_CHECKING:
    from doclint.config.settings import Settings
    from doclint.model.report import Report

FORMATS = (
    "text",
    "concise",
    "json",
    "html",
    "sarif",
    "github",
    "gitlab",
    "junit",
    "markdown",
    "csv",
)


def render(name: str, report: Report, settings: Settings, *, colour: bool = False) -> str:
    if name not in FORMATS:
        raise DoclintError(unknown_name(Words("format", "格式"), name, FORMATS))
    module = import_module(f"doclint.reports.{name}")
    if name != "html":  # The HTML report switches language and severity by itself.
        report = report.shown(settings.min_severity, settings.lang)
    text: str = module.render(report, settings, **({"colour": colour} if name == "text" else {}))
    return text
