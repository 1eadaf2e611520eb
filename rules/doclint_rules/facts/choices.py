"""The values that a parameter accepts."""

from collections.abc import Iterator
from dataclasses import replace

from doclint.compare.facts.choices import (
    Numbered,
    has_word,
    integers,
    is_aside,
    is_name,
    is_quoted,
    named_values,
    numbered_names,
    value_lists,
)
from doclint.compare.facts.differences import FactDifference
from doclint.compare.facts.dtypes import DtypeReader
from doclint.compare.facts.names import alike
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Mention, Prose
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_prefix, pattern
from doclint.model.code import ValueFacts
from doclint.model.finding import LANGUAGE_NAMES, Edit, Fix, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side, Span, other_side
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import (
    differing,
    listed,
)
from doclint_rules.helpers.examples import parameter

_LOOKUP = 'mode = {"box": 0, "tent": 1}.get(mode, mode)'
_VALUE = Words("value", "取值")
_PYTHON_TYPES = frozenset({"bool", "dict", "float", "int", "list", "set", "str", "tuple"})
_TYPE_WORD = pattern(r"[a-z]+")
_INT_EXPLAINED = pattern(
    any_prefix(english.INT_MEANINGS, chinese.INT_MEANINGS, but=english.NOT_INT_MEANINGS)
)


def _mode(en: str, zh: str, type: str = "str|int", body: str = _LOOKUP) -> Example:
    return parameter(en, zh, name="mode", type=type, body=body)


def _facts(pair: Pair, name: str) -> ValueFacts | None:
    return pair.code.facts.get(name) if pair.code else None


def _known_names(facts: ValueFacts | None) -> set[str]:
    return {c for c in (*facts.choices, *facts.mapping) if isinstance(c, str)} if facts else set()


def _first(prose: Prose, mapping: list[Mention[Numbered]]) -> Span:
    return prose.span(mapping[0].start, mapping[0].end) if mapping else prose.anchor


def _types(prose: Prose) -> set[str]:
    return set(_TYPE_WORD.findall(prose.brackets)) - {"optional", "or", "union", "none"}


@rule(
    kind="choices",
    severity="warning",
    summary_zh="参数接受名称或整数，却没有说明整数的含义。",
    explanation_zh="""
        当参数的类型同时包含 `str` 和 `int`，而说明只列出名称时，本规则适用。
        如果代码或另一种语言给出了这些整数，报告会引用它们。
    """,
    failing=[_mode("'box' or 'tent'.", "'box' 或 'tent'，对应的整数分别为 0、1。")],
    passing=[_mode("'box' (0) or 'tent' (1).", "'box' 或 'tent'，对应的整数分别为 0、1。")],
)
def unexplained_int_choices(pair: Pair, context: Context) -> Iterator[Problem]:
    """A parameter takes names or ints, and the text does not say what the ints mean.

    The rule applies where the entry's type has both `str` and `int` and its text lists names.
    The finding quotes the ints if the code or the other language gives them.
    """
    for place in laid_out(pair, context.preset).parameters:
        for side in SIDES:
            prose = place.on(side)
            if "int" in prose.brackets and "str" in prose.brackets:
                yield from _unexplained(place, side, _facts(pair, place.where))


def _unexplained(place: PlaceTexts, side: Side, facts: ValueFacts | None) -> Iterator[Problem]:
    prose, known = place.on(side), _known_names(facts)
    names = named_values(prose, known)
    if len({name.value for name in names}) < 2 or numbered_names(prose, known):
        return
    told = numbered_names(place.on(other_side(side)), known)
    coded = [Numbered(*item) for item in facts.mapping.items()] if facts else []
    figures = {mention.value for mention in prose.read(integers)}
    if meanings := coded or [mention.value for mention in told]:
        if all(meaning.number in figures for meaning in meanings):
            return
        advice = Words(f"say that {listed(meanings)}", f"请说明 {listed(meanings)}")
    elif figures or _INT_EXPLAINED.search(prose.lower) or _types(prose) - {"str", "string", "int"}:
        return
    else:
        advice = Words("say which int stands for which name", "请说明每个整数对应的名称")
    language, given = LANGUAGE_NAMES[side], listed(name.value for name in names)
    yield Problem(
        place.where,
        side,
        Words(
            f"`{place.where}` also takes an int, but the {language.en} explains only {given}",
            f"`{place.where}` 也接受整数，但{language.zh}只说明了 {given}",
        ),
        advice,
        (prose.span(names[0].start, names[0].end), _first(place.on(other_side(side)), told)),
        code=facts.span if facts and coded else None,
        confidence=0.95 if meanings else 0.75,
    )


