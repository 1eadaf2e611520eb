"""The one way in: these files changed. Which units to check for that, and which to report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from doclint.compare.faults import Fault
from doclint.engine.answers import Answers, file_key, is_file_key
from doclint.engine.evaluation import Evaluation, Wanted
from doclint.engine.mentions import Everything, Mentions, changed_words, defined_words, has_comments
from doclint.engine.results import CheckedPage, Outcome
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError, InputError
from doclint.model.text import TREES, File, TreeName
from doclint.readers.guides.twins import GUIDE_FILES, Twins
from doclint.readers.source.modules import is_module_file

UnitId = tuple[str, str | None]
"""A unit's name and its page. That of a page itself has no name."""
Undocumented = Literal["none", "wanted", "all"]
"""Which of the APIs that lack a page are checked."""


_MOST_FILES = 200
"""A larger change reaches nearly everything."""
_INDEXED = ("source:", "docs:", "stars:", "modules:")


class Reach(NamedTuple):
    """What to check so that no affected unit is missed."""

    pages: Collection[str] | None
    """None for all."""
    wanted: Wanted
    undocumented: Undocumented = "wanted"


def reach_of_apis(run: Evaluation, apis: tuple[str, ...]) -> Reach:
    wanted, answers = Wanted(apis), run.checker.answers
    pages = None
    with suppress(Everything):
        if words := wanted.last_parts():
            pages = Mentions(answers).lines(words, run.all_pages)
    return Reach(pages, wanted)


def reach_of_change(
    run: Evaluation,
    earlier: Evaluation,
    files: Collection[File],
    apis: tuple[str, ...],
    *,
    named: bool,
) -> Reach:
    """`named` files count with all that they hold. Others count as far as they have changed."""
    now, then = run.checker.answers, earlier.checker.answers
    mentions, pages = Mentions(now), {*run.all_pages, *earlier.all_pages}
    modules = [path for tree, path in files if tree == "source"]
    own = {path for _, path in files} & pages
    if now.aliases != then.aliases or len(files) > _MOST_FILES:
        return Reach(None, Wanted(apis))
    twins = (now.preset.derive(Twins).of(path) for path in own)
    guides = {twin.other for twin in twins if twin} & pages
    declared = {name for path in own for name in _declared(run, earlier, path)}
    declared = {name for name in declared if not name.endswith(GUIDE_FILES)}
    own |= guides
    # A page stands for its API under all its names.
    needs_all = declared or (named and modules)
    undocumented: Undocumented = "all" if needs_all else "wanted" if modules else "none"
    index = now.store.pages_by_file() if named and modules else {}
    stamps = {it: pages for it, pages in index.items() if str(it[0]).startswith(_INDEXED)}
    try:
        # The index tells what rested on a module, if it was made from the earlier text.
        unindexed = [it for it in files if (key := file_key(it), then.stamp(key)) not in stamps]
        unexplained = {*unindexed, *(it for it in files if it[0] == "docs")}
        interface, text, linked = changed_words(now, then, unexplained, named=named)
        linked |= {name.rpartition(".")[2].lower() for name in declared}
        if named:
            own |= _sharing_labels(now, own)
            own |= _resting_on(now, files, stamps)
            if modules and (pages - own).difference(*index.values()):
                interface |= {word.lower() for path in modules for word in defined_words(now, path)}
        interface = mentions.aliases(interface)
        words = interface | mentions.aliases(text)
        own |= mentions.includers([path for tree, path in files if tree == "docs"], pages)
        references = Mentions(now, only_references=True)
        users = mentions.aliases(mentions.users(interface) | references.users(linked))
        referring = references.lines(linked, pages)
        lines = mentions.lines(words, pages)
        for path, found in referring.items():
            others = lines.get(path, ())
            lines[path] = None if found is None or others is None else tuple(sorted(found + others))
        lines |= dict.fromkeys(own)
        whole = frozenset([*own, *referring, *mentions.lines(interface, pages)])
        near = mentions.lines(users, pages)
    except Everything:
        return Reach(None, Wanted(apis), undocumented)
    wanted = Wanted(apis, frozenset(words | users | linked), lines, whole)
    return Reach({*lines, *near}, wanted, undocumented)


