"""Adding to a team's YAML file. The parser says where; the text that is there stays as it is."""

from __future__ import annotations

from pathlib import Path
from textwrap import indent

import yaml

from doclint.model.errors import DoclintError


class YamlFile:
    """Its last document. Raises `DoclintError` for a text that is no mapping."""

    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text = path, text if text.endswith("\n") or not text else f"{text}\n"
        try:
            documents = list(yaml.compose_all(self._text, yaml.SafeLoader))
        except yaml.YAMLError as error:
            cause = " ".join(str(error).split())
            raise DoclintError(
                f"{path}: not valid YAML: {cause}", f"{path}: 不是有效的 YAML：{cause}"
            ) from None
        self._root = documents[-1] if documents and documents[-1].value else None
        if self._root and not isinstance(self._root, yaml.MappingNode):
            raise DoclintError(f"{path} holds no mapping", f"{path} 的内容不是映射")

    def node(self, key: str) -> yaml.Node | None:
        return next((value for name, value in self._pairs() if name.value == key), None)

    def words(self, key: str) -> list[str]:
        """Every scalar under a key of the top level."""
        words, waiting, seen = [], [self.node(key)], set()
        while waiting:
            node = waiting.pop()
            if isinstance(node, yaml.ScalarNode):
                words.append(node.value)
            elif node is not None and id(node) not in seen:  # An alias can lead in a circle.
                seen.add(id(node))
                waiting += reversed(node if isinstance(node, tuple) else node.value)
        return words

    def with_key(self, addition: str) -> str:
        """With more keys at the end."""
        if self._root is None:
            return self._checked(self._text + addition, addition)
        end, margin = self._root.end_mark, " " * self._root.start_mark.column
        return self._spliced(end.index - end.column, f"\n{indent(addition, margin)}", addition)

    def with_item(self, key: str, item: str) -> str:
        """With an item at the start of a key's list, at the indentation that the list has."""
        items = self.node(key)
        if items is None:
            return self.with_key(f"{key}:\n{indent(item, '  ')}")
        start = items.start_mark
        if items.value:
            return self._spliced(start.index - start.column, indent(item, " " * start.column), item)
        self._text = self._text[: start.index] + self._text[items.end_mark.index :]
        return self._spliced(self._text.index("\n", start.index) + 1, indent(item, "  "), item)

    def _pairs(self) -> list[tuple[yaml.Node, yaml.Node]]:
        return self._root.value if self._root else []

    def _spliced(self, at: int, text: str, addition: str) -> str:
        return self._checked(self._text[:at] + text + self._text[at:], addition)

    def _checked(self, text: str, addition: str) -> str:
        """Lines cannot go into a list or a mapping that is written in brackets."""
        try:
            keys = [name.value for name, _ in YamlFile(self._path, text)._pairs()]
        except DoclintError:
            keys = []
        if not keys or not all(name.value in keys for name, _ in self._pairs()):
            raise DoclintError(
                f"cannot add to {self._path} as it is written; add this to it:\n{addition}",
                f"无法按 {self._path} 现有的写法添加内容，请手动添加：\n{addition}",
            )
        return text
