"""What is known of one state of the files. An answer is made once, and reused while it holds.

A key is `kind:subject`. An answer whose inputs have changed is made again, and if its stamp stays
the same, so does all that rests on it.
"""

from __future__ import annotations

import re
import weakref
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property, partial
from typing import NamedTuple, cast

from doclint.engine.pages import PageShelf, contents_of
from doclint.engine.pool import parallel_map, worker_count
from doclint.engine.results import Contents
from doclint.engine.store import Result, Stamps, Store, digest
from doclint.files.trees import TEXT_FILES
from doclint.files.workspace import Workspace
from doclint.model.code import Callee, Target
from doclint.model.errors import InputError
from doclint.model.page import Page
from doclint.model.preset import Preset
from doclint.model.text import TREES, File, tree_of
from doclint.readers.guides.twins import Twins
from doclint.readers.labels import is_definition, literal_part, names_in
from doclint.readers.registry import claimed_files
from doclint.readers.source.bindings import Summary
from doclint.readers.source.index import SourceIndex, module_paths

_OF_LISTINGS = ("modules:", "texts:")
"""These stamps change only with the names of the files."""


class ModuleFacts(NamedTuple):
    has_stars: bool
    error: tuple[int, str, str] | None
    """The line and the reason, in both languages, if the module cannot be read."""


class PublicDefinition(NamedTuple):
    name: str
    path: str
    qualname: str


def file_key(file: File) -> str:
    return f"{file[0]}:{file[1]}"


def is_file_key(key: str) -> bool:
    return key.startswith(("source:", "docs:"))


