"""Prose that names the wrong parameter, or a parameter that does not exist."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice

from doclint.compare.facts.choices import has_word
from doclint.compare.facts.differences import FactDifference, by_link, is_translation
from doclint.compare.facts.dtypes import DtypeReader
from doclint.compare.facts.names import (
    bare_names,
    code_words,
    has_identifier,
    is_compared_with,
    is_likened_to,
    is_subject,
    latin_words,
    marked_variables,
    opens_condition,
)
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Mention, Prose
from doclint.compare.facts.similarity import ClauseSimilarity
from doclint.compare.types.vocabulary import TypeNames
from doclint.languages.wordlists import pattern
from doclint.model.doc import walk
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words, key_on
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side, other_side
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import differing, listed, severity_for
from doclint_rules.helpers.examples import returning
from doclint_rules.helpers.structure.conventions import conventions

_OUTCOMES = ("raises", "returns")
_SAME_SENTENCE = 0.75
_WORD = pattern(r"\w+")


def _two_sizes(chinese: str) -> Example:
    return Example(
        '''
        def f(rows, cols):
            """Make a grid.

            Args:
                rows (int): The height. If rows is None, the grid is square.
                cols (int): The width. If cols is None, the grid is square.
            """
        ''',
        f"""
        .. py:function:: lib.f(rows, cols)

        创建网格。

        参数
        ::::

            - **rows** (int) - 高度。如果 rows 为 None，则网格为正方形。
            - **cols** (int) - 宽度。如果 {chinese} 为 None，则网格为正方形。
        """,
    )


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="译文提到的是另一个参数。",
    explanation_zh="""
        这通常说明该条目是从相邻条目复制来的。如果某句话连同参数名一起重复了另一个参数的说明，
        而另一种语言在此处没有提到那个参数，本规则也会报告。
    """,
    failing=[_two_sizes("rows")],
    passing=[_two_sizes("cols")],
)
def wrong_parameter_named(pair: Pair, context: Context) -> Iterator[Problem]:
    """A sentence names one parameter where its translation names another.

    This is the mark of an entry that was copied from its neighbour. The rule also reports a
    sentence that repeats one of another parameter's entry, name and all, when the other language
    does not name that parameter there.
    """
    layout = laid_out(pair, context.preset)
    names = layout.parameter_names
    if len(names) < 2:
        return
    for place in layout.places:
        if not _may_stray(place, names):
            continue
        en, zh = (
            [word for word in place.on(side).read(code_words) if word.value in names]
            for side in SIDES
        )
        if zh:
            marked = {mention.start for mention in en}
            bare = [m for m in place.en.read(bare_names) if m.value in names]
            en += [mention for mention in bare if mention.start not in marked]
        named = FactDifference(layout, place, en, zh)
        if conflict := next(
            (it for it in named.by_sentence(has_word) if _same_role(it, context)), None
        ):
            yield _swapped(conflict)
        elif place.is_parameter:
            for side in SIDES:
                yield from islice(_copied(layout, place, side, named.on(side)), 1)


def _may_stray(place: PlaceTexts, names: set[str]) -> bool:
    """Whether a side names a parameter, not the entry's own, that the other does not name."""
    named = {name for name in names if name in place.en.text or name in place.zh.text}
    if named <= {place.where}:
        return False
    en, zh = (named & place.on(side).read(latin_words) for side in SIDES)
    return len(en | zh) > 1 or bool((en ^ zh) - {place.where})


def _same_role(conflict: FactDifference[str], context: Context) -> bool:
    """Whether one name stands in the place of the other, rather than each adding a detail."""
    names = [{mention.value for mention in conflict.on(side)} for side in SIDES]
    if any(len(named) > 1 for named in names):
        return False
    if all(is_compared_with(conflict.place.on(side), conflict.on(side)[0]) for side in SIDES):
        return True
    if all(is_likened_to(conflict.place.on(side), conflict.on(side)[0]) for side in SIDES):
        return True
    en, zh = (conflict.sentence(side).read(latin_words) for side in SIDES)
    is_swap = names[0].isdisjoint(zh) and names[1].isdisjoint(en)
    similarity = context.preset.derive(ClauseSimilarity)
    if is_swap and conflict.place.where == "raises" and conflict.is_all_that_differs(similarity):
        return True
    subjects = {is_subject(conflict.place.on(side), conflict.on(side)[0]) for side in SIDES}
    # An entry's own parameter is often just "it", and a function's first one "the input".
    signature = conflict.layout.pair.signature
    first = [parameter.name for parameter in signature.parameters[:1]] if signature else []
    implied = not (names[0] | names[1]).isdisjoint([conflict.place.where, *first])
    return subjects == {True} or (subjects == {False} and is_swap and not implied)


