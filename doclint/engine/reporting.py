"""From the results of a run to the report on a selection of them."""

from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches

from doclint.engine.check_run import CheckRun
from doclint.engine.faults import INTERNAL_ERROR, input_finding
from doclint.engine.results import WHOLE_FILE, Outcome, PageResult
from doclint.engine.selection import Selection, any_word, text_of
from doclint.model.errors import Said
from doclint.model.finding import Finding
from doclint.model.report import Api, Report
from doclint.model.text import TREES
from doclint.readers.registry import readers_of
from doclint.readers.source.syntax import last_part


def report_on(
    run: CheckRun, selection: Selection, conclude: Callable[[Outcome], Outcome]
) -> Report:
    """Neither the team's policy nor its baseline is applied."""
    outcomes = [conclude(outcome) for outcome in run.undocumented if selection.bears_on(outcome)]
    pages: list[PageResult] = []
    of_files: list[Finding] = []
    for page in run.pages:
        whole = selection.has_page(page)
        own = [
            conclude(outcome)
            for position, outcome in page.outcomes.items()
            if position != WHOLE_FILE and (whole or selection.bears_on(outcome))
        ]
        outcomes += own
        whole = whole and not selection.apis
        if own or whole:
            pages.append(page)
            names = {outcome.api.name for outcome in own}
            found = conclude(page.outcomes[WHOLE_FILE]).findings
            of_files += [f for f in found if whole or f.api in names or f.kind == "input"]
    outcomes.sort(key=lambda outcome: (outcome.api.name, outcome.api.page or ""))
    for page in _lost_pages(run, selection, outcomes):
        if all(page is not other for other in pages):
            pages.append(page)
            found = conclude(page.outcomes[WHOLE_FILE]).findings
            of_files += [finding for finding in found if finding.kind == "input"]
    pages.sort(key=lambda page: page.path)
    findings = [
        *_module_faults(run, selection, outcomes),
        *(fault for page in pages for fault in page.faults),
        *of_files,
        *(finding for outcome in outcomes for finding in outcome.findings),
    ]
    crashes = {f.key: _crash(f) for f in findings[::-1] if f.rule == INTERNAL_ERROR}
    return Report(
        findings=tuple(dict.fromkeys(findings)),
        apis=tuple(_with_unreadable_files(outcome, run) for outcome in outcomes),
        workspace=run.workspace,
        pages=tuple(page.status for page in pages),
        pairs=tuple(outcome.pair for outcome in outcomes if outcome.pair),
        notices=tuple(_notices(run)),
        failures=(*sorted(crashes.values()), *_why_nothing_was_checked(run, selection, outcomes)),
    )


def _with_unreadable_files(outcome: Outcome, run: CheckRun) -> Api:
    if outcome.api.status != "opaque":
        return outcome.api
    paths = {path for path in outcome.dependencies.files if run.source.summaries.error(path)}
    faults = (f.locations[0] for f in outcome.findings if f.rule == "unreadable-file")
    paths.update(span.path for span in faults if span.tree == "source")
    return outcome.api._replace(unreadable=tuple(sorted(paths)))


def _crash(finding: Finding) -> Said:
    place = finding.api or finding.locations[0].path
    return Said(f"{finding.message}, at {place}", f"{finding.message_zh}（{place}）")


def _lost_pages(
    run: CheckRun, selection: Selection, outcomes: Sequence[Outcome]
) -> Iterator[PageResult]:
    """Those that did not read well, and may be meant for a selected API."""
    if selection == Selection():
        return
    apis = [outcome.api for outcome in outcomes]
    lacking = [*(api.name for api in apis if api.page is None), *_unmatched(selection, apis)]
    sought = any_word(last_part(name) for name in lacking)
    named = any_word(last_part(name) for name in (*lacking, *selection.apis))
    for page in run.pages:
        if page.faults or any(f.kind == "input" for f in page.outcomes[WHOLE_FILE].findings):
            text = text_of(run.workspace, page.path)
            is_named = not page.names and named.search(page.path)
            if is_named or sought.search(text) or (lacking and not text):
                yield page


