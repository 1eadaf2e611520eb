"""A language model's verdicts, which the review record holds."""

from collections.abc import Iterator

from doclint.compare.changes.statements import PlaceStatements
from doclint.compare.changes.unit_history import Objection, UnitHistory
from doclint.model.checks import over_time
from doclint.model.files import CheckedFiles
from doclint.model.finding import Problem, Words
from doclint.model.text import SIDES, other_side
from doclint.rule import Example, rule
from doclint_rules.helpers.content.wording import or_accept


def _example(chinese: str, objection: tuple[str, str, str] | None = None) -> Example:
    python = 'def f():\n    """Return the oldest checkpoint."""'
    return Example(python, f".. py:function:: lib.f()\n\n{chinese}", objection=objection)


_OBJECTION = ("oldest", "最大", "The English says oldest, the Chinese largest.")


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="语言模型认为两种语言的说法不一致。",
    explanation_zh="""
    `doclint review` 请模型阅读两种语言的文字，并把结论写入审校记录。`check` 离线读取这些结论，
    并注明模型的名称。模型可能出错：如果译文无误，请用 `doclint accept` 确认此处。
    任一方的文字改动后，结论即告失效，下一次审校会重新发送此处。
    """,
    failing=[_example("返回最大的检查点。", _OBJECTION)],
    passing=[_example("返回最早的检查点。")],
    fixable=True,
    units=("api", "guide"),
)
@over_time
def mistranslation(unit: UnitHistory) -> Iterator[Problem]:
    """A language model found that the two languages differ in what they say.

    `doclint review` has a model read both texts, and keeps its verdicts in the review record.
    `check` reads them there, offline, and names the model. A model can be wrong: if the translation
    is right, say so with `doclint accept`. A verdict lapses when either text changes in more than
    form, and the next review sends that place again.
    """
    for place, (model, objections) in unit.verdicts:
        quoting = (it for it in objections if (it.en and place.en) or (it.zh and place.zh))
        yield from (_problem(place, objection, model, unit.files) for objection in quoting)


def _problem(
    place: PlaceStatements, objection: Objection, model: str, files: CheckedFiles
) -> Problem:
    """A quote that a harmless edit has changed gives way to the start of its text."""
    quotes = {"en": objection.en, "zh": objection.zh}
    first = "zh" if objection.side == "both" else objection.side
    spans = {
        s: place.locate(s, quotes[s], files) or place.on(s)[0].span
        for s in SIDES
        if quotes[s] and place.on(s)
    }
    if first not in spans and place.on(first):
        spans[first] = place.on(first)[-1].span.at_end()
    return Problem(
        place.where,
        objection.side,
        Words(
            f"{objection.message} (judged by the model {model})",
            f"{objection.message_zh or objection.message}（模型 {model} 的判断）",
        ),
        or_accept(Words("make the two agree", "请使两种语言一致"), place.api, place.where),
        tuple(filter(None, map(spans.get, (first, other_side(first))))),
        key="|".join(" ".join(quote.replace("|", " ").split()) for quote in quotes.values()),
        model=model,
    )