def _swapped(difference: FactDifference[str]) -> Problem:
    """If one side names the entry's own parameter, the other is the one that strays."""
    problem = differing(difference, Words("parameter", "参数"), 0.8)
    for side in SIDES:
        if difference.on(other_side(side))[0].value == difference.place.where:
            locations = difference.location(side), difference.location(other_side(side))
            return replace(problem, side=side, locations=locations)
    return problem


def _copied(
    layout: PairByPlace, place: PlaceTexts, side: Side, named: Sequence[Mention[str]]
) -> Iterator[Problem]:
    where, prose, language = place.where, place.on(side), LANGUAGE_NAMES[side]
    for mention in named:
        name, sentence = mention.value, prose.sentence_at(mention.start)
        source = layout.prose[side].get(name)
        if name == where or not source or sentence.plain.value not in source.read(_sentence_texts):
            continue
        if where in sentence.plain.value or place.on(other_side(side)).read(has_identifier)(name):
            continue
        yield Problem(
            where,
            side,
            Words(
                f"the {language.en} for `{where}` repeats a sentence about `{name}`",
                f"`{where}` 的{language.zh}说明重复了关于 `{name}` 的句子",
            ),
            Words(f"check whether it means `{where}`", f"请确认这里是否应为 `{where}`"),
            (prose.span(mention.start, mention.end), layout.gap(sentence, where)),
            key=name,
            confidence=0.8,
        )


def _sentence_texts(prose: Prose) -> set[str]:
    return {sentence.plain.value for sentence in prose.sentences}


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="正文提到了不存在的参数。",
    explanation_zh="""
        这通常说明参数改过名，或句子是从别的 API 复制来的。只检查带标记的名称：对应的译句在此处写的
        是真实的参数；或者在异常、返回值的说明中，它是条件的主语或“与……相同”的对象，而文档的其他
        地方都没有介绍它。带 `**kwargs` 的函数只检查前一种情况。
        如果该名称也可能是属性或配置项，则级别为 `info`。
    """,
    defers_to=["identifier-mismatch", "misspelt-name", "wrong-parameter-named"],
    failing=[
        returning("a scalar if `x` is a scalar.", "如果 `data` 是标量，则为标量。"),
        returning("with the same shape as `data`.", "形状与 `data` 相同。"),
    ],
    passing=[returning("with the same shape as `x`.", "形状与 `x` 相同。")],
)
def unknown_parameter_named(pair: Pair, context: Context) -> Iterator[Problem]:
    """The prose names a parameter that the code does not take.

    This is the mark of a renaming, or of a sentence that was copied from another API. A name in
    markup is reported where the sentence's translation has a real parameter in its place. Under
    Raises and Returns it is also reported as the subject of a condition, or as what something is
    the same as, unless the rest of the text introduces it or the code takes `**kwargs`. Where the
    name may be that of an attribute or a setting, the finding is `info`.
    """
    layout = laid_out(pair, context.preset)
    if pair.signature is None:
        return
    inputs = {e.name for s in pair.en.sections if s.kind == "shape" for e in s.entries}
    real = {parameter.name for parameter in pair.signature.parameters} | inputs
    for place in layout.places:
        named = {side: place.on(side).read(marked_variables) for side in SIDES}
        strange = {m.value for side in SIDES for m in named[side]} - real
        if not strange or not (strange := strange - _other_names(pair, context)):
            continue
        unknown = {side: [m for m in named[side] if m.value in strange] for side in SIDES}
        found = [it for side in SIDES for it in _replaced(layout, place, side, unknown[side], real)]
        if found:
            yield from {problem.key: problem for problem in found}.values()
        elif place.where in _OUTCOMES and _lists_all_it_takes(pair, inputs):
            yield from _never_introduced(layout, place, unknown, real)


def _other_names(pair: Pair, context: Context) -> set[str]:
    """Those of entries, types and the API, and the parameters of a method's class."""
    names = {e.name for doc in (pair.en, pair.zh) for s in doc.sections for e in s.entries}
    names.update(pair.name.split("."), conventions(context.preset).implicit, ("self", "cls"))
    names.update(context.preset.derive(TypeNames).known, context.preset.derive(DtypeReader).names)
    is_method = pair.code is not None and pair.code.kind == "method"
    owner = context.define(pair.name.rpartition(".")[0]) if is_method else None
    if owner and owner.signature:
        names.update(parameter.name for parameter in owner.signature.parameters)
    return names


def _lists_all_it_takes(pair: Pair, inputs: set[str]) -> bool:
    """A layer's text also speaks of what it is called with, which only its Inputs list."""
    assert pair.code and pair.signature
    is_open = any(parameter.kind == "kwargs" for parameter in pair.signature.parameters)
    return not is_open and (pair.code.kind != "class" or bool(inputs))


