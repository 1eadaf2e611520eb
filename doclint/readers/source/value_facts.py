"""What a function's body says of the values of its parameters."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence

from doclint.model.code import Value, ValueFacts
from doclint.readers.source.annotations import enum_facts
from doclint.readers.source.body import FunctionBody, literal
from doclint.readers.source.conventions import DtypeCheck
from doclint.readers.source.raising import OTHER, always_raises, pattern_values
from doclint.readers.source.syntax import ParsedLines, dotted, last_part

_RESPELLINGS = ("casefold", "lower", "strip", "upper")
_MAX_PROOFS = 300
"""Each proof steps through the whole body, so their number is bounded."""


def body_facts(
    excerpt: ParsedLines,
    body: FunctionBody,
    parameters: Iterable[str],
    checks: Mapping[str, DtypeCheck],
) -> dict[str, ValueFacts]:
    gatherer = _FactCollector(excerpt, body, parameters)
    gatherer.lookups()
    gatherer.comparisons()
    gatherer.chains()
    gatherer.settle_choices()
    gatherer.dtype_checks(checks)
    gatherer.fallbacks()
    return gatherer.facts


class _FactCollector:
    def __init__(self, excerpt: ParsedLines, body: FunctionBody, parameters: Iterable[str]) -> None:
        self.facts: dict[str, ValueFacts] = {}
        self._excerpt = excerpt
        self._body = body
        self._names = {name: name for name in parameters}
        self._replaced = {name: self._first_replacement(name) for name in self._names}
        self._tested_for_none: set[str] = set()
        self._looked_up: set[tuple[str, ast.AST | None, bool]] = set()
        for target, assignment in body.assignments.items():
            is_copy = isinstance(target, ast.Attribute) and dotted(target.value) == "self"
            if is_copy and (name := self._parameter(assignment.value)):
                self._names[dotted(target) or ""] = name

    def _first_replacement(self, name: str) -> float:
        """The line after which the name no longer holds what was passed, or a respelling of it."""
        lines = [float("inf")]
        for store in self._body.stores.get(name, ()):
            assignment = self._body.assignments.get(store)
            if assignment is None:
                lines.append(store.lineno)
            elif not _keeps_meaning(assignment.value, name):
                lines.append(assignment.end_lineno or store.lineno)
        return min(lines)

    def _parameter(self, node: ast.expr) -> str | None:
        name = self._names.get(dotted(_without_case_changes(node)) or "")
        return name if name and node.lineno <= self._replaced[name] else None

    def _of(self, name: str, evidence: ast.expr | ast.stmt) -> ValueFacts:
        if name not in self.facts:
            self.facts[name] = ValueFacts(self._excerpt.span(evidence))
        return self.facts[name]

    def _add(self, name: str, evidence: ast.expr, values: Sequence[Value]) -> ValueFacts:
        facts = self._of(name, evidence)
        facts.choices += tuple(values)
        return facts

    def lookups(self) -> None:
        """`table[p]`, `table.get(p)`, `names.index(p)` and `SomeEnum(p)`."""
        for item in self._body.all(ast.Subscript):
            if isinstance(item.ctx, ast.Load) and (name := self._parameter(item.slice)):
                self._look_up(name, item, item.value, by_position=False)
        for call in self._body.all(ast.Call):
            if call.args and (name := self._parameter(call.args[0])):
                method = call.func.attr if isinstance(call.func, ast.Attribute) else None
                if isinstance(call.func, ast.Attribute) and method in ("get", "index"):
                    self._look_up(name, call, call.func.value, by_position=method == "index")
                elif isinstance(enum := self._body.table(call.func), ast.ClassDef):
                    self._add(name, call, enum_facts(enum, self._excerpt.span(call)).choices)

    def _look_up(self, name: str, use: ast.expr, holder: ast.expr, *, by_position: bool) -> None:
        table, keys = self._body.table(holder), self._body.members(holder) or []
        if (name, table, by_position) in self._looked_up:
            return
        self._looked_up.add((name, table, by_position))
        if isinstance(table, ast.ClassDef):
            mapping = enum_facts(table, self._excerpt.span(use)).mapping
            keys, results = list(mapping), [list[Value]([number]) for number in mapping.values()]
        elif isinstance(table, ast.Dict):
            results = [literal(value) for value in table.values]
        else:
            results = [[position] for position in range(len(keys))] if by_position else []
        if keys and results:
            facts = self._add(name, use, keys)
            facts.mapping = facts.mapping or _names_to_ints(zip(keys, results, strict=True))

    def comparisons(self) -> None:
        for compare in self._body.all(ast.Compare):
            name, values = self._compared(compare)
            if name and values == [None]:
                self._tested_for_none.add(name)
            elif name and values:
                self._add(name, compare, values)
        for match in self._body.all(ast.Match):
            name = self._parameter(match.subject)
            for case in match.cases:
                if name and (options := pattern_values(case.pattern)):
                    self._add(name, match.subject, options)

    def _compared(self, test: ast.expr) -> tuple[str | None, list[Value]]:
        """The parameter that a test is about, and the literals that it is compared with."""
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or):
            parts = [self._compared(operand) for operand in test.values]
            if len({name for name, _ in parts}) == 1:
                return parts[0][0], [value for _, values in parts for value in values]
        if not isinstance(test, ast.Compare) or len(test.ops) > 1:
            return None, []
        left, right = test.left, test.comparators[0]
        if isinstance(test.ops[0], ast.In | ast.NotIn):
            name = self._parameter(left)
            return name, (self._body.members(right) if name else None) or []
        if isinstance(test.ops[0], ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            left, right = (right, left) if literal(left) else (left, right)
            return self._parameter(left), literal(right)
        return None, []

    def chains(self) -> None:
        """`if p == "a": n = 0 elif p == "b": n = 1`, and tests such as `p in ("a", 0)`."""
        pairs: dict[tuple[str, str], list[tuple[Value, list[Value]]]] = {}
        for branch in self._body.all(ast.If):
            name, values = self._compared(branch.test)
            operators = (
                [o for n in ast.walk(branch.test) for o in getattr(n, "ops", ())] if name else []
            )
            if not name or not all(isinstance(o, ast.Eq | ast.In) for o in operators):
                continue
            numbers: list[Value] = [value for value in values if type(value) is int]
            words = [value for value in values if isinstance(value, str)]
            outcomes = [("", numbers)] if len(numbers) == 1 else _constant_outcomes(branch.body)
            for variable, result in outcomes:
                pairs.setdefault((name, variable), []).extend((word, result) for word in words)
        for (name, _), found in pairs.items():
            mapping = _names_to_ints(found)
            if len(set(mapping.values())) > 1 and name in self.facts:
                self.facts[name].mapping = self.facts[name].mapping or mapping

    def settle_choices(self) -> None:
        """Drop the values that are singled out only to be refused, and prove the rest complete."""
        allowance = _MAX_PROOFS
        for name, facts in list(self.facts.items()):
            choices = list({(type(value), value): value for value in facts.choices}.values())
            allowance -= len(choices) + 2
            if allowance >= 0:
                facts.closed = always_raises(self._body, name, OTHER)
                if facts.closed and name in self._tested_for_none and None not in choices:
                    choices.append(None)
                choices = [value for value in choices if not always_raises(self._body, name, value)]
            facts.choices = tuple(choices)
            if not choices:
                del self.facts[name]

    def dtype_checks(self, checks: Mapping[str, DtypeCheck]) -> None:
        """Checks in several branches add up. One whose list is computed voids them all."""
        computed = set()
        for call in self._body.all(ast.Call) if checks else ():
            check = checks.get(last_part(dotted(call.func)))
            if check is None or len(call.args) <= max(check.value, check.dtypes):
                continue
            value = call.args[check.value]
            is_dtype = isinstance(value, ast.Attribute) and value.attr == "dtype"
            if name := self._parameter(vars(value)["value"] if is_dtype else value):
                dtypes = self._body.members(call.args[check.dtypes])
                if dtypes is None:
                    computed.add(name)
                else:
                    facts = self._of(name, call)
                    facts.dtypes = tuple(dict.fromkeys([*facts.dtypes, *map(str, dtypes)]))
                    facts.dtypes_closed |= call in self._body.certain_calls
        for name in computed & self.facts.keys():
            self.facts[name].dtypes, self.facts[name].dtypes_closed = (), False

    def fallbacks(self) -> None:
        for name, replacement in self._replacements_of_none():
            if name in self._replaced:
                facts = self._of(name, replacement)
                facts.fallback = facts.fallback or self._excerpt.code(replacement)

    def _replacements_of_none(self) -> Iterator[tuple[str | None, ast.expr]]:
        for branch in self._body.all(ast.If):
            name, is_none = _none_test(branch.test)
            for statement in (branch.body if is_none else branch.orelse) if name else ():
                if isinstance(statement, ast.Assign) and _assigned_name(statement) == name:
                    yield name, statement.value
        for choice in self._body.all(ast.IfExp):
            name, is_none = _none_test(choice.test)
            given, absent = (
                (choice.orelse, choice.body) if is_none else (choice.body, choice.orelse)
            )
            if dotted(given) == name:
                yield name, absent
        for assignment in self._body.assignments.values():
            either = assignment.value
            if isinstance(either, ast.BoolOp) and isinstance(either.op, ast.Or):
                name = dotted(either.values[0])
                if _assigned_name(assignment) == name:
                    yield name, either.values[-1]


def _without_case_changes(node: ast.expr) -> ast.expr:
    """`p` for `p.lower()` and the like."""
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if node.func.attr not in _RESPELLINGS:
            break
        node = node.func.value
    return node


def _keeps_meaning(value: ast.expr, name: str) -> bool:
    """A respelling, or one of the parameter's own values put in the place of another."""
    return dotted(_without_case_changes(value)) == name or bool(literal(value))


