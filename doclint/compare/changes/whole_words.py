"""Widening a stretch of text to whole words, so that a mark does not cut one in two."""

from __future__ import annotations

import re
from itertools import accumulate

from doclint.languages.characters import HAN
from doclint.model.preset import Preset

_RUN = re.compile(rf"([{HAN}]+)|\d+(?:\.\d+)+|\w+", re.ASCII)


def whole_words(text: str, start: int, end: int, preset: Preset) -> tuple[int, int]:
    return _word_round(text, start, preset)[0], _word_round(text, end, preset)[1]


def _word_round(text: str, offset: int, preset: Preset) -> tuple[int, int]:
    """The word that an offset cuts in two; the offset itself if it stands between words."""
    run = next((it for it in _RUN.finditer(text) if it.start() < offset < it.end()), None)
    if run is None:
        return offset, offset
    edges = list(run.span())
    if run[1]:
        from doclint.compare.align.clauses import SentenceReader

        words = preset.derive(SentenceReader).lexicon.cut(run[1])
        edges = list(accumulate(map(len, words), initial=run.start()))
    return max(it for it in edges if it <= offset), min(it for it in edges if it >= offset)
