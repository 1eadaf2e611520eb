"""A rule's manual page, made from the rule itself."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import dedent, indent

from doclint.model.finding import SEVERITY_NAMES, Language, Words
from doclint.model.rule import Example, Rule

_INTRODUCTION = """\
# Rules

<!-- Written by `doclint rules --format markdown`. Edit the rules, not this page. -->

An `error` is provably wrong, a `warning` very likely, and `info` is worth a look and hidden by
default. A rule may give a single finding a lower or higher severity than its usual one.
`doclint explain RULE` prints a rule with all its examples, passing ones too.
"""
_BEFORE = " @ HEAD"
_REPORTED = Words("Reported (preset {}):", "会报告（预设 {}）：")
_NOT_REPORTED = Words("Not reported (preset {}):", "不会报告（预设 {}）：")


def explanation(rule: Rule, language: Language = "en") -> str:
    """The page for a terminal."""
    body = Words(rule.explanation, rule.explanation_zh or rule.explanation)
    parts = [f"{rule.name} ({_traits(rule).say(language)})", rule.summary.say(language)]
    parts.append(body.say(language))
    for title, examples in ((_REPORTED, rule.failing), (_NOT_REPORTED, rule.passing)):
        for example in examples:
            parts.append(title.say(language).format(example.preset))
            parts += [indent(f"# {name}\n{text}", "    ") for name, _, text in _files(example)]
    return "\n\n".join(parts) + "\n"


def reference(rules: Iterable[Rule]) -> str:
    """All pages as one Markdown document."""
    ordered = sorted(rules, key=lambda rule: (rule.kind, rule.name))
    table = ["| rule | kind | severity | fix | summary |", "|---|---|---|---|---|"]
    for rule in ordered:
        cells = (f"[{rule.name}](#{rule.name})", rule.kind, rule.severity, "yes" * rule.fixable)
        table.append(f"| {' | '.join(cells)} | {_cell(rule.summary.en)} |")
    pages = ("\n\n".join(_markdown(rule)) + "\n" for rule in ordered)
    return "\n".join([_INTRODUCTION, "\n".join(table) + "\n", *pages])


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


def _markdown(rule: Rule) -> Iterator[str]:
    yield f"## {rule.name}"
    yield f"{rule.summary.en} {rule.summary.zh}"
    yield rule.explanation
    for example in rule.failing[:1]:
        yield f"<details><summary>Reported, with the {example.preset} preset</summary>"
        for name, language, text in _files(example):
            if example.earlier:
                yield "Before:" if name.endswith(_BEFORE) else "Now:"
            yield f"```{language}\n{text}\n```"
        yield "</details>"


def _traits(rule: Rule) -> Words:
    severity = SEVERITY_NAMES[rule.severity]
    return Words(
        ", ".join([f"kind {rule.kind}", severity.en, *["has a fix"] * rule.fixable]),
        "，".join([f"类别 {rule.kind}", severity.zh, *["可自动修复"] * rule.fixable]),
    )


def _files(example: Example) -> list[tuple[str, str, str]]:
    """The name, language and text of each file; an earlier state first, where it differs."""
    now = [
        ("lib/__init__.py", "python", dedent(example.python).strip()),
        (example.page_path, Path(example.page_path).suffix[1:], dedent(example.page).strip()),
    ]
    if example.twin:
        now = [it for it in (*now, ("en/guide.md", "md", example.twin)) if it[2]]
    before = (
        [file for file in _files(example.earlier) if file not in now] if example.earlier else []
    )
    return [(f"{name}{_BEFORE}", language, text) for name, language, text in before] + now
