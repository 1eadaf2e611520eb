"""Finding an API for a new page, and the place for that page among the others."""

from __future__ import annotations

import posixpath
from collections import Counter
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from doclint.config.dialect import dialect_of, fill
from doclint.config.settings import Scope
from doclint.editing.drafts.originals import has_escapes
from doclint.editing.drafts.translator import DraftWriter, Translator
from doclint.editing.new.page import ApiToWrite, write_page
from doclint.editing.verifying import MARK_RULES
from doclint.files.atomic import create_file
from doclint.files.trees import TEXT_FILES, folders_of
from doclint.history.project import Project
from doclint.model.code import Region
from doclint.model.errors import DoclintError, InputError
from doclint.model.finding import Words
from doclint.readers.pages.layout import layout_of
from doclint.readers.pages.naming import name_from_path
from doclint.readers.pages.reader import page_paths, read_page
from doclint.readers.registry import reader_for

_UNREADABLE = {"module": Words("a module", "模块"), "attribute": Words("a value", "一个值")}


class Scaffold:
    def __init__(self, project: Project, translator: Translator) -> None:
        """Raises `DoclintError` for a project that keeps its Chinese in another form than pages."""
        self._project = project
        self._translator = translator
        self._preset = project.preset
        readers = [reader_for(path, self._preset) for path in project.page_paths()]
        if (
            self._pages == []
            and project.settings.docs
            and any(r and not r.needs_source for r in readers)
        ):
            raise DoclintError(
                "`new` writes reStructuredText pages, and this project keeps its Chinese otherwise",
                "`new` 只生成 reStructuredText 页面，而此项目的中文以其他形式存放",
            )

    def text(self, name: str) -> str:
        """The new page of an API. Raises `DoclintError` if there is nothing to write it from."""
        try:
            api = self._api(name)
            members, suffix = self._members(api), self._twin_suffix(name)
        except InputError as error:
            raise DoclintError(
                f"cannot read {name}: {error}", f"无法读取 {name}：{error.words.zh}"
            ) from None
        translator = self._translator
        while True:
            text = translator.with_answers(lambda: write_page(api, members, self._preset, suffix))
            translated = [it for it in translator.drafted if it.origin != "original"]
            faulty = self._faulty_places(name, text) if translated else set()
            if not translator.reject(it for it in translated if (it.api, it.where) in faulty):
                return text

    def _faulty_places(self, name: str, text: str) -> set[tuple[str, str]]:
        """The APIs and places at which the rules would find fault with the page's prose."""
        path = self.existing_page(name) or self.path(name)
        trial = self._project.branch()
        trial.edit({("docs", path): text})
        findings = trial.check(Scope(apis=(name,)), baseline=False).findings
        # A fault inside a copied original is none of the translations beside it.
        copies = [it.locations[0] for it in findings if it.rule == "untranslated"]
        return {
            (finding.api, finding.where)
            for finding in findings
            if finding.reaches("warning")
            and finding.rule not in MARK_RULES
            and finding.kind not in ("params", "optional", "type")
            and any(
                span.path == path and not any(copy.holds(span) for copy in copies)
                for span in finding.locations
            )
        }

    def location(self, name: str) -> Path:
        """The file for a new page. Raises `DoclintError` if the preset leads to no page's."""
        path, workspace = self.path(name), self._project.workspace
        location = Path(workspace.shown_path("docs", path))
        is_inside = any(it.path_of(location.absolute()) for it in folders_of(workspace.docs))
        if not (is_inside and path.lower().endswith(TEXT_FILES)):
            raise DoclintError(
                f"cannot write {location}: it is no page of the docs; see the preset's [scaffold]",
                f"无法写入 {location}：它不是文档目录中的页面；请检查预设的 [scaffold]",
            )
        self._project.settings.access.use_file(location)
        return location

    def path(self, name: str) -> str:
        """Where the page belongs in the docs: beside most of its module's, if there are any."""
        dialect, layout = dialect_of(self._preset), layout_of(self._preset)
        module, usual = name.rpartition(".")[0], fill(dialect.folder, name)
        folders = Counter(
            posixpath.dirname(path)
            for path in self._pages
            if f".{name_from_path(path, '', layout).rpartition('.')[0]}".endswith(f".{module}")
        )
        folder = folders.most_common(1)[0][0] if folders and usual not in folders else usual
        top, _, below = folder.partition("/")
        root = self._project.workspace.docs.location("")
        if not folders and root and root.name == top and not (root / top).is_dir():
            folder = below  # The docs folder is the package's own.
        return posixpath.join(folder, fill(dialect.file, name + self._twin_suffix(name)))

    def existing_page(self, name: str) -> str | None:
        """The page that declares the API already, whatever its file is called."""
        workspace, short = self._project.workspace, name.rpartition(".")[2]
        for path in self._pages:
            with suppress(InputError):
                if short in workspace.text("docs", path):
                    page = read_page(workspace, path, self._preset)
                    if any(declaration.name == name for declaration in page.declarations):
                        return path
        return None

    def _twin_suffix(self, name: str) -> str:
        module, _, short = name.rpartition(".")
        twin = self._project.locate(f"{module}.{short.lower()}")
        clashes = short != short.lower() and twin.kind == "function"
        return layout_of(self._preset).twin_suffix if clashes else ""

    @cached_property
    def _pages(self) -> list[str]:
        return page_paths(self._project.workspace.docs, self._preset)

    def _api(self, name: str) -> ApiToWrite:
        target = self._project.locate(name)
        if target.status == "missing":
            nearest = self._project.index.nearest(name)
            hint = (
                Words(f"; did you mean {nearest}?", f"；是否应为 {nearest}？")
                if nearest
                else Words("", "")
            )
            raise DoclintError(f"the source has no API {name}{hint}", f"源码中没有 {name}{hint.zh}")
        if target.status == "opaque":
            what = _UNREADABLE.get(
                target.kind or "", Words("native or generated", "原生或生成的对象")
            )
            raise DoclintError(
                f"{name} is {what}: there is no signature to start from",
                f"{name} 是{what.zh}，没有可用的签名",
            )
        code = self._project.index.read(target)
        doc = self._project.english(name)
        escapes = has_escapes(code, doc.span, self._project.workspace)
        writer = DraftWriter(
            self._translator,
            name,
            "zh",
            (doc,),
            reads_escapes=escapes,
            docstring=str(code.docstring or ""),
        )
        return ApiToWrite(name, code, doc, writer)

    def _members(self, api: ApiToWrite) -> list[ApiToWrite]:
        """The documented methods and properties that a class itself defines, in its order."""
        if api.code.kind != "class":
            return []
        members = []
        for member in self._project.index.members(self._project.locate(api.name).name):
            target = self._project.locate(f"{api.name}.{member}")
            own = target.qualname == f"{api.code.qualname}.{member}"
            if own and target.status == "python" and target.kind != "class":
                found = self._api(f"{api.name}.{member}")
                members += [found] if _has_own_text(found, target.regions[0]) else []
        return sorted(members, key=lambda member: member.code.span)


def _has_own_text(member: ApiToWrite, lines: Region) -> bool:
    """An override without a docstring inherits its base's, which has a page of its own."""
    text = member.doc.span
    return text is not None and text.path == lines.path and lines.first <= text.line <= lines.last


def create(file: Path, text: str) -> None:
    """Write a file that must not exist yet, not even as a dangling link."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        create_file(file, text.encode("utf-8", "backslashreplace"))
    except OSError as error:
        taken = isinstance(error, FileExistsError) and Path(error.filename) == file
        cause = Words.alike(str(error.strerror))
        if taken:
            cause = Words(
                "it exists, and a page is never overwritten", "文件已存在，页面绝不会被覆盖"
            )
        raise DoclintError(
            f"cannot write {file}: {cause}", f"无法写入 {file}：{cause.zh}"
        ) from None