@rule(
    kind="choices",
    severity="error",
    summary_zh="名称与整数的对应关系和代码或另一种语言不符。",
    explanation_zh="""
        本规则能识别 `'box' or 0`、`box (0)`、`0: box`、`0 表示 box`，
        以及用 respectively 或“分别为”连接的两个列表。如果代码中有对应关系，
        写错的一方会得到一个不安全的修复；否则比较两种语言，级别为警告。
    """,
    fixable=True,
    failing=[
        _mode("'box' and 'tent' are 0 and 1 respectively.", "'tent'、'box' 分别为 0、1。"),
        _mode("0 for 'box', 1 for 'tent'.", "1 表示 'box'，0 表示 'tent'。", body=""),
    ],
    passing=[_mode("'box' and 'tent' are 0 and 1 respectively.", "'tent'、'box' 分别为 1、0。")],
)
def int_mapping_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The int that stands for a name is not the code's, or not the other language's.

    The rule reads `'box' or 0`, `box (0)`, `0: box`, `0 表示 box`, and two lists joined by
    "respectively" or 分别为. Where the code has the mapping, the wrong text gets an unsafe fix.
    Otherwise the two languages are compared with each other, and the finding is a warning.
    """
    layout = laid_out(pair, context.preset)
    for place in layout.parameters:
        facts = _facts(pair, place.where)
        coded = facts.mapping if facts else {}
        if not coded and not all(place.on(side).read(named_values) for side in SIDES):
            continue
        said = {side: numbered_names(place.on(side), _known_names(facts)) for side in SIDES}
        for side in SIDES if facts else ():
            wrong = [m for m in said[side] if coded.get(m.value.name) not in (None, m.value.number)]
            if wrong and facts:
                yield _against_code(place, side, wrong, said[other_side(side)], facts)
        en, zh = (_disagreeing(said[side], said[other_side(side)], coded) for side in SIDES)
        if en and zh:
            problem = differing(
                FactDifference(layout, place, en, zh), Words("mapping", "对应关系"), 0.9
            )
            yield replace(problem, severity="warning")


def _disagreeing(
    own: list[Mention[Numbered]], other: list[Mention[Numbered]], coded: dict[str, int]
) -> list[Mention[Numbered]]:
    stated = {mention.value for mention in other}
    names = {numbered.name for numbered in stated} - coded.keys()
    return [m for m in own if m.value.name in names and m.value not in stated]


def _against_code(
    place: PlaceTexts,
    side: Side,
    wrong: list[Mention[Numbered]],
    other: list[Mention[Numbered]],
    facts: ValueFacts,
) -> Problem:
    prose, counterpart = place.on(side), place.on(other_side(side))
    right = [Numbered(m.value.name, facts.mapping[m.value.name]) for m in wrong]
    spans = [prose.span(mention.start, mention.end) for mention in wrong]
    edits = [Edit(span, str(r.number)) for span, r in zip(spans, right, strict=True)]
    said, language = listed(mention.value for mention in wrong), LANGUAGE_NAMES[side]
    return Problem(
        place.where,
        side,
        Words(
            f"the {language.en} says {said}; the code has {listed(right)}",
            f"{language.zh}写的是 {said}，而代码是 {listed(right)}",
        ),
        Words(f"write {listed(right)}", f"请改为 {listed(right)}"),
        (spans[0], _first(counterpart, other)),
        key=said,
        code=facts.span,
        fix=Fix(tuple(edits), safe=False),
        confidence=0.99,
    )


@rule(
    kind="choices",
    severity="warning",
    summary_zh="两种语言列出的可选值不同。",
    explanation_zh="""
        可选值指引号中的名称、字面量列表，以及代码中与该参数比较的名称。顺序、大小写、
        标记和作为例子的值都不计。如果代码接受某个列表缺少的值，或拒绝它列出的值，则该列表有误。
        在参数说明之外，只报告仅翻译了一部分的带引号列表。
    """,
    failing=[
        _mode("One of 'box', 'tent' and 'bell'.", "可选值为 'box'、'tent'。", "str", ""),
        _mode("One of 'box' and 'tent'.", "滤波器的种类。", "str", ""),
    ],
    passing=[_mode("Either 'box' or 'tent'.", "可选值：``tent``、``box``。", "str", "")],
)
def choices_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages list different values for a parameter.

    Values are names in quotes, lists of literals, and the names that the code compares the
    parameter with. Order, case and markup do not count, nor do values given as examples. If the
    code accepts a value that one list lacks, or refuses one that it has, that list is wrong.
    Outside a parameter's entry, only a list in quotes that is translated in part is reported.
    """
    layout = laid_out(pair, context.preset)
    dtypes = context.preset.derive(DtypeReader)
    for place in layout.places:
        facts = _facts(pair, place.where) if place.is_parameter else None
        known = _known_names(facts)
        if not known and not place.en.read(named_values) and not place.zh.read(named_values):
            continue
        offered = {side: _offered(layout, place, side, known, dtypes) for side in SIDES}
        if all(len(names) < 2 for names in offered.values()):
            if place.is_parameter and (replaced := _replaced(layout, place, offered)):
                yield _choices_problem(replaced, facts)
            continue
        en, zh = (_absent(offered[side], place.on(other_side(side))) for side in SIDES)
        if not place.is_parameter and not _misprinted(en, zh):
            en = _left_out(layout, place.en, offered["en"], en, place.zh)
            zh = _left_out(layout, place.zh, offered["zh"], zh, place.en)
        if en or zh:
            partial = () if en and zh else offered["zh" if en else "en"]
            yield _choices_problem(FactDifference(layout, place, en, zh, partial), facts)


