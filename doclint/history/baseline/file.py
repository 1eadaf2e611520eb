"""The baseline's file: JSON with one sorted entry to a line, so that git can merge it."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from doclint.compare.faults import Fault
from doclint.files.state import read_state, state_error, write_state
from doclint.history.baseline.migration import migrated
from doclint.model.errors import DoclintError
from doclint.model.finding import SEVERITIES, Part, Words
from doclint.model.text import SIDES

VERSION = 2
WHAT = Words("baseline", "基线")
_CONFLICT = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)
_REQUIRED = Fault._fields[:5]
_OPTIONAL = ("severity", "omitted", "quoted", "text")


@dataclass(frozen=True)
class Baseline:
    counts: Counter[Fault]
    """How many findings each fault accounts for."""
    pages: dict[str, int] = field(default_factory=dict)
    """For an API that several pages declare, how many. A run that sees fewer sees only a part."""
    rules: frozenset[str] | None = None
    """The rules whose findings it has recorded; None in an older file, which does not say."""
    version: int = field(default=VERSION, compare=False)
    """Of the file that was read."""

    @classmethod
    def load(cls, path: Path) -> Baseline:
        """Raises `DoclintError` for a file that is absent, broken or of a later version."""
        document = _document(path)
        counts: Counter[Fault] = Counter()
        pages: dict[str, int] = {}
        for number, entry in enumerate(document["entries"], 1):
            if problem := _entry_problem(entry):
                raise state_error(
                    WHAT, path, f"entry {number}{problem}", f"第 {number} 条{problem.zh}"
                )
            fault = Fault._make([*(entry.get(name, "") for name in Fault._fields[:-1]), ()])
            if document["version"] == 1:
                fault = migrated(fault._replace(omitted=entry.get("text", "")))
            else:
                fault = fault._replace(parts=tuple(Part(*it) for it in entry.get("parts", ())))
            if entry.get("pages", 1) > 1:
                pages[fault.api] = entry["pages"]
            # A merge that kept both sides can repeat a line.
            counts[fault] = max(counts[fault], entry.get("count", 1))
        listed = document.get("rules")
        rules = frozenset(map(str, listed)) if isinstance(listed, list) else None
        return cls(counts, pages, rules, document["version"])

    def save(self, path: Path) -> None:
        lines = [self._line(fault) for fault in sorted(self.counts)]
        entries = ",\n".join(lines) + "\n" * bool(lines)
        rules = "" if self.rules is None else f'"rules": {json.dumps(sorted(self.rules))}, '
        write_state(path, f'{{"version": {VERSION}, {rules}"entries": [\n{entries}]}}\n', WHAT)

    def _line(self, fault: Fault) -> str:
        fields = {k: value for k, value in fault._asdict().items() if value or k in _REQUIRED}
        numbers = {"count": self.counts[fault], "pages": self.pages.get(fault.api, 1)}
        unusual = {name: number for name, number in numbers.items() if number > 1}
        return json.dumps(fields | unusual, ensure_ascii=False)


def _document(path: Path) -> dict[str, Any]:
    document = _read_json(path)
    if not isinstance(document, dict) or type(version := document.get("version")) is not int:
        raise _no_baseline(path, "it has no version number", "其中没有版本号")
    if not 1 <= version <= VERSION:
        later = version > VERSION
        raise state_error(
            WHAT,
            path,
            f"it has version {version}, and this doclint reads {VERSION}"
            + "; upgrade doclint" * later,
            f"其版本为 {version}，而当前 doclint 只能读取版本 {VERSION}"
            + "；请升级 doclint" * later,
        )
    if not isinstance(document.get("entries"), list):
        raise _no_baseline(path, "it has no list of entries", "其中没有条目列表")
    return document


def _no_baseline(path: Path, english: str, chinese: str) -> DoclintError:
    return state_error(
        WHAT, path, f"not a doclint baseline: {english}", f"这不是 doclint 的基线：{chinese}"
    )


def _read_json(path: Path) -> object:
    if not os.path.lexists(path):
        problem = (
            "there is no such file; write it with --update-baseline",
            "文件不存在；请用 --update-baseline 生成",
        )
        raise state_error(WHAT, path, *problem)
    text = read_state(path, WHAT)
    if not text.strip():
        problem = (
            "the file is empty; delete it and write it anew with --update-baseline",
            "文件为空；请删除后用 --update-baseline 重新生成",
        )
        raise state_error(WHAT, path, *problem)
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        problem = "it holds an unresolved merge conflict", "其中有未解决的合并冲突"
        raise state_error(WHAT, f"{path}:{line}", *problem)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place, cause = f"{path}:{error.lineno}:{error.colno}", error.msg.removesuffix(" at")
        problem = f"not valid JSON: {cause}", f"不是有效的 JSON：{cause}"
        raise state_error(WHAT, place, *problem) from None
    except (RecursionError, ValueError):
        problem = "its JSON is nested too deeply or holds a huge number", "JSON 嵌套过深或数字过大"
        raise _no_baseline(path, *problem) from None


def _is_part(part: object) -> bool:
    return isinstance(part, list) and list(map(type, part)) == [str] * len(Part._fields)


def _entry_problem(entry: object) -> Words | None:
    if not isinstance(entry, dict):
        return Words(" must be an object", "必须是对象")
    for name in (*_REQUIRED, *_OPTIONAL):
        if not isinstance(entry.get(name, "" if name in _OPTIONAL else None), str):
            return Words(f" lacks the string {name!r}", f"缺少字符串 {name!r}")
    if entry.get("severity", "error") not in SEVERITIES:
        return Words(
            ": severity must be info, warning or error", "的 severity 必须是 info、warning 或 error"
        )
    if entry["side"] not in (*SIDES, "both"):
        return Words(": side must be en, zh or both", "的 side 必须是 en、zh 或 both")
    parts = entry.get("parts", [])
    if not isinstance(parts, list) or not all(map(_is_part, parts)):
        return Words(": each part must be four strings", "的 parts 每项必须是四个字符串")
    for name in ("count", "pages"):
        if type(number := entry.get(name, 1)) is not int or number < 1:
            return Words(f": {name} must be a positive integer", f"的 {name} 必须是正整数")
    return None
