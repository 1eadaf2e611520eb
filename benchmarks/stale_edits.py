"""Measure how many edits of one language fail the gate.

    python benchmarks/stale_edits.py --source DIR --docs DIR --preset NAME

An edit goes into a linked sentence at a place with no content warning, one to a page, in memory.
It counts if its API then has a warning that it had not. The choice of edits is seeded.
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from inject_faults import CONTENT, Change, Fault, choose_faults, damaged

from doclint.compare.align.clauses import SentenceReader
from doclint.config.settings import Scope, Settings
from doclint.files.workspace import Workspace
from doclint.history.decide import Decision, Revision
from doclint.history.project import Project
from doclint.history.record.file import Record
from doclint.languages.characters import HAN
from doclint.model.doc import Sentence
from doclint.model.pair import Link
from doclint.model.report import Report
from doclint.model.text import SIDES, Side

MOST_EDITS = 400
VERBS = {
    "en": re.compile(r"\b(?:is|are|can|will|must|should) (?!not)"),
    "zh": re.compile("(?<![不可])(?=是(?!否)|会|支持|需要|可以)"),
}
LAST_CLAUSE = re.compile(r"(?<=\w\w)[,，][^,，()（）\[\]`]{8,}(?=[.。]$)")


class Edits:
    """Each method gives one kind of edit to a sentence, if the sentence has room for it."""

    def __init__(self, project: Project, clean: Report, side: Side) -> None:
        self.side, self.random = side, Random(0)
        self.lexicon = project.preset.derive(SentenceReader).lexicon
        sentences = (it for pair in clean.pairs for link in pair.alignment for it in link.on(side))
        self.vocabulary = [it.plain.value[slice(*at)] for it in sentences for at in self.words(it)]

    def words(self, sentence: Sentence) -> list[tuple[int, int]]:
        """Those in plain prose that are no stop words."""
        found = []
        run = f"[{HAN}]+" if self.side == "zh" else r"(?<= )[a-z]{3,}(?=[ ,.])"
        for token in re.finditer(run, sentence.plain.value):
            start = token.start()
            for word in self.lexicon.cut(token[0]) if self.side == "zh" else [token[0]]:
                is_marked = any(it.start <= start < it.end for it in sentence.inlines)
                if len(word) > 1 and self.lexicon.words(word) and not is_marked:
                    found.append((start, start + len(word)))
                start += len(word)
        return found

    def _word(self, sentence: Sentence, change: Callable[[str], str]) -> Change | None:
        if not (words := self.words(sentence)):
            return None
        start, end = self.random.choice(words)
        old = sentence.plain.value[start:end]
        new = change(old)
        return (sentence.plain.span(start, end), new) if new != old else None

    def word_swapped(self, sentence: Sentence) -> Change | None:
        return self._word(sentence, lambda _: self.random.choice(self.vocabulary))

    def negation_added(self, sentence: Sentence) -> Change | None:
        verb = VERBS[self.side].search(sentence.plain.value)
        word = "not " if self.side == "en" else "不"
        return verb and (sentence.plain.span(verb.end(), verb.end() + 1).at_start(), word)

    def last_clause_cut(self, sentence: Sentence) -> Change | None:
        clause = LAST_CLAUSE.search(sentence.plain.value)
        if clause and all(it.end < clause.start() for it in sentence.inlines):
            return sentence.plain.span(*clause.span()), ""
        return None

    def word_dropped(self, sentence: Sentence) -> Change | None:
        return self._word(sentence, lambda _: "")

    def sentence_deleted(self, sentence: Sentence) -> Change | None:
        return (sentence.span, "") if len(self.words(sentence)) > 2 else None

    def typo_mended(self, sentence: Sentence) -> Change | None:
        """It makes the typo; the states are then compared the other way round."""

        def slip(word: str) -> str:
            at = self.random.randrange(1, len(word) - 1)
            return word[:at] + word[at + 1] + word[at] + word[at + 2 :]

        return self._word(sentence, slip) if self.side == "en" else None


KINDS = (
    "word_swapped",
    "negation_added",
    "last_clause_cut",
    "word_dropped",
    "sentence_deleted",
    "typo_mended",
)


def _inject(edits: Edits, kind: str, link: Link) -> Change | None:
    return getattr(edits, kind)(link.on(edits.side)[0])


def passing(project: Project, faults: list[Fault], *, backwards: bool) -> list[Fault]:
    """The edits that raise no warning."""
    trees = Workspace(*(damaged(project.workspace, name, faults) for name in ("source", "docs")))
    scope = Scope(apis=tuple(fault.api for fault in faults))
    states = [it.found(scope)[0] for it in (project, Project(project.settings, trees))]
    before, after = states[::-1] if backwards else states
    decision = Decision(project.settings, project.preset, Record(Path()))
    report = decision.since(Revision("earlier", before, decision.record), after)
    failed = {it.api for it in report.findings if it.reaches("warning")}
    return [fault for fault in faults if fault.api not in failed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--source", type=Path, required=True)
    parser.add_argument("--docs", type=Path, required=True)
    parser.add_argument("--preset", default="generic")
    parser.add_argument("--show", action="store_true", help="list the edits that were misjudged")
    args = parser.parse_args()
    project = Project(
        Settings((args.source,), docs=(args.docs,), preset=args.preset, select=CONTENT)
    )
    clean = project.check(keep_pairs=True)
    print(f"{'edit':22}{'made':>6}{'failing':>9}")
    for side in SIDES:
        edits = Edits(project, clean, side)
        for kind in KINDS:
            if faults := choose_faults(clean, partial(_inject, edits, kind))[:MOST_EDITS]:
                is_harmless = kind == "typo_mended"
                passed = passing(project, faults, backwards=is_harmless)
                print(f"{side} {kind:19}{len(faults):6}{1 - len(passed) / len(faults):9.3f}")
                for it in faults if args.show else ():
                    if (it in passed) != is_harmless:
                        line = project.workspace.lines(*it.span.file)[it.span.line - 1]
                        start, end = it.span.column - 1, it.span.end_column - 1
                        before, after = line[:start][-50:].lstrip(), line[end:][:30]
                        print(f"    {it.api}: {before}[{line[start:end]}>{it.text}]{after}")


if __name__ == "__main__":
    main()