def _replaced(
    layout: PairByPlace, place: PlaceTexts, offered: dict[Side, list[Mention[str]]]
) -> FactDifference[str] | None:
    """The one quoted value of a sentence, if its translation has another."""
    en, zh = ([m for m in offered[s] if is_quoted(place.on(s), m)] for s in SIDES)
    found = FactDifference(layout, place, en, zh).by_sentence(has_word)
    return next((it for it in found if _is_absent(it, "en") and _is_absent(it, "zh")), None)


def _is_absent(difference: FactDifference[str], side: Side) -> bool:
    other = difference.place.on(other_side(side))
    return not other.read(has_word)(difference.on(side)[0].value)


def _left_out(
    layout: PairByPlace,
    prose: Prose,
    offered: list[Mention[str]],
    absent: list[Mention[str]],
    other: Prose,
) -> list[Mention[str]]:
    """Outside an entry, a value counts only in a list whose translation has some of the rest."""
    found = []
    for run in value_lists(prose, offered) if absent else ():
        translation = Prose(other.side, (), layout.counterparts(prose.sentence_at(run[0].start)))
        if any(translation.read(has_word)(mention.value) for mention in run):
            found += [mention for mention in run if mention in absent and is_quoted(prose, mention)]
    return found


def _offered(
    layout: PairByPlace, place: PlaceTexts, side: Side, known: set[str], dtypes: DtypeReader
) -> list[Mention[str]]:
    prose = place.on(side)
    about_dtypes = place.en.read(dtypes.stated) or place.zh.read(dtypes.stated)
    return [
        mention
        for mention in (named_values(prose, known) if known else prose.read(named_values))
        if (mention.value in known or mention.value not in layout.parameter_names)
        and not dtypes.pattern.search(mention.value.lower())
        and (not about_dtypes or mention.value in known or is_quoted(prose, mention))
        and (mention.value not in _PYTHON_TYPES or is_quoted(prose, mention))
        and not is_aside(prose, mention, place.where, layout.parameter_names)
    ]


def _misprinted(en: list[Mention[str]], zh: list[Mention[str]]) -> bool:
    return len(en) == len(zh) == 1 and alike(en[0].value, zh[0].value)


def _absent(offered: list[Mention[str]], other: Prose) -> list[Mention[str]]:
    if len({mention.value for mention in offered}) < 2:
        return []
    absent = [mention for mention in offered if not other.read(has_word)(mention.value)]
    # A list of phrases may be translated.
    return absent if len(absent) < len(offered) else [m for m in absent if is_name(m.value)]


def _choices_problem(difference: FactDifference[str], facts: ValueFacts | None) -> Problem:
    known = {name.lower() for name in _known_names(facts)}
    textual = known or any("str" in difference.place.on(side).brackets for side in SIDES)
    many = len({mention.value for mention in difference.on(difference.stating)}) > 3
    textual = textual or (many and "bool" not in difference.place.en.brackets)
    stating = difference.place.on(difference.stating)
    textual = textual or all(
        is_quoted(stating, m) and not m.value.islower() for m in difference.on(difference.stating)
    )
    if difference.conflict or len({mention.value for mention in difference.partial}) > 1:
        confidence = 0.9
    else:
        confidence = 0.85 if textual and not difference.stated_elsewhere(has_word) else 0.5
    if facts and known:
        for right in SIDES:
            confirmed = all(mention.value.lower() in known for mention in difference.on(right))
            extra = {mention.value.lower() for mention in difference.on(other_side(right))}
            if confirmed and (not extra or (facts.closed and extra.isdisjoint(known))):
                problem = differing(difference, _VALUE, confidence, other_side(right))
                return replace(problem, code=facts.span)
    return differing(difference, _VALUE, confidence)
