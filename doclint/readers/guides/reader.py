"""The reader of twin pages. A guide is named by the path of its Chinese page."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from doclint.files.workspace import Workspace
from doclint.languages.detection import HAN_CHARACTER
from doclint.model.code import Definition
from doclint.model.doc import Doc
from doclint.model.errors import InputError
from doclint.model.finding import Words
from doclint.model.page import Declaration, FileForm, Page
from doclint.model.preset import Preset
from doclint.model.text import Markup, Span, Text
from doclint.readers.guides.twins import Twins
from doclint.readers.protocol import ApiTexts, Reader

_DECLARES_API = re.compile(r"^[ \t]*\.\. +py:(?:function|class|method)::", re.MULTILINE)
_LEAST_CHINESE = 100
"""Fewer characters may be a sample, or the name of the language."""
_STUB_SHARE = 0.15
_STUB_SIZE = 300
"""A page under this many bytes, and under that share of its twin, only holds a place."""


@dataclass(slots=True, eq=False)
class GuideDeclaration(Declaration):
    """It holds the pages as they are written: they are parsed only when the guide is checked."""

    english: tuple[str, str] = ("", "")
    """The path and the text, which is empty for a page that is absent or a stub."""
    chinese: str = ""


class GuideReader:
    needs_source = False

    def __init__(self, preset: Preset, form: FileForm, of_api_pages: Reader) -> None:
        self.form, self._preset, self._of_api_pages = form, preset, of_api_pages
        self._twins = preset.derive(Twins)

    def claims(self, path: str) -> bool:
        return path.endswith(".rst") == (self.form == "rst") and self._twins.of(path) is not None

    def read(self, workspace: Workspace, path: str) -> Page:
        """The English page declares the guide only while there is no Chinese one."""
        twin, text = self._twins.of(path), workspace.text("docs", path)
        assert twin is not None
        is_english = twin.side == "en"
        if self.form == "rst" and not is_english and _DECLARES_API.search(text):
            return self._of_api_pages.read(workspace, path)
        other, markup = _text(workspace, twin.other), self._markup(is_english)
        page = Page(path, includes=(twin.other,), markup=markup)
        if is_english and other != "":
            return page
        if other is None:
            return page  # The twin's own reading reports why.
        en, zh = (text, other) if is_english else (other, text)
        en_path, name = (path, twin.other) if is_english else (twin.other, path)
        declaration = GuideDeclaration(
            name=name,
            kind="guide",
            head=Text.at("", twin.side, path),
            directive=None,
            signature=None,
            doc=Doc("zh"),
            span=_whole(text, Text.at("", twin.side, path).span()),
            twin=_whole(other, Text.at("", "en", en_path).span()) if other else None,
            english=(en_path, "" if _is_stub(en, zh) or _is_chinese_copy(en, zh) else en),
            chinese="" if _is_stub(zh, en) or not HAN_CHARACTER.search(zh) else zh,
        )
        return replace(page, declarations=(declaration,))

    def _markup(self, is_english: bool) -> Markup:
        """The rules on reStructuredText take every page for Chinese."""
        return "markdown" if self.form == "markdown" else "unknown" if is_english else "rst"

    def texts(self, declaration: Declaration, code: Definition | None) -> ApiTexts:
        from doclint.readers.guides.document import read_guide

        if not isinstance(declaration, GuideDeclaration):
            return self._of_api_pages.texts(declaration, code)
        path, english = declaration.english
        return ApiTexts(
            read_guide(english, "en", path, self._preset),
            read_guide(declaration.chinese, "zh", declaration.name, self._preset),
        )

    def notices(self, workspace: Workspace) -> Iterable[Words]:
        return ()


def _text(workspace: Workspace, path: str) -> str | None:
    """Empty if there is no such page, and None if it cannot be read."""
    try:
        return workspace.text("docs", path) or "\n"
    except InputError as error:
        return "" if error.is_absence else None


def _whole(text: str, start: Span) -> Span:
    return start._replace(
        end_line=text.count("\n") + 1, end_column=len(text.rpartition("\n")[2]) + 1
    )


def _is_chinese_copy(english: str, chinese: str) -> bool:
    """As a link to the Chinese page is."""
    return english == chinese and len(HAN_CHARACTER.findall(english)) >= _LEAST_CHINESE


def _is_stub(text: str, twin: str) -> bool:
    return len(text.encode(errors="replace")) < min(
        _STUB_SIZE, _STUB_SHARE * len(twin.encode(errors="replace"))
    )
