"""Which units a change can reach, told without checking any: those that mention what changed.

A rule can only ask about a name that stands in its unit's text. So this finds too many, never too
few, and checking them shows which are really affected.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from doclint.engine.answers import Answers
from doclint.model.errors import InputError
from doclint.model.text import File, tree_of
from doclint.readers.attached import names_described_by
from doclint.readers.guides.twins import Twins
from doclint.readers.labels import is_definition
from doclint.readers.source.bindings import Binding, Summary
from doclint.readers.source.modules import module_name

_FEW_WORDS = 8
"""For more, it is quicker to split a file into words than to search it for each."""
_REFERENCE = re.compile(
    r"[:}]`(?<!:math:`)[^`]+`|\]\([^()]*\)|(?:\]:|https?:|href *=|\n[ \t]*\.\. |\n\().*"
)
"""A role, a link, an address, a directive or a label."""
_FEW_MODULES = 100
_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__signature__")
_SPACES = bytes(it if chr(it).isalnum() or it == 10 else 32 for it in bytes(range(256)).lower())
_KEPT_SEARCHES = 12
_searches: dict[tuple[frozenset[str], bool], dict[tuple[str, str], bool]] = {}
"""Whether a file, by its path and digest, has one of some words. An editor asks at every key."""
_TEXT = ("digest", "documented")
_PLACES = ("line", "last", "members")


Lines = tuple[int, ...] | None
"""The numbers of some lines of a page; None for all."""


class Everything(Exception):
    """There is no telling what a change reaches."""


class ChangedWords(NamedTuple):
    """The last parts of names, in lower case."""

    interface: set[str]
    """Of what has come, gone or got another signature. Any text may refer to that."""
    text: set[str]
    """Of what has only another docstring or body. Its own page shows that, or one that copies."""
    linked: set[str]
    """Of the labels, declarations and pages that have come or gone. Only a reference asks."""


def changed_words(
    now: Answers, earlier: Answers, files: Iterable[File], *, named: bool = False
) -> ChangedWords:
    """Raises `Everything`."""
    words = ChangedWords(set(), set(), set())
    for tree, path in files:
        if tree == "docs":
            new, old = ({*filter(is_definition, it.labels_in(path))} for it in (now, earlier))
            for kind, _, name in (it.partition(" ") for it in new ^ old):
                if kind == "object":
                    words.linked.add(name.rpartition(".")[2])
                else:
                    words.linked.add(_ending(name))
                    words.interface.add(name)
            words.interface.update(names_described_by(path, now.preset))
            # Other guides may link to its headings.
            is_guide = now.preset.derive(Twins).of(path)
            if is_guide and _seen_from_outside(now, path) != _seen_from_outside(earlier, path):
                words.linked.add(PurePosixPath(path).stem)
            continue
        # What rests on the text of a named module is found by all the names that it defines.
        outlines = {it.stamp(f"outline:{path}") for it in (now, earlier) if path in it.modules}
        if not named or len(outlines) != 1 or path not in now.modules:
            _add_changes(words, now, earlier, path)
    return ChangedWords(*({word.lower() for word in part} for part in words))


def _ending(label: str) -> str:
    """A reference may give a label with another prefix."""
    return "_".join(re.split("[ ._-]", label.strip("._-"))[-2:])


def _seen_from_outside(answers: Answers, path: str) -> str:
    """What other guides can ask of one: its anchors and, of an index, the pages that it lists."""
    text = _text(answers, ("docs", path))
    return text if "toctree" in text else answers.stamp(f"anchors:{path}")


def defined_words(answers: Answers, path: str) -> set[str]:
    """The names that a module binds. Raises `Everything`."""
    summary = _summary(answers, path)
    if summary and summary["stars"]:
        raise Everything
    return {module_name(path).rpartition(".")[2], *(name for name, _, _ in _bindings(summary))}


def _add_changes(words: ChangedWords, now: Answers, earlier: Answers, path: str) -> None:
    new, old = _summary(now, path), _summary(earlier, path)
    if new is None or old is None:
        words.interface.update(defined_words(now, path), defined_words(earlier, path))
        return
    exported = {*(new["exports"] or ())} ^ {*(old["exports"] or ())}
    if _frame(new) != _frame(old) or not all(map(str.isidentifier, exported)):
        raise Everything
    words.interface.update(exported)
    for name, owner, *_ in _described(new, _TEXT) ^ _described(old, _TEXT):
        words.interface.add(owner if name in _CONSTRUCTORS else name)
    # What a method returns can rest on the other methods of its class.
    for name, owner, *_ in _described(new) ^ _described(old):
        words.text.update([owner or name, name])
    if has_comments(now, path) or has_comments(earlier, path):
        words.text.update(name for name, _, _ in _bindings(new))


def has_comments(answers: Answers, path: str) -> bool:
    """Whether a module may have suppression comments, which can stand outside any definition."""
    return "doclint" in _text(answers, ("source", path)).lower()


def _frame(summary: Summary) -> object:
    """What bears on all the names of a module."""
    stars = [(star["to"], star.get("when")) for star in summary["stars"]]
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


def _described(summary: Summary, ignored: Collection[str] = ()) -> set[tuple[str, str, int, str]]:
    """Each binding without its place. `ignored` are keys that do not count beside a `head`."""
    described, seen = set(), Counter[tuple[str, str]]()
    for name, owner, binding in _bindings(summary):
        left_out = (*_PLACES, *ignored) if "head" in binding else _PLACES
        seen[name, owner] += 1
        rest = str(sorted(item for item in binding.items() if item[0] not in left_out))
        described.add((name, owner, seen[name, owner], rest))
    return described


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


def _data(answers: Answers, file: File) -> bytes:
    with suppress(InputError):
        return answers.workspace.data(*file)
    return b""


class Mentions:
    """Searches one state of the files for words. Each method may raise `Everything`."""

    def __init__(self, answers: Answers, *, only_references: bool = False) -> None:
        self._answers, self._only_references = answers, only_references
        self._modules: list[File] = [("source", path) for path in answers.modules]
        self._texts: dict[File, bytes] = {}

    def aliases(self, words: Collection[str]) -> set[str]:
        """The words, with the names that are bound to, derived from or made of what they name."""
        found = new = set(words)
        shown = {real.lower(): name.lower() for name, real in self._answers.aliases.items()}
        while new:
            named = {
                owner if name in _CONSTRUCTORS else name
                for _, path in self._modules_with(new)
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
        """The names of the definitions in whose docstrings a word stands."""
        sought, names = _Sought(words), set()
        for file in self._modules_with(words):
            lines = self._spaced(file).split(b"\n")
            for name, owner, it in _bindings(_summary(self._answers, file[1])):
                size = (
                    it.get("documented", 0) if "head" in it else it.get("last", 0) - it["line"] + 1
                )
                if size > 0 and sought.is_in(b"".join(lines[it["line"] : it["line"] + size])):
                    names.add((owner if name in _CONSTRUCTORS else name).lower())
        return names

    def lines(self, words: Collection[str], pages: Collection[str]) -> dict[str, Lines]:
        """The pages that have a word in their path or text, or may include a file that has."""
        sought, found = _Sought(words), dict[str, Lines]()
        for file in self._files(words, self._texts_beside(pages)):
            lines = enumerate(self._spaced(file).split(b"\n"))
            found[file[1]] = tuple(number for number, line in lines if sought.is_in(line))
        return found | dict.fromkeys(self.includers(found, pages))

    def includers(self, paths: Collection[str], pages: Collection[str]) -> set[str]:
        """The files that may include one of these, directly or not."""
        found, new = set[str](), set(paths)
        includers = self._files(["include"], self._texts_beside(pages)) if new else []
        while new and includers:
            names = {PurePosixPath(path).name for path in new}
            is_plain = "".join(names).isascii()
            # A file's own name stands in the path that is searched with its text.
            new = {
                file[1]
                for file in (self._files(names, includers) if is_plain else includers)
                if not is_plain or _Sought(names).is_in(self._spaced(file).partition(b"\n")[2])
            }
            includers = [file for file in includers if file[1] not in new]
            found = found | new
        return found

    def _texts_beside(self, pages: Collection[str]) -> Iterator[File]:
        """The pages, and what they can include."""
        yield from ((tree_of(it), it) for it in {*pages, *self._answers.text_paths})

    def _modules_with(self, words: Collection[str]) -> list[File]:
        found = self._files(words, self._modules)
        if len(found) > _FEW_MODULES:
            self._answers.read_modules()
        return found

    def _files(self, words: Collection[str], files: Iterable[File]) -> list[File]:
        sought = _Sought(words)
        if len(_searches) > _KEPT_SEARCHES:
            _searches.clear()
        known, found = _searches.setdefault((frozenset(words), self._only_references), {}), []
        for file in files if words else ():
            key = file[1], self._answers.workspace.digest(*file)
            if key not in known:
                may_be_in = sought.may_be_in(file[1], _data(self._answers, file))
                known[key] = may_be_in and sought.is_in(self._spaced(file))
            found += [file] * known[key]
        return found

    def _spaced(self, file: File) -> bytes:
        """The path, then the text line by line, so that a line's number is its index."""
        if file not in self._texts:
            text = f"\n{_text(self._answers, file)}\n"
            self._texts[file] = _spaced(
                file[1] + (_references(text) if self._only_references else text)
            )
        return self._texts[file]


