"""From the results of a run to the report on a selection of them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches

from doclint.engine.changes import UnitId
from doclint.engine.checker import Unit
from doclint.engine.evaluation import GLOB, Evaluation, Wanted
from doclint.engine.faults import INTERNAL_ERROR, UNREADABLE_FILE, input_finding
from doclint.engine.pairing import Pairer
from doclint.engine.results import WHOLE_FILE, CheckedPage, Outcome
from doclint.model.errors import InputError
from doclint.model.finding import Finding, Words
from doclint.model.report import Api, Report
from doclint.model.text import TREES, File, tree_of
from doclint.readers.catalogues.conventions import (
    CatalogueConventions,
    declared_language,
    locale_in,
)
from doclint.readers.guides.twins import GUIDE_FILES, MARKDOWN_SUFFIXES
from doclint.readers.registry import needs_source, readers_of
from doclint.readers.source.modules import module_name
from doclint.readers.source.syntax import last_part

_MOST_CAUSES = 5


def report_on(
    run: Evaluation,
    patterns: tuple[str, ...],
    files: Collection[File] | None,
    units: Collection[UnitId] | None,
) -> Report:
    """On the `units` that some `files` bear on, or on all. The team's policy is not applied."""
    outcomes = [it for it in run.undocumented if units is None or (it.api.name, None) in units]
    pages: dict[str, CheckedPage] = {}
    of_files: list[Finding] = []
    for path, page in run.pages.items():
        own = [
            outcome
            for position, outcome in page.outcomes.items()
            if position != WHOLE_FILE and (units is None or (outcome.api.name, path) in units)
        ]
        outcomes += own
        whole = not patterns and (units is None or ("", path) in units)
        if own or whole:
            pages[path] = page
            names = {outcome.api.name for outcome in own}
            found = page.file_findings
            of_files += [f for f in found if whole or f.api in names or f.kind == "input"]
    outcomes.sort(key=lambda outcome: (outcome.api.name, outcome.api.page or ""))
    apis = [_with_unreadable_files(outcome, run) for outcome in outcomes]
    unmatched = _unmatched(patterns, apis) if files is None else []
    lacking = [*(api.name for api in apis if api.page is None), *unmatched]
    for page in _lost_pages(run, lacking, patterns) if patterns or files is not None else ():
        if pages.setdefault(page.path, page) is page:
            of_files += [it for it in page.file_findings if it.kind == "input"]
    findings = [
        *_module_faults(run, apis, patterns, unmatched, () if patterns else files),
        *(fault for path in sorted(pages) for fault in pages[path].contents.faults),
        *of_files,
        *(finding for outcome in outcomes for finding in outcome.findings),
    ]
    crashes = {f.key: _crash(f) for f in findings[::-1] if f.rule == INTERNAL_ERROR}
    is_named = bool(patterns) and files is None
    undone = _why_nothing_was_checked(run, unmatched, is_named, findings)
    return Report(
        findings=tuple(dict.fromkeys(findings)),
        apis=tuple(apis),
        workspace=run.checker.answers.workspace,
        pages=tuple(pages[path].status for path in sorted(pages)),
        notices=tuple(_notices(run)),
        failures=(*sorted(crashes.values()), *undone),
    )


def _with_unreadable_files(outcome: Outcome, run: Evaluation) -> Api:
    """A catalogue pairs its entries even where the code cannot be read."""
    answers, api = run.checker.answers, outcome.api
    lacks_code = api.translated is not None and api.source is None and not api.is_guide
    if api.status != "opaque" and not lacks_code:
        return api
    paths = set(filter(answers.module_error, answers.locate(outcome.api.name).trail))
    faults = (f.locations[0] for f in outcome.findings if f.rule == UNREADABLE_FILE)
    paths.update(span.path for span in faults if span.tree == "source")
    return outcome.api._replace(unreadable=tuple(sorted(paths)))


def _crash(finding: Finding) -> Words:
    place = finding.api or finding.locations[0].path
    return Words(f"{finding.message}, at {place}", f"{finding.message_zh}（{place}）")


