import pytest

from doclint.model.doc import Doc, Entry, Section
from doclint.model.text import Text
from doclint.readers.markup.blocks import paragraph


def _doc(side, description="", **parameters):
    def blocks(text, line):
        return (paragraph(Text.at(text, side, side, line)),) if text else ()

    entries = []
    for line, (name, text) in enumerate(parameters.items(), 2):
        head = Text.at(name, side, side, line)
        entries.append(Entry(name, head, head, None, None, None, blocks(text, line), head.span()))
    span = Text.at("", side, side).span()
    sections = (
        Section("description", None, span, blocks(description, 1)),
        Section("parameters", None, span, entries=tuple(entries)),
    )
    return Doc(side, span, sections)


@pytest.fixture(scope="session")
def doc():
    """Makes a `Doc` of a side, a description and the text of each parameter."""
    return _doc
