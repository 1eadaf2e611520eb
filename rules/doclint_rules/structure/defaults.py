"""Defaults that the prose states, held against the code's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from doclint.compare.defaults.stated import (
    StatedDefault,
    is_conditional,
    mentions_default,
    only_states_default,
    stated_defaults,
)
from doclint.compare.defaults.values import NamedValue, is_default, is_literal, same_value, value_of
from doclint.model.code import Parameter
from doclint.model.doc import Entry, sentences_in, walk
from doclint.model.finding import SEVERITIES, Edit, Part, Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.model.text import Side, other_side
from doclint.rule import Context, Preset, rule
from doclint_rules.helpers.examples import sample
from doclint_rules.helpers.structure.blame import blame, fix_of, language, quoted
from doclint_rules.helpers.structure.conventions import conventions
from doclint_rules.helpers.structure.listing import is_variadic, listings

_QUOTES = "\"'“”‘’"
_WORD = re.compile(r"-?\w+(?:\.\d+)?", re.ASCII)
_OPEN_LIST = re.compile(r"[(（][^()（）]*[,，] ?$")
_LONGEST_BRACKETS = 80
_BARE_WORD = re.compile(r"[A-Za-z]\w*")
_QUOTED_WORD = re.compile(rf"[{_QUOTES}]\w+[{_QUOTES}]", re.ASCII)
_TEMPLATE_MARK = re.compile(r"[{}%$]")
"""These have a meaning in a docstring that the code fills in, as with `__doc__.format(...)`."""


def _sample(english: str, chinese: str) -> tuple[str, list[str], list[str]]:
    return (
        "eps=1e-5",
        [f"eps (float, optional): The tolerance. {english}".strip()],
        [f"**eps** (float，可选) - 容差。{chinese}"],
    )


class _Fault(NamedTuple):
    stated: StatedDefault
    severity: Severity


@rule(
    kind="default",
    severity="error",
    summary_zh="文中写明的默认值与代码不一致。",
    explanation_zh="""
    比较的是值而不是写法：`1e-05` 就是 `0.00001`，`NCHW` 就是 `"NCHW"`。用文字描述的默认值，或只
    有运行代码才能知道的默认值，不作质疑。

    代码中为 None 时，条目可以写出实际取代它的值。这只是提示；若另一种语言写的是 None 且完全没有
    提到该值，则为警告。默认值为 `1` 而写作 `[1, 1]` 也只是提示。

    修复会替换该值。若条目的其余部分是针对旧值写的（接着解释旧值，或列出的取值中没有新值），修复
    不安全。
    """,
    failing=[sample(*_sample("Default: 1e-5.", "默认值为 1e-6。"))],
    passing=[sample(*_sample("Default: 1e-05.", "默认值为 0.00001。"))],
    fixable=True,
)
def wrong_default(pair: Pair, context: Context) -> Iterator[Problem]:
    """The default that an entry states is not the code's.

    Values are compared, not spellings: `1e-05` is `0.00001`, and `NCHW` is `"NCHW"`. A default that
    is described in words, or that only running the code would tell, is taken on trust.

    Where the code has None, the entry may state the value that takes its place. That is `info`,
    or a warning if the other language states None and knows nothing of that value. `[1, 1]` for a
    default of `1` is `info` too.

    The fix replaces the value. It is unsafe where the rest of the entry was written for the old
    one: it goes on to explain that value, or offers values among which the new one is not.
    """
    lists = listings(pair, context)
    for name, parameter in lists.parameters.items():
        entries = lists.descriptions_of(name)
        faults = {
            side: fault
            for side in entries
            if (fault := _fault(parameter, side, entries, pair, context.preset))
        }
        for severity in reversed(SEVERITIES):
            if wrong := {s: it.stated for s, it in faults.items() if it.severity == severity}:
                yield _problem(parameter, wrong, severity, entries, context.preset)


def _fault(
    parameter: Parameter, side: Side, entries: dict[Side, Entry], pair: Pair, preset: Preset
) -> _Fault | None:
    entry = entries[side]
    statements = [] if is_variadic(parameter) else stated_defaults(entry, preset)
    if not statements or any(is_default(parameter, stated.source) for stated in statements):
        return None
    # A default in a nested list is that of a key, or of one case among several.
    own = {None, *(sentence for block in entry.blocks for sentence in block.sentences)}
    for stated in statements:
        if stated.firm and stated.sentence in own:
            severity = _severity(
                parameter, stated, entry, entries.get(other_side(side)), pair, preset
            )
            if severity:
                return _Fault(stated, severity)
    return None


def _severity(
    parameter: Parameter,
    stated: StatedDefault,
    entry: Entry,
    counterpart: Entry | None,
    pair: Pair,
    preset: Preset,
) -> Severity | None:
    if _is_quoted_elsewhere(stated, entry):
        stated = stated._replace(source=repr(stated.source))
    written = value_of(stated.source)
    if parameter.default is None:
        if is_conditional(stated, preset) or _is_in_brackets(stated):
            return None  # It is that of a setting which is never set, or of one key of a dict.
        is_no_str = entry.type and "str" not in entry.type.value.lower()
        if isinstance(written, str) and is_no_str and not _is_all_it_says(stated, preset):
            return None  # It is the default of some property of the value, such as its layout.
        return "warning" if is_literal(written) else None
    if is_default(parameter, stated.source) is not False:
        return None
    actual = value_of(parameter.default_value or parameter.default)
    if _may_mean_something_else(stated, actual, entry, preset):
        return None
    if actual is None:
        facts = pair.code.facts.get(parameter.name) if pair.code else None
        if facts and facts.fallback and same_value(facts.fallback, stated.source):
            return None
        return "warning" if _is_denied(stated, counterpart, preset) else "info"
    if _repeats(written, actual) or _repeats(actual, written):
        return "info"
    return "error"


def _is_all_it_says(stated: StatedDefault, preset: Preset) -> bool:
    return stated.sentence is not None and only_states_default(stated.sentence, preset)


def _is_in_brackets(stated: StatedDefault) -> bool:
    """Whether it stands with a type, as in `the key 'deep' (bool, default=False)`."""
    before = stated.sentence.plain.value[: stated.start] if stated.sentence else ""
    return bool(_OPEN_LIST.search(before[-_LONGEST_BRACKETS:]))


def _is_quoted_elsewhere(stated: StatedDefault, entry: Entry) -> bool:
    """A bare word is a string if the entry offers it as one: `'fast' or None. Default: fast`."""
    if not isinstance(value_of(stated.source), NamedValue):
        return False
    spellings = [quote + stated.source + quote for quote in "'\""]
    return any(it in block.text.value for block in walk(entry.blocks) for it in spellings)


def _may_mean_something_else(
    stated: StatedDefault, actual: object, entry: Entry, preset: Preset
) -> bool:
    """`Default is empty.`, `Default: 0.9, 0.99.` and `If -1, it defaults to 4.` may all be true."""
    if stated.sentence is None:
        return False
    written, plain = value_of(stated.source), stated.sentence.plain.value
    if (
        isinstance(written, NamedValue)
        and written.dotted.isalpha()
        and written.dotted[1:].islower()
    ):
        is_marked = any(inline.end == stated.end for inline in stated.sentence.inlines)
        words = _WORD.findall(" ".join(block.text.value for block in walk(entry.blocks)))
        return not is_marked and words.count(written.dotted) < 2
    if isinstance(actual, tuple):
        return bool(actual) and written == actual[0] and plain.startswith((",", "，"), stated.end)
    if isinstance(actual, bool) or actual is None or not is_conditional(stated, preset):
        return False
    return str(actual) in _WORD.findall(plain[: stated.start])


def _repeats(many: object, one: object) -> bool:
    return isinstance(many, tuple) and bool(many) and all(item == one for item in many)


def _is_denied(stated: StatedDefault, counterpart: Entry | None, preset: Preset) -> bool:
    """Whether the other language states None, and has the stated value nowhere."""
    if counterpart is None:
        return False
    value = stated.source.strip(_QUOTES).lower()
    if any(value in block.text.value.lower() for block in walk(counterpart.blocks)):
        return False
    return any(same_value("None", it.source) for it in stated_defaults(counterpart, preset))


def _problem(
    parameter: Parameter,
    wrong: dict[Side, StatedDefault],
    severity: Severity,
    entries: dict[Side, Entry],
    preset: Preset,
) -> Problem:
    name, text = parameter.name, language(wrong)
    written = quoted(stated.value.value for stated in wrong.values())
    right = parameter.default_value or parameter.default
    if right is None:
        actual, advice = (
            Words("has no default", "没有默认值"),
            Words("remove the statement", "删除关于默认值的说明"),
        )
    else:
        actual, advice = (
            Words(f"defaults to `{right}`", f"的默认值为 `{right}`"),
            Words(f"state `{right}` as the default", f"将默认值改为 `{right}`"),
        )
    counterparts = [
        next((it.value.span() for it in stated_defaults(entry, preset)), entry.head.span())
        for side, entry in entries.items()
        if side not in wrong
    ]
    edits = [_correction(it, right) for it in wrong.values() if right and severity == "error"]
    is_safe = all(_is_replaceable(it, right or "", entries[side]) for side, it in wrong.items())
    return Problem(
        name,
        blame(wrong),
        Words(
            f"`{name}` {actual.en}, but {written} is stated in {text.en}",
            f"`{name}` {actual.zh}，但{text.zh}写的是 {written}",
        ),
        advice,
        (*(stated.value.span() for stated in wrong.values()), *counterparts),
        key=f"{written} for {right}",
        parts=tuple(
            Part(side, value)
            for side in wrong
            for value in (wrong[side].value.value, f"code={right}")
        ),
        code=parameter.span,
        fix=fix_of(edits, safe=is_safe),
        severity=severity,
    )


def _correction(stated: StatedDefault, right: str) -> list[Edit]:
    """The code's value in the place of the stated one, quoted the way that one is."""
    old, value = stated.value.value, value_of(right)
    span = stated.value.span()
    if span.line != span.end_line or old != stated.source or set(right) & set("\\`*|"):
        return []
    if isinstance(value, str):
        if old[0] in _QUOTES and old[-1] in _QUOTES and not set(value) & set(_QUOTES):
            right = old[0] + value + old[-1]
        elif _BARE_WORD.fullmatch(old) and _BARE_WORD.fullmatch(value) and old != "None":
            right = value
    elif not is_literal(value) and not isinstance(value, NamedValue):
        return []
    return [Edit(span, right)]


