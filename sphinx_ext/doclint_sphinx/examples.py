"""The English examples that COPY-FROM lines stand for."""

from __future__ import annotations

from functools import cache

from doclint.config.settings import Settings
from doclint.engine.pairing import Pairer
from doclint.engine.project import preset_of
from doclint.files.workspace import Workspace
from doclint.model.doc import Block, walk
from doclint.model.errors import InputError
from doclint.readers.source.index import SourceIndex


class Examples:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        preset = preset_of(settings)
        self._pairer = Pairer(workspace, preset, SourceIndex(workspace, preset), settings.aliases)
        self._blocks = cache(self._read)

    def find(self, target: str) -> tuple[str, str] | None:
        """The code and language of `api`, `api:name` or `api:number`; None if there is none."""
        api, _, name = (part.strip() for part in target.replace("：", ":").partition(":"))
        blocks = self._blocks(api)
        named = [block for block in blocks if name and block.name == name]
        numbered = [block for n, block in enumerate(blocks, 1) if str(n) == (name or "1")]
        block = next(iter(named + numbered), None)
        return (block.text.value, block.argument or "python") if block else None

    def _read(self, api: str) -> list[Block]:
        """Those under Examples come first: a description may hold a sketch of the result."""
        try:
            passages = self._pairer.without_page(api).en.passages()
        except InputError:  # The check has reported it.
            return []
        ordered = sorted(passages, key=lambda passage: passage.where != "examples")
        return [b for passage in ordered for b in walk(passage.blocks) if b.kind == "code"]