def _lost_pages(
    run: Evaluation, lacking: Sequence[str], patterns: Sequence[str]
) -> Iterator[CheckedPage]:
    """Those that did not read well, and may be meant for an API that is sought."""
    for page in (page for page in run.pages.values() if page.is_faulty):
        sought = _any_word(map(last_part, lacking))
        named = _any_word(map(last_part, (*lacking, *patterns)))
        text = "\n".join(run.checker.answers.workspace.lines(tree_of(page.path), page.path))
        is_named = not page.contents.names and named.search(page.path)
        if is_named or sought.search(text) or (lacking and not text):
            yield page


def _any_word(names: Iterable[str]) -> re.Pattern[str]:
    """Finds a name also as part of a label, and where a heading escapes its underscores."""
    words = sorted({r"\\?_".join(map(re.escape, name.strip("_").split("_"))) for name in names})
    return re.compile(f"(?<![a-z0-9])(?:{'|'.join(words) or '(?!)'})(?![a-z0-9])", re.IGNORECASE)


def _unmatched(patterns: tuple[str, ...], apis: Sequence[Api]) -> list[str]:
    wanted = Wanted(patterns)
    met = {pattern for api in apis if patterns for pattern in wanted.patterns_for(api.name)}
    return [pattern for pattern in patterns if pattern not in met]


def _module_faults(
    run: Evaluation,
    apis: Sequence[Api],
    patterns: tuple[str, ...],
    unmatched: Sequence[str],
    files: Collection[File] | None,
) -> Iterator[Finding]:
    """Of the files, which are all for None, and of those that hold or lead to a wanted API."""
    answers, wanted = run.checker.answers, Wanted(patterns)
    names = [*(api.name for api in apis), *unmatched] if files is not None else []
    on_the_way = {path for name in names for path in answers.locate(name).trail}
    # Any module under the part of a glob that is written out may hold a match.
    starts = tuple(GLOB.split(it)[0] for it in unmatched if GLOB.search(it))
    # Guides rest on few modules, so the others are not read.
    has_only_guides = files is None and apis and all(api.is_guide for api in apis)
    for path in () if has_only_guides else answers.modules:
        is_meant = files is None or ("source", path) in files or path in on_the_way
        if patterns and not is_meant:
            inside = f"{module_name(path)}."
            is_meant = wanted.is_named(inside) or inside.startswith(starts)
            is_meant = is_meant or any(start.startswith(inside) for start in starts)
        if error := is_meant and answers.module_error(path):
            yield input_finding("source", error)


def _unreadable(findings: Iterable[Finding], run: Evaluation) -> list[Words]:
    """The file, the line and the cause of the first few files that cannot be read."""
    faults = [it for it in dict.fromkeys(findings) if it.kind == "input" and not it.api]
    shown = run.checker.answers.workspace.shown_path
    return [
        Words(fault.message, fault.message_zh).at(f"{shown(*span.file)}:{span.line}")
        for fault in faults[:_MOST_CAUSES]
        for span in fault.locations[:1]
    ]


def _notices(run: Evaluation) -> Iterator[Words]:
    answers = run.checker.answers
    workspace, known = answers.workspace, {*answers.modules, *answers.pages}
    for name in TREES:
        tree = workspace.tree(name)
        for path in tree.paths():
            if path not in known and (location := tree.location(path)) and location.is_dir():
                link = workspace.shown_path(name, path)
                yield Words(
                    f"{link} is a link to a folder, and links are not followed; to have that "
                    "folder checked, name it with --source or --docs",
                    f"{link} 是指向目录的链接，不会被跟随；"
                    "如需检查该目录，请用 --source 或 --docs 指定",
                )
    for reader in readers_of(answers.preset):
        yield from reader.notices(workspace)


def _why_nothing_was_checked(
    run: Evaluation, unmatched: list[str], is_named: bool, findings: Sequence[Finding]
) -> Iterator[Words]:
    """A run that looked at nothing must not pass. Changed files may well affect no API, though."""
    causes = _unreadable(findings, run)
    if unmatched and causes:
        names = ", ".join(map(repr, unmatched))
        yield from (
            Words(f"cannot check {names}: {it}", f"无法检查 {names}：{it.zh}") for it in causes
        )
    elif unmatched and run.all_pages:
        yield from (_no_match(run, pattern) for pattern in unmatched)
    elif unmatched or not ((is_named and run.all_pages) or _has_any_pair(run)):
        is_explained = causes and not run.checker.answers.workspace.docs.paths()
        for reason in causes if is_explained else [*causes, _why_nothing_pairs(run)]:
            yield Words(f"nothing was paired: {reason}", f"没有配对成功的 API：{reason.zh}")


