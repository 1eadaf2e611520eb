"""Putting a declaration beside its definition."""

from collections.abc import Mapping

from doclint.compare.layers import set_layers_apart
from doclint.files.workspace import Workspace
from doclint.model.code import Definition, Target
from doclint.model.doc import Doc
from doclint.model.page import Declaration
from doclint.model.pair import Pair, Status
from doclint.model.preset import Preset
from doclint.readers.protocol import Reader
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

    def definition(self, name: str) -> Definition | None:
        """None if the name leads to no Python. Raises `InputError`."""
        target = self.locate(name)
        return self.index.read(target) if target.status == "python" else None

    def pair(self, declaration: Declaration, reader: Reader) -> Pair:
        """Raises `InputError` if the definition cannot be read."""
        name = declaration.name
        code = self.definition(name)
        en, zh, counterparts = reader.texts(declaration, code)
        status = _STATUS[self.locate(name).status]
        # A reader that brings the English leaves something to compare even without the code.
        pair = Pair(
            name, "paired" if status == "opaque" and en else status, code, declaration, en, zh
        )
        if pair.status == "paired":
            from doclint.compare.align.aligner import align

            set_layers_apart(en, zh, self.preset)
            pieces = counterparts or [(en, zh)]
            pair.alignment = tuple(link for piece in pieces for link in align(*piece, self.preset))
        return pair

    def without_page(self, name: str) -> Pair:
        """Raises `InputError` if the definition cannot be read."""
        # Imported late: a run that is served from the cache reads no docstring.
        from doclint.readers.docstrings.reader import read_docstring

        code = self.definition(name)
        english = read_docstring(code, self.preset) if code else Doc("en")
        return Pair(name, "no-page", code, None, english, Doc("zh"))
