"""Which units a change can reach, told without checking any: those that mention what changed.

A rule can only ask about a name that stands in its unit's text. So this finds too many, never too
few, and checking them shows which are really affected.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate
from pathlib import PurePosixPath

from doclint.engine.answers import Answers
from doclint.model.errors import InputError
from doclint.model.text import File, tree_of
from doclint.readers.labels import is_definition
from doclint.readers.source.bindings import Binding, Summary
from doclint.readers.source.modules import module_name

_MOST_WORDS = 64
"""With more, searching for them costs more than it saves."""
_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__signature__")
_SPACES = bytes(it if chr(it).isalnum() or it == 10 else 32 for it in bytes(range(256)).lower())
_KEPT_SEARCHES = 32
_searches: dict[frozenset[bytes], dict[tuple[str, str], bool]] = {}
"""Whether a file, by its path and digest, has one of some words. An editor asks at every key."""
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
            # What rests on the text of a named module is found by all the names that it defines.
            outlines = {it.stamp(f"outline:{path}") for it in (now, earlier) if path in it.modules}
            if not named or len(outlines) != 1 or path not in now.modules:
                words |= _changed_in_module(now, earlier, path)
            continue
        new, old = ({*filter(is_definition, it.labels_in(path))} for it in (now, earlier))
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
        self._modules: list[File] = [("source", path) for path in answers.modules]
        self._spaced = cache(self._space)

    def aliases(self, words: Collection[str]) -> set[str]:
        """The words, with the names that are bound to, derived from or made of what they name."""
        found = new = set(words)
        shown = {real.lower(): name.lower() for name, real in self._answers.aliases.items()}
        while new:
            named = {
                owner if name in _CONSTRUCTORS else name
                for _, path in self._files(new, self._modules)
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
        sought, names = (
            re.compile(b"|".join(it[:-1] + b"(?= )" for it in map(_spaced, words))),
            set(),
        )
        for file in self._files(words, self._modules):
            between = sought.split(self._spaced(file))[:-1]
            rows = list(accumulate(text.count(b"\n") for text in between))
            for name, owner, it in _bindings(_summary(self._answers, file[1])):
                if bisect_left(rows, it["line"]) < bisect_right(rows, it.get("last", 0)):
                    names.add((owner if name in _CONSTRUCTORS else name).lower())
        return names

    def pages(
        self, words: Collection[str], pages: Collection[str], changed: Collection[str] = ()
    ) -> set[str]:
        """Those that have a word in their path or text, or may include a `changed` or such file."""
        texts = {*pages, *self._answers.text_paths}
        files: list[File] = [(tree_of(path), path) for path in texts]
        found = new = {path for _, path in self._files(words, files)} | set(changed)
        includers = self._files(["include"], files) if new else []
        while new and includers:
            names = {PurePosixPath(path).name for path in new}
            is_plain = len(names) <= _MOST_WORDS and "".join(names).isascii()
            new = {path for _, path in (self._files(names, includers) if is_plain else includers)}
            includers = [file for file in includers if file[1] not in new]
            found = found | new
        return found

    def _files(self, words: Collection[str], files: Iterable[File]) -> list[File]:
        sought = frozenset(map(_spaced, words))
        if len(sought) > _MOST_WORDS or not all(map(bytes.strip, sought)):
            raise Everything
        if len(_searches) > _KEPT_SEARCHES:
            _searches.clear()
        known, found = _searches.setdefault(sought, {}), []
        for file in files if sought else ():
            key = file[1], self._answers.workspace.digest(*file)
            if key not in known:
                known[key] = any(map(self._spaced(file).__contains__, sought))
            found += [file] * known[key]
        return found

    def _space(self, file: File) -> bytes:
        """The path, then the text line by line, so that a line's number is its index."""
        return _spaced(f"{file[1]}\n{_text(self._answers, file)}")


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
