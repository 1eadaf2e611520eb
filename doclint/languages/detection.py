"""Which language a piece of prose is in. langdetect is asked where the letters leave a doubt."""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files
from typing import Any

from doclint.languages.characters import HAN
from doclint.model.text import Side

HAN_CHARACTER = re.compile(f"[{HAN}]")
_WORD = re.compile(r"(?<![A-Za-z0-9_.=\\\[-])[A-Za-z][a-z]+(?![A-Za-z0-9_(\[=]|\.[A-Za-z])")
_CHINESE_GRAMMAR = re.compile(rf"[，。；]|[{HAN}]\s*$")
"""Its punctuation, or its word at the end, as in `load state dict from file 函数`."""
_COMMON = (
    "这這 个個 为為 数數 参參 输輸 据據 类類 则則 对對 时時 将將 会會 应應 该該 实實 现現 组組 "
    "维維 张張 状狀 态態 结結 计計 认認 变變 设設 传傳 获獲 与與 并並 后後 从從 长長 开開 关關"
)
"""Frequent characters, simplified and traditional."""
_SIMPLIFIED = re.compile(f"[{_COMMON[0::3]}]")
_TRADITIONAL = re.compile(f"[{_COMMON[1::3]}]")
_FEWEST_TRADITIONAL = 3


def is_traditional(text: str) -> bool:
    """Whether its Chinese is mostly in traditional characters."""
    count = len(_TRADITIONAL.findall(text))
    return count >= _FEWEST_TRADITIONAL and count > len(_SIMPLIFIED.findall(text))


def plain_words(prose: str) -> list[str]:
    """The words in Latin letters that are not spelt like code."""
    return _WORD.findall(prose)


def language_of(prose: str) -> Side | None:
    """None if it has no words. Code, formulas and quotations should be blanked out first."""
    han, words = len(HAN_CHARACTER.findall(prose)), len(plain_words(prose))
    if not han:
        return "en" if words else None
    # Chinese borrows English terms freely, so it takes many more words to raise a doubt.
    if words <= han + 2 or _CHINESE_GRAMMAR.search(prose):
        return "zh"
    return "en" if detect(prose) == "en" else "zh"


def detect(prose: str) -> str:
    """`en`, `zh-cn` or `unknown`, by langdetect. It is seeded, so the answer never varies."""
    from langdetect.lang_detect_exception import LangDetectException

    detector = _detectors().create()
    detector.append(prose)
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