def _unmatched(selection: Selection, apis: Sequence[Api]) -> list[str]:
    if selection.files is not None or not selection.apis:
        return []
    met = {pattern for api in apis for pattern in selection.patterns_for(api.name)}
    return [pattern for pattern in selection.apis if pattern not in met]


def _module_faults(
    run: CheckRun, selection: Selection, outcomes: Sequence[Outcome]
) -> Iterator[Finding]:
    """Of the selected files, and of those on the way to a selected API."""
    on_the_way = {path for outcome in outcomes for path in outcome.dependencies.files}
    for path in run.source.paths:
        named = not selection.apis and selection.has_file("source", path)
        if (named or path in on_the_way) and (error := run.source.summaries.error(path)):
            yield input_finding("source", error)


def _notices(run: CheckRun) -> Iterator[str]:
    known = {*run.source.paths, *run.readers}
    for name in TREES:
        tree = run.workspace.tree(name)
        for path in tree.paths():
            if path not in known and (location := tree.location(path)) and location.is_dir():
                link = run.workspace.shown_path(name, path)
                yield Said(
                    f"{link} is a link to a folder, and links are not followed; to have that "
                    "folder checked, name it with --source or --docs",
                    f"{link} 是指向目录的链接，不会被跟随；"
                    "如需检查该目录，请用 --source 或 --docs 指定",
                )
    for reader in readers_of(run.preset):
        yield from reader.notices(run.workspace)


def _why_nothing_was_checked(
    run: CheckRun, selection: Selection, outcomes: Sequence[Outcome]
) -> Iterator[str]:
    """A run that looked at nothing must not pass. Changed files may well affect no API, though."""
    if unmatched := _unmatched(selection, [outcome.api for outcome in outcomes]):
        if run.readers:
            yield from (_no_match(run, pattern) for pattern in unmatched)
            return
    elif (selection.apis and selection.files is None and run.readers) or run.has_any_pair():
        return
    reason = _why_nothing_pairs(run)
    yield Said(f"nothing was paired: {reason}", f"没有配对成功的 API：{reason.zh}")


def _no_match(run: CheckRun, pattern: str) -> Said:
    en, zh = f"no API matches {pattern!r}", f"没有与 {pattern!r} 匹配的 API"
    names = {name for page in run.pages for name in page.names}
    names.update(name for name, _, _ in run.source.public.definitions)
    for nearest in get_close_matches(pattern, sorted(names), n=1, cutoff=0.8):
        en, zh = f"{en}; did you mean {nearest!r}?", f"{zh}；是否应为 {nearest!r}？"
    return Said(en, zh)


def _why_nothing_pairs(run: CheckRun) -> Said:
    if not run.source.paths and all(reader.needs_source for reader in run.readers.values()):
        return Said("the source holds no Python file", "源码中没有 Python 文件")
    if not run.workspace.docs.paths() and run.readers:
        return Said(
            "no docs are given, and no docstring holds both languages: "
            "pass --docs, or run `doclint init`",
            "没有指定文档，也没有中英双语的 docstring：请用 --docs 指定文档，或运行 `doclint init`",
        )
    if not run.readers:
        return Said("the docs folder holds no page", "文档目录中没有页面")
    names = run.other_names.union(*(page.names for page in run.pages))
    declared = sorted({name.partition(".")[0] for name in names})
    present = sorted({path.partition("/")[0].removesuffix(".py") for path in run.source.paths})
    if not declared:
        return Said(
            "no page declares an API with a directive such as `.. py:function::`, "
            "and no catalogue entry comes from a docstring",
            "没有页面用 `.. py:function::` 等指令声明 API，也没有来自 docstring 的翻译条目",
        )
    if set(declared) & set(present) or not present:
        return Said(
            "no API on the pages has a definition in the source that can be read",
            "页面中的 API 在源码中都没有可读取的定义",
        )
    about, holds = ", ".join(declared[:5]), ", ".join(present[:5])
    return Said(
        f"the pages are about {about}, but the source holds {holds}",
        f"页面描述的是 {about}，而源码中是 {holds}",
    )
