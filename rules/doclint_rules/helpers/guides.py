"""What the rules on guides share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from doclint.model.doc import Inline, Sentence
from doclint.model.finding import Words
from doclint.model.pair import Pair
from doclint.model.text import Span
from doclint.readers.guides.twins import guides_table
from doclint.rule import Context, Example, Preset

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf, Stretch

SETTLE = Words("see which is right, and mend the other", "请确认哪一方正确，并修改另一方")
_LONGEST_QUOTE = 70
_LIBRARY = 'def load(path, retries=3):\n    """Loads a file."""'


def guide(english: str, chinese: str) -> Example:
    twin = f"# Loading\n\n{english}"
    return Example(_LIBRARY, f"# 加载\n\n{chinese}", "generic", "zh/guide.md", twin=twin)


def stretches(pair: Pair, context: Context) -> list[Stretch]:
    from doclint.compare.guides.matching import stretches_of

    return stretches_of(pair.en, pair.zh, context.preset)


def facing(pair: Pair, context: Context, *kinds: str) -> Iterator[tuple[Stretch, Leaf, Leaf]]:
    """The blocks of some kinds that have a counterpart. A table gives its rows, as `item`s."""
    from doclint.compare.guides.matching import rows_side_by_side

    for stretch in stretches(pair, context):
        for en, zh in stretch.pairs:
            is_rows = en and zh and en.kind == "table" and "item" in kinds
            for ours, theirs in rows_side_by_side(en, zh) if en and zh and is_rows else [(en, zh)]:
                if ours and theirs and ours.kind in kinds:
                    yield stretch, ours, theirs


def is_local_note(text: str, preset: Preset) -> bool:
    return bool(preset.derive(_local_notes).search(text))


def is_local_site(text: str, preset: Preset) -> bool:
    return bool(preset.derive(_local_sites).search(text))


def _local_notes(preset: Preset) -> re.Pattern[str]:
    return re.compile("|".join(guides_table(preset).local_notes) or "(?!)")


def _local_sites(preset: Preset) -> re.Pattern[str]:
    return re.compile("|".join(guides_table(preset).local_sites) or "(?!)", re.IGNORECASE)


def excerpt(text: str) -> str:
    words = " ".join(text.replace("`", "").split())
    return words if len(words) <= _LONGEST_QUOTE else f"{words[: _LONGEST_QUOTE - 1]}…"


def span_of(sentence: Sentence, inline: Inline) -> Span:
    return sentence.plain.span(inline.start, inline.end)


def differs(noun: Words, english: str, chinese: str) -> Words:
    en, zh = excerpt(english), excerpt(chinese)
    return Words(
        f"the English has the {noun.en} `{en}` where the Chinese has `{zh}`",
        f"英文中的{noun.zh}是 `{en}`，中文中是 `{zh}`",
    )
