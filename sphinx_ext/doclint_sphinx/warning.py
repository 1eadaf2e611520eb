"""Findings as Sphinx warnings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sphinx.util import logging

from doclint.model.errors import DoclintError
from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding
from doclint.model.text import Span
from doclint.reports.terminal import printable
from doclint.reports.wording import headline
from doclint_sphinx.checking import Checked
from doclint_sphinx.documents import Documents

if TYPE_CHECKING:
    from sphinx.environment import BuildEnvironment

_logger = logging.getLogger(__name__)


def warn(checked: Checked, env: BuildEnvironment) -> None:
    """Of every new finding. Raises `DoclintError` afterwards if the check is not to be trusted."""
    workspace = checked.report.workspace
    faulty = [subject for subject in checked.subjects() if subject.remarks]
    for subject in Documents(env, workspace).built(faulty):
        for remark in subject.remarks:
            if not remark.known:
                _warn_of(remark.finding.localized(checked.settings.lang), workspace)
    if checked.report.failures:
        raise DoclintError("; ".join(checked.report.failures))


def log_warning(text: str, subtype: str, location: str) -> None:
    _logger.warning("%s", printable(text), type="doclint", subtype=subtype, location=location)


def _warn_of(finding: Finding, workspace: CheckedFiles) -> None:
    """At the text to change. The message ends with the place of its counterpart."""
    first, *others = (_place(span, workspace) for span in finding.locations)
    counterpart = f" ({others[0]})" if others else ""
    log_warning(f"{headline(finding)} → {finding.advice}{counterpart}", finding.rule, first)


def _place(span: Span, workspace: CheckedFiles) -> str:
    file = workspace.tree(span.tree).location(span.path) or span.path
    return printable(f"{file}:{span.line}")
