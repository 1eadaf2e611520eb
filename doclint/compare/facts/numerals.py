"""Numbers as words, in both languages."""

from doclint.compare.facts.patterns import Pattern

ENGLISH = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
"""A pattern for an English numeral."""
HAN = "[零一二两三四五六七八九十]"
"""A pattern for a Chinese numeral."""

SPELT = {
    **{word: number for number, word in enumerate(ENGLISH.split("|"))},
    **{word: number for number, word in enumerate("零一二三四五六七八九十")},
    "两": 2,
}

_MAGNITUDES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "千万": 1e7, "百万": 1e6}
_MAGNITUDES |= {"千": 1e3, "万": 1e4, "亿": 1e8}
_MAGNITUDE = Pattern(f" ?({'|'.join(_MAGNITUDES)})")


def figure(digits: str, text: str, end: int) -> str:
    """One spelling for each value. `digits` end at `end` of `text`, where a 万 may follow."""
    magnitude = _MAGNITUDE.match(text, end)
    factor = _MAGNITUDES[magnitude[1]] if magnitude else 1
    return f"{float(digits.replace(',', '')) * factor:.12g}"


def is_magnified(text: str, end: int) -> bool:
    return bool(_MAGNITUDE.match(text, end))