class Answers:
    def __init__(
        self,
        workspace: Workspace,
        preset: Preset,
        aliases: Mapping[str, str],
        store: Store,
        jobs: int,
    ) -> None:
        self.workspace = workspace
        self.preset = preset
        self.aliases = dict(sorted(aliases.items(), key=lambda alias: -len(alias[0])))
        self.store = store
        self.jobs = jobs
        self.fresh: dict[str, Result] = {}
        """The results that were made in this state."""
        self.shelf = PageShelf()
        self._results: dict[str, Result | None] = {}
        self._stamps: Stamps = {"aliases:": digest(self.aliases)}

    def __reduce__(self) -> tuple[type[Answers], tuple[object, ...]]:
        return Answers, (self.workspace, self.preset, self.aliases, self.store, self.jobs)

    def after(self, workspace: Workspace) -> Answers:
        """For the state that an edit leads to."""
        answers = Answers(workspace, self.preset, self.aliases, self.store, self.jobs)
        kept = ["shelf"]
        if all(workspace.tree(tree).paths() == self.workspace.tree(tree).paths() for tree in TREES):
            kept += ["pages", "modules", "text_paths"]
            if (edited := workspace.edited_since(self.workspace)) is not None:
                answers._take_over(self, set(map(file_key, edited)))
        vars(answers).update({name: vars(self)[name] for name in kept if name in vars(self)})
        return answers

    def _take_over(self, earlier: Answers, edited: Container[str]) -> None:
        """What rests on no edited file. A stamp comes after those of its inputs."""
        stamps, holding = self._stamps, self._stamps.items()
        for key, stamp in earlier._stamps.items():
            if result := earlier._results.get(key):
                holds = result.inputs.items() <= holding
            elif key.startswith("definition:"):
                holds = key.replace("definition", "target", 1) in stamps
            else:
                holds = key not in edited and (is_file_key(key) or key in _OF_LISTINGS)
            if holds:
                stamps[key] = stamp
        self._results = {
            key: result
            for key, result in earlier._results.items()
            if result and (key in stamps or result.inputs.items() <= holding)
        }

    def forget(self) -> None:
        """Free the memory of what can be read again."""
        self.shelf, self._results = PageShelf(), {}
        self.store.forget()

    @cached_property
    def pages(self) -> list[str]:
        """Every file of either tree that a reader takes, sorted."""
        return list(claimed_files(self.workspace, self.preset))

    def known(self, key: str) -> Result | None:
        """The result, if one that holds has been made before."""
        if key not in self._results:
            self._results[key] = None
            for age, result in enumerate(self.store.versions(key)):
                if self._holds(result):
                    if age:
                        self._note_former(key, result)
                    self._results[key] = result
                    self.store.remember(key, result)
                    break
        return self._results[key]

    def get(self, key: str) -> Result:
        if known := self.known(key):
            return known
        kind, _, subject = key.partition(":")
        result: Result = getattr(self, f"_make_{kind}")(subject)
        self._note_former(key, result)
        self.adopt({key: result})
        return result

    def _note_former(self, key: str, result: Result) -> None:
        if key.startswith(("target:", "find:", "page:")):
            former = {
                subject
                for other in self.store.versions(key)
                for subject in (
                    other.formerly_about if other.stamp == result.stamp else other.about
                )
            }
            result.formerly_about = tuple(sorted(former.difference(result.about)))

    def adopt(self, results: Mapping[str, Result]) -> None:
        """Take in what this process, or a worker, has made."""
        self.fresh.update(results)
        self._results.update(results)
        for key, result in results.items():
            self.store.remember(key, result)

    def made_by(self, work: Callable[[], object]) -> dict[str, Result]:
        """Do some work, and return the results that it made, for a worker to send back."""
        earlier, self.fresh = self.fresh, {}
        try:
            work()
            return self.fresh
        finally:
            earlier.update(self.fresh)
            self.fresh = earlier

    def stamp(self, key: str) -> str:
        if key not in self._stamps:
            kind, _, path = key.partition(":")
            if kind in TREES:
                self._stamps[key] = self.workspace.digest(kind, path)
            elif kind == "definition":
                self._stamps[key] = self.get(f"target:{path}").stamp
            elif kind == "target":
                self._stamps[key] = self.get(key).stamp.partition(" ")[0]
            elif kind == "modules":
                self._stamps[key] = digest(self.index.module_files())
            elif kind == "texts":
                self._stamps[key] = digest(self.text_paths)
            else:
                self._stamps[key] = self.get(key).stamp
        return self._stamps[key]

    def stamps(self, keys: Iterable[str]) -> Stamps:
        return {key: self.stamp(key) for key in keys}

    def _holds(self, result: Result) -> bool:
        """Inputs are tried in their order, so an early change spares the later ones."""
        inputs = result.inputs.items()
        return inputs <= self._stamps.items() or all(self.stamp(key) == was for key, was in inputs)

    # The pages.

    def page(self, path: str) -> Page:
        """What a file declares; nothing if no reader takes it. Raises `InputError`."""
        return self.shelf.read(self, path)

    def may_declare_apis(self, path: str) -> bool:
        """If no page does, the library's APIs are not what its docs are about."""
        if self.preset.derive(Twins).of(path):
            return False
        names = None if path.endswith((".rst", ".py")) else self.contents(path).names
        return names is None or any(name != path for name in names)

    def contents(self, path: str) -> Contents:
        return self.get(f"page:{path}").value(Contents)

    def _make_page(self, path: str) -> Result:
        return contents_of(self, path)

    def _make_declaration(self, subject: str) -> Result:
        position, _, path = subject.partition(":")
        stamp = "".join(self.contents(path).digests[int(position) :][:1])
        return Result(stamp, self.stamps([f"page:{path}"]))

    # The source.

    @cached_property
    def index(self) -> SourceIndex:
        """It lives no longer than this object: a cycle would keep the files of old states."""
        me = weakref.proxy(self)
        summary_of, target_of = partial(Answers.summary, me), partial(Answers._target, me)
        offered_of = partial(Answers._offered, me)
        return SourceIndex(self.workspace, self.preset, summary_of, target_of, offered_of)

    @cached_property
    def modules(self) -> list[str]:
        return module_paths(self.workspace.source)

    def summary(self, path: str) -> Summary:
        """Raises `InputError`."""
        if error := self.module_error(path):
            raise error
        return self._summary(path)

    def _summary(self, path: str) -> Summary:
        return cast(Summary, self.get(f"summary:{path}").take(object))

    def module_error(self, path: str) -> InputError | None:
        error = self.get(f"outline:{path}").value(ModuleFacts).error
        return InputError(path, *error) if error else None

    def read_modules(self, meanwhile: Callable[[], object] | None = None) -> None:
        """Summarise all, in parallel. If that takes workers, this process does `meanwhile`."""
        unknown = [key for path in self.modules if not self.known(key := f"outline:{path}")]
        self.store.close()
        for made in parallel_map(self._made_for, unknown, self.jobs):
            self.adopt(made)
            if meanwhile and worker_count(self.jobs, len(unknown)) > 1:
                meanwhile()
                meanwhile = None

    def _made_for(self, key: str) -> dict[str, Result]:
        return self.made_by(lambda: self.get(key))

    def real_name(self, name: str) -> str:
        """The source's name for one on a page. The longest alias that starts the name applies."""
        for shown, real in self.aliases.items():
            if name == shown or name.startswith(f"{shown}."):
                return real + name[len(shown) :]
        return name

    def target_key(self, name: str) -> str:
        return f"target:{self.real_name(name)}"

    def definition_key(self, name: str) -> str:
        """Stands for where a name leads, and also for the lines that are written there."""
        return f"definition:{self.real_name(name)}"

    def locate(self, name: str) -> Target:
        return self._target(self.real_name(name))

    def _target(self, name: str) -> Target:
        return self.get(f"target:{name}").value(Target)

    def _offered(self, module: str) -> list[str]:
        return self.get(f"offered:{module}").value(list[str])

    def public(self) -> list[PublicDefinition]:
        """One name for each public function and class."""
        return self.get("public:").value(list[PublicDefinition])

    def _make_summary(self, path: str) -> Result:
        from doclint.readers.source.summary import summarize

        summary = summarize(path, self.workspace.text("source", path))
        return Result("", self.stamps([f"source:{path}"]), unpacked=summary)

    def _make_outline(self, path: str) -> Result:
        """Its stamp stays while edits leave every name leading where it did."""
        from doclint.readers.source.summary import outline_digest

        try:
            summary = self._summary(path)
            stamp, facts = outline_digest(summary), ModuleFacts(bool(summary["stars"]), None)
        except InputError as error:
            stamp, facts = "", ModuleFacts(False, (error.line, error.reason, error.reason_zh))
        return Result(stamp, self.stamps([f"source:{path}"]), unpacked=facts)

    def _make_outlines(self, _: str) -> Result:
        self.read_modules()
        inputs = self.stamps(["modules:", *(f"outline:{path}" for path in self.modules)])
        return Result(digest(inputs), inputs)

    def _make_stars(self, path: str) -> Result:
        """What a module's `import *` statements bring rests on files that no trail lists."""
        behind = sorted(self.index.files_behind_stars(path))
        inputs = self.stamps(["modules:", *(f"outline:{it}" for it in (path, *behind))])
        return Result(digest(inputs), inputs)

    def _make_target(self, name: str) -> Result:
        """Its stamp has a part for where the name leads, and one for the definition's text.

        Both stay while the definition only moves in its file.
        """
        target = self.index.locate(name)
        files = tuple(sorted({*target.trail, *(region.path for region in target.regions)}))
        own = target.regions[:1]
        places = [
            (it.path, it.first - own[0].first * (it.path == own[0].path), it.digest)
            for it in target.regions
        ]
        stamp = f"{digest(*target[:5])} {digest(places)}"
        return Result(stamp, self._trail_stamps("source", files), files, unpacked=target)

    def _make_offered(self, module: str) -> Result:
        names, trail = self.index.offered_by(module)
        return Result("", self._trail_stamps("outline", trail), unpacked=names)

    def _trail_stamps(self, kind: str, files: Sequence[str]) -> Stamps:
        """What a search through some modules rests on: their `source`, or only their `outline`."""
        starred = [it for it in files if self.get(f"outline:{it}").value(ModuleFacts).has_stars]
        own = (f"{kind}:{it}" for it in files)
        return self.stamps(["modules:", *own, *(f"stars:{it}" for it in starred)])

    def _make_callee(self, name: str) -> Result:
        target, callee = self._target(name), Callee()
        with suppress(InputError):
            callee = Callee.of(self.index.read(target) if target.status == "python" else None)
        return Result(digest(callee), self.stamps([f"definition:{name}"]), unpacked=callee)

    def _make_returned(self, name: str) -> Result:
        target, types = self.get(f"target:{name}"), tuple[str, ...]()
        with suppress(InputError):
            types = self.index.returned(target.value(Target))
        return Result(digest(types), target.inputs, target.about, unpacked=types)

    def _make_public(self, _: str) -> Result:
        inputs = self.stamps(["outlines:"])
        targets = map(self._target, self.index.public_names())
        found = [PublicDefinition(it.name, it.path or "", it.qualname or "") for it in targets]
        return Result(digest(self.index.offered_names()), inputs, unpacked=found)

    def _make_defined(self, name: str) -> Result:
        inputs, defined = self.stamps(["outlines:"]), self.index.defined_as(name) or ""
        return Result(digest(defined), inputs, unpacked=defined)

    def _make_choices(self, holder: str) -> Result:
        """Stands for the names among which the nearest to a member of `holder` is sought."""
        stamp = digest(self.stamp("public:"), self.index.members(holder))
        return Result(stamp, self.stamps(["outlines:"]))

    def _make_nearest(self, name: str) -> Result:
        inputs = self.stamps([f"choices:{name.rpartition('.')[0]}"])
        nearest = self.index.nearest(name) or ""
        return Result(digest(nearest), inputs, unpacked=nearest)

    def _make_word(self, word: str) -> Result:
        """Rests on the first module that has the word, or else on all."""
        whole = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
        for path in self.modules:
            with suppress(InputError):
                may_have = self.index.may_hold(path, word)
                if may_have and whole.search(self.workspace.text("source", path)):
                    return Result("yes", self.stamps([f"source:{path}"]), unpacked=True)
        return Result("no", self.stamps(["sources:"]), unpacked=False)

    def _make_sources(self, _: str) -> Result:
        inputs = self.stamps(["modules:", *(f"source:{path}" for path in self.modules)])
        return Result(digest(inputs), inputs)

    # The labels and objects of the docs.

    @cached_property
    def text_paths(self) -> list[str]:
        return [path for path in self.workspace.docs.paths() if path.lower().endswith(TEXT_FILES)]

    def labels_in(self, path: str) -> Sequence[str]:
        with suppress(InputError):
            return list(names_in(path, self.workspace.text("docs", path), self.preset))
        return ()

    def labels(self) -> dict[str, list[str]]:
        return self.get("labels:").value(dict[str, list[str]])

    @cached_property
    def _first_files(self) -> dict[str, str]:
        by_file = self.labels()
        return {name: path for path in reversed(by_file) for name in reversed(by_file[path])}

    def _make_labels(self, _: str) -> Result:
        inputs = self.stamps(["texts:", *(f"docs:{path}" for path in self.text_paths)])
        last = next(self.store.versions("labels:"), Result("", {}, unpacked={}))
        known = last.value(dict[str, list[str]])
        by_file = {
            path: known[path]
            if last.inputs.get(key := f"docs:{path}") == inputs[key]
            else self.labels_in(path)
            for path in self.text_paths
        }
        stamp = last.stamp if by_file == known else digest(by_file)
        return Result(stamp, inputs, unpacked=by_file)

    def _make_find(self, pattern: str) -> Result:
        names, (literal, is_whole) = self._first_files, literal_part(pattern)
        if is_whole:
            found = {literal: names[literal]} if literal in names else {}
        else:
            fitting = (name for name in names if literal in name and fnmatchcase(name, pattern))
            found = {name: names[name] for name in sorted(fitting)}
        about = tuple(found.values()) if is_whole and is_definition(literal) else ()
        return Result(digest(found), self.stamps(["labels:"]), about, unpacked=found)

    def _make_anchors(self, path: str) -> Result:
        from doclint.readers.guides.anchors import anchors_in

        anchors = anchors_in("")
        with suppress(InputError):
            anchors = anchors_in(self.workspace.text("docs", path))
        return Result(digest(anchors), self.stamps([f"docs:{path}"]), (path,), unpacked=anchors)

    def content_keys(self, path: str) -> list[str]:
        """A page can include a Python file of the docs, and depend on one of the source."""
        return [f"{tree}:{path}" for tree in dict.fromkeys([tree_of(path), "docs"])]
