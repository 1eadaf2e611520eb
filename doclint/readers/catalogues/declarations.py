"""The APIs that a catalogue translates."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from doclint.languages.detection import HAN_CHARACTER, language_of
from doclint.model.code import ApiKind, Definition
from doclint.model.doc import Doc
from doclint.model.page import Declaration, Page, Snippet
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.catalogues.conventions import CatalogueConventions, api_in_file_name
from doclint.readers.catalogues.guides import declare_guide
from doclint.readers.catalogues.matching import Matching
from doclint.readers.catalogues.messages import Message, read_catalogue
from doclint.readers.catalogues.mirror import mirrored_texts, texts_alone
from doclint.readers.docstrings.reader import read_docstring
from doclint.readers.protocol import ApiTexts

_ROLE = re.compile(r":[\w:]{1,30}:`[^`]*`|``[^`]*``")


@dataclass(slots=True, eq=False)
class CatalogueDeclaration(Declaration):
    messages: tuple[Message, ...] = ()
    """The entries that are from the API's docstring, as against those that Sphinx adds."""


@dataclass(slots=True, eq=False)
class CataloguePage(Page):
    messages: tuple[Message, ...] = ()
    """All entries, also those of no API."""


def declare_catalogue(path: str, text: str, preset: Preset) -> CataloguePage:
    """Raises `InputError`."""
    messages, problems = read_catalogue(path, text)
    generated = preset.derive(CatalogueConventions).generated
    is_named = all(it.markup == "rst" and not it.located for it in messages)
    named = api_in_file_name(path) if is_named else None
    by_api: dict[str, list[Message]] = defaultdict(list)
    for message in messages:
        if not generated.search(message.source.value):
            for name in [named] if named and " " in message.source.value else message.apis:
                by_api[name].append(message)
    declarations = [_declaration(name, found) for name, found in by_api.items()]
    snippets = tuple(Snippet(it.translation, it.markup) for it in messages if it.is_used)
    declared: tuple[Declaration, ...] = tuple(filter(None, declarations))
    if not by_api and (prose := [message for message in messages if is_prose(message)]):
        declared = (declare_guide(path, prose, is_reversed=False),)
    return CataloguePage(path, declared, (), problems, snippets=snippets, messages=messages)


def declare_reversed(path: str, text: str) -> Page:
    """A catalogue that puts a Chinese guide into English. Raises `InputError`."""
    messages, problems = read_catalogue(path, text) if HAN_CHARACTER.search(text) else ((), ())
    prose = [it for it in messages if not it.apis and HAN_CHARACTER.search(it.source.value)]
    return Page(
        path, (declare_guide(path, prose, is_reversed=True),) if prose else (), (), problems
    )


def is_prose(message: Message) -> bool:
    """Whether it has English to translate, as a type or a heading that Sphinx made has not."""
    return language_of(_ROLE.sub(" ", message.source.value)) == "en"


def _declaration(name: str, messages: list[Message]) -> CatalogueDeclaration | None:
    prose = [message for message in messages if is_prose(message)]
    if not prose:
        return None
    holder, _, last = name.rpartition(".")
    is_member = holder.rpartition(".")[2][:1].isupper()
    kind: ApiKind = "class" if last[:1].isupper() else "method" if is_member else "function"
    first = prose[0].span
    return CatalogueDeclaration(
        name=name,
        kind=kind,
        head=Text.at(name, "zh", first.path, first.line),
        directive=None,
        signature=None,
        doc=Doc("zh"),
        span=first.to(prose[-1].span),
        parent=holder if is_member else None,
        translated=(sum(message.is_used for message in prose), len(prose)),
        follows_english=True,
        messages=tuple(messages),
    )


def match_entries(
    messages: Sequence[Message], code: Definition | None, preset: Preset
) -> Matching | None:
    """Where the entries stand in the docstring. None if the source shows no docstring."""
    docstrings = [it for it in (code.docstring, code.constructor_docstring) if it] if code else []
    if code is None or not docstrings:
        return None
    return Matching(messages, read_docstring(code, preset), docstrings)


def catalogue_texts(
    declaration: CatalogueDeclaration, code: Definition | None, preset: Preset
) -> ApiTexts:
    if matching := match_entries(declaration.messages, code, preset):
        return mirrored_texts(matching, declaration.span)
    return texts_alone([message for message in declaration.messages if is_prose(message)])
