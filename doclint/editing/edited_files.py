"""One round of edits to one file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from doclint.editing.catalogue_file import CatalogueFile
from doclint.editing.page_file import PageFile
from doclint.editing.python_file import PythonFile
from doclint.editing.splices import Claims, Lines, Refusal, Splice, spliced
from doclint.files.decoding import Decoded, decode
from doclint.history.project import Project
from doclint.model.finding import Edit, Finding, Words
from doclint.model.page import FileForm
from doclint.model.text import File
from doclint.readers.registry import form_of


class OfferedFix(NamedTuple):
    """The edits that one finding has for one file. They are made all together or not at all."""

    finding: Finding
    edits: tuple[Edit, ...]


class EditTask(NamedTuple):
    file: File
    data: bytes
    form: FileForm | None
    offers: tuple[OfferedFix, ...]


def task_for(project: Project, file: File, offers: Sequence[OfferedFix] = ()) -> EditTask:
    form = form_of(file[1], project.preset)
    return EditTask(file, project.workspace.data(*file), form, tuple(offers))


@dataclass
class Edited:
    """An offer that is neither taken nor refused overlaps another, and waits for the next round."""

    file: File
    data: bytes
    taken: list[Finding] = field(default_factory=list)
    refused: list[tuple[Finding, Words]] = field(default_factory=list)


class _PlainFile(NamedTuple):
    """Any text is valid Markdown, so only the comparison of the model can refuse an edit."""

    raw: str

    def edited(self, splices: Sequence[Splice]) -> str:
        return spliced(self.raw, splices)


_EDITORS: dict[FileForm, Callable[[str], PythonFile | CatalogueFile | PageFile | _PlainFile]] = {
    "markdown": _PlainFile,
    "python": PythonFile,
    "gettext": CatalogueFile,
    "rst": PageFile,
}
_Batch = dict[tuple[Splice, ...], list[Finding]]


def identity(finding: Finding) -> object:
    """What a finding keeps while the text round it moves."""
    return finding.rule, finding.api, finding.where, finding.key


class _OpenFile:
    """A file that takes splices as its format allows. Raises `Refusal`."""

    def __init__(self, task: EditTask) -> None:
        (_, path), data, form, _ = task
        if form is None:
            raise Refusal("doclint does not know its markup", "doclint 不知道它使用哪种标记")
        self._decoded = decode(path, data)
        self._encoding = _narrowest_encoding(self._decoded)
        raw = self._decoded.raw
        if self._bytes(raw) != data:
            raise Refusal("saving it would change other bytes", "保存会改变其他字节")
        self.lines = Lines(raw)
        self._document = _EDITORS[form](raw)

    def edited(self, splices: Sequence[Splice]) -> bytes:
        return self._bytes(self._document.edited(splices))

    def _bytes(self, raw: str) -> bytes:
        return self._decoded.bom + _encoded(raw, self._encoding)


def edited_file(task: EditTask, edits: Sequence[Edit]) -> bytes:
    """The file with all the edits, as `doclint fix` would write it. Raises `Refusal`."""
    opened = _OpenFile(task)
    return opened.edited(_splices(edits, opened.lines))


def edit_file(task: EditTask) -> Edited:
    result = Edited(task.file, task.data)
    try:
        opened = _OpenFile(task)
    except Refusal as refusal:
        result.refused = [(offer.finding, refusal.reason) for offer in task.offers]
        return result
    accepted: list[Splice] = []

    def attempt(splices: list[Splice]) -> None:
        result.data = opened.edited([*accepted, *splices])
        accepted.extend(splices)

    batch = _without_overlaps(task.offers, opened.lines, result)
    if batch:
        _take_all_that_hold(batch, attempt, result)
    return result


def _without_overlaps(offers: Sequence[OfferedFix], lines: Lines, result: Edited) -> _Batch:
    """Safe fixes go first. Findings with the very same edits share them."""
    batch: _Batch = {}
    claims = Claims()
    for finding, edits in sorted(offers, key=_precedence):
        try:
            splices = _splices(edits, lines)
        except Refusal as refusal:
            result.refused.append((finding, refusal.reason))
            continue
        if splices in batch or claims.take(splices, finding.rule):
            batch.setdefault(splices, []).append(finding)
    return batch


def _precedence(offer: OfferedFix) -> tuple[object, ...]:
    finding = offer.finding
    is_safe = finding.fix is not None and finding.fix.safe
    return not is_safe, offer.edits[0].span, finding.code or finding.locations[0], finding.locations


def _splices(edits: Sequence[Edit], lines: Lines) -> tuple[Splice, ...]:
    splices = sorted(dict.fromkeys(map(lines.splice, edits)), key=lambda splice: splice[:2])
    if any(a.end > b.start for a, b in pairwise(splices)):
        raise Refusal("the edits of the fix overlap", "同一修复的各处修改互相重叠")
    return tuple(splices)


def _take_all_that_hold(
    batch: _Batch, attempt: Callable[[list[Splice]], None], result: Edited
) -> None:
    """Try all at once, and halve the batch to single out what is refused."""
    try:
        attempt([splice for splices in batch for splice in splices])
    except Refusal as refusal:
        items = list(batch.items())
        if len(items) == 1:
            result.refused += [(finding, refusal.reason) for finding in items[0][1]]
            return
        for half in (items[: len(items) // 2], items[len(items) // 2 :]):
            _take_all_that_hold(dict(half), attempt, result)
    else:
        result.taken += [finding for findings in batch.values() for finding in findings]


def _encoded(raw: str, encoding: str) -> bytes:
    try:
        return raw.encode(encoding)
    except UnicodeError:
        raise Refusal(
            f"its encoding, {encoding}, cannot hold the new text",
            f"文件编码 {encoding} 无法表示新的文字",
        ) from None


def _narrowest_encoding(file: Decoded) -> str:
    """A GBK file is read as GB18030, but the tools that it is meant for may know only GBK."""
    is_gbk = file.encoding == "gb18030" and (
        file.raw.encode("gbk", "replace") == file.raw.encode("gb18030")
    )
    return "gbk" if is_gbk else file.encoding
