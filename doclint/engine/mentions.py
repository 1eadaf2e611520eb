"""Which units a change can reach, told without checking any: those that mention what changed.

A rule can only ask about a name that stands in its unit's text. So this finds too many, never too
few, and checking them shows which are really affected.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

from doclint.engine.answers import Answers
from doclint.files.trees import TEXT_FILES
from doclint.model.errors import InputError
from doclint.model.text import File, tree_of
from doclint.readers.labels import is_definition
from doclint.readers.source.bindings import Binding, Summary
from doclint.readers.source.modules import module_name

_MOST_WORDS = 150
"""With more, searching for them costs more than it saves."""
_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__signature__")
_PLACES = ("line", "last", "members")


class Everything(Exception):
    """There is no telling what a change reaches."""


def changed_words(
    now: Answers, earlier: Answers, files: Iterable[File], *, named: bool = False
) -> set[str]:
    """In lower case, the last parts of the names that the files define otherwise than before.

    With `named`, also those of the labels that they define at all. Raises `Everything`.
    """
    words: set[str] = set()
    for tree, path in files:
        if tree == "source":
            words |= _changed_in_module(now, earlier, path)
            continue
        new, old = ({*filter(is_definition, it.labels_in(path))} for it in (now, earlier))
        words.add(PurePosixPath(path).name)
        words.update(re.split("[ ._-]", name.strip("._-"))[-1] for name in new ^ old)
        words.update(name.partition(" ")[2].split("_", 1)[-1] for name in new if named)
    return {word.lower() for word in words}


def defined_words(answers: Answers, path: str) -> set[str]:
    """The names that a module binds. Raises `Everything`."""
    summary = _summary(answers, path)
    if summary and summary["stars"]:
        raise Everything
    return {module_name(path).rpartition(".")[2], *(name for name, _, _ in _bindings(summary))}


def _changed_in_module(now: Answers, earlier: Answers, path: str) -> set[str]:
    new, old = _summary(now, path), _summary(earlier, path)
    if new is None or old is None or has_comments(now, path) or has_comments(earlier, path):
        return defined_words(now, path) | defined_words(earlier, path)
    if _frame(new) != _frame(old):
        raise Everything
    exported = {*(new["exports"] or ())} ^ {*(old["exports"] or ())}
    if not all(map(str.isidentifier, exported)):
        raise Everything
    described = [
        {
            (name, owner, _without_lines(binding), rank)
            for rank, (name, owner, binding) in _ranked(it)
        }
        for it in (new, old)
    ]
    changed = described[0] ^ described[1]
    return exported | {owner if name in _CONSTRUCTORS else name for name, owner, _, _ in changed}


def has_comments(answers: Answers, path: str) -> bool:
    """Whether a module may have suppression comments, which can stand outside any definition."""
    return "doclint" in _text(answers, ("source", path)).lower()


def _frame(summary: Summary) -> object:
    """What bears on all the names of a module."""
    stars = list(map(_without_lines, summary["stars"]))
    # A star and a binding of the same name outweigh each other by their order.
    after = [
        sorted(name for name, own in summary["names"].items() if own[-1]["line"] < star["line"])
        for star in summary["stars"]
    ]
    return (
        stars,
        after,
        summary["exports"] is None,
        summary["writes_globals"],
        summary["has_getattr"],
    )


def _ranked(summary: Summary) -> Iterator[tuple[int, tuple[str, str, Binding]]]:
    """Each binding with the number of those of its name that come before it."""
    seen: dict[tuple[str, str], int] = {}
    for found in _bindings(summary):
        seen[found[:2]] = seen.get(found[:2], -1) + 1
        yield seen[found[:2]], found


def _without_lines(binding: Binding) -> str:
    return str(sorted(item for item in binding.items() if item[0] not in _PLACES))


def _bindings(summary: Summary | None) -> Iterator[tuple[str, str, Binding]]:
    """Each with its name and that of its class, if it is a member."""
    if summary is None:
        return
    yield from ((name.rpartition(".")[2], "", it) for name, it in summary["docs"].items())
    scopes = [("", summary["names"])]
    for owner, scope in scopes:
        for name, own in scope.items():
            for binding in own:
                yield name, owner, binding
                if "members" in binding:
                    scopes.append((name, binding["members"]))


def _summary(answers: Answers, path: str) -> Summary | None:
    with suppress(InputError):
        return answers.summary(path) if path.endswith((".py", ".pyi")) else None
    return None


def _text(answers: Answers, file: File) -> str:
    with suppress(InputError):
        return answers.workspace.text(*file)
    return ""


class Mentions:
    """Searches one state of the files for words. Each method may raise `Everything`."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._lowered: dict[File, bytes] = {}

    def aliases(self, words: Collection[str]) -> set[str]:
        """The words, with the names that are bound to, derived from or made of what they name."""
        found = new = set(words)
        shown = {real.lower(): name.lower() for name, real in self._answers.aliases.items()}
        while new:
            named = {
                owner if name in _CONSTRUCTORS else name
                for path in self._files(new, self._modules)
                for name, owner, binding in _bindings(_summary(self._answers, path))
                if not new.isdisjoint(_referred_to(binding))
            }
            named |= {
                it.rpartition(".")[2] for real, it in shown.items() if new & {*real.split(".")}
            }
            new = {name.lower() for name in named} - found
            found = found | new
        return found

    def users(self, words: Collection[str]) -> set[str]:
        """The names of the definitions in whose lines a word stands."""
        pattern, names = any_word(words), set()
        for path in self._files(words, self._modules):
            lines = self._answers.workspace.lines("source", path)
            for name, owner, it in _bindings(_summary(self._answers, path)):
                if pattern.search("\n".join(lines[it["line"] - 1 : it.get("last", 0)])):
                    names.add((owner if name in _CONSTRUCTORS else name).lower())
        return names

    def pages(self, words: Collection[str], pages: Collection[str]) -> set[str]:
        """Those that have a word in their path or text, or that may include a file which has."""
        found = self._files(words, [(tree_of(path), path) for path in pages])
        fragments: list[File] = [
            ("docs", path)
            for path in self._answers.workspace.docs.paths()
            if path.lower().endswith(TEXT_FILES) and path not in pages
        ]
        new = found | self._files(words, fragments)
        includers = [it for it in (*fragments, *(("docs", path) for path in pages))
                     if b"include::" in self._bytes(it)]  # fmt: skip
        while new and includers:
            names = {PurePosixPath(path).name.lower().encode(errors="replace") for path in new}
            new = {it[1] for it in includers if any(name in self._bytes(it) for name in names)}
            includers = [it for it in includers if it[1] not in new]
            found |= new
        return found

    @cached_property
    def _modules(self) -> list[File]:
        return [("source", path) for path in self._answers.modules]

    def _files(self, words: Collection[str], files: Iterable[File]) -> set[str]:
        if len(words) > _MOST_WORDS or not all(
            word.isascii() and word.strip("_") for word in words
        ):
            raise Everything
        pattern, parts = any_word(words), [word.strip("_").encode() for word in words]
        return {
            file[1]
            for file in files
            if any(map(self._bytes(file).__contains__, parts))
            and pattern.search(f"{file[1]} {_text(self._answers, file)}")
        }

    def _bytes(self, file: File) -> bytes:
        """The path and text, such that an ASCII word is found in them whatever the encoding."""
        if file not in self._lowered:
            data = b""
            with suppress(InputError):
                data = self._answers.workspace.data(*file).translate(None, b"\0\\")
            self._lowered[file] = (file[1].encode(errors="replace") + b" " + data).lower()
        return self._lowered[file]


def _referred_to(binding: Binding) -> Iterator[str]:
    lists = (binding.get("bases", ()), binding.get("uses", ()), binding.get("decorators", ()))
    for dotted in (
        binding.get("to", ""),
        binding.get("name", ""),
        *(n for it in lists for n in it),
    ):
        yield dotted.rpartition(".")[2].lower()


def any_word(names: Iterable[str]) -> re.Pattern[str]:
    """Finds a name also as part of a label, and where a heading escapes its underscores."""
    words = sorted({r"\\?_".join(map(re.escape, name.strip("_").split("_"))) for name in names})
    return re.compile(f"(?<![a-z0-9])(?:{'|'.join(words) or '(?!)'})(?![a-z0-9])", re.IGNORECASE)
