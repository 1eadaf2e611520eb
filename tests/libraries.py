"""Small libraries in memory, for the tests of the source reader."""

from textwrap import dedent

from doclint.config.presets import load_preset
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.readers.source.index import SourceIndex


def tree_of(files):
    return MemoryTree(
        {p: dedent(c).lstrip("\n") if isinstance(c, str) else c for p, c in files.items()}
    )


def index_of(files, **source_table):
    """A string stands for the whole of `lib/__init__.py`."""
    files = {"lib/__init__.py": files} if isinstance(files, str) else files
    table = {key.replace("_", "-"): value for key, value in source_table.items()}
    preset = load_preset("generic").extended({"source": table})
    return SourceIndex(Workspace(tree_of(files), MemoryTree({})), preset)


def read(files, name="lib.f", **source_table):
    index = index_of(files, **source_table)
    return index.read(index.locate(name))


def written_at(text, span):
    lines = text.split("\n")[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    return "\n".join(lines)[span.column - 1 :]
