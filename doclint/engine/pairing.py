"""Putting a declaration beside its definition."""

from collections.abc import Mapping

from doclint.compare.layers import set_layers_apart
from doclint.files.workspace import Workspace
from doclint.model.code import Target
from doclint.model.doc import Doc
from doclint.model.page import Declaration
from doclint.model.pair import Pair, Status
from doclint.model.preset import Preset
from doclint.readers.source.index import SourceIndex

_STATUS: dict[str, Status] = {"python": "paired", "opaque": "opaque", "missing": "no-source"}


class Pairer:
    def __init__(
        self, workspace: Workspace, preset: Preset, index: SourceIndex, aliases: Mapping[str, str]
    ) -> None:
        self.workspace = workspace
        self.preset = preset
        self.index = index
        self._aliases = sorted(aliases.items(), key=lambda alias: -len(alias[0]))

    def locate(self, name: str) -> Target:
        """Where a name on a page leads. The longest alias that starts the name applies."""
        for shown, real in self._aliases:
            if name == shown or name.startswith(f"{shown}."):
                return self.index.locate(real + name[len(shown) :])
        return self.index.locate(name)

    def pair(self, declaration: Declaration) -> Pair:
        """Raises `InputError` if the definition cannot be read."""
        pair = self._source_side(declaration.name)
        pair.page, pair.zh = declaration, declaration.doc
        if pair.status == "paired":
            from doclint.compare.align.aligner import align

            set_layers_apart(pair.en, pair.zh, self.preset)
            pair.alignment = align(pair.en, pair.zh, self.preset)
        return pair

    def without_page(self, name: str) -> Pair:
        pair = self._source_side(name)
        pair.status = "no-page"
        return pair

    def _source_side(self, name: str) -> Pair:
        # The readers are imported late: a run that is served from the cache needs none of them.
        from doclint.readers.docstrings.reader import read_docstring

        target = self.locate(name)
        code = self.index.read(target) if target.status == "python" else None
        english = read_docstring(code, self.preset) if code else Doc("en")
        return Pair(name, _STATUS[target.status], code, None, english, Doc("zh"))
