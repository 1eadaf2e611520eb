"""The extension's part in a build: check after reading, then fill the pages as they are written."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.util import logging

from doclint.errors import DoclintError, unknown_name
from doclint.reports.html import panel
from doclint.reports.html.view import Viewer
from doclint.terminal import printable
from doclint_sphinx.checking import Checked, Documents, check, warn
from doclint_sphinx.configuration import settings_of
from doclint_sphinx.contents import INDEX_PAGE, Contents
from doclint_sphinx.examples import Examples
from doclint_sphinx.placeholders import Slot, wants

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment

_logger = logging.getLogger(__name__)
_BUILDERS_WITH_VIEWS = ("html", "dirhtml", "singlehtml")
_DIGESTS = ".doclint-pages"
"""In the output folder, as builders share one environment but each has its own pages."""

_contents: WeakKeyDictionary[Sphinx, Contents] = WeakKeyDictionary()
_given: WeakKeyDictionary[Sphinx, Checked] = WeakKeyDictionary()


def register(app: Sphinx) -> None:
    app.connect("env-updated", _check)
    app.connect("doctree-resolved", _fill)
    app.connect("html-page-context", _link_assets)
    app.connect("html-collect-pages", _index_page)
    app.connect("build-finished", _record)


def use(app: Sphinx, checked: Checked) -> None:
    """Have a build show the result of a check that is done already."""
    _given[app] = checked


def _check(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Runs whether or not a page was read. Returns the documents whose contents have changed."""
    contents = _contents[app] = Contents()
    try:
        _gather(app, contents)
    except DoclintError as error:
        _fail(app, str(error))
    if contents.slots or contents.index:
        folder = Path(app.outdir, "_static")
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in panel.assets().items():
            (folder / name).write_text(text, encoding="utf-8")
    old, new = _recorded(app), contents.digests(app.config.root_doc)
    return sorted(name for name in env.found_docs if old.get(name) != new.get(name))


def _gather(app: Sphinx, contents: Contents) -> None:
    has_views = app.builder.name in _BUILDERS_WITH_VIEWS
    has_panels = has_views and app.config.doclint_preview
    checked = _given.get(app) or check(settings_of(app), keep_pairs=has_panels)
    documents = Documents(app.env, checked.report.workspace)
    subjects = [subject for subject in checked.subjects() if not documents.leave_out(subject)]
    for subject in subjects:
        for remark in subject.remarks:
            if not remark.known:
                warn(remark.finding, checked)
    for failure in checked.report.failures:
        _fail(app, failure)
    if has_panels:
        contents.add_panels(subjects, checked, documents, app.builder)
    if has_views:
        _gather_views(app, contents, checked)
    _gather_examples(app, contents, checked)


def _gather_views(app: Sphinx, contents: Contents, checked: Checked) -> None:
    requests = {name: wanted.views for name, wanted in sorted(wants(app.env).items())}
    names = {api for views in requests.values() for api, _ in views}
    if not names:
        return
    known = {api.name for api in checked.report.apis}
    if not names <= {pair.name for pair in checked.report.pairs}:
        checked = check(checked.settings, sorted(names), keep_pairs=True)
    subjects = {subject.id: subject for subject in checked.subjects()}
    viewer = Viewer(checked.report.workspace, checked.settings)
    for docname, views in requests.items():
        for number, (api, location) in enumerate(views, 1):
            if api in subjects:
                contents.add_view(docname, number, subjects[api], viewer, checked.settings.lang)
            else:
                problem = printable(f"doclint-compare: {unknown_name('API', api, known)}")
                _logger.warning("%s", problem, type="doclint", subtype="compare", location=location)


def _gather_examples(app: Sphinx, contents: Contents, checked: Checked) -> None:
    requests = {name: w.examples for name, w in wants(app.env).items() if w.examples}
    if requests:
        examples = Examples(checked.report.workspace, checked.settings)
        for docname, targets in requests.items():
            contents.examples[docname] = {t: found for t in targets if (found := examples.find(t))}


def _fail(app: Sphinx, reason: str) -> None:
    """A check that could not be done must not pass. Raising would print a crash report."""
    _logger.error("doclint: %s", printable(reason))
    app.statuscode = 2


def _fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    contents = _contents.get(app, Contents())
    for slot in list(doctree.findall(Slot)):
        if html := contents.slots.get(slot["docname"], {}).get(slot["number"]):
            slot["html"] = str(html)
        else:  # A label above the directive has passed its id to the slot.
            slot.replace_self([nodes.target()] if slot["ids"] else [])
    for block in doctree.findall(nodes.literal_block) if contents.examples else ():
        found = contents.examples.get(block.get("docname", ""), {}).get(block.get("example", ""))
        if found:
            block.rawsource, block["language"] = found
            block[:] = [nodes.Text(block.rawsource)]
            block["force"] = True  # The page's author cannot mend what the highlighter dislikes.


def _link_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    contents = _contents.get(app, Contents())
    is_whole = app.builder.name == "singlehtml" and contents.slots
    if page in contents.slots or is_whole or (page == INDEX_PAGE and contents.index):
        app.add_css_file("doclint.css")
        app.add_js_file("doclint.js")


def _index_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if index := _contents.get(app, Contents()).index:
        yield INDEX_PAGE, {"title": "doclint", "body": index}, "page.html"


def _recorded(app: Sphinx) -> dict[str, str]:
    try:
        digests = json.loads(Path(app.outdir, _DIGESTS).read_bytes())
    except (OSError, ValueError):
        return {}
    return digests if isinstance(digests, dict) else {}


def _record(app: Sphinx, error: Exception | None) -> None:
    """Only a build that got to its end has written what the digests stand for."""
    if error is None and app in _contents:
        digests = _contents[app].digests(app.config.root_doc)
        if digests:
            Path(app.outdir, _DIGESTS).write_text(json.dumps(digests), encoding="utf-8")
        else:
            Path(app.outdir, _DIGESTS).unlink(missing_ok=True)
