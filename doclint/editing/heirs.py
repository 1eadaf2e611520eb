"""An inherited docstring also serves APIs without a page, which no rule looks at."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from doclint.history.project import Project
from doclint.model.code import Definition, Region, Target
from doclint.model.errors import InputError
from doclint.model.finding import Finding, Words


class Heirs:
    """Looks at the whole library, however small the part that is being fixed."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._index = project.index
        self._definitions: dict[str, Definition | None] = {}

    def objection(self, finding: Finding) -> Words | None:
        """Why the finding's fix must not change the docstring: an heir's code says otherwise."""
        if finding.kind == "style":
            return None
        target = self._project.locate(finding.api)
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
        targets = map(self._project.locate, sorted(set(self._names()), reverse=True))
        for target in {_identity(target): target for target in targets}.values():
            for region in target.regions:
                users.setdefault(region, []).append(target)
        return users

    def _names(self) -> Iterator[str]:
        """The public ones, with the members of the classes among them."""
        for name in self._index.offered_names():
            yield name
            target = self._project.locate(name)
            if target.kind == "class":
                yield from (f"{target.name}.{m}" for m in self._index.members(target.name))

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
