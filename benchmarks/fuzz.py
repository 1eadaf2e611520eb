"""Feed doclint damaged docstrings, pages, signatures and configurations for a while.

    python benchmarks/fuzz.py --seed 1 --seconds 120
    python benchmarks/fuzz.py --source DIR --docs DIR --preset paddle

The samples are the rules' own examples and, if one is given, the APIs of a library. Each case is
checked, reported in every format, fixed and given a new page. It fails on an unexpected exception,
a place outside its file, a fix that changes code or does not settle, or too much CPU time. The
first case of each cause is kept as a small project; the same options with `--case` run it again.
It needs Linux or macOS, and exits 1 if a case fails.
"""

import argparse
import ast
import csv
import io
import json
import os
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from textwrap import dedent
from typing import NamedTuple
from xml.etree import ElementTree

import mutations
import styles

from doclint.config.loading import load_settings
from doclint.config.plugins import installed_rules
from doclint.config.settings import Settings
from doclint.editing.drafts.translator import Translator
from doclint.editing.new.scaffold import Scaffold
from doclint.editing.planning import plan_fixes
from doclint.files.decoding import decode
from doclint.history.baseline import Baseline, apply_baseline
from doclint.history.diff.compare import compare
from doclint.history.project import Project
from doclint.history.snapshot import Snapshot
from doclint.model.errors import DoclintError
from doclint.model.report import Report
from doclint.reports.diff.formats import as_json
from doclint.reports.formats import FORMATS, render

CONFIGURATION = """\
source = "src"
docs = ["docs"]
preset = "preset.toml"
ignore = ["missing-page"]
min-severity = "info"
report-unused-suppressions = true
source-url = "https://example.invalid/{path}#L{line}"
[severity]
style = "info"
[per-path-ignores]
"docs/old/*" = ["all"]
[per-api-ignores]
"lib.old" = "sentence"
[aliases]
"lib.h" = "lib.f"
[glossary]
qubit = ["量子比特"]
[required-terms]
axis = "轴"
"""
PRESET = """\
extends = "{}"
[layout.headings]
examples = ["用法"]
[scaffold]
underline = "-"
default = "默认为 {{value}}。"
[parameters.optional-marker]
zh = "可选"
"""
PARSERS = {
    "json": json.loads,
    "sarif": json.loads,
    "gitlab": json.loads,
    "junit": ElementTree.fromstring,
    "csv": lambda text: list(csv.reader(io.StringIO(text), strict=True)),
}
LONGEST_SAMPLE = 20_000


class Sample(NamedTuple):
    module_path: str
    module: str
    page_path: str
    page: str
    preset: str


class TooSlow(BaseException):
    """Not an `Exception`, which the engine would turn into a finding."""


def rule_samples() -> list[Sample]:
    return [
        Sample("lib/__init__.py", dedent(e.python), e.page_path, dedent(e.page), e.preset)
        for rule in installed_rules().values()
        for e in (*rule.failing, *rule.passing)
    ]


def style_samples() -> list[Sample]:
    """The docstring and page styles that the rules' examples do not use."""
    return [
        Sample("lib/__init__.py", module, "f.rst", page, "generic")
        for module in (styles.NUMPY, styles.FIELDS)
        for page in (styles.FIELD_PAGE, styles.NESTED_PAGE)
    ]


def library_samples(settings: Settings) -> Iterator[Sample]:
    """Each function or class, cut out and put in the module that its page names."""
    report = Project(replace(settings, select=("input",))).check()
    for api in report.apis:
        module, _, name = api.name.rpartition(".")
        if api.status == "paired" and api.qualname == name and api.page:
            span = api.extents[-1]
            lines = report.workspace.lines("source", span.path)[span.line - 1 : span.end_line - 1]
            code, page = dedent("\n".join(lines)) + "\n", report.workspace.text("docs", api.page)
            if len(code) + len(page) < LONGEST_SAMPLE:
                path = f"{module.replace('.', '/')}/__init__.py"
                yield Sample(path, code, api.page, page, settings.preset)


def make_case(random: Random, groups: list[list[Sample]]) -> dict[str, bytes]:
    """The files of a project in which one or two things are damaged."""
    sample, donor = (random.choice(random.choice(groups)) for _ in range(2))
    module, page = sample.module, sample.page
    configuration, preset = CONFIGURATION, PRESET.format(sample.preset)
    targets = ("docstring", "page", "signature", "module", "configuration", "preset")
    for target in random.choices(targets, (6, 6, 3, 1, 1, 1), k=random.randint(1, 2)):
        if target == "docstring":
            module = mutations.in_docstring(random, module, donor.module)
        elif target == "signature":
            module, page = (mutations.in_signature(random, text) for text in (module, page))
        elif target == "page":
            page = mutations.anywhere(random, page, donor.page)
        elif target == "module":
            module = mutations.anywhere(random, module, donor.module)
        elif target == "configuration":
            configuration = mutations.in_toml(random, configuration)
        else:
            preset = mutations.in_toml(random, preset)
    files = {
        f"src/{sample.module_path}": module,
        f"docs/{sample.page_path}": page,
        "doclint.toml": configuration,
        "preset.toml": preset,
    }
    return {path: mutations.saved(random, text) for path, text in files.items()}


def write_case(root: Path, files: dict[str, bytes]) -> None:
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)


