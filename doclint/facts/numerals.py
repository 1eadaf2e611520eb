"""Small numbers as words, in both languages."""

ENGLISH = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
"""A pattern for an English numeral."""
HAN = "[零一二两三四五六七八九十]"
"""A pattern for a Chinese numeral."""

SPELT = {
    **{word: number for number, word in enumerate(ENGLISH.split("|"))},
    **{word: number for number, word in enumerate("零一二三四五六七八九十")},
    "两": 2,
}