def _sharing_labels(answers: Answers, pages: Collection[str]) -> set[str]:
    """The files that define a label which one of the pages does too."""
    by_file = answers.labels() if pages else {}
    labels = {it for path in pages for it in by_file.get(path, ()) if it.startswith("label ")}
    return {path for path, names in by_file.items() if not labels.isdisjoint(names)}


def check_reach(run: Evaluation, reach: Reach) -> None:
    everything = frozenset(run.all_pages)
    run.check_pages(everything if reach.pages is None else reach.pages, reach.wanted)
    declared = {name for page in run.pages.values() for name in page.contents.names}
    apis = reach.wanted.apis
    if reach.undocumented == "none" or (apis and declared.issuperset(apis)):
        return
    has_apis = any(not name.endswith(GUIDE_FILES) for name in declared)
    if has_apis or any(map(run.checker.answers.may_declare_apis, everything)):
        if reach.undocumented == "all" or reach.wanted.words is None or reach.pages is None:
            run.check_undocumented(Wanted(apis), everything)
        else:
            run.check_undocumented(reach.wanted, reach.pages)


def _declared(run: Evaluation, earlier: Evaluation, path: str) -> set[str]:
    """The names that a page has gained or lost."""
    new, old = (
        it.checker.answers.get(f"page:{path}") if path in it.all_pages else None
        for it in (run, earlier)
    )
    names = set(new.about if new else ())
    return (names ^ set(old.about if old else ())) | (
        set(new.formerly_about if new else ()) - names
    )


def _resting_on(
    answers: Answers, files: Iterable[File], stamps: Mapping[tuple[str, str], list[str]]
) -> set[str]:
    """By the store's index, the pages that rest on the files, or on others that have changed."""
    changed = (pages for (key, was), pages in stamps.items() if answers.stamp(key) != was)
    own = (answers.store.pages_resting_on(file_key(file)) for file in files)
    return set[str]().union(*changed, *own)


class Bearing:
    """Which units some files have a bearing on: by their own text and code, or by a finding."""

    def __init__(self, run: Evaluation, earlier: Evaluation, files: Collection[File]) -> None:
        self._run, self._earlier = run, earlier
        self._keys = set(map(file_key, files))
        self._paths = {path for _, path in files}
        self._answered: dict[str, bool] = {}

    def units(self) -> set[UnitId]:
        run, found = self._run, set[UnitId]()
        for path, page in run.pages.items():
            is_own = _is_read_from(page, self._paths)
            found.update(
                (it.api.name, path) for it in page.outcomes.values() if is_own or self._has(it)
            )
        own = self._paths.intersection([*run.all_pages, *self._earlier.all_pages])
        lost = (name for path in own for name in _declared(run, self._earlier, path))
        defined = {run.checker.answers.locate(name)[3:5] for name in lost}
        return found | {
            (it.api.name, None)
            for it in run.undocumented
            if self._has(it) or (it.api.source, it.api.qualname) in defined
        }

    def _has(self, outcome: Outcome) -> bool:
        own = [self._run.checker.answers.target_key(outcome.api.name)] if outcome.api.name else []
        return any(map(self._decides, [*own, *outcome.grounds]))

    def _decides(self, key: str) -> bool:
        """Whether one of the files decides an answer, or did before the answer changed."""
        if is_file_key(key):
            # Of another page, a rule looks up what it declares.
            path = key.partition(":")[2]
            is_page = key in self._keys and path in self._run.all_pages
            return bool(_declared(self._run, self._earlier, path)) if is_page else key in self._keys
        if key not in self._answered:
            answer = self._run.checker.answers.get(key)
            files = {*answer.about, *answer.formerly_about}
            if self._paths.isdisjoint(files) and key.startswith(("target:", "find:")):
                files.update(self._earlier.checker.answers.get(key).about)
            self._answered[key] = not self._paths.isdisjoint(files)
        return self._answered[key]


