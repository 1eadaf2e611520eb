"""Putting a declaration beside its definition."""

from collections.abc import Sequence
from dataclasses import fields

from doclint.compare.layers import set_layers_apart
from doclint.engine.answers import Answers
from doclint.model.code import Definition
from doclint.model.doc import Doc
from doclint.model.page import Declaration
from doclint.model.pair import Link, Pair, Status
from doclint.model.preset import Preset
from doclint.readers.protocol import Reader
from doclint.readers.registry import reader_for


class _LazilyAligned(Pair):
    """Aligns its sentences when `alignment` is first read: many rules never do."""

    __slots__ = ("pieces", "preset")
    pieces: Sequence[tuple[Doc, Doc]]
    preset: Preset

    def __getattr__(self, name: str) -> tuple[Link, ...]:
        if name != "alignment":
            raise AttributeError(name)
        from doclint.compare.align.aligner import align

        self.alignment = tuple(link for piece in self.pieces for link in align(*piece, self.preset))
        return self.alignment


def aligned(pair: Pair) -> Pair:
    """A plain pair, which can be sent to another process."""
    return Pair(*(getattr(pair, field.name) for field in fields(Pair)))


def _guide(declaration: Declaration, reader: Reader, preset: Preset) -> Pair:
    from doclint.compare.guides.matching import guide_links

    en, zh, _ = reader.texts(declaration, None)
    status: Status = "no-page" if not zh else "paired" if en else "no-source"
    links = tuple(guide_links(en, zh, preset)) if status == "paired" else ()
    return Pair(declaration.name, status, None, declaration, en, zh, links)


class Pairer:
    def __init__(self, answers: Answers) -> None:
        self.preset = answers.preset
        self.index = answers.index
        self.locate = answers.locate

    def definition(self, name: str, declaration: Declaration | None = None) -> Definition | None:
        """None if the name leads to no Python. Raises `InputError`."""
        target = self.locate(name)
        if target.status != "python":
            return None
        written = declaration.signature.parameters if declaration and declaration.signature else ()
        return self.index.read(target, [(p.name, p.default) for p in written])

    def pair(self, declaration: Declaration, page: str) -> Pair:
        """Raises `InputError` if the definition cannot be read."""
        name, reader = declaration.name, reader_for(page, self.preset)
        assert reader is not None
        if declaration.kind == "guide":
            return _guide(declaration, reader, self.preset)
        code = self.definition(name, declaration)
        en, zh, counterparts = reader.texts(declaration, code)
        status = self._status(declaration, reader, en, zh)
        if status != "paired":
            return Pair(name, status, code, declaration, en, zh)
        set_layers_apart(en, zh, self.preset)
        pair = _LazilyAligned(name, status, code, declaration, en, zh)
        del pair.alignment
        pair.pieces, pair.preset = counterparts or [(en, zh)], self.preset
        return pair

    def _status(self, declaration: Declaration, reader: Reader, en: Doc, zh: Doc) -> Status:
        if declaration.translated is not None and not zh:
            return "no-page"
        target = self.locate(declaration.name)
        is_foreign = not reader.needs_source and not self.index.has_package_of(target.name)
        if target.status == "opaque" or is_foreign:
            # A reader that brings the English leaves something to compare even without the code.
            return "paired" if en else "opaque"
        return "paired" if target.status == "python" else "no-source"

    def without_page(self, name: str) -> Pair:
        """Raises `InputError` if the definition cannot be read."""
        # Imported late: a run that is served from the cache reads no docstring.
        from doclint.readers.docstrings.reader import read_docstring

        code = self.definition(name)
        english = read_docstring(code, self.preset) if code else Doc("en")
        return Pair(name, "no-page", code, None, english, Doc("zh"))