def _has_any_pair(run: Evaluation) -> bool:
    """In the whole project. Pages that the run has left out are read until one pairs."""
    checker = run.checker

    def counts(status: str, page: str) -> bool:
        return status == "paired" or (status == "no-page" and _awaits_chinese(run, page))

    if any(counts(it.api.status, it.api.page) for it in run.outcomes() if it.api.page):
        return True
    for path in run.all_pages:
        for position, name in enumerate(checker.answers.contents(path).names):
            unit = Unit(name, path, position)
            if checker.answers.known(checker.key(unit)):
                if counts(checker.outcome(unit).api.status, path):
                    return True
                continue
            with suppress(InputError):
                declaration = checker.answers.page(path).declarations[position]
                if counts(Pairer(checker.answers).pair(declaration, path).status, path):
                    return True
    return False


def _awaits_chinese(run: Evaluation, path: str) -> bool:
    """Whether a file is a catalogue that says it is for Chinese, though nothing is translated."""
    workspace, preset = run.checker.answers.workspace, run.checker.answers.preset
    if tree_of(path) != "docs" or needs_source(path, preset):
        return False
    location = workspace.docs.location(path)
    locale = locale_in(location.as_posix() if location else path)
    locale = declared_language(workspace.text("docs", path)) or locale
    return bool(locale) and preset.derive(CatalogueConventions).is_read(locale)


def _no_match(run: Evaluation, pattern: str) -> Words:
    en, zh = f"no API matches {pattern!r}", f"没有与 {pattern!r} 匹配的 API"
    names = {name for page in run.pages.values() for name in page.contents.names}
    names.update(it.name for it in run.checker.answers.public())
    for nearest in get_close_matches(pattern, sorted(names), n=1, cutoff=0.8):
        en, zh = f"{en}; did you mean {nearest!r}?", f"{zh}；是否应为 {nearest!r}？"
    return Words(en, zh)


def _why_nothing_pairs(run: Evaluation) -> Words:
    answers = run.checker.answers
    if not answers.modules and all(needs_source(path, answers.preset) for path in answers.pages):
        return Words("the source holds no Python file", "源码中没有 Python 文件")
    if not answers.workspace.docs.paths() and answers.pages:
        return Words(
            "no docs are given, and no docstring holds both languages: "
            "pass --docs, or run `doclint init`",
            "没有指定文档，也没有中英双语的 docstring：请用 --docs 指定文档，或运行 `doclint init`",
        )
    if not answers.pages:
        if any(path.endswith(MARKDOWN_SUFFIXES) for path in answers.workspace.docs.paths()):
            return Words(
                "no Markdown page has a twin; say where the twins are in `[guides]`",
                "没有成对的 Markdown 页面；请在 `[guides]` 中指明它们的位置",
            )
        return Words("the docs folder holds no page", "文档目录中没有页面")
    names = {name for path in answers.pages for name in run.checker.answers.contents(path).names}
    if names and all(name.endswith(GUIDE_FILES) for name in names):
        return Words("no guide has both languages", "没有同时具备两种语言的指南")
    declared = sorted({name.partition(".")[0] for name in names})
    present = sorted({path.partition("/")[0].removesuffix(".py") for path in answers.modules})
    if not declared:
        return Words(
            "no page declares an API with a directive such as `.. py:function::`, "
            "and no catalogue entry comes from a docstring",
            "没有页面用 `.. py:function::` 等指令声明 API，也没有来自 docstring 的翻译条目",
        )
    if set(declared) & set(present) or not present:
        return Words(
            "no API on the pages has a definition in the source that can be read",
            "页面中的 API 在源码中都没有可读取的定义",
        )
    about, holds = ", ".join(declared[:5]), ", ".join(present[:5])
    return Words(
        f"the pages are about {about}, but the source holds {holds}",
        f"页面描述的是 {about}，而源码中是 {holds}",
    )