def _is_replaceable(stated: StatedDefault, right: str, entry: Entry) -> bool:
    """Whether the rest of the entry stays true when the value becomes `right`."""
    if stated.value.span().tree == "source" and _TEMPLATE_MARK.search(stated.source + right):
        return False
    sentences = sentences_in(entry.blocks)
    texts = [sentence.plain.value for sentence in sentences]
    before, after = "", " ".join(texts)
    if stated.sentence:
        at = sentences.index(stated.sentence)
        if re.search(r"\w", texts[at][stated.end :]):
            return False
        before = " ".join([*texts[:at], texts[at][: stated.start]])
        after = " ".join(texts[at + 1 :])
    if _speaks_of(after, stated.source):
        return False
    rest, value = f"{before} {after}", value_of(right)
    if isinstance(value, bool) or _speaks_of(rest, right):
        return True
    written = value_of(stated.source)
    if isinstance(value, int) and (written is None or (isinstance(written, float) and value < 0)):
        return False  # The code's number may be a sentinel, which needs its explanation.
    offers_others = isinstance(value, str) and _QUOTED_WORD.search(rest)
    return not (offers_others or _speaks_of(rest, stated.source))


def _speaks_of(prose: str, value: str) -> bool:
    written = re.escape(value.strip(_QUOTES))
    return bool(written and re.search(rf"(?<![\w.]){written}(?!\w|\.\d)", prose, re.ASCII))


