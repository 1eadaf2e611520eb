"""What can be done about a finding: its fix, a draft, a suppression comment, or accepting it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from lsprotocol.types import CodeAction, Command

from doclint.commands.lsp.positions import Positions
from doclint.editing.single import draft_fix, edited_texts
from doclint.editing.verifying import MadeFix, objection_to
from doclint.files.decoding import encode
from doclint.history.project import Project
from doclint.model.finding import Edit, Finding, Words, can_accept
from doclint.model.report import Api, Report
from doclint.model.text import File, Span
from doclint.readers.registry import form_of

ACCEPT = "doclint.accept"

_FIX = Words("Fix: {}", "修复：{}")
_UNSAFE_FIX = Words("Fix, to be read afterwards: {}", "修复（之后请检查）：{}")
_DRAFT = Words("Draft the missing text", "起草缺少的内容")
_SUPPRESS = Words("Suppress {} here", "在此处忽略 {}")
_ACCEPT = Words("Accept the translation of {}", "确认 {} 的译文无误")


def actions_for(
    finding: Finding, file: File, project: Project, report: Report, positions: Positions
) -> Iterator[CodeAction | Command]:
    """`file` is the one that the user is in."""
    lang = project.settings.lang

    def editing(
        title: str, texts: Mapping[File, str], preferred: bool = False
    ) -> Iterator[CodeAction]:
        changes = {
            uri: [positions.change_to(edited, text)]
            for edited, text in texts.items()
            if (uri := positions.uri(edited))
        }
        if changes:
            yield CodeAction(title, edit=positions.workspace_edit(changes), is_preferred=preferred)

    if fix := finding.fix:
        title = (_FIX if fix.safe else _UNSAFE_FIX).say(lang).format(finding.advice)
        yield from editing(title, edited_texts(project, finding, fix), fix.safe)
    if draft := draft_fix(project, report, finding):
        yield from editing(_DRAFT.say(lang), edited_texts(project, finding, draft))
    for api in report.apis:
        if api.name == finding.api and finding.kind != "input":
            title = _SUPPRESS.say(lang).format(finding.rule)
            yield from editing(title, _with_suppression(finding, api, file, project))
            break
    if can_accept(finding):
        title = _ACCEPT.say(lang).format(f"{finding.api} ({finding.where})")
        yield Command(title, ACCEPT, arguments=[finding.api, finding.where])


def _with_suppression(finding: Finding, api: Api, file: File, project: Project) -> dict[File, str]:
    """A comment above the API's first line, in the user's file if that can hold one."""
    starts = [span for span in api.extents if _takes_comments(span, project)]
    start = next((span for span in starts if span.file == file), next(iter(starts), None))
    if start is None:
        return {}
    lines = list(project.workspace.lines(*start.file))
    first = lines[start.line - 1]
    indent = first[: len(first) - len(first.lstrip())]
    comment = f"doclint: ignore[{finding.rule}:{finding.where}]"
    if start.tree == "source":
        added = [f"{indent}# {comment}"]
    else:
        is_crowded = start.line > 1 and lines[start.line - 2].strip()
        added = [*([""] if is_crowded else []), f"{indent}.. {comment}", ""]
    lines[start.line - 1 : start.line - 1] = added
    text = "\n".join(lines)
    edit = Edit(start.at_start()._replace(column=1, end_column=1), "\n".join([*added, ""]))
    contents = {start.file: encode(start.path, text)}
    return {} if objection_to(project, contents, MadeFix(finding, (edit,))) else {start.file: text}


def _takes_comments(span: Span, project: Project) -> bool:
    """Python does above a definition, and a page above a declaration. A catalogue does not."""
    is_known = (form_of(span.path, project.preset), span.side) in (("python", "en"), ("rst", "zh"))
    return is_known and project.workspace.tree(span.tree).is_editable(span.path)
