"""The missing twin of a guide: the other page, with its prose drafted and its code in place."""

from __future__ import annotations

from pathlib import Path

from doclint.editing.drafts.translator import DraftWriter, Translator
from doclint.editing.splices import Lines, spliced
from doclint.files.trees import is_listed
from doclint.history.project import Project
from doclint.languages.detection import language_of
from doclint.model.doc import HEADING, walk
from doclint.model.errors import DoclintError, InputError
from doclint.model.finding import Edit
from doclint.model.text import Side, other_side
from doclint.readers.guides.document import read_guide
from doclint.readers.guides.twins import SUFFIXES, Twins


class TwinScaffold:
    """It takes the path of either page of a guide, where `Scaffold` takes an API's name."""

    def __init__(self, project: Project, translator: Translator) -> None:
        self._project, self._translator = project, translator

    def text(self, name: str) -> str:
        path, side, _ = self._pages(name)
        try:
            source = self._project.workspace.text("docs", path)
            doc = read_guide(source, side, path, self._project.preset)
        except InputError as error:
            raise DoclintError(*error.words) from None
        writer = DraftWriter(self._translator, path, other_side(side), ())
        # A mark would make a title of reStructuredText longer than its underline.
        prose = [
            block
            for section in doc.sections
            for block in walk(section.blocks)
            if block.sentences and not (block.name == HEADING and path.endswith(".rst"))
            if any(language_of(sentence.plain.value) == side for sentence in block.sentences)
        ]
        edits = self._translator.with_answers(
            lambda: [Edit(block.text.span(), writer.prose(block.text)) for block in prose]
        )
        return spliced(source, map(Lines(source).splice, edits))

    def existing_page(self, name: str) -> str | None:
        twin = self._pages(name)[2]
        return twin if twin in self._project.workspace.docs.paths() else None

    def location(self, name: str) -> Path:
        path, workspace = self._pages(name)[2], self._project.workspace
        location = Path(workspace.shown_path("docs", path))
        if not is_listed(path.split("/")) or not path.endswith(SUFFIXES):
            raise DoclintError(
                f"cannot write {location}: it is no page of the docs; see `[guides]`",
                f"无法写入 {location}：它不是文档目录中的页面；请检查 `[guides]`",
            )
        self._project.settings.access.use_file(location)
        return location

    def _pages(self, name: str) -> tuple[str, Side, str]:
        """The page to start from, its language, and its twin."""
        workspace, twins = self._project.workspace, self._project.preset.derive(Twins)
        for tree, path in workspace.files_at(Path(name).absolute()):
            if tree == "docs" and (twin := twins.of(path)):
                if path in workspace.docs.paths():
                    return path, twin.side, twin.other
                if twin.other in workspace.docs.paths():
                    return twin.other, other_side(twin.side), path
        raise DoclintError(f"{name} is no page of a guide", f"{name} 不是指南的页面")
