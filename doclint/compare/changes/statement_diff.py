"""Which of a place's old statements became which of its new ones."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from doclint.compare.changes.words import WordChange, changes, content_words, words_in
from doclint.languages.characters import is_wide

_LEAST_ALIKE = 0.4
_NEARLY_EQUAL = 0.7
_LONGEST_JOIN = 3
_MOST_STATEMENTS = 40
"""Where more than these have changed, they count as one edit."""


class StatementEdit(NamedTuple):
    """Positions of statements. One side is empty for an addition or a deletion."""

    old: tuple[int, ...]
    new: tuple[int, ...]
    old_text: str
    new_text: str
    words: list[WordChange]


def joined(texts: Sequence[str]) -> str:
    return "".join(text if is_wide(text[-1:]) else f"{text} " for text in texts).strip()


class StatementDiff:
    """Reordering, splitting or joining statements is no edit, nor is a typo or grammar."""

    def __init__(self, old: Sequence[str], new: Sequence[str], translation: str = "") -> None:
        self._old, self._new = old, new
        self._names = set() if old == new else set(words_in(translation))
        self.kept: dict[int, tuple[int, ...]] = {}
        """For each old statement that still says the same, where it stands now."""
        self.edits: list[StatementEdit] = []
        self._gone, self._come = list(range(len(old))), list(range(len(new)))
        self._keep_equal()
        if max(len(self._gone), len(self._come)) <= _MOST_STATEMENTS:
            self._keep_regrouped()
            self._pair_alike()
        self._pair_rest()

    def _edit(self, old: Sequence[int], new: Sequence[int]) -> StatementEdit:
        was, now = joined([self._old[i] for i in old]), joined([self._new[i] for i in new])
        return StatementEdit(tuple(old), tuple(new), was, now, changes(was, now, self._names))

    def _take(self, edit: StatementEdit) -> None:
        for position in edit.old:
            self._gone.remove(position)
        for position in edit.new:
            self._come.remove(position)
        if edit.words:
            self.edits.append(edit)
        else:
            self.kept |= dict.fromkeys(edit.old, edit.new)

    def _keep_equal(self) -> None:
        positions = defaultdict(list)
        for position in reversed(self._come):
            positions[self._new[position]].append(position)
        for position, text in enumerate(self._old):
            if positions[text]:
                self.kept[position] = (positions[text].pop(),)
        taken = {new for (new,) in self.kept.values()}
        self._gone = [position for position in self._gone if position not in self.kept]
        self._come = [position for position in self._come if position not in taken]

    def _keep_regrouped(self) -> None:
        for old, new in product(list(_runs(self._gone)), list(_runs(self._come))):
            alike = self._is_free(old, new) and self._likeness(old, new) > _NEARLY_EQUAL
            if alike and not (edit := self._edit(old, new)).words:
                self._take(edit)

    def _is_free(self, old: Sequence[int], new: Sequence[int]) -> bool:
        return set(old) <= set(self._gone) and set(new) <= set(self._come)

    def _pair_alike(self) -> None:
        """The most alike first. A sentence may be split or joined as it is changed."""
        candidates = [
            (-likeness, len(old) + len(new), old, new)
            for old, new in product(_runs(self._gone), list(_runs(self._come)))
            if 1 in (len(old), len(new)) and (likeness := self._likeness(old, new)) >= _LEAST_ALIKE
        ]
        for _, _, old, new in sorted(candidates):
            if self._is_free(old, new):
                self._take(self._edit(old, new))

    def _pair_rest(self) -> None:
        gone, come = list(self._gone), list(self._come)
        if gone and come and len(gone) != len(come):
            self._take(self._edit(gone, come))
            return
        for at in range(max(len(gone), len(come))):
            self._take(self._edit(gone[at : at + 1], come[at : at + 1]))

    def _likeness(self, old: Sequence[int], new: Sequence[int]) -> float:
        was = Counter(word for i in old for word in content_words(self._old[i]))
        now = Counter(word for i in new for word in content_words(self._new[i]))
        return 2 * (was & now).total() / max(was.total() + now.total(), 1)


def _runs(positions: list[int]) -> Iterator[tuple[int, ...]]:
    """Each stretch of neighbours, the shortest first."""
    for size in range(1, _LONGEST_JOIN + 1):
        for start in range(len(positions) - size + 1):
            run = positions[start : start + size]
            if run[-1] - run[0] == size - 1:
                yield tuple(run)