def _assigned_name(assignment: ast.Assign) -> str:
    """`size` for `size = ...` and for `self._size = ...`."""
    return last_part(dotted(assignment.targets[0])).lstrip("_")


def _none_test(test: ast.expr) -> tuple[str | None, bool]:
    """The name that a test compares with None, and whether it holds for None."""
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return dotted(test.operand), True
    if isinstance(test, ast.Compare) and literal(test.comparators[0]) == [None]:
        return dotted(test.left), isinstance(test.ops[0], ast.Is | ast.Eq)
    return None, False


def _constant_outcomes(branch: Sequence[ast.stmt]) -> list[tuple[str, list[Value]]]:
    """What a branch assigns a literal to, with the literal."""
    assignments = [statement for statement in branch if isinstance(statement, ast.Assign)]
    return [(dotted(a.targets[0]) or "?", literal(a.value)) for a in assignments]


def _names_to_ints(pairs: Iterable[tuple[Value, list[Value]]]) -> dict[str, int]:
    """The pairs as a mapping, whichever way round; empty unless each joins a name and an int."""
    mapping: dict[str, int] = {}
    for key, results in pairs:
        result = results[0] if results else None
        word, number = (key, result) if isinstance(key, str) else (result, key)
        if type(word) is type(number) is int and word == number:
            continue
        if not isinstance(word, str) or type(number) is not int:
            return {}
        if mapping.setdefault(word, number) != number:
            return {}
    return mapping
