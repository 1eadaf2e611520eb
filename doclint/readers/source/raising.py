"""Proving that a body raises for some value of a parameter, whatever else is passed.

The body is stepped through with that one value known. Where a test cannot be decided, both ways
are taken. Anything that is not understood counts as letting the value through.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from doclint.model.code import Value
from doclint.readers.source.body import FunctionBody, literal, nodes_in
from doclint.readers.source.syntax import dotted

OTHER = object()
"""A value that equals no literal of the body."""
_UNKNOWN = object()

_Known = dict[str, object]


class _MayReturn(Exception):
    """Some way through the body may return."""


class _Raises(Exception):
    """The expression under way is sure to raise."""


def always_raises(body: FunctionBody, parameter: str, value: object) -> bool:
    try:
        return _BodyEvaluator(body).block(body.statements, {parameter: value}) is None
    except _MayReturn:
        return False


class _BodyEvaluator:
    def __init__(self, body: FunctionBody) -> None:
        self._body = body

    def block(self, statements: Sequence[ast.stmt], known: _Known) -> _Known | None:
        """What is known after the statements; None if every way through them raises."""
        for statement in statements:
            try:
                after = self._statement(statement, known)
            except _Raises:
                return None
            if after is None:
                return None
            known = after
        return known

    def _statement(self, node: ast.stmt, known: _Known) -> _Known | None:
        if isinstance(node, ast.Raise):
            return None
        if isinstance(node, ast.Assert):
            return None if self._truth(node.test, known) is False else known
        if isinstance(node, ast.Return):
            self._value(node.value, known)
            raise _MayReturn
        if isinstance(node, ast.If):
            truth = self._truth(node.test, known)
            ways = [(node.body, truth is not False), (node.orelse, truth is not True)]
            return _common([self.block(way, known) for way, is_open in ways if is_open])
        if isinstance(node, ast.Match):
            return self._match(node, known)
        if isinstance(node, ast.Assign):
            value = self._value(node.value, known)
            known = _without_stores(node.targets, known)
            name = dotted(node.targets[0])
            return {**known, name: value} if name and value is not _UNKNOWN else known
        if isinstance(node, ast.Expr):
            return known
        if any(isinstance(inner, ast.Return) for inner in nodes_in(node)):
            raise _MayReturn
        return _without_stores([node], known)

    def _match(self, node: ast.Match, known: _Known) -> _Known | None:
        subject = self._value(node.subject, known)
        ends = []
        for case in node.cases:
            values = pattern_values(case.pattern)
            decided = values is not None and subject is not _UNKNOWN
            if decided and subject not in (values or ()):
                continue
            ends.append(self.block(case.body, known))
            takes_all = isinstance(case.pattern, ast.MatchAs) and case.pattern.pattern is None
            if (decided or takes_all) and case.guard is None:
                return _common(ends)
        return _common([*ends, known])

    def _value(self, node: ast.expr | None, known: _Known) -> object:
        if values := literal(node):
            return values[0]
        if isinstance(node, ast.Subscript):
            return self._look_up(node.value, self._value(node.slice, known), None)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            arguments = [self._value(argument, known) for argument in node.args[:2]]
            if node.func.attr == "get" and arguments:
                return self._look_up(node.func.value, arguments[0], [*arguments, None][1:2])
        return known.get(dotted(node) or "", _UNKNOWN)

    def _look_up(self, holder: ast.expr, key: object, default: list[object] | None) -> object:
        table, keys = self._body.table(holder), self._body.members(holder)
        if key is _UNKNOWN or not isinstance(table, ast.Dict) or keys is None:
            return _UNKNOWN
        for candidate, value in zip(keys, table.values, strict=True):
            if candidate == key:
                return [*literal(value), _UNKNOWN][0]
        if default is None:
            raise _Raises
        return default[0]

    def _truth(self, node: ast.expr, known: _Known) -> bool | None:
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            truth = self._truth(node.operand, known)
            return None if truth is None else not truth
        if isinstance(node, ast.BoolOp):
            decisive = isinstance(node.op, ast.Or)
            open_question = False
            for operand in node.values:
                try:
                    truth = self._truth(operand, known)
                except _Raises:
                    return None  # The operands before it may keep it from running.
                if truth is decisive:
                    return decisive
                open_question |= truth is None
            return None if open_question else not decisive
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            truth = self._holds(node, known)
            negated = isinstance(node.ops[0], ast.NotEq | ast.NotIn | ast.IsNot)
            return None if truth is None else truth != negated
        value = self._value(node, known)
        return None if value is _UNKNOWN or value is OTHER else bool(value)

    def _holds(self, node: ast.Compare, known: _Known) -> bool | None:
        """The comparison without its `not`."""
        left = self._value(node.left, known)
        if left is _UNKNOWN:
            return None
        if isinstance(node.ops[0], ast.In | ast.NotIn):
            members = self._body.members(node.comparators[0])
            return None if members is None else left in members
        right = self._value(node.comparators[0], known)
        is_equality = isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.Is | ast.IsNot)
        return left == right if is_equality and right is not _UNKNOWN else None


def pattern_values(pattern: ast.pattern) -> list[Value] | None:
    """The literals of `case "a" | "b"`; None for any other pattern."""
    options = pattern.patterns if isinstance(pattern, ast.MatchOr) else [pattern]
    values: list[Value] = []
    for option in options:
        if isinstance(option, ast.MatchSingleton):
            values.append(option.value)
        elif isinstance(option, ast.MatchValue) and literal(option.value):
            values += literal(option.value)
        else:
            return None
    return values


def _without_stores(nodes: Sequence[ast.AST], known: _Known) -> _Known:
    names = (n for n in nodes_in(*nodes) if isinstance(n, (ast.Name, ast.Attribute)))
    stored = {dotted(name) for name in names if isinstance(name.ctx, ast.Store)}
    return {name: value for name, value in known.items() if name not in stored}


def _common(ends: Sequence[_Known | None]) -> _Known | None:
    reached = [end for end in ends if end is not None]
    if not reached:
        return None
    first, *others = reached
    return {k: v for k, v in first.items() if all(end.get(k, _UNKNOWN) == v for end in others)}