@rule(
    kind="default",
    severity="info",
    summary_zh="只有一种语言写明了默认值。",
    explanation_zh="""
    签名中本来就能看到默认值，因此这只是值得一看。
    """,
    failing=[sample(*_sample("Default: 1e-5.", ""))],
    passing=[sample(*_sample("Default: 1e-5.", "默认值为 1e-5。")), sample(*_sample("", ""))],
)
def one_sided_default(pair: Pair, context: Context) -> Iterator[Problem]:
    """One language states a parameter's default, and the other does not speak of it.

    The signature shows the default anyway, so this is only worth a look.
    """
    lists, preset = listings(pair, context), context.preset
    for name, parameter in lists.parameters.items():
        entries = lists.descriptions_of(name)
        if len(entries) < 2 or parameter.default is None or name in conventions(preset).stock:
            continue
        silent = [side for side, entry in entries.items() if not mentions_default(entry, preset)]
        if len(silent) != 1:
            continue
        side = silent[0]
        statements = stated_defaults(entries[other_side(side)], preset)
        stated = next((it for it in statements if is_default(parameter, it.source)), None)
        if stated:
            value, text = stated.value.value, language([other_side(side)])
            yield Problem(
                name,
                side,
                Words(
                    f"only {text.en} states that `{name}` defaults to `{value}`",
                    f"只有{text.zh}写明了 `{name}` 的默认值 `{value}`",
                ),
                Words("state the default in both languages", "在两种语言中都写明默认值"),
                (entries[side].span, stated.value.span()),
                code=parameter.span,
            )
