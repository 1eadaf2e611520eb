"""Prose in the wrong language, and text that is marked as a draft."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.config.dialect import marks_of
from doclint.languages import wordlists
from doclint.languages.detection import HAN_CHARACTER, detect
from doclint.model.doc import Passage, Sentence, sentences_by_passage, walk
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.shell import accept_command
from doclint.model.text import Side, Span
from doclint.rule import Context, Example, rule

_ASCII = re.compile(r"[\x00-\x7f]+")
_QUOTED = re.compile(
    r"""^[^"“]+["”]$|"[^"]{0,200}"|'[^']{0,200}'|“[^”]{0,200}”|《[^》]{0,200}》|["“].*"""
)
"""A quotation may start in an earlier sentence, or end in a later one."""
_WORD = re.compile(r"(?<![\w.=/-])[A-Za-z][a-z]*(?![\w(\[=/-])")
_GRAMMAR = frozenset(
    wordlists.words(
        "a, an, the, is, are, be, was, of, to, for, with, that, this, which, it, its, will"
    )
    + wordlists.words("should, can, must, by")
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
    explanation_zh="""
    代码、公式、链接、引号中的词、论文标题、示例和参考文献列表不在此列；中文句子无论含多少英文术
    语也不在此列。仅凭字符难以判断的句子交给 langdetect，它使用固定的随机种子，且只加载英文和中
    文。
    """,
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
    explanation_zh="""
    `doclint new` 和 `doclint fix --draft` 在没有译文时会照抄原文，并在前面加上预设的
    `language.marker`。请翻译这段文字并删去标记。
    """,
    failing=[_example("Clears the cache.", "【待翻译】Clears the cache.")],
    passing=[_example("Clears the cache.", "清空缓存。")],
    statuses=("paired", "opaque", "no-source"),
    units=("api", "guide"),
    defers_to=("missing-parameter",),
)
def untranslated(pair: Pair, context: Context) -> Iterator[Problem]:
    """Text is still marked as to be translated.

    Where `doclint new` and `doclint fix --draft` have no translation, they copy the original and
    put the preset's `language.marker` before it. Translate the text and remove the mark.
    """
    marker = marks_of(context.preset).untranslated
    for where, sentence, shown in _marked(pair, marker):
        copied = _copied_from(sentence, pair, marker)
        yield Problem(
            where,
            sentence.span.side,
            Words(f'still to be translated: "{shown}"', f"尚未翻译：“{shown}”"),
            Words(f"translate it and remove `{marker}`", f"请翻译后删去 `{marker}`"),
            (sentence.span.to(copied[-1].span), *_originals(copied, where, pair, marker)),
            key=shown,
        )


@rule(
    kind="language",
    severity="warning",
    summary_zh="语言模型的译文尚未经人确认。",
    explanation_zh="""
    `doclint new` 和 `doclint fix --draft` 会在模型写出的文字前加上预设的
    `language.draft-marker`。请通读这段文字，然后删去标记，或用 `doclint accept` 删去它。
    """,
    failing=[_example("Clears the cache.", "【待审校】 清空缓存。")],
    passing=[_example("Clears the cache.", "清空缓存。")],
    statuses=("paired", "opaque", "no-source"),
    units=("api", "guide"),
)
def unreviewed_draft(pair: Pair, context: Context) -> Iterator[Problem]:
    """A language model's translation has not been accepted by a person.

    `doclint new` and `doclint fix --draft` put the preset's `language.draft-marker` before what a
    model wrote. Read the text. Then remove the mark, or have `doclint accept` remove it.
    """
    marker = marks_of(context.preset).draft
    for where, sentence, shown in _marked(pair, marker):
        command = f"`{accept_command(pair.name, where)}`"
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


def _copied_from(first: Sentence, pair: Pair, marker: str) -> list[Sentence]:
    """A mark holds for the rest of its paragraph, as long as that is in the other language."""
    is_english = first.span.side == "zh"
    passages = (pair.zh if is_english else pair.en).passages()
    sentences = next(b.sentences for p in passages for b in walk(p.blocks) if first in b.sentences)
    copied = [first]
    for sentence in sentences[sentences.index(first) + 1 :]:
        text = sentence.plain.value
        if marker in text or is_english == bool(HAN_CHARACTER.search(text)):
            break
        copied.append(sentence)
    return copied


def _originals(copied: list[Sentence], where: str, pair: Pair, marker: str) -> list[Span]:
    """The sentences that were copied. No other rule need say that they lack a translation."""
    copy = _letters("".join(it.plain.value for it in copied).partition(marker)[2])
    other = pair.en if copied[0].span.side == "zh" else pair.zh
    found = [
        sentence.span
        for passage, sentences in sentences_by_passage(other)
        if passage.where == where and copy
        for sentence in sentences
        if (letters := _letters(sentence.plain.value)) and (letters in copy or copy in letters)
    ]
    return [found[0].to(found[-1])] if found and found[0].path == found[-1].path else found


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _foreign_problem(passage: Passage, sentence: Sentence, side: Side) -> Problem:
    shown = _excerpt(sentence.plain.value)
    if side == "zh":
        message = Words(
            f'the Chinese has a sentence in English: "{shown}"', f"中文里有英文句子：“{shown}”"
        )
        advice = Words("translate it into Chinese", "请译成中文")
    else:
        message = Words(
            f'the English has a sentence in Chinese: "{shown}"',
            f"英文里有中文句子：“{shown}”",
        )
        advice = Words("translate it into English", "请译成英文")
    return Problem(passage.where, side, message, advice, (sentence.span,), key=shown)


def _excerpt(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN].rstrip()}…"


def _is_foreign(sentence: Sentence, side: Side) -> bool:
    if (side == "zh") == (HAN_CHARACTER.search(sentence.plain.value) is not None):
        return False
    prose = _prose(sentence)
    words = _WORD.findall(prose)
    if side == "en":
        han = len(HAN_CHARACTER.findall(prose))
        return han >= _FEWEST_HAN and han > len(words) and _is_chinese(prose)
    plain = [word for word in words[1:] if word.islower()]
    if (
        len(words) < _FEWEST_WORDS
        or 3 * len(plain) < 2 * len(words)
        or _CODE_OR_CITATION.search(prose)
    ):
        return False
    return any(word.lower() in _GRAMMAR for word in words) and detect(prose) == "en"


def _is_chinese(prose: str) -> bool:
    """Identifiers would outvote the Han characters of a short Chinese sentence."""
    return detect(_ASCII.sub(" ", prose)) == "zh-cn"


def _prose(sentence: Sentence) -> str:
    """The sentence without what is quoted or marked up, which may be in any language."""
    characters = list(sentence.plain.value)
    for inline in sentence.inlines:
        characters[inline.start : inline.end] = " " * (inline.end - inline.start)
    return _QUOTED.sub(" ", "".join(characters))
