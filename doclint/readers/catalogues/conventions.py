"""The preset's `[catalogue]` table, and what paths, headers and locations say of a catalogue."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from doclint.model.preset import Preset
from doclint.model.text import Markup

_LOCALE = re.compile(
    r"(?:^|/)([^/]+)/LC_MESSAGES/|(?:^|/)([a-z]{2}[_-][A-Z][A-Za-z]{1,3})(?:/|\.po$)"
)
_LANGUAGE = re.compile(r'^[ \t]*"Language: *([\w.@-]*)', re.MULTILINE)
_DOTTED = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
_FILE_SUFFIXES = ("rst", "md", "txt", "ipynb", "py", "pyi", "html", "inc")
_MARKUPS: dict[str, Markup] = {"rst": "rst", "rest": "rst", "md": "markdown", "ipynb": "markdown"}
_NAMED_FILE = re.compile(r"(?:^|/)([^\W\d]\w*(?:\.[^\W\d]\w*)+)\.po$")
_MARKDOWN_LINK = re.compile(r"\[[^\[\]\n]+\]\([\w./#:-]*[./#][^()\s]*\)")


@dataclass(frozen=True)
class _CatalogueTable:
    locales: tuple[str, ...]
    generated: tuple[str, ...]
    placeholders: tuple[str, ...]


class CatalogueConventions:
    def __init__(self, preset: Preset) -> None:
        table = preset.table("catalogue", _CatalogueTable)
        self._locales = frozenset(map(_folded, table.locales))
        self.generated = re.compile("|".join(table.generated) or "(?!)")
        self.placeholder = re.compile("|".join(table.placeholders) or "(?!)")

    def is_read(self, locale: str | None) -> bool:
        """A catalogue that does not say its language is taken for Chinese."""
        return not locale or _folded(locale) in self._locales


def is_english(locale: str | None) -> bool:
    return _folded(locale or "").partition("_")[0] == "en"


def locale_in(path: str) -> str | None:
    """The language that a catalogue's path names, as `zh_CN/LC_MESSAGES/api.po` does."""
    found = _LOCALE.search(path)
    return (found[1] or found[2]) if found else None


def declared_language(text: str) -> str | None:
    """What the `Language:` header says."""
    header = _LANGUAGE.search(text)
    return header[1] if header else None


def api_names(locations: Iterable[tuple[str, int | None]]) -> Iterator[str]:
    """`lib/io.py:docstring of lib.io.load:3`, whose words older tools split and sort.

    With no line, it is a word that Sphinx adds, such as `Parameters`.
    """
    for location, line in locations:
        name = location.rpartition("docstring of ")[2]
        is_file = name == location and name.rpartition(".")[2] in _FILE_SUFFIXES
        if line is not None and _DOTTED.fullmatch(name) and not is_file:
            yield name


def markup_at(locations: Sequence[tuple[str, int | None]]) -> Markup:
    """That of the files which an entry was taken from, if they agree."""
    found = {_MARKUPS.get(name.rpartition(".")[2].lower()) for name, _ in locations}
    if any(api_names(locations)):
        found = (found - {None}) | {"rst"}  # autodoc reads docstrings as reStructuredText.
    return (found.pop() if len(found) == 1 else None) or "unknown"


def markup_without_locations(path: str, sources: Iterable[str]) -> Markup:
    """What a catalogue's `msgid`s and its name say of the page that it translates."""
    if any(map(_MARKDOWN_LINK.search, sources)):
        return "markdown"
    return "rst" if api_in_file_name(path) else "unknown"


def api_in_file_name(path: str) -> str | None:
    """With `gettext_location = False`, only the name of autosummary's page tells the API."""
    named = _NAMED_FILE.search(path)
    return named[1] if named else None


def _folded(locale: str) -> str:
    return locale.partition(".")[0].lower().replace("-", "_")
