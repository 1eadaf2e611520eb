"""The preset's `[attached]` table, and English that a data file holds for an API."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from doclint.files.workspace import Workspace
from doclint.model.doc import Doc
from doclint.model.errors import InputError
from doclint.model.page import Page
from doclint.model.preset import Preset
from doclint.model.text import Side, Text


@dataclass(frozen=True)
class AttachedTable:
    """See `generic/layout.toml`."""

    chinese_calls: tuple[str, ...]
    english_calls: tuple[str, ...]
    module_keyword: str
    files: dict[str, tuple[str, ...]]
    key: str


def attached_table(preset: Preset) -> AttachedTable:
    return preset.table("attached", AttachedTable)


def attaching_functions(preset: Preset) -> dict[Side, re.Pattern[str]]:
    """For each language, the names of the functions that attach its text."""
    table = attached_table(preset)
    names: dict[Side, tuple[str, ...]] = {"en": table.english_calls, "zh": table.chinese_calls}
    return {side: re.compile("|".join(patterns) or "(?!)") for side, patterns in names.items()}


def with_data_files(page: Page, workspace: Workspace, preset: Preset) -> Page:
    """Give each declaration the data file that holds its English, if there is one."""
    patterns, consulted = attached_table(preset).files, []
    if not (patterns and (folders := _folders(tuple(workspace.docs.paths())))):
        return page
    for declaration in page.declarations:
        for path in _candidates(declaration.name, patterns, folders):
            consulted.append(path)
            try:
                declaration.data_file = Text.at(workspace.text("docs", path), "en", path)
                break
            except InputError as error:
                if not error.is_absence:
                    page = replace(page, problems=(*page.problems, error))
    return replace(page, includes=(*page.includes, *consulted))


@lru_cache(2)
def _folders(paths: tuple[str, ...]) -> list[str]:
    return sorted({it.rpartition("/")[0] for it in paths if it.endswith((".yaml", ".yml"))})


def _candidates(
    name: str, patterns: dict[str, tuple[str, ...]], folders: Sequence[str]
) -> Iterator[str]:
    for pattern, templates in patterns.items():
        found = re.fullmatch(pattern, name)
        for template in templates if found else ():
            end, _, file = template.replace("*", found[1] if found else "").rpartition("/")
            yield from (f"{it}/{file}" for it in folders if f"/{it}".endswith(f"/{end}"))


def names_described_by(path: str, preset: Preset) -> Iterator[str]:
    """How the names end of the APIs whose data file this may be."""
    for templates in attached_table(preset).files.values():
        for template in templates:
            pattern = r"(\w+)".join(map(re.escape, template.split("*")))
            if found := re.search(rf"(?:^|/){pattern}$", path):
                yield from found.groups()


def english_in(file: Text, preset: Preset) -> Doc:
    """The examples are left out, for they name what only a build generates. Raises `InputError`."""
    from doclint.readers.docstrings.reader import parse

    doc = parse(_text_in(file, preset), preset)
    doc.sections = tuple(section for section in doc.sections if section.kind != "examples")
    return doc


def _text_in(file: Text, preset: Preset) -> Text | None:
    """The lines of the first literal block (`|`) under the preset's key. Raises `InputError`."""
    import yaml

    key, earlier = attached_table(preset).key, None
    try:
        for event in yaml.parse(file.value, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            start, end = event.start_mark, event.end_mark
            if earlier == key and getattr(event, "style", "") == "|" and start and end:
                lines = file.lines()[start.line : end.line + bool(end.column)]
                return Text.join([lines[0][len(lines[0]) :], *lines[1:]], "\n")
            earlier = getattr(event, "value", None)
    except yaml.YAMLError as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise InputError(file.path, line, "it is not valid YAML", "它不是有效的 YAML") from None
    return None
