import pytest

LIBRARY = '''\
class Base:
    """A base."""

    def step(self, size=1):
        """Take a step.

        Args:
            size (int): Its size.
        """


class Child(Base):
    """A child."""

    def step(self, {size}): ...
'''
PAGE = ".. py:method:: lib.Base.step(size=1)\n\n走一步。\n"


@pytest.mark.parametrize("scope", [[], ["--api", "lib.Base.step"], ["docs/f_cn.rst"]])
def test_a_docstring_stays_if_the_fix_is_wrong_for_an_heir_without_a_page(project, scope):
    project.write("src/lib/__init__.py", LIBRARY.format(size="size"))
    project.write("docs/f_cn.rst", PAGE)
    project.fix(*scope)
    assert "optional" not in project.module.read_text()
    assert "also serves lib.Child.step" in project.err


def test_it_changes_once_if_the_fix_is_right_for_all(project):
    project.write("src/lib/__init__.py", LIBRARY.format(size="size=2"))
    project.write("docs/f_cn.rst", PAGE)
    project.write("docs/g_cn.rst", PAGE.replace("Base", "Child").replace("1", "2"))
    project.fix()
    assert "size (int, optional): Its" in project.module.read_text()
