"""The words that a model offers in the place of its quote, as an edit of the file."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import SequenceMatcher

from doclint.compare.changes.statements import PlaceStatements, Statement
from doclint.compare.changes.unit_history import Objection, Verdict
from doclint.compare.changes.words import letters_of
from doclint.model.files import CheckedFiles
from doclint.model.finding import Edit, Finding, Fix
from doclint.model.text import Text

_CHARACTER = re.compile(r"(:[\w:]+:(?=`)|\]\([^)]*\)|<[^<>`]*>(?=`[^`]))|`+|\s+|.")
"""A run of backquotes or spaces is one character of a statement. A role or a target is none."""
_CODE = re.compile(r"(\w?)(`[^`]+`)(?=(\w?))")
_ACTIVE = re.compile(r"<[/!a-z]|\]\(|://|\{[{%]|:\w+:`|`_|\\|doclint", re.IGNORECASE)
"""HTML, links, templates, roles, escapes and suppressions, none of which a model may add."""
_LONGEST_STATEMENT = 2_000


def with_mend(
    finding: Finding, place: PlaceStatements, verdict: Verdict, files: CheckedFiles
) -> Finding:
    """A verdict's finding, with the suggested words in its advice and as an unsafe fix."""
    for objection in (it for it in verdict.objections if it.mended and _is_shown_by(it, finding)):
        edit = _edit(objection, place, files)
        return replace(
            finding,
            advice=f'the model suggests "{objection.mended}"; {finding.advice}',
            advice_zh=f"模型建议写成“{objection.mended}”；{finding.advice_zh}",
            fix=Fix((edit,), safe=False) if edit else None,
        )
    return finding


def _is_shown_by(objection: Objection, finding: Finding) -> bool:
    quotes, key = (
        letters_of(it.replace("|", " ")) for it in (f"{objection.en} {objection.zh}", finding.key)
    )
    return quotes == key and finding.message.startswith(objection.message)


def _edit(objection: Objection, place: PlaceStatements, files: CheckedFiles) -> Edit | None:
    """None unless the quote stands once in the place, and in prose."""
    if objection.side == "both":
        return None
    quote = objection.quote(objection.side)
    if not quote or place.text(objection.side).count(quote) != 1:
        return None
    statement = next((it for it in place.on(objection.side) if quote in it.text), None)
    if statement is None or statement.kind not in ("sentence", "stock"):
        return None
    new = statement.text.replace(quote, objection.mended)
    if len(_ACTIVE.findall(new)) > len(_ACTIVE.findall(statement.text)) or new.count("`") % 2:
        return None
    written = _as_written(statement, files)
    return _smallest_edit(written, statement.text, new) if written else None


def _as_written(statement: Statement, files: CheckedFiles) -> Text | None:
    span = statement.span
    lines = files.lines(*span.file)[span.line - 1 : span.end_line]
    text = "\n".join([*lines[:-1], *(it[: span.end_column - 1] for it in lines[-1:])])
    if len(text) > _LONGEST_STATEMENT:
        return None
    return Text.at(text[span.column - 1 :], span.side, span.path, span.line, span.column)


def _smallest_edit(written: Text, old: str, new: str) -> Edit | None:
    """`old` is `written` without its markup. None if markup stands among the words that change."""
    is_markdown = written.path.endswith(".md")
    if not is_markdown:  # In reStructuredText, code must not touch a word.
        new = _CODE.sub(lambda it: " ".join(filter(None, it.groups()[:2])) + " " * bool(it[3]), new)
    first = _shared_start(old, new)
    shared_end = _shared_start(old[first:][::-1], new[first:][::-1])
    last, added = len(old) - shared_end, new[first : len(new) - shared_end]

    characters = list(_CHARACTER.finditer(written.value))
    plain = "".join("\0" if it[1] else " " if it[0].isspace() else it[0][0] for it in characters)
    blocks = SequenceMatcher(None, old, plain, autojunk=False).get_matching_blocks()
    at = {a + step: b + step for a, b, size in blocks for step in range(size)}
    at |= {-1: -1, len(old): len(plain)}
    # An insertion has no characters of its own, so its two neighbours say where it goes.
    left, right, step = (first, last - 1, 0) if first < last else (first - 1, first, 1)
    if left not in at or right not in at or old == new:
        return None
    start, end = at[left] + step, at[right] + 1 - step
    if plain[start:end].replace(" ", "") != old[first:last].replace(" ", ""):
        return None

    offsets = [*(it.start() for it in characters), len(written)]
    marks = {it[0] for it in characters if it[0][0] == "`"}
    mark = "`" if is_markdown or (marks == {"`"} and "`" in old) else "``"
    return Edit(written.span(offsets[start], offsets[end]), added.replace("`", mark))


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
