"""The APIs of one Python file, each with the two parts of its docstring."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from doclint.files.trees import any_glob
from doclint.model.code import ApiKind
from doclint.model.doc import PARAMETER_SECTIONS, Doc
from doclint.model.errors import InputError
from doclint.model.page import Declaration, Page
from doclint.model.preset import Preset
from doclint.model.text import SIDES, Side, Span, Text
from doclint.readers.bilingual.calls import attaching_calls
from doclint.readers.bilingual.parts import split_docstring
from doclint.readers.docstrings.reader import parse
from doclint.readers.source.conventions import conventions
from doclint.readers.source.heads import literal_text
from doclint.readers.source.limits import check_file
from doclint.readers.source.modules import module_name
from doclint.readers.source.statements import assignments, flattened
from doclint.readers.source.syntax import FunctionNode, decorator_names, dotted, last_part, string
from doclint.readers.source.syntax import parse as parse_python
from doclint.readers.unread import refuse_traditional

_Definition = FunctionNode | ast.ClassDef
_Docs = dict[Side, Doc]


@dataclass(slots=True, eq=False)
class DocstringDeclaration(Declaration):
    english: Doc | None = None


def declare_module(path: str, source: str, preset: Preset) -> Page:
    try:
        check_file(path, source)
        tree, _ = parse_python(path, source)
    except InputError:
        return Page(path)  # The source reader reports it.
    module = _ModuleReader(path, source, preset)
    declarations = (*module.declarations(tree), *module.attached(tree))
    if any(declaration.doc for declaration in declarations):
        refuse_traditional(path, source)
    return Page(path, declarations, problems=tuple(module.problems))


class _ModuleReader:
    def __init__(self, path: str, source: str, preset: Preset) -> None:
        self.problems: list[InputError] = []
        self._path = path
        self._lines = source.split("\n")
        self._preset = preset
        self._module = module_name(path)
        private = ["_*", "*._*", *(f"{glob}.*" for glob in conventions(preset).private_modules)]
        self._private = any_glob(private)
        self._assigned: dict[str, ast.expr] = {}
        """The strings of `name.__doc__ = ...`, by full name."""

    def declarations(self, tree: ast.Module) -> Iterator[Declaration]:
        for statement, _ in flattened(tree.body):
            for target, value in assignments(statement):
                owner, _, attribute = (dotted(target) or "").rpartition(".")
                if attribute == "__doc__" and value and string(value):
                    self._assigned[f"{self._module}.{owner}"] = value
        docs = self._docs(tree, self._module, frozenset())
        if len(docs) == len(SIDES):
            head = Text.at("", "zh", self._path, tree.body[0].lineno).reading(self._module)
            yield from self._declare(self._module, "module", head, docs, None)
        yield from self._scope(tree.body, self._module, None)

    def attached(self, tree: ast.Module) -> Iterator[Declaration]:
        """The APIs to which calls attach Chinese."""
        calls = {(it.name, it.side): it for it in attaching_calls(tree, self._module, self._preset)}
        for (name, side), call in calls.items():
            if side == "zh":
                english, head = calls.get((name, "en")), self._text(call.written_name, "zh")
                zh = parse(self._text(call.text, "zh"), self._preset)
                en = english and parse(self._text(english.text, "en"), self._preset)
                holder, _, last = name.rpartition(".")
                parent = holder if holder.rpartition(".")[2].lstrip("_")[:1].isupper() else None
                is_class = last.lstrip("_")[:1].isupper()
                yield DocstringDeclaration(
                    name=name,
                    kind="class" if is_class else "method" if parent else "function",
                    head=head,
                    directive=None,
                    signature=None,
                    doc=zh,
                    span=head.span().to(zh.span or head.span()),
                    parent=parent,
                    translated=(1, 1),
                    english=en,
                )

    def _text(self, literal: ast.expr, side: Side) -> Text:
        text = literal_text(self._written(literal))
        return Text(text.value, side, text.path, text.anchors)

    def _scope(
        self, body: Sequence[ast.stmt], holder: str, parent: str | None
    ) -> Iterator[Declaration]:
        for node in _definitions(body):
            name = f"{holder}.{node.name}"
            if isinstance(node, ast.ClassDef):
                yield from self._class(node, name, parent)
            elif not (parent and node.name == "__init__"):
                yield from self._function(node, name, parent, self._docs(node, name, _names(node)))

    def _function(
        self, node: FunctionNode, name: str, parent: str | None, docs: _Docs
    ) -> Iterator[Declaration]:
        kind: ApiKind = "method" if parent else "function"
        if set(map(last_part, decorator_names(node))) & set(conventions(self._preset).properties):
            kind = "property"
        return self._declare(name, kind, self._name(node), docs, parent)

    def _class(self, node: ast.ClassDef, name: str, parent: str | None) -> Iterator[Declaration]:
        """Its constructor's docstring goes on from its own, unless both list the parameters."""
        members = {member.name: member for member in _definitions(node.body)}
        init = members.get("__init__")
        names = _names(init) if isinstance(init, FunctionNode) else frozenset()
        own = self._docs(node, name, names)
        constructor = self._docs(init, f"{name}.__init__", names) if init else {}
        separate = len(own) == len(SIDES) and any(doc.parameters() for doc in own.values())
        docs = own if separate else _joined(own, constructor)
        yield from self._declare(name, "class", self._name(node), docs, parent)
        if separate and isinstance(init, FunctionNode):
            yield from self._function(init, f"{name}.__init__", name, constructor)
        yield from self._scope(node.body, name, name)

    def _declare(
        self, name: str, kind: ApiKind, head: Text, docs: _Docs, parent: str | None
    ) -> Iterator[Declaration]:
        """A docstring in one language is declared only for `coverage`, so only if it is public."""
        both = len(docs) == len(SIDES)
        if both or (docs and not self._private.match(f"{name}.")):
            ends = [doc.span for doc in docs.values() if doc.span]
            yield DocstringDeclaration(
                name=name,
                kind=kind,
                head=head,
                directive=None,
                signature=None,
                doc=docs.get("zh", Doc("zh")),
                span=head.span().to(max(ends, key=lambda span: span.end)),
                parent=parent,
                translated=(int(both), 1),
                english=docs.get("en", Doc("en")),
            )

    def _docs(self, node: ast.Module | _Definition, name: str, names: frozenset[str]) -> _Docs:
        """The languages that its docstring has."""
        first = node.body[0] if node.body else None
        literal = self._assigned.get(name, first.value if isinstance(first, ast.Expr) else None)
        if literal is None or not string(literal):
            return {}
        try:
            texts, problems = split_docstring(literal_text(self._written(literal)), self._preset)
            docs = {side: parse(text, self._preset, names) for side, text in texts.items()}
        except InputError as error:
            self.problems.append(error)
            return {}
        self.problems += problems
        return {side: doc for side, doc in docs.items() if doc}

    def _written(self, node: ast.expr) -> Text:
        # `ast` counts columns in UTF-8 bytes.
        lines = [line.encode() for line in self._lines[node.lineno - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        column = len(lines[0][: node.col_offset].decode()) + 1
        lines[0] = lines[0][node.col_offset :]
        return Text.at(b"\n".join(lines).decode(), "en", self._path, node.lineno, column)

    def _name(self, node: _Definition) -> Text:
        line = self._lines[node.lineno - 1]
        keyword = "class" if isinstance(node, ast.ClassDef) else "def"
        column = max(line.find(node.name, line.find(keyword) + len(keyword)), 0) + 1
        return Text.at(node.name, "zh", self._path, node.lineno, column)


def _definitions(body: Sequence[ast.stmt]) -> list[_Definition]:
    """One to a name: the last that has a docstring, and of a property its getter."""
    found: dict[str, _Definition] = {}
    for node, _ in flattened(body):
        if not isinstance(node, _Definition):
            continue
        accessor = any(name.endswith((".setter", ".deleter")) for name in decorator_names(node))
        known = found.get(node.name)
        if not accessor and not (
            known and ast.get_docstring(known) and not ast.get_docstring(node)
        ):
            found[node.name] = node
    return list(found.values())


def _names(node: FunctionNode) -> frozenset[str]:
    return frozenset(found.arg for found in ast.walk(node.args) if isinstance(found, ast.arg))


def _joined(own: _Docs, constructor: _Docs) -> _Docs:
    """Beside a docstring in both languages, one in a single language gives only its parameters."""
    if not own or not constructor:
        return own or constructor
    joined = {}
    for side in SIDES:
        docs = []
        for source, other in ((own, constructor), (constructor, own)):
            if side in source and len(source) >= len(other):
                docs.append(source[side])
            elif side in source and side in other and not other[side].parameters():
                lists = tuple(s for s in source[side].sections if s.kind in PARAMETER_SECTIONS)
                docs += [Doc(side, source[side].span, lists)] if lists else []
        if docs:
            sections = tuple(section for doc in docs for section in doc.sections)
            joined[side] = Doc(side, _covering([doc.span for doc in docs]), sections)
    return joined


def _covering(spans: Sequence[Span | None]) -> Span:
    known = sorted(span for span in spans if span)
    return known[0].to(known[-1])
