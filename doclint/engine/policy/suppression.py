"""Applying suppression comments, and reporting those that are wrong or no longer needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from doclint.config.plugins import installed_rules
from doclint.config.selectors import UNUSED_SUPPRESSION, selector_names
from doclint.engine.policy.comments import Comment, read_comments
from doclint.model.errors import InputError
from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding, Problem, Words
from doclint.model.report import Api, Report
from doclint.model.text import File, Span, TreeName

INVALID_SUPPRESSION = "invalid-suppression"
WHERE = "suppression"


def apply_suppressions(report: Report) -> Report:
    """Drop the suppressed findings, and add those about the comments themselves."""
    comments = list(_comments(report))
    if not comments:
        return report
    by_api: dict[str, list[Finding]] = defaultdict(list)
    for finding in report.findings:
        by_api[finding.api].append(finding)
    selected = {rule.name for rule in report.rules}
    valid = selector_names()
    suppressed: set[int] = set()
    added: list[Finding] = []
    for comment, apis in comments:
        if comment.hides_text or comment.rule not in valid:
            if INVALID_SUPPRESSION in selected:
                added.append(_invalid(comment, apis))
            continue
        if comment.about:
            candidates = [finding for api in apis for finding in by_api[api.name]]
        else:
            candidates = [f for f in report.findings if _lines_in(f, comment.span)]
        hits = {id(finding) for finding in candidates if _suppresses(comment, finding)}
        suppressed |= hits
        if not hits and UNUSED_SUPPRESSION in selected and _was_tried(comment, apis, report):
            added.append(_unused(comment, apis))
    kept = [finding for finding in report.findings if id(finding) not in suppressed]
    return replace(report, findings=(*kept, *dict.fromkeys(added)))


def _comments(report: Report) -> Iterator[tuple[Comment, list[Api]]]:
    """Every comment in the files that the run looked at, with the APIs that it is about."""
    extents: dict[File, list[tuple[Span, Api]]] = defaultdict(list)
    for api in report.apis:
        for extent in api.extents:
            extents[extent.file].append((extent, api))
    mentioned = {span.file for finding in report.findings for span in finding.locations}
    for file in sorted(mentioned.union(extents)):
        for comment in _read(report.workspace, *file):
            yield comment, _innermost(extents[file], comment.about)


def _read(workspace: CheckedFiles, tree: TreeName, path: str) -> list[Comment]:
    try:
        data = workspace.data(tree, path)
        # Few files have any, so most are not even decoded. NUL bytes mean UTF-16.
        if b"doclint" not in data.lower() and b"\0" not in data:
            return []
        return read_comments(tree, path, workspace.text(tree, path))
    except InputError:
        return []


def _innermost(extents: list[tuple[Span, Api]], line: int) -> list[Api]:
    """Several APIs where one definition has several names, or is inherited."""
    around = [api for span, api in extents if span.line <= line and (line, 1) < span.end]
    return [api for api in around if api.kind != "class"] or around


def _lines_in(finding: Finding, file: Span) -> list[int]:
    return [span.line for span in finding.locations if span.file == file.file]


def _suppresses(comment: Comment, finding: Finding) -> bool:
    if comment.rule not in (finding.rule, finding.kind):
        return False
    in_entry = range(comment.span.line, comment.last_line + 1)
    if in_entry and not any(line in in_entry for line in _lines_in(finding, comment.span)):
        return False
    if comment.where:
        return finding.where == comment.where
    if comment.entry:
        inside = range(comment.entry_line, comment.span.line + 1)
        lines = _lines_in(finding, comment.span)
        return finding.where == comment.entry or any(line in inside for line in lines)
    return True


def _was_tried(comment: Comment, apis: list[Api], report: Report) -> bool:
    """Whether this run would have met the fault, if there were one."""
    if report.failures:
        return False
    if not comment.about or (comment.span.tree == "source" and report.partial):
        # Included text and source can serve further APIs that were not looked at.
        return False
    if not apis:
        return not report.partial and not _has_unread_files(report)
    named = [rule for rule in installed_rules().values() if comment.rule in (rule.name, rule.kind)]
    unsure = any(api.status != "paired" for api in apis) and _has_unread_files(report)
    return not unsure and {rule.name for rule in named} <= {rule.name for rule in report.rules}


def _has_unread_files(report: Report) -> bool:
    return any(finding.kind == "input" for finding in report.findings)


def _invalid(comment: Comment, apis: list[Api]) -> Finding:
    if comment.hides_text:
        message = Words(
            "the indented text after this comment is part of it, and will not be published",
            "这条注释之后缩进的文字也属于注释，不会被发布",
        )
        advice = Words("move the comment below that text", "请将注释移到这些文字之后")
    elif not comment.rule:
        message = Words("this comment names no rule to suppress", "这条注释没有写明要忽略的规则")
        advice = Words(
            "write `doclint: ignore[RULE]` or `doclint: ignore[RULE:PLACE]`",
            "请写成 `doclint: ignore[规则]` 或 `doclint: ignore[规则:位置]`",
        )
    else:
        nearest = get_close_matches(comment.rule, sorted(selector_names()), n=1, cutoff=0)[0]
        message = Words(f"there is no rule `{comment.rule}`", f"没有名为 `{comment.rule}` 的规则")
        advice = Words(f"write `{nearest}`, if that is meant", f"如果指的是 `{nearest}`，请改正")
    return _finding(INVALID_SUPPRESSION, comment, apis, message, advice)


def _unused(comment: Comment, apis: list[Api]) -> Finding:
    name = comment.written
    if apis:
        message = Words(
            f"`{name}` has nothing to suppress here", f"`{name}` 在这里没有可忽略的问题"
        )
        advice = Words("remove it from the comment", "请将它从注释中删去")
    else:
        message = Words(f"`{name}` belongs to no checked API", f"`{name}` 不属于任何被检查的 API")
        advice = Words("move it to its API, or remove it", "请将它移到对应的 API 处，或将它删去")
    return _finding(UNUSED_SUPPRESSION, comment, apis, message, advice)


def _finding(
    rule: str, comment: Comment, apis: list[Api], message: Words, advice: Words
) -> Finding:
    problem = Problem(WHERE, comment.span.side, message, advice, (comment.span,), comment.written)
    return installed_rules()[rule].finding(apis[0].name if apis else "", problem)
