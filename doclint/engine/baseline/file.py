"""The baseline's file: JSON with one sorted entry to a line, so that git can merge it."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from doclint.files.atomic import write_atomically
from doclint.files.decoding import decode
from doclint.model.errors import DoclintError, InputError
from doclint.model.finding import Finding

VERSION = 1
MAX_BYTES = 64 * 2**20
_CONFLICT = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)


class Fault(NamedTuple):
    """What makes two findings the same fault. Paths, lines and wording have no part in it."""

    api: str
    rule: str
    where: str
    side: str
    key: str

    @classmethod
    def of(cls, finding: Finding) -> Fault:
        return cls(finding.api, finding.rule, finding.where, finding.side, finding.key)


@dataclass(frozen=True)
class Baseline:
    counts: Counter[Fault]
    """How many findings each fault accounts for."""
    pages: dict[str, int] = field(default_factory=dict)
    """For an API that several pages declare, how many. A run that sees fewer sees only a part."""

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> Baseline:
        return cls(Counter(map(Fault.of, findings)))

    @classmethod
    def load(cls, path: Path) -> Baseline:
        """Raises `DoclintError` for a file that is absent, broken or of a later version."""
        counts: Counter[Fault] = Counter()
        pages: dict[str, int] = {}
        for number, entry in enumerate(_entries(path), 1):
            fault, count, declared = _parse_entry(entry, f"baseline {path}: entry {number}")
            if declared > 1:
                pages[fault.api] = declared
            # A merge that kept both sides can repeat a line.
            counts[fault] = max(counts[fault], count)
        return cls(counts, pages)

    def save(self, path: Path) -> None:
        lines = [self._line(fault) for fault in sorted(self.counts)]
        entries = ",\n".join(lines) + "\n" * bool(lines)
        text = f'{{"version": {VERSION}, "entries": [\n{entries}]}}\n'
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # The escape of an undecodable file name's lone surrogate is valid JSON too.
            write_atomically(path, text.encode(errors="backslashreplace"))
        except OSError as error:
            raise DoclintError(f"cannot write the baseline {path}: {error.strerror}") from None

    def _line(self, fault: Fault) -> str:
        numbers = {"count": self.counts[fault], "pages": self.pages.get(fault.api, 1)}
        unusual = {name: number for name, number in numbers.items() if number > 1}
        return json.dumps(fault._asdict() | unusual, ensure_ascii=False)


def _entries(path: Path) -> list[object]:
    document = _read_json(path)
    if not isinstance(document, dict) or type(version := document.get("version")) is not int:
        raise DoclintError(f"baseline {path}: not a doclint baseline: it has no version number")
    if version != VERSION:
        advice = "; upgrade doclint" if version > VERSION else ""
        raise DoclintError(
            f"baseline {path}: it has version {version}, and this doclint reads {VERSION}{advice}"
        )
    if not isinstance(entries := document.get("entries"), list):
        raise DoclintError(f"baseline {path}: not a doclint baseline: it has no list of entries")
    return entries


def _read_json(path: Path) -> object:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise DoclintError(f"baseline {path}: over the limit of {MAX_BYTES // 2**20} MiB")
        if not path.is_file():
            raise DoclintError(f"baseline {path}: it is not a regular file")
        return json.loads(decode(str(path), path.read_bytes()).text)
    except FileNotFoundError:
        problem = ": there is no such file; write it with --update-baseline"
    except OSError as error:
        problem = f": {error.strerror}"
    except InputError as error:
        problem = f":{error.line}: {error.reason}"
    except json.JSONDecodeError as error:
        problem = _syntax_problem(error)
    except (RecursionError, ValueError):
        problem = ": not a doclint baseline: its JSON is nested too deeply or holds a huge number"
    raise DoclintError(f"baseline {path}{problem}")


def _syntax_problem(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return ": the file is empty; delete it and write it anew with --update-baseline"
    if conflict := _CONFLICT.search(error.doc):
        line = error.doc.count("\n", 0, conflict.start()) + 1
        return f":{line}: it holds an unresolved merge conflict"
    return f":{error.lineno}:{error.colno}: not valid JSON: {error.msg.removesuffix(' at')}"


def _parse_entry(entry: object, place: str) -> tuple[Fault, int, int]:
    if not isinstance(entry, dict):
        raise DoclintError(f"{place} must be an object")
    for name in Fault._fields:
        if not isinstance(entry.get(name), str):
            raise DoclintError(f"{place} lacks the string {name!r}")
    count, pages = entry.get("count", 1), entry.get("pages", 1)
    for name, number in (("count", count), ("pages", pages)):
        if type(number) is not int or number < 1:
            raise DoclintError(f"{place}: {name} must be a positive integer")
    return Fault(*(entry[name] for name in Fault._fields)), count, pages
