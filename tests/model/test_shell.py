import shlex

from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.model.shell import accept_command, read_place

NAME = st.text("ab.-%41:： '\"`$>*/\\\n\x1b甲", min_size=1, max_size=8)


@settings(derandomize=True, database=None)
@given(NAME, NAME)
def test_a_printed_command_gives_back_its_place(unit, where):
    printed = accept_command(unit, where)
    _, _, argument = shlex.split(printed)
    assert read_place(argument) == (unit, where)
    assert printed.isprintable() and "`" not in printed and not argument.startswith("-")
