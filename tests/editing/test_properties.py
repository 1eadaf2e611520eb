"""Faults are put into a right pair. Fixing must give back its very bytes, and then rest."""

import ast
from dataclasses import dataclass, replace

from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.config.settings import Settings
from doclint.editing.planning import plan_fixes
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project

SETTINGS = Settings(preset="paddle", select=("signature", "params", "optional", "default"), jobs=1)
NAMES = ["table", "column", "window", "margin", "budget"]


@dataclass(frozen=True)
class Row:
    name: str
    default: str | None
    marked: bool


@dataclass(frozen=True)
class Layout:
    quotes: str
    prefix: str
    indent: str
    newline: str
    encoding: str
    tail: str


layouts = st.builds(
    Layout,
    st.sampled_from(['"""', "'''"]),
    st.sampled_from(["", "r", "u"]),
    st.sampled_from(["  ", "    ", "\t"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "gb18030", "utf-16"]),
    st.sampled_from(["", "\n", "\n\n"]),
)


@st.composite
def right_rows(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True))
    required = draw(st.integers(0, len(names)))
    values = st.sampled_from(["1", "0.5", "True"])
    return [
        Row(name, None, False) if place < required else Row(name, draw(values), True)
        for place, name in enumerate(names)
    ]


@st.composite
def damaged(draw, rows):
    return [
        replace(
            row,
            name=row.name + draw(st.sampled_from(["", "", "s"])),
            default=row.default and draw(st.sampled_from([row.default, "7"])),
            marked=draw(st.booleans()),
        )
        for row in draw(st.permutations(rows))
    ]


def signature(rows):
    return ", ".join(row.name + (f"={row.default}" if row.default else "") for row in rows)


def files(code, english, chinese, heading, layout):
    one, two, three = (layout.indent * depth for depth in (1, 2, 3))
    python = [f"def f({signature(code)}):  # 求和"]
    python += [f"{one}{layout.prefix}{layout.quotes}Add up.", "", f"{one}Args:"]
    for row in english:
        python += [f"{two}{row.name} (int{', optional' * row.marked}): A {row.name[:4]},"]
        python += [f"{three}wrapped." + (f" Default: {row.default}." if row.default else "")]
    python += [one + layout.quotes, f"{one}return ( 1,2 )"]
    page = [f".. py:function:: lib.f({signature(heading)})", "", "求和。", "", "参数", "::::", ""]
    for row in chinese:
        default = f"默认值为 {row.default}。" if row.default else ""
        page += [f"{one}- **{row.name}** (int{'，可选' * row.marked}) - {row.name[:4]}。{default}"]
    return {
        file: ("\n".join(lines) + layout.tail).replace("\n", layout.newline).encode(layout.encoding)
        for file, lines in {
            ("source", "lib/__init__.py"): python,
            ("docs", "f_cn.rst"): page,
        }.items()
    }


def fixed(contents, *, unsafe=False):
    trees = [MemoryTree({path: data}) for (_, path), data in contents.items()]
    plan = plan_fixes(Project(SETTINGS, Workspace(*trees)), unsafe=unsafe)
    return contents | {change.file: change.after for change in plan.changes}


def code_without_docstring(contents, layout):
    module = ast.parse(contents["source", "lib/__init__.py"].decode(layout.encoding))
    del module.body[0].body[0]
    return ast.dump(module)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(right_rows(), layouts, st.data())
def test_safe_fixes_change_the_faults_and_nothing_else(rows, layout, data):
    faulty = [data.draw(damaged(rows)) for _ in range(3)]
    assert fixed(files(rows, *faulty, layout)) == files(rows, rows, rows, rows, layout)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(right_rows(), layouts, st.data())
def test_a_second_run_changes_nothing_and_the_code_stays(rows, layout, data):
    faulty = [data.draw(damaged(rows))[: data.draw(st.integers(1, 4))] for _ in range(3)]
    before = files(rows, *faulty, layout)
    once = fixed(before, unsafe=True)
    assert fixed(once, unsafe=True) == once
    assert code_without_docstring(once, layout) == code_without_docstring(before, layout)