def _replaced(
    layout: PairByPlace,
    place: PlaceTexts,
    side: Side,
    unknown: Sequence[Mention[str]],
    real: set[str],
) -> Iterator[Problem]:
    """Unknown names that only `side` has, where it lacks parameters that the translation names."""
    own, other = place.on(side), place.on(other_side(side))
    lone = [m for m in unknown if m.value not in other.read(latin_words)]
    if not lone:
        return
    # `x1` is a name even without markup.
    words = [Mention(m[0], *m.span()) for m in _WORD.finditer(other.text) if not m[0].isalpha()]
    named = by_link(layout, other, [m for m in other.read(code_words) + words if m.value in real])
    for link, wrong in by_link(layout, own, lone).items():
        present = Prose(side, (), link.on(side)).read(latin_words)
        lacking = [m for m in named.get(link, ()) if m.value not in present]
        # An entry's own parameter is often just "it", so only a name like it stands for it.
        resembles = get_close_matches(place.where, [m.value for m in wrong], n=1)
        lacking = [m for m in lacking if m.value != place.where or resembles]
        if lacking and is_translation(link):
            language, written = LANGUAGE_NAMES[side], listed(m.value for m in wrong)
            right = listed(m.value for m in lacking)
            is_alike = any(get_close_matches(m.value, [it.value for it in lacking]) for m in wrong)
            is_sure = is_alike or link.score >= _SAME_SENTENCE or place.where in _OUTCOMES
            confidence = 0.85 if is_sure else 0.5
            yield Problem(
                place.where,
                side,
                Words(
                    f"the {language.en} names {written}, which the code does not take, for {right}",
                    f"{language.zh}在 {right} 的位置写了 {written}，但代码中没有这个参数",
                ),
                Words(f"check whether it means {right}", f"请确认这里是否应为 {right}"),
                (
                    own.span(wrong[0].start, wrong[0].end),
                    other.span(lacking[0].start, lacking[0].end),
                ),
                key=key_on(side, written),
                severity=severity_for(confidence),
                confidence=confidence,
            )


def _never_introduced(
    layout: PairByPlace,
    place: PlaceTexts,
    unknown: dict[Side, list[Mention[str]]],
    real: set[str],
) -> Iterator[Problem]:
    """Unknown names that stand where a parameter would, and in no other place or role."""
    found: dict[str, dict[Side, Mention[str]]] = {}
    for side in SIDES:
        prose = place.on(side)
        for mention in unknown[side]:
            if opens_condition(prose, mention) or is_likened_to(prose, mention):
                found.setdefault(mention.value, {}).setdefault(side, mention)
    for name, mentions in found.items():
        if _is_introduced(layout, name):
            continue
        sides = [side for side in SIDES if name in place.on(side).read(latin_words)]
        is_sure = any(_is_argument(place.on(side), m, real) for side, m in mentions.items())
        confidence = 0.8 if is_sure else 0.5
        advice = Words("name the parameter that is meant", "请改为所指的参数")
        for close in get_close_matches(name, sorted(real), n=1, cutoff=0.5):
            advice = Words(f"did you mean `{close}`?", f"是否应为 `{close}`？")
        yield Problem(
            place.where,
            sides[0] if len(sides) == 1 else "both",
            Words(
                f"the text names `{name}`, but the code takes no such parameter",
                f"文中提到了 `{name}`，但代码中没有这个参数",
            ),
            advice,
            tuple(place.on(side).span(m.start, m.end) for side, m in mentions.items()),
            key=name,
            severity=severity_for(confidence),
            confidence=confidence,
        )


def _is_argument(prose: Prose, mention: Mention[str], real: set[str]) -> bool:
    """Other conditions may be about an attribute or a setting."""
    sentence = prose.sentence_at(mention.start)
    entries = (it.entry for it in prose.passages if it.entry and sentence in it.sentences())
    return (
        any(entry.name == "TypeError" for entry in entries)
        or not real.isdisjoint(_WORD.findall(sentence.plain.value))
        or is_likened_to(prose, mention)
    )


def _is_introduced(layout: PairByPlace, name: str) -> bool:
    """By another place, by a formula, or by a sentence on the results that starts with it."""
    for side in SIDES:
        for passage in layout.passages[side]:
            if passage.where not in _OUTCOMES:
                texts = [block.text.value for block in walk(passage.blocks)]
            else:
                texts = [sentence.plain.value[: len(name) + 1] for sentence in passage.sentences()]
                texts = texts if passage.where == "returns" else []
            if any(name in _WORD.findall(text.replace("\\", "")) for text in texts):
                return True
    return False
