"""A diff as text, Markdown or JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict

from doclint.history.diff.model import ApiDiff, Diff
from doclint.model.finding import Language
from doclint.reports.diff import wording
from doclint.reports.diff.outline import CODE_MARK, DiffEntry, DiffOutline
from doclint.reports.markdown import MAX_BYTES
from doclint.reports.markdown_text import code, code_block, prose
from doclint.reports.terminal import Paint, printable

_STYLES = {"-": "red", "+": "green"}
_ROOM_FOR_HEADINGS = 1_000


def as_text(outline: DiffOutline, paint: Paint) -> str:
    lines = [paint("bold", _plain(outline.title)), *(f"  {_plain(s)}" for s in outline.summary)]
    for section in outline.sections:
        lines += ["", paint("blue", f"== {section.title} ==")]
        spaced = True
        for entry in section.entries:
            has_body = bool(entry.notes or entry.excerpts)
            lines += [""] * (spaced or has_body)
            lines += _text_entry(entry, paint)
            spaced = has_body
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    return printable(text.replace(CODE_MARK, ""))


def _text_entry(entry: DiffEntry, paint: Paint) -> Iterator[str]:
    remark = paint("dim", f"  ({_plain(entry.remark)})") if entry.remark else ""
    yield paint("bold", printable(entry.title)) + remark
    yield from (f"  * {_plain(note)}" for note in entry.notes)
    for excerpt in entry.excerpts:
        yield f"  {_plain(excerpt.title)}"
        yield from (f"    {paint(_STYLES[line[0]], printable(line))}" for line in excerpt.lines)


def as_markdown(outline: DiffOutline, lang: Language, *, whole: bool) -> str:
    """Unless it is to be `whole`, it ends where a comment on GitHub must."""
    summary = "\n".join(f"- {_marked_up(line)}" for line in outline.summary)
    parts = [f"## {_marked_up(outline.title)}", summary]
    room = MAX_BYTES - _ROOM_FOR_HEADINGS - len("".join(parts).encode())
    left = sum(len(section.entries) for section in outline.sections)
    for section in outline.sections:
        for place, entry in enumerate(section.entries):
            text = "\n".join(_markdown_entry(entry))
            room -= len(text.encode()) + 2
            if room < 0 and not whole:
                return "\n\n".join([*parts, prose(wording.LEFT_OUT.say(lang).format(left))]) + "\n"
            if place == 0:
                parts += [f"### {section.title}", text]
            else:
                parts[-1] += f"\n{text}"
            left -= 1
    return "\n\n".join(parts) + "\n"


def _marked_up(text: str) -> str:
    parts = enumerate(text.split(CODE_MARK))
    return "".join(code(part) if place % 2 else _spaced_prose(part) for place, part in parts)


def _spaced_prose(text: str) -> str:
    return " ".join(map(prose, text.split(" ")))


def _markdown_entry(entry: DiffEntry) -> Iterator[str]:
    yield f"- {code(entry.title)}" + (f" ({_marked_up(entry.remark)})" if entry.remark else "")
    yield from (f"  - {_marked_up(note)}" for note in entry.notes)
    if entry.excerpts:
        lines = [line for e in entry.excerpts for line in (f"@@ {_plain(e.title)} @@", *e.lines)]
        yield from (f"  {line}" for line in code_block(lines, "diff").split("\n"))


def as_json(diff: Diff, lang: Language) -> str:
    """Everything, uncut."""
    unreadable = [
        {
            "state": state,
            "path": error.path,
            "line": error.line,
            "message": error.reason_zh if lang == "zh" else error.reason,
        }
        for state, error in diff.unreadable
    ]
    report = {
        "version": 1,
        "old": diff.old or None,
        "new": diff.new or None,
        "apis": list(map(_json_api, diff.apis)),
        "unreadable": unreadable,
    }
    return json.dumps(report, ensure_ascii=False, indent=1) + "\n"


def _json_api(api: ApiDiff) -> dict[str, object]:
    places = {"source": api.source, "page": api.page}
    return {
        **asdict(api),
        **{name: place._asdict() if place else None for name, place in places.items()},
        "breaking": api.breaking,
    }
