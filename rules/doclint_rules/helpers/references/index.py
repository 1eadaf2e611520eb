"""Looking up the labels and objects of the docs."""

from __future__ import annotations

import re
from difflib import get_close_matches
from glob import escape

from doclint.languages.characters import HAN
from doclint.readers.labels import LABEL
from doclint.rule import Context

_HAN = re.compile(f"[{HAN}]")


def has_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


class DocsIndex:
    def __init__(self, context: Context) -> None:
        self._context = context

    def file_of(self, kind: str, name: str) -> str | None:
        """The first file that has a `label`, `english` label, `reference` or `object`."""
        name = name if kind == "object" else name.lower()
        return next(iter(self._context.find(escape(f"{kind} {name}")).values()), None)

    def like(self, kind: str, start: str = "", end: str = "") -> dict[str, str]:
        """The names with such a start and end, each with its file."""
        found = self._context.find(f"{kind} {escape(start)}*{escape(end)}")
        return {name.partition(" ")[2]: path for name, path in found.items()}

    def nearest_label(self, label: str) -> str | None:
        """As it is written: that of the same name in another module, or else a respelling."""
        last, label = label.rpartition("_")[2], label.lower()
        words = label.split("_")
        # The longest ending first: `layer_norm` before `norm`.
        endings = ["_" + "_".join(words[at:]) for at in range(2, len(words)) if words[at]]
        choices = self.like("label", end=endings[-1]) if endings else {}
        for ending in endings:
            same = {n: p for n, p in choices.items() if n.endswith(ending) and _is_named(p, ending)}
            if (closest := self._closest(label, same, 0.5)) and closest.endswith(last):
                return closest
        return self._closest(label, self.like("label", start=label[: len(label) * 2 // 3]), 0.9)

    def as_written(self, label: str) -> str:
        text = self._context.text(self.file_of("label", label) or "")
        return next((it for it in LABEL.findall(text) if it.lower() == label.lower()), label)

    def _closest(self, label: str, choices: dict[str, str], cutoff: float) -> str | None:
        close = get_close_matches(label, sorted(choices), n=1, cutoff=cutoff)
        return self.as_written(close[0]) if close else None


def _is_named(path: str, ending: str) -> bool:
    """Whether the ending is the whole name of the page's API, not its last word."""
    return any(part.startswith(ending[1:]) for part in re.split("[/.]", path.lower())[-2:-1])
