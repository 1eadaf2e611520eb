"""Text that a call attaches to a name, as `add_chinese_doc("Queue.put", "放入任务。")` does."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from doclint.model.preset import Preset
from doclint.model.text import Side
from doclint.readers.attached import attached_table, attaching_functions
from doclint.readers.source.statements import assignments, flattened
from doclint.readers.source.syntax import dotted, last_part, string


class AttachingCall(NamedTuple):
    name: str
    """The API's full name."""
    side: Side
    written_name: ast.expr
    text: ast.expr


def attaching_calls(tree: ast.Module, module: str, preset: Preset) -> Iterator[AttachingCall]:
    """A name starts at the module that the call, or a `partial` behind it, is given."""
    keyword, functions = attached_table(preset).module_keyword, preset.derive(attaching_functions)
    holders: dict[str | None, str | None] = {}
    for statement, _ in flattened(tree.body):
        for target, value in assignments(statement):
            if isinstance(value, ast.Call):
                holders[dotted(target)] = _module_given(value, keyword)
        call = statement.value if isinstance(statement, ast.Expr) else None
        if not (
            isinstance(call, ast.Call) and len(call.args) > 1 and all(map(string, call.args[:2]))
        ):
            continue
        function, name = dotted(call.func), string(call.args[0]) or ""
        holder = _module_given(call, keyword) or holders.get(function) or module.partition(".")[0]
        for side, pattern in functions.items():
            if pattern.fullmatch(last_part(function or "")):
                whole = name if name.startswith(f"{holder}.") else f"{holder}.{name}"
                yield AttachingCall(whole, side, call.args[0], call.args[1])


def _module_given(call: ast.Call, keyword: str) -> str | None:
    """As `lib.tools`, or as `import_module("lib.tools")`."""
    value = next((it.value for it in call.keywords if it.arg == keyword), None)
    if isinstance(value, ast.Call):
        return string(value.args[0]) if value.args else None
    return dotted(value) if value else None
