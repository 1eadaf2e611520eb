"""The extension's part in a build: start the check, fill the pages, and warn at the end."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.util import logging

from doclint.config.settings import Scope
from doclint.history.project import Project
from doclint.model.errors import DoclintError
from doclint.reports.sphinx import BuildWarning, SphinxReport, printable
from doclint_sphinx.background import BackgroundCheck
from doclint_sphinx.configuration import open_project
from doclint_sphinx.contents import Contents
from doclint_sphinx.documents import Documents
from doclint_sphinx.output import read_digests, update_files, write_digests
from doclint_sphinx.placeholders import Slot, page_requests

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.builders.html import StandaloneHTMLBuilder
    from sphinx.environment import BuildEnvironment

_logger = logging.getLogger(__name__)
_BUILDERS_WITH_VIEWS = ("html", "dirhtml", "singlehtml")


@dataclass
class _Build:
    project: Project | None = None
    """None once the check has proved impossible."""
    report: SphinxReport | None = None
    background: BackgroundCheck | None = None
    contents: Contents = field(default_factory=Contents)

    def result(self) -> SphinxReport:
        """Panels need the pairs, which are too big to fetch from another process."""
        assert self.project
        if self.report is None:
            waited = self.background.result() if self.background else None
            report = waited or self.project.check(keep_pairs=True)
            self.report = SphinxReport(report, self.project.settings)
        return self.report


_builds: WeakKeyDictionary[Sphinx, _Build] = WeakKeyDictionary()


def register(app: Sphinx) -> None:
    app.connect("env-before-read-docs", _start)
    app.connect("env-updated", _prepare)
    app.connect("doctree-resolved", _fill)
    app.connect("html-page-context", _link_assets)
    app.connect("html-collect-pages", _extra_pages)
    app.connect("build-finished", _finish)


def use(app: Sphinx, project: Project, report: SphinxReport) -> Contents:
    """Have the next build show a check that is done already. The build fills what is returned."""
    _builds[app] = _Build(project, report)
    return _builds[app].contents


def _build(app: Sphinx) -> _Build:
    return _builds.setdefault(app, _Build())


def _has_panels(app: Sphinx) -> bool:
    return app.config.doclint_preview and app.builder.name in _BUILDERS_WITH_VIEWS


@contextmanager
def _failing_the_build(app: Sphinx) -> Iterator[None]:
    """A check that could not be done must not pass. Raising would print a crash report."""
    try:
        yield
    except DoclintError as error:
        build = _build(app)
        language = build.project.settings.lang if build.project else "en"
        build.project = None
        for line in error.words.say(language).split("\n"):
            _logger.error("doclint: %s", printable(line))
        app.statuscode = 2


def _start(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Runs whether or not there is a page to read, so warnings that still hold are repeated."""
    build = _build(app)
    if build.report is None:
        with _failing_the_build(app):
            build.project = open_project(app)
            if not _has_panels(app):
                build.background = BackgroundCheck(build.project)


def _prepare(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Make what goes into the pages. Returns the documents for which that has changed."""
    build = _build(app)
    contents = build.contents
    if project := build.project:
        with _failing_the_build(app):
            if _has_panels(app):
                contents.add_panels(build.result(), app.builder)
            if app.builder.name in _BUILDERS_WITH_VIEWS:
                _add_views(app, project)
            contents.add_examples(page_requests(env), project)
    if app.builder.name in _BUILDERS_WITH_VIEWS:
        update_files(cast("StandaloneHTMLBuilder", app.builder), contents)
    old, new = read_digests(app.builder), contents.digests(app.config.root_doc)
    return sorted(name for name in env.found_docs if old.get(name) != new.get(name))


def _add_views(app: Sphinx, project: Project) -> None:
    """Checks just the named APIs, unless the whole report is at hand with its pairs."""
    build, requests = _build(app), page_requests(app.env)
    if names := sorted({api for request in requests.values() for api, _ in request.views}):
        report = build.report or SphinxReport(
            project.check(Scope(apis=tuple(names)), keep_pairs=True), project.settings
        )
        for name, location in build.contents.add_views(requests, report):
            _warn(build.result().unknown_api(name, location))


def _fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    contents = _build(app).contents
    for slot in list(doctree.findall(Slot)):
        if html := contents.slots.get(slot["docname"], {}).get(slot["number"]):
            slot["html"] = str(html)
        else:  # A label above the directive has passed its id to the slot.
            slot.replace_self([nodes.target()] if slot["ids"] else [])
    for block in doctree.findall(nodes.literal_block) if contents.examples else ():
        found = contents.examples.get(block.get("docname", ""), {}).get(block.get("example", ""))
        if found:
            block.rawsource, block["language"] = found, "python"
            block[:] = [nodes.Text(block.rawsource)]
            block["force"] = True  # The page's author cannot mend what the highlighter dislikes.


def _link_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    contents = _build(app).contents
    is_whole = app.builder.name == "singlehtml" and contents.slots
    if page in contents.slots or page in contents.pages or is_whole:
        # Through the builder: in Sphinx 7.2.0, what is added to the application misses the page.
        builder = cast("StandaloneHTMLBuilder", app.builder)
        builder.add_css_file("doclint.css")
        builder.add_js_file("doclint.js")


def _extra_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    for name, (title, body) in _build(app).contents.pages.items():
        yield name, {"title": title, "body": body}, "page.html"


def _finish(app: Sphinx, error: Exception | None) -> None:
    build = _build(app)
    try:
        if error is None:  # Else the pages may not be what the digests stand for.
            write_digests(app.builder, build.contents.digests(app.config.root_doc))
        if error is None and build.project:
            with _failing_the_build(app):
                _warn_of_findings(build.result(), app.env)
    finally:
        if build.background:
            build.background.cancel()
        del _builds[app]


def _warn_of_findings(report: SphinxReport, env: BuildEnvironment) -> None:
    """Raises `DoclintError` afterwards if the check is not to be trusted."""
    faulty = [subject for subject in report.subjects if subject.findings]
    for subject in Documents(env, report).built(faulty):
        for warning in report.warnings(subject):
            _warn(warning)
    if failure := report.failure():
        raise failure


def _warn(warning: BuildWarning) -> None:
    text, subtype, location = warning
    _logger.warning("%s", text, type="doclint", subtype=subtype, location=location)