class _Sought:
    def __init__(self, words: Collection[str]) -> None:
        self._words = list(map(_spaced, words))
        if not all(map(bytes.strip, self._words)):
            raise Everything
        self._by_part: dict[bytes, list[bytes]] = {}
        for word in self._words:
            self._by_part.setdefault(max(word.split(), key=len), []).append(word)

    def may_be_in(self, path: str, data: bytes) -> bool:
        """Spares decoding most files. Only UTF-16 and UTF-32 write ASCII with other bytes."""
        if len(self._words) > _FEW_WORDS or b"\0" in data:
            return True
        both = (path.encode(errors="replace") + data).lower()
        return any(part in both for part in self._by_part)

    def is_in(self, spaced: bytes) -> bool:
        if len(self._words) <= _FEW_WORDS:
            return any(word in spaced for word in self._words)
        parts = self._by_part.keys() & spaced.split()
        return any(word in spaced for part in parts for word in self._by_part[part])


def _references(text: str) -> str:
    """Each stays on its line. In a `toctree`, any word may name a page."""
    if "toctree" in text:
        return text
    kept, end = list[str](), 0
    for found in _REFERENCE.finditer(text):
        kept += "\n" * text.count("\n", end, found.start()), found[0]
        end = found.end()
    return " ".join(kept)


def _spaced(text: str) -> bytes:
    """In lower case, with a space round each run of ASCII letters and digits."""
    plain = text.replace("\\_", "_").strip("_").encode("ascii", "replace")
    return b" %b " % plain.translate(_SPACES).replace(b"\n", b" \n ")


def _referred_to(binding: Binding) -> Iterator[str]:
    lists = (binding.get("bases", ()), binding.get("uses", ()), binding.get("decorators", ()))
    for dotted in (
        binding.get("to", ""),
        binding.get("name", ""),
        *(n for it in lists for n in it),
    ):
        yield dotted.rpartition(".")[2].lower()
