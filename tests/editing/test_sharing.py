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


@pytest.mark.parametrize(("other_default", "stated"), [(0, 0), (1, 1)])
def test_included_text_changes_only_if_that_is_right_for_all(project, other_default, stated):
    project.write("src/lib/__init__.py", f"def f(n=0): ...\ndef g(n={other_default}): ...\n")
    shared = project.write("docs/n.txt", "参数\n::::\n\n- **n** (int，可选) - 个数。默认值为 1。\n")
    for name in "fg":
        page = f".. py:function:: lib.{name}(n)\n\n计数。\n\n.. include:: n.txt\n"
        project.write(f"docs/{name}_cn.rst", page)
    project.fix("--api", "lib.f", select="default")
    assert shared.read_text("utf-8").endswith(f"默认值为 {stated}。\n")
    assert ("lib.g would get a new finding" in project.err) == (other_default == 1)
