"""Prose that one language has and the other lacks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.choices import named_values
from doclint.compare.facts.dtypes import DtypeReader
from doclint.compare.facts.names import deprecation, repeats_declared_deprecation, versions
from doclint.compare.facts.prose import Prose
from doclint.compare.facts.ranges import bounds, intervals
from doclint.compare.facts.ranks import ranks
from doclint.compare.facts.sameness import same_aspects
from doclint.compare.facts.shapes import shapes
from doclint.model.doc import Passage, Sentence
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.pair import Link, Pair
from doclint.model.text import Side, Span, other_side
from doclint.rule import Context, Example, Preset, rule
from doclint_rules.helpers.content.conventions import laid_out, unwritten

if TYPE_CHECKING:
    from doclint.compare.align.gaps import Gap

_QUOTED = 120
_KEY = 40
_FEW_TERMS = 2
_LEAD_IN = 4

_MORE_EXACT_RULES = (
    *("untranslated", "wrong-default", "one-sided-default"),
    *("unexplained-int-choices", "int-mapping-mismatch", "choices-mismatch"),
    *("dtype-mismatch", "same-as-mismatch", "shape-mismatch", "rank-mismatch", "range-mismatch"),
    *("version-mismatch", "deprecation-mismatch", "contradiction", "wrong-parameter-named"),
    *("one-sided-note", "one-sided-section", "one-sided-block", "swapped-roles"),
    *("one-sided-formula", "formula-mismatch"),
)

_PYTHON = '''
    def f(path):
        """Load a model from a file.

        A damaged archive is downloaded again from the server, which needs a network connection.

        Args:
            path (str): The path of the model file.
        """
    '''
_SAME = "损坏的压缩包会从服务器重新下载，这需要网络连接。"


def _example(description: str, path: str = "模型文件的路径。") -> Example:
    page = f"""
        .. py:function:: lib.f(path)

        {description}

        参数
        ::::

            - **path** (str) - {path}
        """
    return Example(_PYTHON, page)


@rule(
    kind="sentence",
    severity="warning",
    summary_zh="某句话或其中一部分只在一种语言里出现。",
    explanation_zh="""
    一种语言的读者得知了某件事，另一种语言的读者却不知道。请翻译所引的文字；如果它已不再成立，请删去。
    句子可以合并、拆分、调换顺序，或在描述与参数之间移动，套话也不需要对应。相邻的几句缺失只算一条结果。

    每条结果带有置信度，置信度较低时为 info。
    如果两种语言其实说的是一回事，请把未被识别的术语加入配置中的 `glossary`。
    """,
    failing=[
        _example("从文件加载模型。"),
        _example(f"从文件加载模型。{_SAME}", "模型文件的路径，传入目录时只读取其中最新的检查点。"),
    ],
    passing=[
        _example(f"从文件加载模型，{_SAME}"),
        _example("从文件加载模型。", f"模型文件的路径。{_SAME}"),
    ],
    defers_to=_MORE_EXACT_RULES,
)
def one_sided_sentence(pair: Pair, context: Context) -> Iterable[Problem]:
    """A sentence, or a part of one, has no counterpart in the other language.

    The readers of one language are told something that the others are not. Translate the quoted
    text, or remove it if it is no longer true. Sentences may be merged, split, reordered or moved
    between the description and a parameter, and stock wording needs no counterpart. Missing
    sentences that follow each other are one finding.

    The finding carries a confidence, and is an info where that is low. If both languages do say the
    same, add the terms that were not recognised to the `glossary` of the configuration.
    """
    from doclint.compare.align.gaps import find_gaps
    from doclint.compare.align.tables import prose

    settings = prose(context.preset)
    rated = {gap: round(gap.confidence, 2) for gap in find_gaps(pair, context.preset)}
    gaps = [gap for gap, confidence in rated.items() if confidence >= settings.info_confidence]
    gaps = [gap for gap in gaps if not repeats_declared_deprecation(pair, gap.sentence)]
    if gaps and (waiting := unwritten(pair, context.preset)):
        gaps = [gap for gap in gaps if gap.where not in waiting]
    points = _insertion_points(pair) if gaps else {}
    for run in _consecutive(gaps, context.preset):
        lacking = points[run[0].link, other_side(run[0].text.side)]
        confidence = max(rated[gap] for gap in run)
        sure = confidence >= settings.warning_confidence and not (
            _only_leads_up(run)
            or _faces_surer_gap(run, rated)
            or all(it.may_be_folded or it.is_repetition for it in run)
            or _is_said_elsewhere(run, pair, context.preset)
        )
        yield _problem(run, lacking, confidence, sure)


def _only_leads_up(run: list[Gap]) -> bool:
    """What a few words and a colon introduce, such as a formula, is compared on its own."""
    gap = run[0]
    return len(run) == 1 and gap.text.value.endswith((":", "：")) and len(gap.words) <= _LEAD_IN


def _is_said_elsewhere(run: list[Gap], pair: Pair, preset: Preset) -> bool:
    """Whether a short gap is about a bracketed list or range that the other page has too."""
    (gap, *others), side = run, run[0].text.side
    if others or sum(word.is_term for word in gap.words) > _FEW_TERMS:
        return False
    own = Prose(side, (), [gap.sentence])
    lists = [it.value for it in groups(own) if len(it.value.items) > 1]
    lists = [it for it in lists if it.written in gap.text.value]
    page = laid_out(pair, preset).page[other_side(side)] if lists else None
    return page is not None and {it.value for it in page.read(groups)}.issuperset(lists)


def _faces_surer_gap(run: list[Gap], rated: dict[Gap, float]) -> bool:
    """Two linked sentences that say different things are one fault, not one in each language."""
    gap = run[0]
    rivals = [other for other in rated if other.link is gap.link and other.is_whole]
    if not gap.is_whole or len(rivals) != 2 or len(gap.link.en) != 1 or len(gap.link.zh) != 1:
        return False
    return gap is not max(rivals, key=rated.__getitem__)


def _consecutive(gaps: list[Gap], preset: Preset) -> list[list[Gap]]:
    """Whole sentences that follow each other are one omission.

    One that a more exact rule may report stays apart, or its finding would hide them all.
    """
    runs: list[list[Gap]] = []
    for gap in sorted(gaps, key=lambda gap: gap.sentence.span):
        last = runs[-1][-1] if runs else None
        if last and gap.follows(last) and all(_is_plain(it, preset) for it in (last, gap)):
            runs[-1].append(gap)
        else:
            runs.append([gap])
    return runs


def _is_plain(gap: Gap, preset: Preset) -> bool:
    lone = gap.is_whole and not (gap.link.en and gap.link.zh)
    return lone and not gap.unit.has_stock and not states_exact_fact(gap.sentence, preset)


def _problem(run: list[Gap], lacking: Span, confidence: float, sure: bool) -> Problem:
    first, last = run[0], run[-1]
    has, lacks = LANGUAGE_NAMES[first.text.side], LANGUAGE_NAMES[lacking.side]
    text = (" " if first.text.side == "en" else "").join(gap.text.value for gap in run)
    quote = text if len(text) <= _QUOTED else text[: _QUOTED - 1] + "…"
    span = first.sentence.span.to(last.sentence.span) if first.is_whole else first.text.span()
    return Problem(
        where=first.where,
        side=lacking.side,
        message=Words(f'only the {has.en} says "{quote}"', f"只有{has.zh}写了“{quote}”"),
        advice=Words(
            f"say it in the {lacks.en} too, or remove it from the {has.en}",
            f"请在{lacks.zh}中补上，或从{has.zh}中删去",
        ),
        locations=(lacking, span),
        key="".join(filter(str.isalnum, text))[:_KEY],
        severity=None if sure else "info",
        confidence=confidence,
    )


def _insertion_points(pair: Pair) -> dict[tuple[Link, Side], Span]:
    """For each link and side, where text would be added: after what comes before it."""
    from doclint.compare.align.sides import empty_returns

    latest: dict[tuple[str, Side], Span] = {}
    for doc in (pair.en, pair.zh):
        for passage in filter(None, [*doc.passages(), empty_returns(doc)]):
            latest.setdefault((passage.where, doc.side), _start(passage))
    points: dict[tuple[Link, Side], Span] = {}
    for link in pair.alignment:
        sides: list[tuple[Side, str, tuple[Sentence, ...]]]
        sides = [("en", link.en_where, link.en), ("zh", link.zh_where, link.zh)]
        for side, where, sentences in sides:
            if sentences:
                latest[where, side] = sentences[-1].span.at_end()
            if (where, side) in latest:
                points[link, side] = latest[where, side]
    return points


def _start(passage: Passage) -> Span:
    if passage.blocks:
        return passage.blocks[0].span.at_start()
    return (passage.entry or passage.section).span.at_end()


def states_exact_fact(sentence: Sentence, preset: Preset) -> bool:
    prose = Prose(sentence.span.side, (), [sentence])
    dtypes = preset.derive(DtypeReader).stated
    readers = (dtypes, named_values, same_aspects, shapes, ranks, intervals, bounds, versions)
    return any(read(prose) for read in readers) or deprecation(prose) is not None
