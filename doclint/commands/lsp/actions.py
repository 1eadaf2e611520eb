"""What can be done about a finding: its fix, a draft, a suppression comment, or accepting it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from lsprotocol.types import CodeAction, Command

from doclint.commands.lsp.positions import Positions
from doclint.editing.single import draft_fix, edited_texts
from doclint.editing.verifying import MadeFix, objection_to
from doclint.files.decoding import encode
from doclint.history.project import Project
from doclint.model.doc import walk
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
    finding: Finding, place: Span, project: Project, report: Report, positions: Positions
) -> Iterator[CodeAction | Command]:
    """`place` is the finding's location at which the user is."""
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
            yield from editing(title, _with_suppression(finding, api, place, project))
            break
    if can_accept(finding):
        title = _ACCEPT.say(lang).format(f"{finding.api} ({finding.where})")
        yield Command(
            title, ACCEPT, arguments=[positions.uri(place.file), finding.api, finding.where]
        )


def _with_suppression(finding: Finding, api: Api, place: Span, project: Project) -> dict[File, str]:
    """A comment above the API or a guide's block, in the user's file if that can hold one."""
    start = _block_at(place, api, project) if api.is_guide else _api_start(api, place, project)
    if start is None:
        return {}
    lines = list(project.workspace.lines(*start.file))
    first = lines[start.line - 1]
    indent = first[: len(first) - len(first.lstrip())]
    comment = f"doclint: ignore[{finding.rule}:{finding.where}]"
    if api.is_guide:  # On a page's first line, a comment is about the whole page.
        added = [*[""] * (start.line == 1), f"{indent}<!-- doclint: ignore[{finding.rule}] -->"]
    elif start.tree == "source":
        added = [f"{indent}# {comment}"]
    else:
        is_crowded = start.line > 1 and lines[start.line - 2].strip()
        added = [*([""] if is_crowded else []), f"{indent}.. {comment}", ""]
    lines[start.line - 1 : start.line - 1] = added
    text = "\n".join(lines)
    edit = Edit(start.at_start()._replace(column=1, end_column=1), "\n".join([*added, ""]))
    contents = {start.file: encode(start.path, text)}
    return {} if objection_to(project, contents, MadeFix(finding, (edit,))) else {start.file: text}


def _api_start(api: Api, place: Span, project: Project) -> Span | None:
    """Python takes a comment above a definition, and a page above a declaration."""
    starts = [
        span
        for span in api.extents
        if (form_of(span.path, project.preset), span.side) in (("python", "en"), ("rst", "zh"))
        and project.workspace.tree(span.tree).is_editable(span.path)
    ]
    return next((span for span in starts if span.file == place.file), next(iter(starts), None))


def _block_at(place: Span, guide: Api, project: Project) -> Span | None:
    """The outermost block of Markdown that has no blank line between its start and the place."""
    is_markdown = form_of(place.path, project.preset) == "markdown"
    pair = project.pair(guide) if is_markdown and not place.path.endswith(".mdx") else None
    lines = project.workspace.lines(*place.file)
    for section in (pair.en if place.side == "en" else pair.zh).sections if pair else ():
        for block in walk(section.blocks):
            first, last = block.span.line, block.span.end_line
            is_unbroken = block.kind == "code" or all(map(str.strip, lines[first - 1 : place.line]))
            if first <= place.line <= last and is_unbroken:
                return block.span
    return None