def exercise(root: Path, random: Random) -> None:
    """Raises `DoclintError` for a project that is refused, and anything else for a failure."""
    settings = load_settings(root / "doclint.toml", root)
    # A damaged path must not lead the run out of its folder.
    settings = replace(settings, sources=(root / "src",), docs=(root / "docs",), packages=())
    settings = replace(settings, jobs=1, cache_dir=None, lang=random.choice(("en", "zh")))
    report = Project(settings).check(keep_pairs=True)
    check_places(report)
    for name in FORMATS:
        PARSERS.get(name, len)(render(name, report, settings))
    Baseline(Snapshot.of(report.findings).faults).save(root / "baseline.json")
    assert not apply_baseline(report, Baseline.load(root / "baseline.json")).findings, "not known"
    if not report.failures:
        check_fixes(report, settings)
        check_new_pages(report, settings)


def check_places(report: Report) -> None:
    for finding in report.findings:
        edits = [edit.span for edit in finding.fix.edits] if finding.fix else []
        for span in filter(None, (*finding.locations, finding.code, *edits)):
            lines = report.workspace.lines(span.tree, span.path)
            inside = span.start <= span.end and all(
                1 <= line <= len(lines) and 1 <= column <= len(lines[line - 1]) + 1
                for line, column in (span.start, span.end)
            )
            unread = finding.kind == "input" and not lines
            assert inside or unread, f"{finding.rule} has a place outside its file\n{span}"


def check_fixes(report: Report, settings: Settings) -> None:
    if not any(finding.fix for finding in report.findings):
        return
    try:
        plan = plan_fixes(Project(settings, report.workspace), unsafe=True)
    except DoclintError as error:
        raise AssertionError(f"fix refuses what check takes\n{error}") from error
    for (tree, path), before, after, _ in plan.changes:
        if tree == "source":
            assert code_of(path, before) == code_of(path, after), "a fix has changed code"
    if plan.changes:
        mended = report.workspace.edited({change.file: change.after for change in plan.changes})
        as_json(compare(report.workspace, mended, settings), settings.lang)
        assert not plan_fixes(Project(settings, mended), unsafe=True).changes, (
            "a second fix changes more"
        )


def code_of(path: str, data: bytes) -> str | None:
    """The syntax tree less its docstrings; None if this interpreter cannot parse the file."""
    try:
        tree = ast.parse(decode(path, data).text)
    except SyntaxError:
        return None
    for node in ast.walk(tree):
        documented = isinstance(
            node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
        )
        if documented and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)


def check_new_pages(report: Report, settings: Settings) -> None:
    project = Project(settings, report.workspace)
    for api in report.apis[:1]:
        with suppress(DoclintError):
            Scaffold(project, Translator(project)).text(api.name)


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise TooSlow(f"over {seconds:g} s of CPU time")

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def error_of(files: dict[str, bytes], random: Random, limit: float) -> BaseException | None:
    with tempfile.TemporaryDirectory() as folder:
        write_case(Path(folder), files)
        try:
            with cpu_limit(limit):
                exercise(Path(folder), random)
        except (Exception, TooSlow) as error:
            return error
    return None


def cause_of(error: BaseException) -> str:
    """The same for failures that are likely to have one cause."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
    if isinstance(error, AssertionError) and not frames:
        return str(error).partition("\n")[0]
    own = [frame for frame in frames if "doclint" in frame.filename]
    place = f" at {own[-1].filename}:{own[-1].lineno}" if own else ""
    return f"{type(error).__name__}{place}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=60, help="how long to go on")
    parser.add_argument("--case", type=int, action="append", help="run only this case")
    parser.add_argument("--limit", type=float, default=10, help="CPU seconds for one case")
    parser.add_argument("--keep", type=Path, help="where failed cases go (default: a new folder)")
    parser.add_argument("--source", type=Path, help="a library that gives further samples")
    parser.add_argument("--docs", type=Path, help="its pages")
    parser.add_argument("--preset", default="generic", help="a built-in one")
    args = parser.parse_args()
    if bool(args.source) != bool(args.docs):
        parser.error("give both --source and --docs, or neither")
    return args


def main() -> int:
    args = parse_arguments()
    os.environ["DOCLINT_DEBUG"] = "1"  # An exception is raised, not made an `internal-error`.
    warnings.simplefilter("ignore", SyntaxWarning)
    groups = [rule_samples(), style_samples()]
    if args.source:
        library = Settings(sources=(args.source,), docs=(args.docs,), preset=args.preset, jobs=1)
        groups += filter(None, [list(library_samples(library))])
    causes: set[str] = set()
    outcomes: Counter[str] = Counter()
    deadline = time.monotonic() + args.seconds
    for number in args.case or count():
        if not args.case and time.monotonic() > deadline:
            break
        random = Random(f"{args.seed}/{number}")
        files = make_case(random, groups)
        error = error_of(files, random, args.limit)
        if error is None or isinstance(error, DoclintError):
            outcomes["refused" if error else "passed"] += 1
            continue
        outcomes["failed"] += 1
        if (cause := cause_of(error)) not in causes:
            causes.add(cause)
            args.keep = args.keep or Path(tempfile.mkdtemp(prefix="doclint-fuzz-"))
            folder = args.keep / f"{args.seed}-{number}"
            write_case(folder, files)
            details = "".join(traceback.format_exception(error))
            (folder / "failure.txt").write_text(details, "utf-8", "backslashreplace")
            print(f"{folder}: {cause}", flush=True)
    print(", ".join(f"{outcomes[word]} {word}" for word in ("passed", "refused", "failed")))
    # If every case was refused, nothing beyond the configuration has been tried.
    return int(bool(causes) or not (outcomes["passed"] or args.case))


if __name__ == "__main__":
    sys.exit(main())
