"""What the styles share: collecting a docstring's description and sections."""

from __future__ import annotations

from doclint.model.doc import Block, Section, walk
from doclint.model.preset import Preset
from doclint.readers.docstrings.blocks import scan
from doclint.readers.docstrings.headings import Headings
from doclint.readers.docstrings.lines import Lines
from doclint.readers.markup.returns import returned_type


class SectionCollector:
    """One docstring while it is read."""

    def __init__(self, preset: Preset, names: frozenset[str]) -> None:
        self.preset = preset
        self.headings = preset.derive(Headings)
        self.names = names
        """The signature's parameters, which settle what layout leaves in doubt."""
        self._description: list[Block] = []
        self._sections: list[Section] = []

    def scan(self, lines: Lines) -> tuple[Block, ...]:
        return scan(lines, self.headings)

    def describe(self, blocks: tuple[Block, ...]) -> None:
        """Add to the description, which also takes whatever stands between the sections."""
        self._description += blocks

    def add(self, section: Section) -> None:
        if section.kind == "returns" and section.type is None:
            section.type = returned_type(section.blocks, section.entries, self.preset)
        last = self.last()
        if last and last.kind == "examples" and section.kind == "parameters" and _is_worked(last):
            self.describe(self._sections.pop().blocks)
        self._sections.append(section)

    def last(self) -> Section | None:
        return self._sections[-1] if self._sections else None

    def sections(self) -> list[Section]:
        blocks = sorted(self._description, key=lambda block: block.span.start)
        if not blocks:
            return self._sections
        start = self._sections[0].span.start if self._sections else None
        leading = [block for block in blocks if not start or block.span.start < start] or blocks
        span = leading[0].span.to(leading[-1].span)
        return [Section("description", None, span, tuple(blocks)), *self._sections]


def _is_worked(examples: Section) -> bool:
    """An example in words or figures, ahead of the parameters, is a part of the description."""
    code = (block for block in walk(examples.blocks) if block.kind == "code")
    return not any(block.argument == "python" or ">>>" in block.text.value for block in code)
