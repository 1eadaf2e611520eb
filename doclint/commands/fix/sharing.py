"""Text that several APIs use may be changed only if that is right for all of them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from doclint.engine.project import Project
from doclint.model.code import Definition, Region, Target
from doclint.model.errors import InputError
from doclint.model.finding import Finding, Words
from doclint.model.page import Page
from doclint.model.report import Report
from doclint.model.text import File
from doclint.readers.pages.reader import page_paths, read_page


class SharedTexts:
    """Looks at the whole project, however small the part that is being fixed."""

    def __init__(self, project: Project, report: Report) -> None:
        self._report = report
        self._preset = project.preset
        self._pairer = project.pairer
        self._index = project.pairer.index
        self._definitions: dict[str, Definition | None] = {}

    def objection(self, finding: Finding, file: File) -> Words | None:
        """Why the finding's fix must not be made in this file, if there is a reason."""
        tree, path = file
        return self._in_docstring(finding) if tree == "source" else self._in_page(finding, path)

    def _in_page(self, finding: Finding, path: str) -> Words | None:
        """Pages share text through `.. include::`."""
        if (finding.api, path) in self._own_pages:
            return None
        own = self._read(self._pairer.locate(finding.api))
        for name in self._includers.get(path, ()):
            theirs = self._read(self._pairer.locate(name))
            if own and theirs and _evidence(theirs, finding) != _evidence(own, finding):
                return Words(
                    f"the text also serves {name}, whose code differs",
                    f"{name} 也使用这段文字，而它的代码不同",
                )
        return None

    @cached_property
    def _own_pages(self) -> set[tuple[str, str | None]]:
        return {(api.name, api.page) for api in self._report.apis}

    @cached_property
    def _includers(self) -> dict[str, list[str]]:
        """For each included file, the APIs that take text from it."""
        includers: dict[str, list[str]] = {}
        for page in self._pages("include::"):
            for declaration in page.declarations:
                sections = declaration.doc.sections
                paths = {entry.span.path for section in sections for entry in section.entries}
                paths |= {block.span.path for section in sections for block in section.blocks}
                for path in paths.intersection(page.includes):
                    includers.setdefault(path, []).append(declaration.name)
        return includers

    def _in_docstring(self, finding: Finding) -> Words | None:
        target = self._pairer.locate(finding.api)
        users = {user.name: user for r in target.regions for user in self._users.get(r, ())}
        others = [user for user in users.values() if _identity(user) != _identity(target)]
        own = self._read(target) if others else None
        if own is None or own.docstring is None:
            return None
        for user in others:
            theirs = self._read(user)
            if (
                theirs
                and theirs.docstring
                and theirs.docstring.span() == own.docstring.span()
                and _evidence(theirs, finding) != _evidence(own, finding)
            ):
                return Words(
                    f"the docstring also serves {user.name}, whose code differs",
                    f"{user.name} 也使用这段文档字符串，而它的代码不同",
                )
        return None

    @cached_property
    def _users(self) -> dict[Region, list[Target]]:
        """For each stretch of source, one name for each definition that is read from it."""
        users: dict[Region, list[Target]] = {}
        targets = map(self._pairer.locate, sorted(set(self._names()), reverse=True))
        for target in {_identity(target): target for target in targets}.values():
            for region in target.regions:
                users.setdefault(region, []).append(target)
        return users

    def _names(self) -> Iterator[str]:
        """Those that are public or have a page, with the members of the classes among them."""
        for name in {*self._index.offered_names(), *self._declared()}:
            yield name
            target = self._pairer.locate(name)
            if target.kind == "class":
                yield from (f"{target.name}.{m}" for m in self._index.members(target.name))

    def _declared(self) -> Iterator[str]:
        if not self._report.partial:
            yield from (api.name for api in self._report.apis)
            return
        yield from (declaration.name for page in self._pages() for declaration in page.declarations)

    def _pages(self, holding: str = "") -> Iterator[Page]:
        workspace = self._pairer.workspace
        for path in page_paths(workspace.docs, self._preset):
            with suppress(InputError):
                if holding in workspace.text("docs", path).lower():
                    yield read_page(workspace, path, self._preset)

    def _read(self, target: Target) -> Definition | None:
        if target.status != "python":
            return None
        if target.name not in self._definitions:
            self._definitions[target.name] = None
            with suppress(InputError):
                self._definitions[target.name] = self._index.read(target)
        return self._definitions[target.name]


def _identity(target: Target) -> tuple[str | None, str | None]:
    return target.path, target.qualname


def _evidence(code: Definition, finding: Finding) -> object:
    """All that the code says of the place which a finding is about."""
    if finding.kind == "style":
        return None
    if code.signature is None:
        return code.span
    if finding.where == "returns":
        return code.signature.returns, code.returns_value
    parameter = code.signature.get(finding.where)
    if parameter is None:
        return [(it.name, it.kind) for it in code.signature.parameters]
    if finding.kind == "optional":
        return parameter.kind, parameter.default is None
    if finding.kind == "params":
        return [(it.name, it.kind, it.default is None) for it in code.signature.parameters]
    default = parameter.default_value or parameter.default
    if finding.kind == "default":
        return parameter.kind, default
    facts = code.facts.get(parameter.name)
    values = facts and (facts.choices, facts.closed, facts.mapping, facts.dtypes)
    return parameter.kind, default, parameter.annotation, values
