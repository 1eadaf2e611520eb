"""From the results of a run to the report on a selection of them."""

from collections.abc import Iterator, Sequence

from doclint.engine.check_run import CheckRun
from doclint.engine.faults import INTERNAL_ERROR, input_finding
from doclint.engine.results import Outcome, PageResult
from doclint.engine.selection import Selection
from doclint.model.finding import Finding
from doclint.model.report import Report
from doclint.model.text import TREES
from doclint.readers.registry import readers_of


def report_on(run: CheckRun, selection: Selection) -> Report:
    """Neither the team's policy nor its baseline is applied."""
    outcomes = [outcome for outcome in run.undocumented if selection.bears_on(outcome)]
    pages: list[PageResult] = []
    for page in sorted(run.pages, key=lambda page: page.path):
        whole = selection.has_page(page.path, page.includes)
        own = [o for o in page.outcomes.values() if whole or selection.bears_on(o)]
        outcomes += own
        if own or (whole and not selection.apis):
            pages.append(page)
    outcomes.sort(key=lambda outcome: (outcome.api.name, outcome.api.page or ""))
    findings = [
        *_module_faults(run, selection, outcomes),
        *(fault for page in pages for fault in page.faults),
        *(finding for outcome in outcomes for finding in outcome.findings),
    ]
    crashes = {
        f.key: f"{f.message}, at {f.api or f.locations[0].path}"
        for f in findings[::-1]
        if f.rule == INTERNAL_ERROR
    }
    return Report(
        findings=tuple(dict.fromkeys(findings)),
        apis=tuple(outcome.api for outcome in outcomes),
        workspace=run.workspace,
        pages=tuple(page.status for page in pages),
        pairs=tuple(outcome.pair for outcome in outcomes if outcome.pair),
        notices=tuple(_notices(run)),
        failures=(*sorted(crashes.values()), *_why_nothing_was_checked(run, selection, outcomes)),
    )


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
                yield (
                    f"{run.workspace.shown_path(name, path)} is a link to a folder, and links are "
                    "not followed; to have that folder checked, name it with --source or --docs"
                )
    for reader in readers_of(run.preset):
        yield from reader.notices(run.workspace)


def _why_nothing_was_checked(
    run: CheckRun, selection: Selection, outcomes: Sequence[Outcome]
) -> Iterator[str]:
    """A run that looked at nothing must not pass. Changed files may well affect no API, though."""
    apis = [outcome.api for outcome in outcomes]
    if not run.source.paths and all(reader.needs_source for reader in run.readers.values()):
        yield "nothing was paired: the source holds no Python file"
    elif not run.readers:
        yield "nothing was paired: the docs folder holds no page"
    elif selection.files is not None:
        return
    elif selection.apis:
        met = {pattern for api in apis for pattern in selection.patterns_for(api.name)}
        yield from (f"no API matches {p!r}" for p in selection.apis if p not in met)
    elif not any(api.status == "paired" for api in apis):
        yield f"nothing was paired: {_mismatch(run)}"


def _mismatch(run: CheckRun) -> str:
    declared = sorted({name.partition(".")[0] for page in run.pages for name in page.names})
    present = sorted({path.partition("/")[0].removesuffix(".py") for path in run.source.paths})
    if not declared:
        return "no page declares an API with a directive such as `.. py:function::`"
    if set(declared) & set(present):
        return "no API on the pages has a definition in the source that can be read"
    return (
        f"the pages are about {', '.join(declared[:5])}, "
        f"but the source holds {', '.join(present[:5])}"
    )
