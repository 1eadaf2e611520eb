"""Prose in the wrong language, and text that is marked as a draft."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from doclint.config.dialect import marks_of
from doclint.languages.characters import HAN
from doclint.model.doc import Passage, Sentence, sentences_by_passage
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Side
from doclint.rule import Context, Example, rule

_HAN = re.compile(f"[{HAN}]")
_ASCII = re.compile(r"[\x00-\x7f]+")
_QUOTED = re.compile(r""""[^"]{0,200}"|'[^']{0,200}'|“[^”]{0,200}”|《[^》]{0,200}》|["“].*""")
_WORD = re.compile(r"(?<![\w.=/-])[A-Za-z][a-z]*(?![\w(\[=/-])")
_GRAMMAR = frozenset(
    [
        "a",
        "an",
        "the",
        "is",
        "are",
        "be",
        "was",
        "of",
        "to",
        "for",
        "with",
        "that",
        "this",
        "which",
        "it",
        "its",
        "will",
        "should",
        "can",
        "must",
        "by",
    ]
)
_CODE_OR_CITATION = re.compile(r"[=\\{}]|\w\.(?:py|sh)\b|^\[\d+\]|\b(?:19|20)\d\d\b|\bet al\b")
_FEWEST_WORDS = 4
_FEWEST_HAN = 4
_SHOWN = 60


def _example(english: str, chinese: str) -> Example:
    return Example(f'def f():\n    """{english}"""', f".. py:function:: lib.f()\n\n{chinese}")


@rule(
    kind="language",
    severity="warning",
    summary_zh="中文页面里有英文句子，或英文 docstring 里有中文句子。",
    failing=[
        _example("Clears the cache of the device.", "Clears the cache of the device."),
        _example("清空设备上的缓存。", "清空设备上的缓存。"),
    ],
    passing=[
        _example("Clears the cache.", "清空 CUDA stream 的 memory pool cache。"),
        _example('Splits a word such as "自然语言".', "切分词语。\n\nA Study of Word Boundaries."),
    ],
    statuses=("paired", "opaque", "no-source"),
    defers_to=("untranslated",),
)
def wrong_language(pair: Pair, context: Context) -> Iterator[Problem]:
    """A sentence of the page is in English, or one of the docstring is in Chinese.

    Code, formulas, links, quoted words, titles of papers, examples and lists of references are left
    alone, and so is a Chinese sentence however many English terms it has. Sentences that a quick
    look at their letters leaves in doubt are put to langdetect, seeded and with its English and
    Chinese profiles only.
    """
    marker = marks_of(context.preset).untranslated
    for doc in (pair.en, pair.zh):
        reported = set()
        for passage, sentences in sentences_by_passage(doc):
            if passage.where in reported or passage.section.kind in ("examples", "references"):
                continue
            foreign = [s for s in sentences if _is_foreign(s, doc.side)]
            if foreign and not any(marker in s.plain.value for s in sentences):
                reported.add(passage.where)
                yield _foreign_problem(passage, foreign[0], doc.side)


@rule(
    kind="language",
    severity="warning",
    summary_zh="仍有标记为待翻译的文字。",
    failing=[_example("Clears the cache.", "【待翻译】Clears the cache.")],
    passing=[_example("Clears the cache.", "清空缓存。")],
    statuses=("paired", "opaque", "no-source"),
    defers_to=("missing-parameter",),
)
def untranslated(pair: Pair, context: Context) -> Iterator[Problem]:
    """Text is still marked as to be translated.

    Where `doclint new` and `doclint fix --draft` have no translation, they copy the original and
    put the preset's `language.marker` before it. Translate the text and remove the mark.
    """
    marker = marks_of(context.preset).untranslated
    for where, sentence, shown in _marked(pair, marker):
        yield Problem(
            where,
            sentence.span.side,
            Words(f'still to be translated: "{shown}"', f"尚未翻译：“{shown}”"),
            Words(f"translate it and remove `{marker}`", f"请翻译后删去 `{marker}`"),
            (sentence.span,),
            key=shown,
        )


@rule(
    kind="language",
    severity="warning",
    summary_zh="语言模型的译文尚未经人确认。",
    failing=[_example("Clears the cache.", "【待审校】 清空缓存。")],
    passing=[_example("Clears the cache.", "清空缓存。")],
    statuses=("paired", "opaque", "no-source"),
)
def unreviewed_draft(pair: Pair, context: Context) -> Iterator[Problem]:
    """A language model's translation has not been accepted by a person.

    `doclint new` and `doclint fix --draft` put the preset's `language.draft-marker` before what a
    model wrote. Read the text. Then remove the mark, or have `doclint accept` remove it.
    """
    marker = marks_of(context.preset).draft
    for where, sentence, shown in _marked(pair, marker):
        command = f"`doclint accept {pair.name}:{where}`"
        yield Problem(
            where,
            sentence.span.side,
            Words(f'a model drafted this: "{shown}"', f"这是模型起草的译文：“{shown}”"),
            Words(
                f"if it is right, remove `{marker}` or run {command}",
                f"确认无误后删去 `{marker}`，或运行 {command}",
            ),
            (sentence.span,),
            key=shown,
        )


def _marked(pair: Pair, marker: str) -> Iterator[tuple[str, Sentence, str]]:
    """Each sentence that has the mark, with its place and the start of what follows the mark."""
    for doc in (pair.en, pair.zh):
        for passage, sentences in sentences_by_passage(doc):
            for sentence in sentences:
                if marker in sentence.plain.value:
                    rest = sentence.plain.value.partition(marker)[2].strip()
                    yield passage.where, sentence, _excerpt(rest or marker)


def _foreign_problem(passage: Passage, sentence: Sentence, side: Side) -> Problem:
    shown = _excerpt(sentence.plain.value)
    if side == "zh":
        message = Words(
            f'the page has a sentence in English: "{shown}"', f"中文页面里有英文句子：“{shown}”"
        )
        advice = Words("translate it into Chinese", "请译成中文")
    else:
        message = Words(
            f'the docstring has a sentence in Chinese: "{shown}"',
            f"docstring 里有中文句子：“{shown}”",
        )
        advice = Words("translate it into English", "请译成英文")
    return Problem(passage.where, side, message, advice, (sentence.span,), key=shown)


def _excerpt(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN].rstrip()}…"


def _is_foreign(sentence: Sentence, side: Side) -> bool:
    if (side == "zh") == (_HAN.search(sentence.plain.value) is not None):
        return False
    prose = _prose(sentence)
    words = _WORD.findall(prose)
    if side == "en":
        han = len(_HAN.findall(prose))
        return han >= _FEWEST_HAN and han > len(words) and _detect(prose) == "zh-cn"
    plain = [word for word in words[1:] if word.islower()]
    if (
        len(words) < _FEWEST_WORDS
        or 3 * len(plain) < 2 * len(words)
        or _CODE_OR_CITATION.search(prose)
    ):
        return False
    return any(word.lower() in _GRAMMAR for word in words) and _detect(prose) == "en"


def _prose(sentence: Sentence) -> str:
    """The sentence without what is quoted or marked up, which may be in any language."""
    characters = list(sentence.plain.value)
    for inline in sentence.inlines:
        characters[inline.start : inline.end] = " " * (inline.end - inline.start)
    return _QUOTED.sub(" ", "".join(characters))


def _detect(prose: str) -> str:
    from langdetect.lang_detect_exception import LangDetectException

    detector = _detectors().create()
    # Identifiers would outvote the Han characters of a short Chinese sentence.
    detector.append(_ASCII.sub(" ", prose) if _HAN.search(prose) else prose)
    try:
        return str(detector.detect())
    except LangDetectException:
        return "unknown"


@cache
def _detectors() -> Any:
    from langdetect.detector_factory import DetectorFactory

    profiles = files("langdetect") / "profiles"
    factory = DetectorFactory()
    factory.load_json_profile([(profiles / name).read_text("utf-8") for name in ("en", "zh-cn")])
    factory.set_seed(0)
    return factory