def changed_units(run: Evaluation, earlier: Evaluation, files: Collection[File]) -> set[UnitId]:
    """Those whose own text or code differs between two states, or whose findings do."""
    paths, states = {path for _, path in files}, [it.checker.answers for it in (run, earlier)]
    commented = {
        path
        for tree, path in files
        if tree == "source" and any(has_comments(it, path) for it in states)
    }
    new, old = (_faults_by_unit(it) for it in (run, earlier))
    found = {unit for unit in {*new, *old} if new.get(unit) != old.get(unit)}
    for evaluation in (run, earlier):
        for page in evaluation.pages.values():
            if _is_read_from(page, paths):
                found.update((it.api.name, page.path) for it in page.outcomes.values())
        for api in (outcome.api for outcome in evaluation.outcomes() if outcome.api.name):
            stamps = {answers.stamp(answers.definition_key(api.name)) for answers in states}
            if len(stamps) > 1 or api.source in commented:
                found.add((api.name, api.page))
    # An API that has gained or lost its page is one API.
    names = {name for name, _ in found if name}
    return found | {unit for unit in (*new, *old) if unit[0] in names}


def _faults_by_unit(run: Evaluation) -> dict[UnitId, Counter[Fault]]:
    faults: dict[UnitId, Counter[Fault]] = {}
    for outcome in run.outcomes():
        unit = outcome.api.name, outcome.api.page
        faults.setdefault(unit, Counter()).update(map(Fault.of, outcome.findings))
    return faults


def _is_read_from(page: CheckedPage, paths: Collection[str]) -> bool:
    return page.path in paths or any(path in paths for path in page.contents.includes)


def renamed_units(run: Evaluation) -> set[UnitId]:
    """Those that a change to the configured aliases may have led elsewhere, or nowhere."""
    answers = run.checker.answers
    return {
        (api.name, api.page)
        for api, _, _, grounds in run.outcomes()
        if api.status == "no-source"
        or answers.real_name(api.name) != api.name
        or any(key.startswith("target:") for key in grounds)
    }


def files_under(workspace: Workspace, places: Iterable[Path]) -> frozenset[File]:
    """The files of either tree that are, or lie in, one of `places`. Others do not matter."""
    files: set[File] = set()
    for place in places:
        spellings = {place.resolve(), place.parent.resolve() / place.name}
        if place.is_dir():
            files.update(
                (tree, path)
                for tree in TREES
                for path in workspace.tree(tree).paths()
                if (location := workspace.tree(tree).location(path))
                and any(map(location.is_relative_to, spellings))
            )
            continue
        named = {file for spelling in spellings for file in workspace.files_at(spelling)}
        if not place.exists() and not any(p in workspace.tree(t).paths() for t, p in named):
            raise DoclintError(f"{place} does not exist", f"{place} 不存在")
        files |= named
    return frozenset(file for file in files if may_matter(*file))


def may_matter(tree: TreeName, path: str) -> bool:
    return tree == "docs" or is_module_file(path)


def changed_files(old: Workspace, new: Workspace) -> frozenset[File]:
    """The files that were added, removed or edited. Line ends, which git may convert, are alike."""
    return frozenset(
        (tree, path)
        for tree in TREES
        for path in {*old.tree(tree).paths(), *new.tree(tree).paths()}
        if may_matter(tree, path) and _content(old, tree, path) != _content(new, tree, path)
    )


def _content(workspace: Workspace, tree: TreeName, path: str) -> bytes | str:
    try:
        return workspace.data(tree, path).replace(b"\r\n", b"\n")
    except InputError as error:
        return error.reason
